import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { DATA_FILES } from '../contract/data-folder.js';
import { openStore, type Store } from '../store/store.js';

type Location = { data: string; databaseUrl?: string };

export function databaseFile(data: string): string {
  return join(data, DATA_FILES.database);
}

export function makeDataFolder(data: string): void {
  mkdirSync(data, { recursive: true, mode: 0o700 });
}

export function openData({ data, databaseUrl }: Location, clock?: () => number): Promise<Store> {
  makeDataFolder(data);
  if (databaseUrl !== undefined) return openStore({ url: databaseUrl }, clock);
  return openStore({ file: databaseFile(data) }, clock);
}

/** Holds the data folder until the returned function is called. It is the kernel's file lock, so it dies with the process. */
export function lockData(data: string): () => void {
  makeDataFolder(data);
  const lock = new Database(join(data, DATA_FILES.lock), { timeout: 0 });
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
