import type { ReportLine } from './report.js';
import type { Counts } from './types.js';

type Count = keyof Counts;

const NAMES: [Count, string][] = [
  ['passed', 'passed passing pass succeeded success'],
  ['failed', 'failed failing fail failure failures error errors invalid timed'],
  ['skipped', 'skipped skip skips pending ignored todo excluded incomplete'],
  ['total', 'total test tests doctest doctests properties example examples spec specs run runs scenario scenarios'],
  ['warnings', 'warning warnings'],
];
const COUNTS = new Map(NAMES.flatMap(([count, words]) => words.split(' ').map((word) => [word, count])));
const NUMBER_FIRST = /\b(\d+) (?:tests? (?=passed|failed))?([a-z]+)/gi;
const NAME_FIRST = /\b(expected )?([a-z]+)[:= ] *(\d+)/gi;

function add(counts: Counts, name: string, value: string | undefined): void {
  if (name === 'mended') counts.failed = (counts.failed ?? 0) - Number(value);
  const count = name === 'files' ? name : COUNTS.get(name.toLowerCase());
  if (count && value !== undefined) counts[count] = (counts[count] ?? 0) + Number(value);
}

export function readCounts(line: ReportLine, match: RegExpExecArray): Counts {
  const { input } = match;
  const counts: Counts = {};
  if (line.uncounted) return counts;
  if (line.tallies) return { [line.tallies]: 1 };
  if (line.groups) {
    for (const [at, name] of line.groups.split(' ').entries()) add(counts, name, match[at + 1]);
  } else if (line.labelled) {
    for (let found = NAME_FIRST.exec(input); found; found = NAME_FIRST.exec(input))
      if (!found[1]) add(counts, found[2] ?? '', found[3]);
  } else {
    for (let found = NUMBER_FIRST.exec(input); found; found = NUMBER_FIRST.exec(input))
      add(counts, found[2] ?? '', found[1]);
  }
  return counts;
}

export function addCounts(sum: Counts, more: Counts): void {
  for (const name of Object.keys(more) as Count[]) sum[name] = (sum[name] ?? 0) + (more[name] ?? 0);
}

/** Tests that ran, when the counts tell. */
export function testsRun({ passed, failed = 0, skipped, total }: Counts): number | undefined {
  if (passed !== undefined) return passed + failed;
  if (total !== undefined) return Math.max(total - (skipped ?? 0), failed);
  return failed > 0 ? failed : skipped === undefined ? undefined : 0;
}
