import type Database from 'better-sqlite3';

/** Has all that the connection writes reach the disk before it goes on. */
export function syncFully(database: Database.Database): void {
  // A WAL database reopens at NORMAL, which can lose the last commits when the power fails.
  database.pragma('synchronous = FULL');
  // On macOS a plain sync leaves the data in the drive's cache. Other systems ignore this.
  database.pragma('fullfsync = ON');
}
