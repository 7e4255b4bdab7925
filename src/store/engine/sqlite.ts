import { existsSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { lastEventId } from '../events.js';
import { StoreUnavailableError } from '../sql.js';
import { type Driver, readerOn, type Statement, wroteThroughReader } from './driver.js';
import { damaged, watchFiles } from './sqlite-files.js';
import { sqliteLinks } from './sqlite-links.js';
import { LogKeeper } from './sqlite-log.js';
import { closed, readsOn } from './sqlite-reads.js';
import { outcomeReader, type RawOutcome, Thread } from './sqlite-thread.js';
import type { Order } from './writer.worker.js';

// A writer never holds up a reader. Only another program's exclusive lock can, and the event loop must not wait for that.
const READ_WAIT_MS = 20;

/** Writes and scans each go to a thread of their own. Reads stay on this one, since each is a short walk of an index. */
export function sqliteDriver(file: string): Driver {
  // It holds signing secrets. SQLite gives its journals the same mode.
  if (!existsSync(file)) writeFileSync(file, '', { mode: 0o600, flag: 'a' });
  const connection = new Database(file);
  const { read, refresh } = readsOn(connection, translated);
  const reader = readerOn(read);
  const outcomeOf = outcomeReader();
  let writer: Thread<Order> | undefined;
  let scanner: Thread<Statement> | undefined;
  let requireOwnFiles = (): void => {};
  /** Once the database is known to be damaged, nothing more is written to it. */
  let fault: StoreUnavailableError | undefined;

  function translated(error: Error & { code?: string }): Error {
    const { name, code = '', message } = error;
    const isCorrupt = /^SQLITE_(CORRUPT|NOTADB)/.test(code);
    if (isCorrupt || name === 'DamagedError') {
      return (fault ??= new StoreUnavailableError(isCorrupt ? damaged(file, `is damaged (${message})`) : error));
    }
    return /^SQLITE_(?!ERROR|CONSTRAINT)/.test(code) ? new StoreUnavailableError(error) : error;
  }

  function order(message: Order): Promise<RawOutcome[]> {
    return (writer as Thread<Order>).order(message).catch((error: Error) => Promise.reject(translated(error)));
  }

  const scan = readerOn(async (statement) => {
    if (!connection.open) throw closed();
    if (!scanner || scanner.isDead) scanner = new Thread('scanner.worker.js', file);
    const [raw = 0] = await scanner.order(statement).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'SQLITE_READONLY' ? wroteThroughReader() : translated(error);
    });
    return outcomeOf(raw, statement);
  });

  const keeper = new LogKeeper(file, () => order({ kind: 'restart-log' }));

  function onCommit(logBytes: number): void {
    refresh();
    keeper.hear(logBytes);
  }

  const link = sqliteLinks({ order, read, onCommit });

  return {
    dialect: 'sqlite',
    reader,
    scan,
    lanes: 2,
    hasOneWriter: true,
    freeLane: '0',
    begin: (exclusion) => (fault ? Promise.reject(fault) : link(exclusion)),
    settledEventId: () => lastEventId(reader),
    check() {
      try {
        requireOwnFiles();
      } catch (error) {
        throw translated(error as Error);
      }
      if (fault) throw fault;
      if (writer?.isDead) throw new StoreUnavailableError(new Error('its writer stopped. Restart the service.'));
    },
    async start() {
      refresh();
      writer = new Thread('writer.worker.js', file);
      await order({ kind: 'open' });
      requireOwnFiles = watchFiles(file);
      connection.pragma(`busy_timeout = ${READ_WAIT_MS}`);
    },
    async close() {
      connection.close();
      await scanner?.close();
      await keeper.close();
      // The last to close is the one that empties the log, which only the writer may do.
      await writer?.close();
    },
  };
}
