import type { NewEvent } from '../events.js';
import { StoreUnavailableError } from '../sql.js';
import { type Driver, StaleReadsError } from './driver.js';
import { Group } from './group.js';
import { type Attempt, type Job, MustRunAlone, type Transaction } from './transaction.js';

const MAX_GROUP = 64;
const MIN_SPLIT = 8;
// A crowd that has left is forgotten over some hundreds of writes.
const FADING = 0.998;
// A second group starts with at least this share of its half.
const ENOUGH = 0.9;

/** Gathers the writes that arrive together into groups, and keeps as many groups going as the database allows. */
export class WriteQueue {
  #waiting: Job[] = [];
  /** The jobs of each group that is under way. */
  #lanes: Job[][] = [];
  #groups: Group[] = [];
  #isScheduled = false;
  /** About how many writes there have lately been at once. */
  #crowd = 0;
  #onEmpty: (() => void) | undefined;

  constructor(
    private readonly driver: Driver,
    private readonly clock: () => number,
    private readonly onCommit: (events: NewEvent[]) => void,
  ) {}

  add<T>(work: (tx: Transaction) => Promise<T>, key: string | undefined): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (this.#onEmpty) throw new StoreUnavailableError(new Error('the service is shutting down'));
      for (const { isInWork } of this.#groups) {
        if (isInWork) throw new Error('store.write was called inside another. Use the transaction that is open.');
      }
      this.#waiting.push({ key, work, resolve, reject });
      this.#schedule();
    });
  }

  /** Takes no more writes, and waits for those that it has. */
  close(): Promise<void> {
    return new Promise((resolve) => {
      this.#onEmpty = resolve;
      this.#schedule();
    });
  }

  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      this.#startGroup();
    });
  }

  #startGroup(): void {
    const jobs = this.#lanes.length < this.driver.lanes ? this.#takeStartable() : [];
    if (jobs.length > 0) {
      this.#lanes.push(jobs);
      void this.#commit(jobs, true).finally(() => {
        this.#lanes = this.#lanes.filter((lane) => lane !== jobs);
        this.#schedule();
      });
      if (this.#waiting.length > 0) this.#schedule();
    }
    if (this.#lanes.length === 0) this.#onEmpty?.();
  }

  /** No job passes one without a key, or one with the same key. */
  #takeStartable(): Job[] {
    // Callers that were answered together come back together. In two even groups, one is served while the other commits.
    const underWay = this.#lanes.reduce((sum, { length }) => sum + length, 0);
    this.#crowd = Math.max(this.#crowd * FADING, this.#waiting.length + underWay);
    const half = Math.min(Math.ceil(this.#crowd / 2), MAX_GROUP);
    if (this.#lanes.length === 0) return this.#waiting.splice(0, Math.max(half, MIN_SPLIT));
    // Behind one writer, a small group would wait for its turn anyway, and then cost a whole sync.
    if (this.driver.hasOneWriter && this.#waiting.length < half * ENOUGH) return [];
    const busy = new Set<Job['key']>();
    for (const lane of this.#lanes) for (const { key } of lane) busy.add(key);
    if (busy.has(undefined)) return [];
    const taken = new Set<Job>();
    for (const job of this.#waiting) {
      if (job.key === undefined || taken.size >= Math.max(half, MIN_SPLIT)) break;
      if (!busy.has(job.key)) taken.add(job);
    }
    this.#waiting = this.#waiting.filter((job) => !taken.has(job));
    return [...taken];
  }

  async #commit(jobs: Job[], hasTurn = false): Promise<void> {
    const group = new Group(this.driver, jobs, this.clock, hasTurn);
    let attempts: Attempt[];
    try {
      this.#groups.push(group);
      attempts = await group.commit().finally(() => (this.#groups = this.#groups.filter((other) => other !== group)));
    } catch (error) {
      if (error instanceof StaleReadsError) return this.#commit(jobs);
      // After an outage nobody knows whether the commit went through, so nothing is run again.
      if (jobs.length === 1 || error instanceof StoreUnavailableError) {
        for (const job of jobs) this.#refuse(job, error);
        return;
      }
      // The group was rolled back. Halving it finds the job at fault, and commits the others in their order.
      const half = Math.ceil(jobs.length / 2);
      await this.#commit(jobs.slice(0, half));
      return this.#commit(jobs.slice(half));
    }
    // Answering takes as long as a commit does, so the database gets its next group first.
    if (this.#isScheduled && this.#waiting.length >= MIN_SPLIT) await new Promise(setImmediate);
    const committed: NewEvent[] = [];
    // A refusal has waited for the commit too, since it may rest on what an earlier job wrote.
    for (const { job, result, events } of attempts) {
      if (result && 'value' in result) {
        job.resolve(result.value);
        for (const event of events) committed.push(event);
      } else this.#refuse(job, result?.error);
    }
    if (committed.length > 0) this.onCommit(committed);
  }

  #refuse(job: Job, error: unknown): void {
    if (error instanceof MustRunAlone && job.key !== undefined) this.#waiting.push({ ...job, key: undefined });
    else job.reject(error);
  }
}
