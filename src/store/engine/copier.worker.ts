// Copies SQLite's log into the database, while the writer goes on adding to it.
import { workerData } from 'node:worker_threads';
import Database from 'better-sqlite3';
import { syncFully } from './sqlite-sync.js';
import { takeOrders } from './sqlite-thread.js';

const database = new Database(workerData as string, { fileMustExist: true });
// The writer may overwrite what has been copied, so the copy must be as safely on disk as a commit.
syncFully(database);

takeOrders<'copy'>((order) => {
  if (order === 'close') database.close();
  // The second pass takes what was logged during the first, which leaves the writer less.
  else for (let pass = 0; pass < 2; pass++) database.pragma('wal_checkpoint(PASSIVE)');
  return [];
});
