import type Database from 'better-sqlite3';
import { type Parameter, StoreUnavailableError } from '../sql.js';
import { type Outcome, rowReader, type Statement, storable, wroteThroughReader } from './driver.js';

interface Prepared {
  statement: Database.Statement<Parameter[], unknown[]>;
  toRow: (values: unknown[]) => unknown;
}

export interface Reads {
  read: (statement: Statement) => Outcome;
  /** Makes the next read see the latest commit. */
  refresh: () => void;
}

export function closed(): Error {
  return new StoreUnavailableError(new Error('the connection is closed'));
}

/**
 * Reads on the event loop. Those of one pass share a transaction, since taking its file locks costs more than a lookup.
 * Nothing changes within it, so a statement that is repeated with the same parameters, as a token's lookup is, runs once.
 */
export function readsOn(connection: Database.Database, translated: (error: Error) => Error): Reads {
  const cache = new Map<string, Prepared>();
  const latest = new Map<Prepared, { parameters: Parameter[]; found: unknown[][] }>();
  let begin: Database.Statement | undefined;
  let end: Database.Statement | undefined;

  function refresh(): void {
    latest.clear();
    if (connection.open && connection.inTransaction) (end ??= connection.prepare('ROLLBACK')).run();
  }

  function startPass(): void {
    latest.clear();
    (begin ??= connection.prepare('BEGIN')).run();
    setImmediate(refresh);
  }

  function prepare(text: string): Prepared {
    const statement = connection.prepare<Parameter[], unknown[]>(text);
    if (!statement.readonly) throw wroteThroughReader();
    const columns = statement.raw().columns();
    const prepared = { statement, toRow: rowReader(columns.map(({ name }) => name)) };
    cache.set(text, prepared);
    return prepared;
  }

  function find(prepared: Prepared, parameters: Parameter[]): unknown[][] {
    const before = latest.get(prepared);
    if (before?.parameters.every((value, at) => value === parameters[at])) return before.found;
    const found = prepared.statement.all(...parameters.map(storable));
    latest.set(prepared, { parameters, found });
    return found;
  }

  function read([text, parameters]: Statement): Outcome {
    if (!connection.open) throw closed();
    try {
      if (!connection.inTransaction) startPass();
      const prepared = cache.get(text) ?? prepare(text);
      return { rows: find(prepared, parameters).map(prepared.toRow), changes: 0 };
    } catch (error) {
      throw translated(error as Error);
    }
  }
  return { read, refresh };
}
