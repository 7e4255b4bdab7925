import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { parse } from 'node:path';
import { EvidenceError } from '../types.js';
import type { Scene } from './kind.js';

export interface Output {
  ok: boolean;
  text: string;
  isCut: boolean;
}

/** A buffer among the arguments is git's standard input. */
export type Git = (...args: (string | Buffer)[]) => Promise<Output>;

const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;

// Built from nothing, so that no GIT_* or PROOFGATE_* variable gets in. No protocol is allowed, so nothing is fetched.
const ENVIRONMENT = {
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: devNull,
  GIT_ATTR_NOSYSTEM: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  LC_ALL: 'C',
};

export class GitMissing extends Error {}

export function gitIn({ root, signal }: Scene, variables: NodeJS.ProcessEnv, settings: string[]): Git {
  const flags = ['core.fsmonitor=false', `core.hooksPath=${devNull}`, ...settings].flatMap((setting) => [
    '-c',
    setting,
  ]);
  const env = { ...ENVIRONMENT, ...variables, PATH: process.env.PATH };
  // Started outside the workspace, so that a relative PATH entry finds no program there.
  const options = { env, signal, cwd: parse(root).root, maxBuffer: MAX_OUTPUT_BYTES, killSignal: 'SIGKILL' as const };
  return (...args) =>
    new Promise((resolve, reject) => {
      const words = args.filter((arg) => typeof arg === 'string');
      const { stdin } = execFile('git', ['-C', root, '--no-pager', ...flags, ...words], options, (error, text) => {
        const isCut = error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER';
        if (error?.code === 'ENOENT') reject(new GitMissing());
        else if (signal.aborted) reject(signal.reason as Error);
        else resolve({ ok: !error || isCut, text, isCut });
      });
      // A git that fails closes its input early, and its exit code tells.
      stdin?.on('error', () => {}).end(args.find((arg) => typeof arg !== 'string'));
    });
}

/** Git's own message is left out: it can quote a file. */
export async function required(output: Output | Promise<Output>): Promise<Output> {
  const done = await output;
  if (!done.ok) throw new EvidenceError('evidence_failed', 'git could not read the repository.');
  return done;
}

export function fields({ text }: Output): string[] {
  return text.split('\0').slice(0, -1);
}

/** A pathspec in which no character is special. */
export function literally(path: string): string {
  return `:(literal)${path}`;
}
