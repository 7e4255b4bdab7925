import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/folders.js';
import { CLI, listening } from '../support/process.js';

test.runIf(process.platform === 'linux')(
  "on a small machine Node's own threads give way to the service's",
  async () => {
    const home = scratchFolder();
    const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1];
    const env = { PATH: process.env.PATH, HOME: home, PROOFGATE_PORT: '0' };
    const { child } = await listening(
      spawn('taskset', ['-c', core, process.execPath, CLI, 'serve'], { cwd: home, env }),
    );
    const others = readdirSync(`/proc/${child.pid}/task`)
      .map(Number)
      .filter((thread) => thread !== child.pid);

    expect(getPriority(child.pid)).toBe(getPriority());
    // The writer is among those that keep theirs.
    expect(new Set(others.map(getPriority))).toEqual(new Set([getPriority(), Math.min(19, getPriority() + 4)]));
  },
);
