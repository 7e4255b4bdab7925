import type { Verdict } from '../../../contract/verdicts.js';
import type { Failure } from '../common.js';

export const FORMATS = ['text', 'json', 'github', 'junit'] as const;
export type OutputFormat = (typeof FORMATS)[number];

export interface FormatFlags {
  format?: OutputFormat;
  json?: boolean;
}

/** Where a turn is. `index` counts a file's judged turns from 1, and is absent when only its last was judged. */
export interface TurnPlace {
  file: string;
  index?: number;
  line?: number;
}

/** Each method gives the text to print now. */
export interface Report {
  turn: (place: TurnPlace, verdict: Verdict) => string;
  failure: (file: string, failure: Failure) => string;
  end: () => string;
}

export function formatOf({ format = 'text', json }: FormatFlags): OutputFormat {
  return json ? 'json' : format;
}

export async function reportIn(format: 'github' | 'junit'): Promise<Report> {
  return format === 'github'
    ? (await import('./github.js')).githubReport()
    : (await import('./junit.js')).junitReport();
}

export function placeName({ file, index, line }: TurnPlace): string {
  if (line !== undefined) return `${file}:${line}`;
  return index === undefined ? file : `${file} (turn ${index})`;
}
