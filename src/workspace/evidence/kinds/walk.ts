import type { BigIntStats, Dirent } from 'node:fs';
import { opendir } from 'node:fs/promises';
import { join } from 'node:path';
import type { EntryType } from '../../../contract/evidence-results.js';
import { statsOf, withOpened } from '../containment.js';
import { isSecret } from '../secrets.js';
import type { Scene } from './kind.js';

export const MAX_WALKED = 20_000;

export interface Entry {
  path: string;
  stats: BigIntStats;
}

export interface Walk {
  entries: Entry[];
  /** Secret files, and secret folders, which are not entered. */
  secrets: Entry[];
  /** There is more: past the limit, in a folder that we may not read, or under a name that is not UTF-8. */
  isCut: boolean;
}

export function typeOf(entry: BigIntStats | Dirent): EntryType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'symlink' : 'other';
}

/** Whether an entry is worth a look. One that is not costs no system call, and does not count against the limit. */
export type Sieve = (path: string, entry: Dirent) => boolean;

/** Breadth first, in name order, following no link. */
export async function walk(
  scene: Scene,
  start: Entry,
  enters: (folder: Entry) => boolean,
  { keeps = () => true, most = MAX_WALKED }: { keeps?: Sieve; most?: number } = {},
): Promise<Walk> {
  const found: Walk = { entries: [], secrets: [], isCut: false };
  const queue = start.stats.isDirectory() ? [start] : [];
  for (const folder of queue) {
    scene.signal.throwIfAborted();
    const room = most - found.entries.length - found.secrets.length;
    const children = await childrenOf(folder, room + 1, keeps).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EACCES' || folder === start) throw error;
      return [undefined];
    });
    for (const child of children.slice(0, room)) {
      if (!child) found.isCut = true;
      else if (isSecret(scene, child.path, child.stats.isDirectory())) found.secrets.push(child);
      else {
        found.entries.push(child);
        if (child.stats.isDirectory() && enters(child)) queue.push(child);
      }
    }
    if (children.length > room) return { ...found, isCut: true };
  }
  return found;
}

/** A child that cannot be looked at is undefined. */
function childrenOf(folder: Entry, most: number, keeps: Sieve): Promise<(Entry | undefined)[]> {
  return withOpened(folder.path, folder.stats, async ({ pinned }) => {
    const names: string[] = [];
    for await (const entry of await opendir(pinned, { bufferSize: 256 }))
      if (keeps(join(folder.path, entry.name), entry) && names.push(entry.name) === most) break;
    return Promise.all(
      names.sort().map(async (name) => {
        const stats = await statsOf(join(pinned, name));
        return stats && { path: join(folder.path, name), stats };
      }),
    );
  });
}
