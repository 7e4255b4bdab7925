import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileNameOf } from '../../workspace/snapshots/shelf.js';
import type { BlockCounts } from './stop.js';

const KEPT_MS = 24 * 60 * 60 * 1000;
const KEPT_AGENTS = 10_000;

/** For `proofgate hook`, which is a new process at every stop: one small file for each agent that was blocked. */
export function countsInFolder(folder: string): BlockCounts {
  const fileOf = (agent: string): string => join(folder, fileNameOf(agent));
  return {
    get(agent) {
      try {
        return Number(readFileSync(fileOf(agent), 'utf8')) || 0;
      } catch {
        return 0;
      }
    },
    set(agent, count) {
      if (count === 0) return rmSync(fileOf(agent), { force: true });
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const name of readdirSync(folder)) {
        const written = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
        if (written < Date.now() - KEPT_MS) rmSync(join(folder, name), { force: true });
      }
      writeFileSync(fileOf(agent), String(count));
    },
  };
}

/** For the service. Past its size it forgets the agent that was blocked longest ago. */
export function countsInMemory(): BlockCounts {
  const counts = new Map<string, number>();
  return {
    get: (agent) => counts.get(agent) ?? 0,
    set(agent, count) {
      counts.delete(agent);
      if (count > 0) counts.set(agent, count);
      const [oldest = ''] = counts.keys();
      if (counts.size > KEPT_AGENTS) counts.delete(oldest);
    },
  };
}
