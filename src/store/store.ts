import { EventEmitter } from 'node:events';
import type { Dialect } from './engine/driver.js';
import { WriteQueue } from './engine/queue.js';
import type { Transaction } from './engine/transaction.js';
import type { NewEvent } from './events.js';
import { migrate, pendingMigrations } from './migrate.js';
import type { Sql } from './sql.js';

export type { Transaction };

export interface StoreSignals {
  /** This process committed these events. */
  committed: [events: NewEvent[]];
  /** The log may have grown, here or on another replica. */
  changed: [];
}

export interface Store {
  readonly dialect: Dialect;
  /** For lookups and pages, each a short walk of an index. It sees all that is committed, and cannot write. */
  readonly read: Sql;
  /** The same for searches and totals, whose cost grows with the history. They hold up no other request. */
  readonly scan: Sql;
  readonly signals: EventEmitter<StoreSignals>;
  now(): number;
  /**
   * Runs `work` atomically, and resolves once it is on disk.
   *
   * Without a `key` it runs alone, across all replicas. With one, usually a session's id, it runs beside writes with
   * other keys. It can then trust what it reads of that key's rows, and of all that only writes without a key change.
   *
   * `work` must await nothing but its own statements, since others wait for it. It is run again when a write that
   * shares its commit fails, so it must have no effect outside `tx`.
   */
  write<T>(work: (tx: Transaction) => Promise<T>, key?: string): Promise<T>;
  /** The newest event id below which no other can still commit. */
  settledEventId(): Promise<number>;
  /** Throws if the database is known to be damaged or gone. */
  check(): void;
  close(): Promise<void>;
}

export type StoreLocation = { file: string } | { url: string };

export async function openStore(location: StoreLocation, clock: () => number = Date.now): Promise<Store> {
  const driver =
    'url' in location
      ? (await import('./engine/postgres.js')).postgresDriver(location.url)
      : (await import('./engine/sqlite.js')).sqliteDriver(location.file);
  const signals = new EventEmitter<StoreSignals>();
  try {
    const pending = await pendingMigrations(driver.reader, driver.dialect);
    await driver.start(() => signals.emit('changed'));
    if (pending.length > 0) await migrate(driver);
  } catch (error) {
    await driver.close();
    throw error;
  }

  const queue = new WriteQueue(driver, clock, (events) => {
    signals.emit('committed', events);
    signals.emit('changed');
  });
  let closing: Promise<void> | undefined;
  return {
    dialect: driver.dialect,
    read: driver.reader,
    scan: driver.scan,
    signals,
    now: clock,
    write: (work, key) => queue.add(work, key),
    settledEventId: () => driver.settledEventId(),
    check: () => driver.check(),
    close: () => (closing ??= queue.close().then(() => driver.close())),
  };
}
