import { LIMITS } from '../limits.js';
import { addCounts, readCounts, testsRun } from './counts.js';
import type { Report } from './report.js';
import { isKnownLine, type Known, knownLines } from './report-lines.js';
import type { Counts, RunOutcome, Summary } from './types.js';

interface Said {
  line: string;
  offset: number;
}

/** The lines of one run's report that have been read so far. */
interface Draft {
  report: Report;
  place: number;
  lineNumber: number;
  counts: Counts;
  last: Said;
  said: Partial<Record<RunOutcome, Said>>;
}

/** How many lines after another a `follows` line may come. */
const NEAR = 4;
const BURIED =
  /(?:Tests?|Test Suites|Test Files):? +\d{1,9} failed|test result: FAILED|--- FAIL: |(?<!\d)\d{1,9} (?:failed, \d|failed in|failing$|examples?, \d|tests? completed)/;
const COLOURS = /\u001b\[[\d;?]*[A-Za-z]/g;
/** What is put before each line of a report by the program that relays it. */
const RELAYED = new RegExp(
  `^(?:${[
    /(?:[^\t]+\t[^\t]+\t)?\d{4}-\d\d-\d\dT[\d:.]+Z /, // a CI log
    /(?:[\w./-]+:)?\d+[:-]/, // grep -n
    /[\w@./-]+:[\w:-]+: /, // turbo
    /[\w@./-]+ [\w:-]+: /, // pnpm, bun
    /[\w.-]+ +\| /, // docker compose
    /#\d+ [\d.]+ /, // docker build
    /\[[\w@:./ -]+\]:? /, // mise, concurrently
  ]
    .map(({ source }) => source)
    .join('|')})\\s*`,
);

export const withoutColours = (text: string): string => (text.includes('\u001b') ? text.replace(COLOURS, '') : text);

/** No report's line is long. Cutting each line bounds the work of every pattern, so reading is linear. */
function reportLine(raw: string): string | undefined {
  const whole = withoutColours(raw).trim();
  const line = whole.slice(0, LIMITS.outputLineChars);
  if (isKnownLine(line)) return line;
  const prefix = RELAYED.exec(line)?.[0];
  const relayed = prefix && whole.slice(prefix.length, prefix.length + LIMITS.outputLineChars);
  if (relayed && isKnownLine(relayed)) return relayed;
  // A prefix that we do not know, or progress with no line break, puts a summary far into a line.
  const buried = BURIED.exec(whole);
  const rest = buried && whole.slice(buried.index, buried.index + LIMITS.outputLineChars);
  return rest && !/["'`]/.test(whole.charAt(buried.index - 1)) && isKnownLine(rest) ? rest : undefined;
}

function note(draft: Draft, { line }: Known, match: RegExpExecArray, said: Said): void {
  const counts = readCounts(line, match);
  const outcome = line.says ?? (counts.failed ? 'failed' : counts.passed ? 'passed' : undefined);
  // A line with counts is the better quote.
  if (outcome) draft.said[outcome] = line.uncounted || line.tallies ? (draft.said[outcome] ?? said) : said;
  const files = counts.total ?? (counts.passed ?? 0) + (counts.failed ?? 0) + (counts.skipped ?? 0);
  addCounts(draft.counts, line.files ? { files } : counts);
  draft.last = said;
}

function conclude({ report, counts, said, last }: Draft): Summary[] {
  const { runner, check } = report;
  const summary = (outcome: RunOutcome): Summary[] => [
    { runner, check, outcome, counts, closes: !report.adds, ...(said[outcome] ?? last) },
  ];
  if (check !== 'tests' && check !== 'e2e') return summary(said.failed ? 'failed' : 'passed');

  const run = testsRun(counts);
  // Some runners name failures only when there are any, so their total is a pass. Where another line must follow,
  // a total alone means that the outcome was cut off.
  const whole = report.lines.every((line) => !line.follows);
  if (report.announces && !said.failed && counts.total !== (counts.passed ?? 0) + (counts.skipped ?? 0)) return [];
  if (run && (whole || said.passed || counts.failed !== undefined)) counts.passed ??= run - (counts.failed ?? 0);
  if (report.nests) delete counts.passed;
  if (said.failed) return summary('failed');
  if (run === 0) return summary('none');
  if (said.passed || (run !== undefined && whole)) return summary('passed');
  return said.none || whole ? summary('none') : [];
}

/** Every runner's summary in an output, in order. The output may be cut, and may hold the reports of several runs. */
export function readSummaries(output: string): Summary[] {
  const drafts: Draft[] = [];
  const open = new Map<Report, Draft>();
  let lineNumber = 0;
  const rows = /[^\r\n]+/g;
  for (let row = rows.exec(output); row; row = rows.exec(output)) {
    const { 0: raw, index: offset } = row;
    lineNumber++;
    const line = reportLine(raw);
    if (line === undefined) continue;
    for (const known of knownLines()) {
      const match = known.match(line);
      if (!match) continue;
      const { report, place } = known;
      let draft = open.get(report);
      const repeats =
        draft?.place === place && (known.line.tallies ?? (known.line.uncounted && known.line.says === 'failed'));
      if (draft && !report.adds && !repeats && place <= draft.place) draft = undefined;
      if (known.line.follows && !(draft && lineNumber - draft.lineNumber <= NEAR)) continue;
      if (!draft) {
        draft = { report, place, lineNumber, counts: {}, last: { line, offset }, said: {} };
        drafts.push(draft);
        open.set(report, draft);
      }
      draft.place = place;
      draft.lineNumber = lineNumber;
      note(draft, known, match, { line, offset });
      break;
    }
  }
  const seen = new Set(drafts.map(({ report }) => report.runner));
  const own = drafts.filter(({ report }) => !report.partOf?.some((runner) => seen.has(runner)));
  return own.flatMap(conclude).sort((a, b) => a.offset - b.offset);
}
