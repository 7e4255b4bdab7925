import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { anchored, CLOCK_STEP_MS, fingerprint, resolvePath } from '../evidence/containment.js';
import { localWorkspace } from '../evidence/local.js';
import { type Boundary, isInside } from '../evidence/secrets.js';
import type { Workspace } from '../evidence/types.js';

export interface StampingWorkspace extends Workspace {
  /**
   * For each path, a digest that changes whenever the file is written, replaced, made or removed; null for one that is
   * outside the read root. No file is opened, so a secret one gets a stamp too. Adapters cannot ask for it.
   */
  stamp(paths: string[], signal: AbortSignal): Promise<(string | null)[]>;
}

export function stampingWorkspace(boundary: Boundary): StampingWorkspace {
  return { ...localWorkspace(boundary), stamp: (paths) => Promise.all(paths.map((path) => stampOf(boundary, path))) };
}

async function stampOf({ root, excluded }: Boundary, asked: string): Promise<string | null> {
  const place = await resolvePath(anchored(root, asked)).catch(() => undefined);
  if (!place || !isInside(root, place.path) || excluded.some((own) => isInside(own, place.path))) return null;
  // A write in the same step of the clock as the last one leaves ctime as it is, so that step must be over first.
  const age = Date.now() - Number(place.stats?.ctimeMs ?? 0);
  if (age >= 0 && age < CLOCK_STEP_MS) await sleep(CLOCK_STEP_MS - age);
  return hash('sha256', `${place.path}\n${fingerprint(place.stats)}`, 'base64url');
}
