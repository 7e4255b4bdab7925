import type { NewEvent } from '../events.js';
import { StoreUnavailableError } from '../sql.js';
import { type Driver, StaleReadsError } from './driver.js';
import { Group } from './group.js';
import { type Attempt, type Job, MustRunAlone, type Transaction } from './transaction.js';

const MAX_GROUP = 64;
const MIN_SPLIT = 8;

/** Gathers the writes that arrive together into groups, and keeps as many groups going as the database allows. */
export class WriteQueue {
  #waiting: Job[] = [];
  /** The keys of each group that is under way. */
  readonly #lanes = new Set<Set<string | undefined>>();
  readonly #groups = new Set<Group>();
  #isScheduled = false;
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
      this.#startGroups();
    });
  }

  #startGroups(): void {
    while (this.#lanes.size < this.driver.lanes) {
      const jobs = this.#takeStartable();
      if (jobs.length === 0) break;
      const keys = new Set(jobs.map(({ key }) => key));
      this.#lanes.add(keys);
      void this.#commit(jobs).finally(() => {
        this.#lanes.delete(keys);
        this.#schedule();
      });
    }
    if (this.#lanes.size === 0) this.#onEmpty?.();
  }

  /** No job passes one without a key, or one with the same key. */
  #takeStartable(): Job[] {
    if (this.#lanes.size === 0) {
      // Callers that were answered together come back together. In two groups, one is served while the other commits.
      const half = Math.max(MIN_SPLIT, Math.ceil(this.#waiting.length / 2));
      return this.#waiting.splice(0, Math.min(half, MAX_GROUP));
    }
    const busy = new Set([...this.#lanes].flatMap((keys) => [...keys]));
    if (busy.has(undefined)) return [];
    const taken = new Set<Job>();
    for (const job of this.#waiting) {
      if (job.key === undefined || taken.size === MAX_GROUP) break;
      if (!busy.has(job.key)) taken.add(job);
    }
    this.#waiting = this.#waiting.filter((job) => !taken.has(job));
    return [...taken];
  }

  async #commit(jobs: Job[]): Promise<void> {
    const group = new Group(this.driver, jobs, this.clock);
    let attempts: Attempt[];
    try {
      this.#groups.add(group);
      attempts = await group.commit().finally(() => this.#groups.delete(group));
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
