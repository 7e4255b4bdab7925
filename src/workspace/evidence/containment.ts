import { type BigIntStats, constants } from 'node:fs';
import { type FileHandle, lstat, open, readlink } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, parse, relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Boundary, isInside, isSecret, secretNameIn } from './secrets.js';
import { EvidenceError } from './types.js';

export interface Place {
  /** Absolute, with no link left in it. */
  path: string;
  /** Undefined when nothing is there. */
  stats: BigIntStats | undefined;
  /** Every folder and link on the way, so that swapping one shows. */
  trail: string[];
}

export const MAX_LINKS = 40;
// File times come from a clock that moves in steps of up to 10 ms.
export const CLOCK_STEP_MS = 12;

export function statsOf(path: string): Promise<BigIntStats | undefined> {
  return lstat(path, { bigint: true }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
    throw error;
  });
}

/** ctime moves with every write, even one that keeps the size and restores mtime, and no user can set it. */
export function fingerprint(stats: BigIntStats | undefined): string {
  return stats ? [stats.dev, stats.ino, stats.mode, stats.size, stats.mtimeNs, stats.ctimeNs].join(':') : 'absent';
}

export function fingerprints(paths: string[]): Promise<string[]> {
  return Promise.all(paths.map(async (path) => fingerprint(await statsOf(path))));
}

/** Joined but not normalised: `link/..` is the parent of where the link leads. */
export function anchored(root: string, path: string): string {
  if (path === '.') return root;
  return isAbsolute(path) ? path : `${root}${sep}${path}`;
}

/** Resolves a path as the kernel would, but also through a dangling link or a missing folder. */
export async function resolvePath(absolute: string): Promise<Place> {
  let path = parse(absolute).root;
  const pending = absolute.slice(path.length).split(sep).reverse();
  const trail: string[] = [];
  let links = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === '' || name === '.') continue;
    path = name === '..' ? dirname(path) : join(path, name);
    const stats = await statsOf(path);
    trail.push(`${stats?.dev}:${stats?.ino}`);
    if (!stats?.isSymbolicLink()) continue;
    if (++links > MAX_LINKS) throw new EvidenceError('containment_refused', 'The path leads through too many links.');
    // Where /proc/self leads depends on who asks, so we would see another file than the agent does.
    if (path.startsWith('/proc/')) throw new EvidenceError('containment_refused', 'The path leads through /proc.');
    const target = await readlink(path);
    pending.push(...target.split(sep).reverse());
    path = isAbsolute(target) ? parse(target).root : dirname(path);
  }
  return { path, stats: await statsOf(path), trail };
}

/** Where a path leads, provided that it is an ordinary thing inside the root and no secret. */
export async function contain(boundary: Boundary, path: string): Promise<Place> {
  const place = await resolvePath(anchored(boundary.root, path)).catch((error: NodeJS.ErrnoException) => {
    throw error instanceof EvidenceError
      ? error
      : new EvidenceError('containment_refused', `The path cannot be resolved (${error.code}).`);
  });
  if (!isInside(boundary.root, place.path))
    throw new EvidenceError('containment_refused', 'The path leads outside the read root.');
  const isFolder = place.stats?.isDirectory();
  if (isSecret(boundary, place.path, isFolder) || secretNameIn(basename(path), isFolder)) {
    throw new EvidenceError('access_refused', 'The secret rules keep this path out of evidence.');
  }
  if (place.stats && !place.stats.isFile() && !place.stats.isDirectory()) {
    throw new EvidenceError('containment_refused', 'The path is a FIFO, a socket or a device.');
  }
  return place;
}

export function swapped(): EvidenceError {
  return new EvidenceError('containment_refused', 'The path was swapped between the check and the read.');
}

export interface Opened {
  handle: FileHandle;
  stats: BigIntStats;
  /** A path to the open descriptor itself where the system has one, for calls that take no descriptor. */
  pinned: string;
}

/** Opens what was checked, and nothing else. O_NONBLOCK keeps a FIFO that took its place from hanging the open. */
export async function withOpened<T>(
  path: string,
  checked: BigIntStats,
  use: (opened: Opened) => Promise<T>,
): Promise<T> {
  // A write in the same step as the last one leaves ctime as it is, so that step must be over before we look.
  const age = Date.now() - Number(checked.ctimeMs);
  if (age >= 0 && age < CLOCK_STEP_MS) await sleep(CLOCK_STEP_MS - age);
  const handle = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(
    (error: NodeJS.ErrnoException) => {
      throw ['ELOOP', 'ENOENT', 'ENOTDIR'].includes(error.code ?? '') ? swapped() : error;
    },
  );
  try {
    const stats = await handle.stat({ bigint: true });
    const pinned = process.platform === 'linux' ? `/proc/self/fd/${handle.fd}` : path;
    const actual = pinned === path ? (await resolvePath(path)).path : await readlink(pinned);
    if (actual !== path || stats.dev !== checked.dev || stats.ino !== checked.ino || stats.mode !== checked.mode)
      throw swapped();
    return await use({ handle, stats, pinned });
  } finally {
    await handle.close();
  }
}

export function shownPath({ root }: { root: string }, path: string): string {
  return relative(root, path).replaceAll(sep, '/') || '.';
}
