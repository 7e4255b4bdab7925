import type { NewEvent } from '../events.js';
import type { Parameter, Sql } from '../sql.js';
import { type Amount, dayOf, type Gauge, type Tally } from '../tallies.js';
import type { Outcome, Statement } from './driver.js';

/** Each await is a round trip, so start independent statements together. Once its work has ended, every use throws. */
export interface Transaction extends Sql {
  /** When the work began. It moves on once if the first statements had to wait for the transaction's locks. */
  readonly now: number;
  /** Gives the number of rows changed. */
  run(text: string, parameters?: Parameter[]): Promise<number>;
  /** A write whose count is not needed. It keeps its place, and travels with the next awaited statement or the commit. */
  later(text: string, parameters?: Parameter[]): void;
  /** Adds to the audit log, if and when the transaction commits. */
  record(event: NewEvent): void;
  /** Adds to one of a day's counts: today's, or that of the time `at`. */
  tally(name: string, amount?: number, at?: number): void;
  /** Moves a count of what there is now. */
  gauge(name: Gauge, change: number): void;
  /** In a write with a key, throws so that the work starts again without one. */
  alone(): void;
}

export interface Job {
  key: string | undefined;
  work(tx: Transaction): Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export class MustRunAlone extends Error {}

/** A statement that has not been sent, and whoever awaits it. */
export interface Pending {
  statement: Statement;
  resolve?: (outcome: Outcome) => void;
}

/** One run of a job's work: the handle that it is given, and all that it has asked for. */
export class Attempt implements Transaction {
  readonly events: NewEvent[] = [];
  readonly tallies: Tally[] = [];
  readonly gauges: Amount[] = [];
  result: { value: unknown } | { error: unknown } | undefined;
  isWaiting = false;
  /** Whether a write of its own has reached the database, so that only a rollback can undo it. */
  hasWritten = false;
  #unsent: Pending[] = [];

  constructor(
    readonly job: Job,
    public now: number,
    /** Hears when the work awaits a statement, or ends. */
    private readonly onProgress: () => void,
  ) {}

  async start(): Promise<void> {
    try {
      const value = await this.job.work(this);
      this.result ??= { value };
    } catch (error) {
      this.fail(error);
    }
    this.onProgress();
  }

  /** Drops what has not been sent. Work that awaits it never goes on. */
  fail(error: unknown): void {
    this.result ??= { error };
    this.isWaiting = false;
    this.#unsent = [];
  }

  takeUnsent(): Pending[] {
    const taken = this.#unsent;
    this.#unsent = [];
    this.isWaiting = false;
    this.hasWritten ||= taken.some(({ statement: [text] }) => !text.startsWith('SELECT'));
    return taken;
  }

  async all<Row>(text: string, parameters: Parameter[] = []): Promise<Row[]> {
    return (await this.#ask([text, parameters])).rows as Row[];
  }

  async get<Row>(text: string, parameters: Parameter[] = []): Promise<Row | undefined> {
    return (await this.#ask([text, parameters])).rows[0] as Row | undefined;
  }

  async run(text: string, parameters: Parameter[] = []): Promise<number> {
    return (await this.#ask([text, parameters])).changes;
  }

  later(text: string, parameters: Parameter[] = []): void {
    this.#requireOpen();
    this.#unsent.push({ statement: [text, parameters] });
  }

  record(event: NewEvent): void {
    this.#requireOpen();
    this.events.push(event);
  }

  tally(name: string, amount = 1, at = this.now): void {
    this.#requireOpen();
    this.tallies.push({ day: dayOf(at), name, amount });
  }

  gauge(name: Gauge, change: number): void {
    this.#requireOpen();
    this.gauges.push([name, change]);
  }

  alone(): void {
    this.#requireOpen();
    if (this.job.key !== undefined) throw new MustRunAlone();
  }

  #ask(statement: Statement): Promise<Outcome> {
    this.#requireOpen();
    return new Promise((resolve) => {
      this.#unsent.push({ statement, resolve });
      this.isWaiting = true;
      this.onProgress();
    });
  }

  #requireOpen(): void {
    if (this.result) throw new Error('This transaction has ended. Use its handle only inside its store.write.');
  }
}
