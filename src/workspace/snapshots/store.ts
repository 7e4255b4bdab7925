import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { objectIdOf } from './content.js';
import { algorithmOf } from './repository.js';
import { keptFile, readKept, shelfOf, writeWhole } from './shelf.js';
import { type FileState, LookError, type Snapshot } from './types.js';

function nameOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 32);
}

/** Gives its name, which is its digest: an unchanged tree takes no more room, and damage shows. */
export function saveSnapshot(data: string, snapshot: Snapshot): string {
  const content = JSON.stringify({ ...snapshot, files: [...snapshot.files] });
  const name = nameOf(content);
  writeWhole(join(shelfOf(data, 'snapshots'), name), content);
  writeWhole(keptFile(data, 'latest', snapshot.root), name);
  return name;
}

export function loadSnapshot(data: string, name: string): Snapshot {
  const content = readKept(join(shelfOf(data, 'snapshots'), name));
  if (!content) throw new LookError('a snapshot has been pruned');
  if (nameOf(content) !== name) throw new LookError('a snapshot is damaged');
  const saved = JSON.parse(content.toString()) as Omit<Snapshot, 'files'> & { files: [string, FileState][] };
  return { ...saved, files: new Map(saved.files) };
}

/** The files of a work tree's last snapshot, whoever took it. They only save reading, so they may be lost. */
export function latestFiles(data: string, root: string): Snapshot['files'] {
  try {
    return loadSnapshot(data, String(readKept(keptFile(data, 'latest', root)))).files;
  } catch {
    return new Map();
  }
}

export function saveText(data: string, objectId: string, bytes: Buffer): void {
  writeWhole(join(shelfOf(data, 'texts'), objectId), bytes);
}

export function loadText(data: string, objectId: string): Buffer | undefined {
  const bytes = readKept(join(shelfOf(data, 'texts'), objectId));
  if (bytes && objectIdOf(algorithmOf(objectId), bytes) !== objectId) throw new LookError('a snapshot is damaged');
  return bytes;
}
