// What passes between the event loop and a thread that holds a SQLite connection.
import { type MessagePort, parentPort, Worker } from 'node:worker_threads';
import type Database from 'better-sqlite3';
import { childEnvironment } from '../../lib/environment.js';
import { packagePath } from '../../lib/package.js';
import type { Parameter } from '../sql.js';
import { type Outcome, rowReader, type Statement, storable } from './driver.js';

/** The number of rows changed, or the rows found and their columns. */
export type RawOutcome = number | [rows: unknown[][], columns: string[]];
type Reply = RawOutcome[] | { name: string; message: string; code?: string };

export class Thread<Order> {
  readonly #worker: Worker;
  readonly #awaited: ((reply: Reply) => void)[] = [];
  #death: Reply | undefined;

  constructor(script: string, file: string) {
    this.#worker = new Worker(packagePath('dist', script), { workerData: file, env: childEnvironment(), execArgv: [] })
      .on('message', (reply: Reply) => this.#awaited.shift()?.(reply))
      .on('error', ({ message }) => this.#died(message))
      .on('exit', () => this.#died('it was ended'));
  }

  get isDead(): boolean {
    return this.#death !== undefined;
  }

  async order(order: Order | 'close'): Promise<RawOutcome[]> {
    const reply = await new Promise<Reply>((resolve) => {
      if (this.#death) return resolve(this.#death);
      this.#worker.postMessage(order);
      this.#awaited.push(resolve);
    });
    if (Array.isArray(reply)) return reply;
    throw Object.assign(new Error(reply.message), reply);
  }

  async close(): Promise<void> {
    await this.order('close').catch(() => {});
    await this.#worker.terminate();
  }

  #died(reason: string): void {
    this.#death ??= { name: 'ThreadError', code: 'SQLITE_THREAD', message: `its thread stopped (${reason})` };
    for (const resolve of this.#awaited.splice(0)) resolve(this.#death);
  }
}

/** The thread's side. `afterReply` is for work that nobody need wait for. */
export function takeOrders<Order>(obey: (order: Order | 'close') => RawOutcome[], afterReply = (): void => {}): void {
  const port = parentPort as MessagePort;
  port.on('message', (order: Order) => {
    try {
      port.postMessage(obey(order));
    } catch (error) {
      const { name, message, code } = error as NodeJS.ErrnoException;
      port.postMessage({ name, message, code } satisfies Reply);
    }
    afterReply();
  });
}

/** Statements as one flat list, which crosses between threads far faster than nested ones, with each text only once. */
export interface Packed {
  texts: string[];
  /** For each statement: the index of its text, the number of its parameters, and those. */
  values: Parameter[];
}

export function pack(statements: Statement[]): Packed {
  const indexes = new Map<string, number>();
  const values: Parameter[] = [];
  for (const [text, parameters] of statements) {
    if (!indexes.has(text)) indexes.set(text, indexes.size);
    values.push(indexes.get(text) as number, parameters.length, ...parameters);
  }
  return { texts: [...indexes.keys()], values };
}

export function unpack({ texts, values }: Packed): Statement[] {
  const statements: Statement[] = [];
  for (let at = 0; at < values.length; ) {
    const end = at + 2 + (values[at + 1] as number);
    statements.push([texts[values[at] as number] as string, values.slice(at + 2, end)]);
    at = end;
  }
  return statements;
}

export function executorOn(database: Database.Database): (statement: Statement) => RawOutcome {
  const prepared = new Map<string, { statement: Database.Statement<Parameter[], unknown[]>; columns?: string[] }>();
  return ([text, parameters]) => {
    let entry = prepared.get(text);
    if (!entry) {
      const statement = database.prepare<Parameter[], unknown[]>(text);
      const columns = statement.reader ? statement.raw().columns() : undefined;
      entry = { statement, columns: columns?.map(({ name }) => name) };
      prepared.set(text, entry);
    }
    const { statement, columns } = entry;
    const values = parameters.map(storable);
    if (!columns) return statement.run(...values).changes;
    const rows = statement.all(...values);
    return rows.length === 0 ? 0 : [rows, columns];
  };
}

/** Gives the function that turns what a thread found into records. */
export function outcomeReader(): (raw: RawOutcome, statement: Statement) => Outcome {
  const rowReaders = new Map<string, (values: unknown[]) => unknown>();
  return (raw, [text]) => {
    if (typeof raw === 'number') return { rows: [], changes: raw };
    const [rows, columns] = raw;
    const toRow = rowReaders.get(text) ?? rowReader(columns);
    rowReaders.set(text, toRow);
    return { rows: rows.map(toRow), changes: rows.length };
  };
}
