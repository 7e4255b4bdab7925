import { type ChildProcess, spawn } from 'node:child_process';
import { delimiter } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { childEnvironment } from '../../lib/environment.js';
import { maskSecrets } from '../../shell/mask.js';

export interface VerifyCommand {
  command: string;
  cwd: string;
  timeoutSeconds: number;
  /** Searched after the host's own PATH, which may lack the user's tools. */
  path: string;
}

/** A run that gave no exit code has a `fault`, as a clause: "it did not end within 60 s". */
export type RunEnding = { output: string } & ({ exitCode: number } | { fault: string });

/** A runner's outcome is at the ends of its output. */
const END_BYTES = 32_000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** A process that left the group can hold the output open for ever. */
const DRAIN_MS = 500;

/** What a shell exits with when a program is missing or cannot be executed. */
const NOT_STARTED = new Set([126, 127]);

// The first part waits on a pipe from this process and then ends the group, so a hook that is killed leaves nothing.
const GUARDED = '{ read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&- 2>&1';

/** Runs the command in a shell, with no input. Its whole process group ends with it. */
export function runCommand(check: VerifyCommand): Promise<RunEnding> {
  return new Promise((resolve) => {
    const child = start(check);
    const ends = new OutputEnds();
    let fault: string | undefined;
    function giveUp(why: string): void {
      fault ??= why;
      endGroup(child);
    }
    const { timeoutSeconds: seconds } = check;
    let timer = setTimeout(() => giveUp(`it did not end within ${seconds} s`), seconds * 1000);
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on('data', (chunk: Buffer) => {
        if (ends.add(chunk) > MAX_OUTPUT_BYTES) giveUp('it printed more than 256 MiB');
      });
    }
    child.on('error', (error) => {
      fault ??= `it could not start: ${error.message}`;
    });
    child.on('exit', () => {
      endGroup(child);
      clearTimeout(timer);
      timer = setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), DRAIN_MS);
    });
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      const output = maskSecrets(stripVTControlCharacters(ends.text()));
      if (code !== null && NOT_STARTED.has(code)) fault ??= `it could not start: ${output.trim().split('\n').at(-1)}`;
      if (fault === undefined && code !== null) resolve({ exitCode: code, output });
      else resolve({ fault: fault ?? `it was ended by ${signal}`, output });
    });
  });
}

function start({ command, cwd, path }: VerifyCommand): ChildProcess {
  const env = { ...childEnvironment(), PATH: [process.env.PATH, path].filter(Boolean).join(delimiter) };
  if (process.platform === 'win32') return spawn(command, { cwd, env, shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  return spawn('/bin/sh', ['-c', GUARDED, 'sh', command], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
}

function endGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (process.platform === 'win32') spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // Nothing of it is left.
  }
}

class OutputEnds {
  private head = Buffer.alloc(0);
  private tail = Buffer.alloc(0);
  private total = 0;

  /** Gives the number of bytes so far. */
  add(chunk: Buffer): number {
    const room = END_BYTES - this.head.length;
    if (room > 0) this.head = Buffer.concat([this.head, chunk.subarray(0, room)]);
    this.tail = Buffer.concat([this.tail, chunk.subarray(room)]).subarray(-END_BYTES);
    return (this.total += chunk.length);
  }

  text(): string {
    if (this.total <= 2 * END_BYTES) return Buffer.concat([this.head, this.tail]).toString();
    // A line that is cut could hold half of a secret, which masking would not know.
    const head = this.head.subarray(0, this.head.lastIndexOf('\n') + 1);
    return `${head.toString()}…\n${this.tail.subarray(this.tail.indexOf('\n') + 1).toString()}`;
  }
}
