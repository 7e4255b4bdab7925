// Runs the reads whose cost grows with the history, such as a search.
import { workerData } from 'node:worker_threads';
import Database from 'better-sqlite3';
import type { Statement } from './driver.js';
import { executorOn, takeOrders } from './sqlite-thread.js';

const database = new Database(workerData as string, { readonly: true });
const execute = executorOn(database);

takeOrders<Statement>((order) => {
  if (order !== 'close') return [execute(order)];
  database.close();
  return [];
});
