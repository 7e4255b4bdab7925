import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { DATA_FILES } from '../contract/data-folder.js';
import { damaged, markFile } from '../store/engine/sqlite-files.js';
import { openStore, type Store } from '../store/store.js';

type Location = { data: string; databaseUrl?: string };

export function databaseFile(data: string): string {
  return join(data, DATA_FILES.database);
}

export function makeDataFolder(data: string): void {
  mkdirSync(data, { recursive: true, mode: 0o700 });
}

export async function openData({ data, databaseUrl }: Location, clock?: () => number): Promise<Store> {
  makeDataFolder(data);
  if (databaseUrl !== undefined) return openStore({ url: databaseUrl }, clock);
  requireDatabase(data);
  return openStore({ file: databaseFile(data) }, clock);
}

/**
 * Makes the database in a new folder, and refuses a used folder that has lost it. It comes before every other file
 * there, so that they can only be found without it when it was deleted.
 */
export function requireDatabase(data: string): void {
  makeDataFolder(data);
  const file = databaseFile(data);
  const traces = [markFile(file), `${file}-wal`, join(data, DATA_FILES.lock), join(data, DATA_FILES.adminToken)];
  const isUsed = traces.some((path) => existsSync(path));
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (size) return;
  if (isUsed) throw damaged(file, `is ${size === 0 ? 'empty' : 'missing'}, though this folder has been used`);
  // It will hold signing secrets.
  writeFileSync(file, '', { mode: 0o600, flag: 'a' });
  const database = new Database(file);
  try {
    database.pragma('journal_mode = WAL');
  } finally {
    database.close();
  }
}

/** Holds the data folder until the returned function is called. It is the kernel's file lock, so it dies with the process. */
export function lockData(data: string): () => void {
  makeDataFolder(data);
  // A hook that asks whether the folder is held shares the lock for a moment.
  const lock = new Database(join(data, DATA_FILES.lock), { timeout: 1000 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (!(error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY')) throw error;
    throw new Error(
      `Another proofgate is already serving from ${data}. Stop it, or choose another folder with --data.`,
    );
  }
  return () => lock.close();
}
