import { createHash } from 'node:crypto';
import {
  type BigIntStats,
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
} from 'node:fs';
import { type Budget, type FileState, timeLeft } from './types.js';

/** Reading more would spend a look's whole budget on one file. */
const MAX_READ_BYTES = 256 * 1024 * 1024;
export const MAX_TEXT_BYTES = 512 * 1024;

/** The coarsest clock that a file system stamps files with. */
const CLOCK_STEP_MS = 2000;

export interface Reading {
  algorithm: string;
  hasModes: boolean;
  budget: Budget;
  /** Takes the bytes of a file that is small enough to keep. */
  keep?: (objectId: string, bytes: Buffer) => void;
}

/** Undefined when nothing is there, even if a file now stands where a folder of the path was. */
export function statsOf(path: string | Buffer): BigIntStats | undefined {
  try {
    return lstatSync(path, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if (['ENOTDIR', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

export function stampOf({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return [ino, size, mtimeNs, ctimeNs].map((part) => part.toString(36)).join('.');
}

export function unreadState(stats: BigIntStats | undefined, why: string): FileState {
  return { id: `unread ${stats ? stampOf(stats) : Date.now()}`, unread: why };
}

export function objectIdOf(algorithm: string, bytes: Buffer): string {
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

export function readState(path: string, stats: BigIntStats, reading: Reading): FileState {
  if (!stats.isFile() && !stats.isSymbolicLink()) return unreadState(stats, 'is not a regular file');
  if (stats.size > MAX_READ_BYTES) return unreadState(stats, 'is larger than 256 MiB');
  const changedAt = Number(stats.ctimeMs);
  const known = { stamp: stampOf(stats), changedAt, ...(Date.now() - changedAt < CLOCK_STEP_MS && { isRecent: true }) };
  try {
    if (stats.isSymbolicLink())
      return { id: `120000 ${objectIdOf(reading.algorithm, readlinkSync(path, 'buffer'))}`, ...known };
    const objectId = digest(path, stats, reading);
    if (objectId === undefined) return unreadState(stats, 'changed while it was read');
    return { id: `${reading.hasModes && stats.mode & 0o100n ? '100755' : '100644'} ${objectId}`, ...known };
  } catch (error) {
    const { code, path: failed } = error as NodeJS.ErrnoException;
    if (failed !== path) throw error;
    return unreadState(stats, code === 'ENOENT' ? 'vanished while it was read' : `cannot be read (${code})`);
  }
}

let chunk: Buffer | undefined;

function digest(path: string, stats: BigIntStats, { algorithm, budget, keep }: Reading): string | undefined {
  // It may have become a pipe or a link since it was listed.
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    const isSame = (): boolean => stampOf(fstatSync(fd, { bigint: true })) === stampOf(stats);
    if (!isSame()) return undefined;
    const size = Number(stats.size);
    const hash = createHash(algorithm).update(`blob ${size}\0`);
    chunk ??= Buffer.allocUnsafe(MAX_TEXT_BYTES);
    let count = 0;
    for (let done = 0; done < size; done += count) {
      timeLeft(budget);
      count = readSync(fd, chunk);
      if (count === 0) return undefined;
      hash.update(chunk.subarray(0, count));
    }
    if (!isSame()) return undefined;
    const objectId = hash.digest('hex');
    if (count === size) keep?.(objectId, chunk.subarray(0, size));
    return objectId;
  } finally {
    closeSync(fd);
  }
}
