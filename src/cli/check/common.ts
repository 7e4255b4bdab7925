// What `check` and `audit` share: their settings, their exit codes and their words for a failure.

import { POLICIES, type Policy } from '../../contract/vocabulary.js';
import { type ProjectSettings, SettingsError } from '../../false-green/settings/settings.js';
import { TranscriptError } from '../../false-green/transcript/index.js';
import type { JudgeOptions } from '../../false-green/verdict/options.js';
import { printable } from '../../lib/printable.js';
import { excerpt } from '../../shell/mask.js';

export const EXIT = { pass: 0, unreadable: 1, usage: 2, flag: 3 } as const;

export interface Failure {
  code: string;
  message: string;
  line?: number;
}

const SYSTEM_FAULTS: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  EACCES: 'You have no permission to read it.',
  EISDIR: 'It is a folder. Give one file, or use `proofgate audit`.',
  Z_BUF_ERROR: 'The gzip data is cut short.',
  Z_DATA_ERROR: 'The gzip data is damaged.',
};

export function complain(message: string): void {
  process.stderr.write(`proofgate: ${printable(message)}\n`);
}

/** The flag beats the variable, which beats the settings. Throws a `SettingsError` for a variable that is wrong. */
export function judgeOptions(flag: Policy | undefined, { policy, rules }: ProjectSettings): JudgeOptions {
  const variable = process.env.PROOFGATE_POLICY;
  const fromVariable = POLICIES.find((known) => known === variable);
  if (!flag && variable && !fromVariable)
    throw new SettingsError(`PROOFGATE_POLICY must be one of ${POLICIES.join(', ')}.`);
  return { policy: flag ?? fromVariable ?? policy ?? 'strict', rules };
}

/** Gives the command's exit code, or that of bad usage after saying what is wrong with the settings. */
export async function exitCodeOf(command: () => Promise<number>): Promise<number> {
  try {
    return await command();
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    complain(error.message);
    return EXIT.usage;
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof TranscriptError) return { code: error.code, message: error.message, line: error.line };
  const { code, message } = error as NodeJS.ErrnoException;
  return code ? { code: 'unreadable', message: SYSTEM_FAULTS[code] ?? message } : { code: 'internal', message };
}

/** Resolves to false once the reader has gone, as `head` does. */
export function print(text: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (error && error.code !== 'EPIPE') reject(error);
      else resolve(!error);
    });
  });
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A transcript's text, made safe for a terminal. */
export function shown(text: string, length?: number): string {
  return printable(excerpt(text, length));
}
