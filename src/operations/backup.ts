import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { markFile } from '../store/engine/sqlite-files.js';
import { syncFully } from '../store/engine/sqlite-sync.js';
import { databaseFile, lockData } from './data.js';

/** A consistent copy, while the service goes on writing. */
export function backup(data: string, target: string): void {
  const file = databaseFile(data);
  if (!existsSync(file)) throw new Error(`There is no database in ${data}. Name the service's folder with --data.`);
  copyDatabase(file, target);
}

/** Only into a folder without a database, so that a restore can never destroy one. */
export function restore(source: string, data: string): void {
  // Before the lock, whose file would mark a new folder as used.
  openSource(source).close();
  const unlock = lockData(data);
  try {
    const file = databaseFile(data);
    // A log left by another database would be replayed into this one.
    if (existsSync(`${file}-wal`)) throw new Error(`${data} holds a database. Restore into an empty folder.`);
    copyDatabase(source, file);
    rmSync(markFile(file), { force: true });
  } finally {
    unlock();
  }
}

function openSource(source: string): Database.Database {
  if (!existsSync(source)) throw new Error(`There is no file ${source}.`);
  const database = new Database(source, { fileMustExist: true });
  try {
    if (database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'schema_migrations'").get()) return database;
    throw new Error(`${source} is not a Proofgate database.`);
  } catch (error) {
    database.close();
    throw named(error, source);
  }
}

function named(error: unknown, source: string): unknown {
  const isDamaged = error instanceof Database.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);
  return isDamaged ? new Error(`${source} is damaged (${error.message}). Use an earlier backup.`) : error;
}

function copyDatabase(source: string, target: string): void {
  if (existsSync(target)) throw new Error(`${target} exists, and is never overwritten. Choose a new place.`);
  const partial = `${target}.${process.pid}.partial`;
  const database = openSource(source);
  try {
    // It holds signing secrets and commands, so it is its owner's alone from its first byte.
    writeFileSync(partial, '', { flag: 'wx', mode: 0o600 });
    syncFully(database);
    database.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, target);
  } catch (error) {
    throw named(error, source);
  } finally {
    database.close();
    rmSync(partial, { force: true });
  }
}
