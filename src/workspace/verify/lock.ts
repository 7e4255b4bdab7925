import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 50;

/**
 * Waits until no other process holds `path`, and gives the way to release it, or undefined after `holdMs`.
 * The lock is a folder with one file, named for its holder. Renaming onto a folder fails unless that is empty, so
 * of the processes that clear a dead holder's file only one gets the lock.
 */
export async function acquire(path: string, holdMs: number): Promise<(() => void) | undefined> {
  const draft = `${path}.${process.pid}`;
  const giveUpAt = Date.now() + holdMs;
  try {
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    for (; Date.now() < giveUpAt; await sleep(POLL_MS)) {
      writeFileSync(join(draft, String(process.pid)), '');
      clearIfAbandoned(path, holdMs);
      if (attempt(() => renameSync(draft, path))) return () => clear(path, String(process.pid));
    }
    return undefined;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function clearIfAbandoned(path: string, holdMs: number): void {
  attempt(() => {
    for (const holder of readdirSync(path)) {
      // After a restart, another process may have the holder's id.
      const isOverdue = Date.now() - statSync(join(path, holder)).mtimeMs > holdMs;
      if (isOverdue || !attempt(() => process.kill(Number(holder), 0))) clear(path, holder);
    }
  });
}

function clear(path: string, holder: string): void {
  rmSync(join(path, holder), { force: true });
  attempt(() => rmdirSync(path));
}

/** For steps that fail when another process was first. */
function attempt(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}
