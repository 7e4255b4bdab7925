import { execFile } from 'node:child_process';
import { delimiter, parse } from 'node:path';
import { type Budget, LookError, overBudget, timeLeft } from './types.js';

const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

/** A host that was started from the desktop may have next to no PATH. */
const USUAL_FOLDERS = ['/usr/local/bin', '/opt/homebrew/bin', '/usr/bin'];

/** Where git finds the user's own settings, which say what is ignored. No other variable gets in. */
const INHERITED = ['HOME', 'USERPROFILE', 'XDG_CONFIG_HOME', 'GIT_CONFIG_GLOBAL', 'GIT_CONFIG_NOSYSTEM'];

// No lock is taken, and no protocol is allowed, so a partial clone fetches nothing.
const READ_ONLY = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_LITERAL_PATHSPECS: '1',
  LC_ALL: 'C',
};

export interface GitCall {
  args: string[];
  variables?: Record<string, string>;
  input?: string;
  /** Exit code 1 is an answer, such as "there is no HEAD yet". */
  mayRefuse?: boolean;
}

export function runGit(
  folder: string,
  budget: Budget,
  { args, variables, input, mayRefuse }: GitCall,
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = {
      env: {
        ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
        ...READ_ONLY,
        ...variables,
        PATH: [process.env.PATH ?? [], USUAL_FOLDERS].flat().join(delimiter),
      },
      // Started outside the workspace, so that a relative PATH entry finds no program there.
      cwd: parse(folder).root,
      encoding: 'buffer' as const,
      maxBuffer: MAX_OUTPUT_BYTES,
      timeout: timeLeft(budget),
      killSignal: 'SIGKILL' as const,
    };
    const line = ['-C', folder, '--no-pager', '-c', 'core.fsmonitor=false', ...args];
    const child = execFile('git', line, options, (error, output, complaint) => {
      if (!error || (mayRefuse && error.code === 1)) resolve(output);
      else if (error.code === 'ENOENT') reject(new LookError('git is not installed'));
      else if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') reject(new LookError('too many files differ'));
      else if (error.killed) reject(overBudget(budget));
      else reject(new LookError(`git says "${complaint.toString().split('\n', 1)[0]}"`));
    });
    // Git may exit before it has read its input, and its exit code then says why.
    child.stdin?.on('error', () => {}).end(input);
  });
}

/** The fields of an output that was asked for with `-z`. */
export function fieldsOf(output: Buffer, encoding: BufferEncoding = 'utf8'): string[] {
  return output.toString(encoding).split('\0').slice(0, -1);
}
