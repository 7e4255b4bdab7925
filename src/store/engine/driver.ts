import type { Parameter, Sql } from '../sql.js';

export type Dialect = 'sqlite' | 'postgres';
export type Statement = [text: string, parameters: Parameter[]];

export interface Outcome {
  rows: unknown[];
  changes: number;
}

/**
 * Who must keep out of a transaction: writers with one of these keys, or `everyone`.
 * `patient` is everyone too, and with no time limit, as a migration needs.
 */
export type Exclusion = string[] | 'everyone' | 'patient';

/** One transaction. Each call is one round trip, and the first also begins it and waits for its locks. */
export interface Link {
  /** Runs the statements in order, and stops at one that fails. */
  send(statements: Statement[]): Outcome[] | Promise<Outcome[]>;
  /** Several statements, without parameters. */
  script(text: string): Promise<void>;
  /** Runs the last statements, and returns once all is on disk. Only those in `log` may take event ids. */
  commit(statements: Statement[], log: Statement[]): Promise<void>;
  /** Rolls back whatever is not committed, and frees the connection. It never fails. */
  end(): Promise<void>;
}

/** Another process wrote between a transaction's reads and its writes. Nothing was written, and it should be run again. */
export class StaleReadsError extends Error {
  override readonly name = 'StaleReadsError';
}

export interface Driver {
  dialect: Dialect;
  /** Sees only what is committed, and cannot write. */
  reader: Sql;
  /** The same, for reads whose cost grows with the history. */
  scan: Sql;
  /** How many transactions may be open at once. */
  lanes: number;
  /** Whether they still commit one after the other. */
  hasOneWriter: boolean;
  /** SQL for a number that no other open transaction has, so that each can add to its own row of a shared count. */
  freeLane: string;
  begin(exclusion: Exclusion): Link | Promise<Link>;
  /** The newest event id below which no other can still commit. */
  settledEventId(): Promise<number>;
  /** Throws if the database is known to be damaged or gone. */
  check(): void;
  /** Called once the schema is known to be ours. `onChange` hears of other processes' commits, where the database tells. */
  start(onChange: () => void): Promise<void>;
  close(): Promise<void>;
}

export interface Script extends Sql {
  run(text: string, parameters?: Parameter[]): Promise<number>;
  script(text: string): Promise<void>;
}

/** Runs long work, such as a migration, as the only writer of the whole database. */
export async function transactPatiently<T>(driver: Driver, work: (sql: Script) => Promise<T>): Promise<T> {
  const link = await driver.begin('patient');
  const ask = async (statement: Statement): Promise<Outcome> => (await link.send([statement]))[0] as Outcome;
  try {
    const result = await work({
      ...readerOn(ask),
      run: async (text, parameters = []) => (await ask([text, parameters])).changes,
      script: (text) => link.script(text),
    });
    await link.commit([], []);
    return result;
  } finally {
    await link.end();
  }
}

export function readerOn(ask: (statement: Statement) => Outcome | Promise<Outcome>): Sql {
  return {
    all: async <Row>(text: string, parameters: Parameter[] = []) => (await ask([text, parameters])).rows as Row[],
    get: async <Row>(text: string, parameters: Parameter[] = []) => (await ask([text, parameters])).rows[0] as Row,
  };
}

export function wroteThroughReader(): Error {
  return new Error('store.read cannot write. Use store.write.');
}

/**
 * PostgreSQL's text cannot hold U+0000, and UTF-8 cannot hold half a surrogate pair, so both databases get U+FFFD.
 * Users' own text is in JSON columns, which keep both as escapes.
 */
export function storable(value: Parameter): Parameter {
  return typeof value === 'string'
    ? (value.includes('\0') ? value.replaceAll('\0', '\uFFFD') : value).toWellFormed()
    : value;
}

const JSON_SUFFIX = '_json';

/** Turns rows of values into records: `read_root` becomes `readRoot`, and `labels_json` is parsed into `labels`. */
export function rowReader<Row>(columns: string[]): (values: unknown[]) => Row {
  const fields = columns.map((column, index) => {
    const isJson = column.endsWith(JSON_SUFFIX);
    const name = isJson ? column.slice(0, -JSON_SUFFIX.length) : column;
    return { index, isJson, key: name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()) };
  });
  // Copying a blank row keeps every row in one compact shape, which adding many fields one by one does not.
  const blank = Object.fromEntries(fields.map(({ key }) => [key, null]));
  return (values) => {
    const row: Record<string, unknown> = { ...blank };
    for (const { index, isJson, key } of fields) {
      const value = values[index];
      if (value !== null) row[key] = isJson && typeof value === 'string' ? JSON.parse(value) : value;
    }
    return row as Row;
  };
}
