// The files that the hooks keep in the data folder. Several hooks may read and write them at once.

import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const HOUR_MS = 60 * 60 * 1000;
const KEPT_MS = 7 * 24 * HOUR_MS;
const KEPT_BYTES = 256 * 1024 * 1024;

const SHELVES = [
  'snapshots',
  'texts',
  'latest',
  'scratch',
  'sessions',
  'projects',
  'settings',
  'receipts',
  'transcripts',
] as const;

type Shelf = (typeof SHELVES)[number];

const LARGE_PRIME = 2n ** 130n - 5n;

export function shelfOf(data: string, shelf: Shelf): string {
  return join(data, 'observed', shelf);
}

/** A short, safe file name for any text. It guards nothing, and loading `node:crypto` would slow every stop. */
export function fileNameOf(key: string): string {
  return (BigInt(`0x1${Buffer.from(key).toString('hex')}`) % LARGE_PRIME).toString(36);
}

export function keptFile(data: string, shelf: Shelf, key: string): string {
  return join(shelfOf(data, shelf), fileNameOf(key));
}

/** No reader ever sees half of the file. */
export function writeWhole(path: string, content: string | Buffer): void {
  const draft = `${path}.${process.pid}.draft`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, content, { mode: 0o600 });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Undefined for a file that was pruned or cannot be read. */
export function readKept(path: string): Buffer | undefined {
  try {
    return statSync(path).isFile() ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined for a damaged file too. */
export function readKeptJson(path: string): unknown {
  try {
    return JSON.parse(String(readKept(path)));
  } catch {
    return undefined;
  }
}

/** At most once an hour, removes what is a week old, and then the oldest until the rest fits. */
export function prune(data: string, now = Date.now()): void {
  const mark = join(data, 'observed', 'pruned');
  if (now - (statSync(mark, { throwIfNoEntry: false })?.mtimeMs ?? 0) < HOUR_MS) return;
  const kept = SHELVES.map((shelf) => shelfOf(data, shelf))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .map((path) => ({ path, stats: statSync(path, { throwIfNoEntry: false }) }))
    .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
  let bytes = 0;
  for (const { path, stats } of kept) {
    bytes += stats?.size ?? 0;
    if (stats && (bytes > KEPT_BYTES || now - stats.mtimeMs > KEPT_MS)) rmSync(path, { recursive: true, force: true });
  }
  writeWhole(mark, '');
}
