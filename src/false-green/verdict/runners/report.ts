import type { RunOutcome, Summary } from './types.js';

/** One line of a runner's closing report. */
export interface ReportLine {
  /** Matched from the start of a trimmed line. It has no flags and no named groups. */
  is: RegExp;
  /** What the line says, whatever its counts. */
  says?: RunOutcome;
  /** What the groups capture, parted by spaces. Otherwise the counts are read from words such as "3 passed". */
  groups?: string;
  /** The counts are written after their names, as in "Failures: 3". */
  labelled?: true;
  /** The counts are of files or suites, not of tests. */
  files?: true;
  /** The line stands for one test of this kind. */
  tallies?: 'passed' | 'failed' | 'skipped';
  /** Its numbers count nothing that we keep. */
  uncounted?: true;
  /** The line is too plain to be known alone, and is read only after another line of the same report. */
  follows?: true;
}

/** How a runner reports. Where two runners print the same line, the first in the table is named. */
export interface Report {
  runner: string;
  check: Summary['check'];
  /** In the order of printing, so a line that goes back in the list starts the report of another run. */
  lines: ReportLine[];
  /** It prints a line for each package, binary or fault, and they add up to one run. */
  adds?: true;
  /** It lists subtests beside their tests, so its tally is no count of tests. */
  nests?: true;
  /** It has no closing line, so it has passed only when as many tests were seen as it announced. */
  announces?: true;
  /** Runners that relay these lines, and whose own report then stands alone. */
  partOf?: string[];
}

export const passes = (is: RegExp): ReportLine => ({ is, says: 'passed', uncounted: true });
export const fails = (is: RegExp): ReportLine => ({ is, says: 'failed', uncounted: true });
