import { BUILD_REPORTS } from './build-reports.js';
import type { Report, ReportLine } from './report.js';
import { STATIC_REPORTS } from './static-reports.js';
import { TEST_REPORTS } from './test-reports.js';

/** A line of some runner's report, and its place in that report. */
export interface Known {
  report: Report;
  line: ReportLine;
  place: number;
  match(text: string): RegExpExecArray | null;
}

// One pattern for all lines is the fastest to run, but compiling it takes as long as trying thousands of lines without it.
const LINES_BEFORE_COMPILING = 1000;

let table: Known[] | undefined;
let anyLine: RegExp | undefined;
let linesTried = 0;

export function knownLines(): Known[] {
  return (table ??= [...TEST_REPORTS, ...STATIC_REPORTS, ...BUILD_REPORTS].flatMap((report) =>
    report.lines.map((line, place) => ({ report, line, place, match: matcher(line.is) })),
  ));
}

export function isKnownLine(text: string): boolean {
  if (!anyLine && ++linesTried < LINES_BEFORE_COMPILING) return knownLines().some((known) => known.match(text));
  anyLine ??= anchored(knownLines().map(({ line }) => line.is));
  return anyLine.test(text);
}

function anchored(patterns: RegExp[]): RegExp {
  return new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})`);
}

function matcher(is: RegExp): Known['match'] {
  const words = requiredWords(is);
  let pattern: RegExp | undefined;
  return (text) => (words.some((word) => text.includes(word)) ? (pattern ??= anchored([is])).exec(text) : null);
}

/** For each alternative of a pattern, the longest run of letters that it cannot match without. That may be empty. */
export function requiredWords({ source }: RegExp): string[] {
  let bare = source.replace(/\\u\w{4}|\\.|\[(?:\\.|[^\]\\])*\]/g, '.');
  while (bare.includes('(')) bare = bare.replace(/\([^()]*\)/g, '.');
  return bare
    .replace(/.(?:[?*]|\{[\d,]*\})/g, '.')
    .split('|')
    .map((choice) => choice.split(/[^A-Za-z]+/).reduce((a, b) => (b.length > a.length ? b : a)));
}
