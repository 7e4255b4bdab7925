// SQLite's writer. Waiting for the lock, the disk and a checkpoint all happen here, where no request is served.
import { closeSync, statSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import Database from 'better-sqlite3';
import { StaleReadsError, type Statement } from './driver.js';
import { Mark, requireNothingLost, watchFiles } from './sqlite-files.js';
import { LOG_BYTES } from './sqlite-log.js';
import { withRowsJoined } from './sqlite-rows.js';
import { syncFully } from './sqlite-sync.js';
import { executorOn, type Packed, type RawOutcome, takeOrders, unpack } from './sqlite-thread.js';

/** What must still hold when a transaction that has read ahead gets the lock. */
export interface Premise {
  dataVersion: number;
  until: number;
}

export type Order =
  | { kind: 'open' | 'rollback' | 'restart-log' }
  | { kind: 'send' | 'commit'; statements: Packed; premise: Premise | undefined }
  | { kind: 'script'; text: string };

export type Committed = [dataVersion: number, logBytes: number];

const LOCK_WAIT_MS = 5000;
const READER_WAIT_MS = 50;
const WATCH_MS = 1000;
// Checking every page of a larger database would delay the start. Its damage is noticed where it is first read.
const CHECKED_BYTES = 64 * 1024 * 1024;

const file = workerData as string;
const database = new Database(file, { fileMustExist: true, timeout: LOCK_WAIT_MS });
const execute = executorOn(database);
let requireOwnFiles: () => void;
let mark: Mark | undefined;
let hasLog = false;
let pageBytes = 0;
let logBytes = 0;
let isRestartAsked = false;
let nextCheckpoint = 0;

function open(): void {
  requireNothingLost(file, lastEventId());
  if (statSync(file).size <= CHECKED_BYTES) {
    const finding = String(database.pragma('quick_check(1)', { simple: true }));
    if (finding !== 'ok') throw new Database.SqliteError(finding.split('\n').at(-1) ?? '', 'SQLITE_CORRUPT');
  }
  database.pragma('journal_mode = WAL');
  syncFully(database);
  database.pragma('foreign_keys = ON');
  // A statement that can fail half-way journals to a temporary file unless told otherwise.
  database.pragma('temp_store = MEMORY');
  // A commit that has split a page goes through the whole cache, so a large one costs more than it saves.
  database.pragma('cache_size = -1000');
  database.pragma('wal_autocheckpoint = 0');
  database.pragma(`journal_size_limit = ${LOG_BYTES}`);
  pageBytes = firstValue('PRAGMA page_size');
  // The log's files appear with the first read.
  lastEventId();
  requireOwnFiles = watchFiles(file);
  mark = new Mark(file);
  const watch = setInterval(() => {
    try {
      requireOwnFiles();
    } catch {
      // A deleted log is still open here, so what it holds can be saved into the database.
      if (checkpoint()) clearInterval(watch);
    }
  }, WATCH_MS).unref();
}

function firstValue(text: string, column = 0): number {
  const outcome = execute([text, []]);
  return typeof outcome === 'number' ? 0 : Number(outcome[0][0]?.[column]);
}

function lastEventId(): number {
  hasLog ||= firstValue("SELECT COUNT(*) FROM sqlite_schema WHERE name = 'sqlite_sequence'") > 0;
  return hasLog ? firstValue("SELECT seq FROM sqlite_sequence WHERE name = 'events'") : 0;
}

function dataVersion(): number {
  return firstValue('PRAGMA data_version');
}

function measureLog(): number {
  try {
    return firstValue('PRAGMA wal_checkpoint(NOOP)', 1) * pageBytes;
  } catch {
    // A disk that is at fault fails the next commit too, and is reported there.
    return logBytes;
  }
}

function rollBack(): void {
  // SQLite leaves the transaction by itself when the disk fails.
  if (database.inTransaction) execute(['ROLLBACK', []]);
}

function commit(statements: Statement[], premise: Premise | undefined): Committed {
  try {
    begin(premise);
    for (const statement of withRowsJoined(statements)) execute(statement);
    const [reached, version] = [lastEventId(), dataVersion()];
    execute(['COMMIT', []]);
    requireOwnFiles();
    mark?.set(reached);
    return [version, logBytes];
  } finally {
    rollBack();
  }
}

function begin(premise?: Premise): void {
  if (database.inTransaction) return;
  requireOwnFiles();
  execute(['BEGIN IMMEDIATE', []]);
  if (premise && (premise.dataVersion !== dataVersion() || Date.now() > premise.until)) throw new StaleReadsError();
}

/** It waits a moment for readers, because under constant reading a checkpoint that does not would never end the log. */
function checkpoint(): boolean {
  try {
    database.pragma(`busy_timeout = ${READER_WAIT_MS}`);
    return database.pragma('wal_checkpoint(RESTART)', { simple: true }) === 0;
  } catch {
    // The log still holds everything, and a disk that is at fault fails the next commit too.
    return false;
  } finally {
    database.pragma(`busy_timeout = ${LOCK_WAIT_MS}`);
  }
}

function checkpointIfDue(): void {
  if (!mark || !database.open || database.inTransaction) return;
  logBytes = measureLog();
  const isDue = isRestartAsked || logBytes > LOG_BYTES;
  isRestartAsked = false;
  if (!isDue || performance.now() < nextCheckpoint) return;
  if (checkpoint()) logBytes = 0;
  else nextCheckpoint = performance.now() + WATCH_MS;
}

function obey(order: Order | 'close'): RawOutcome[] {
  if (order === 'close') {
    database.close();
    if (mark) closeSync(mark.descriptor);
    return [];
  }
  switch (order.kind) {
    case 'open':
      open();
      break;
    case 'send':
      begin(order.premise);
      return unpack(order.statements).map(execute);
    case 'script':
      begin();
      database.exec(order.text);
      break;
    case 'commit':
      return commit(unpack(order.statements), order.premise);
    case 'restart-log':
      isRestartAsked = true;
      break;
    case 'rollback':
      rollBack();
  }
  return [];
}

takeOrders(obey, checkpointIfDue);
