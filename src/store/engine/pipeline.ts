import pg from 'pg';
import { type Outcome, rowReader, type Statement, storable } from './driver.js';

interface Prepared {
  name: string;
  toRow?: (fields: (string | null)[]) => unknown;
}

// Every BIGINT and SUM here is a time or a count, well inside a double.
const NUMBER_TYPES = new Set<number>([pg.types.builtins.INT8, pg.types.builtins.NUMERIC]);

const preparedOn = new WeakMap<pg.Connection, Map<string, Prepared>>();
const names = new Map<string, string>();

/**
 * Many statements in one round trip, as a query of the kind that pg-cursor is. pg's own pipeline ends each statement
 * with a Sync, which costs the server a write to the socket and lets later ones run after a failure. This has one Sync.
 */
export class Pipeline implements pg.Submittable {
  /** Those of the statements that have succeeded. */
  readonly outcomes: Outcome[] = [];
  /** pg wraps this, to give the query its time limit, which it reads from the field below. */
  callback: (error?: Error) => void = () => {};
  readonly query_timeout: number;
  readonly #order: Prepared[] = [];
  #forgetNew = (): void => {};
  #rows: (string | null)[][] = [];
  readonly #completed: { rows: (string | null)[][]; changes: number }[] = [];

  constructor(
    private readonly statements: Statement[],
    timeoutMs: number,
  ) {
    this.query_timeout = timeoutMs;
  }

  async runOn(client: pg.ClientBase): Promise<Outcome[]> {
    try {
      await new Promise<void>((resolve, reject) => {
        this.callback = (error) => (error ? reject(error) : resolve());
        client.query(this);
      });
      return this.outcomes;
    } finally {
      // Not as the rows arrive, where an error in reading one would be thrown at the socket.
      for (const [at, { rows, changes }] of this.#completed.entries()) {
        this.outcomes.push({ rows: rows.map((row) => this.#order[at]?.toRow?.(row)), changes });
      }
    }
  }

  submit(connection: pg.Connection): void {
    const known = preparedOn.get(connection) ?? new Map<string, Prepared>();
    preparedOn.set(connection, known);
    const fresh: [text: string, position: number][] = [];
    // The server skips all that follows a failure, so those statements may not have been prepared.
    this.#forgetNew = () => {
      for (const [text, position] of fresh) if (position >= this.#completed.length) known.delete(text);
    };
    connection.stream.cork();
    for (const [text, parameters] of this.statements) {
      let prepared = known.get(text);
      if (!prepared) {
        prepared = { name: names.get(text) ?? `s${names.size}` };
        names.set(text, prepared.name);
        known.set(text, prepared);
        fresh.push([text, this.#order.length]);
        let position = 0;
        connection.close({ type: 'S', name: prepared.name }, true);
        connection.parse({ name: prepared.name, text: text.replaceAll('?', () => `$${++position}`), types: [] }, true);
        connection.describe({ type: 'S', name: prepared.name }, true);
      }
      this.#order.push(prepared);
      const values = parameters.map((value) => (typeof value === 'number' ? String(value) : storable(value)));
      connection.bind({ statement: prepared.name, values: values as (string | null)[] }, true);
      connection.execute(null, true);
    }
    connection.sync();
    connection.stream.uncork();
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    const parsers = fields.map(({ dataTypeID: id }): ((text: string) => unknown) =>
      NUMBER_TYPES.has(id) ? Number : pg.types.getTypeParser(id),
    );
    const toRow = rowReader(fields.map(({ name }) => name));
    this.#current().toRow = (texts) => toRow(texts.map((text, at) => (text === null ? null : parsers[at]?.(text))));
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    this.#rows.push(fields);
  }

  /** The text is like `UPDATE 3` or `COMMIT`. */
  handleCommandComplete({ text }: { text: string }): void {
    this.#completed.push({ rows: this.#rows, changes: Number(text.slice(text.lastIndexOf(' '))) || 0 });
    this.#rows = [];
  }

  handleError(error: Error): void {
    this.#forgetNew();
    this.callback(error);
  }

  handleReadyForQuery(): void {
    this.callback();
  }

  #current(): Prepared {
    return this.#order[this.#completed.length] as Prepared;
  }
}
