import { nextTick } from 'node:process';
import { setImmediate } from 'node:timers/promises';
import { eventInsert } from '../events.js';
import { ANY_WEBHOOK, notificationInserts } from '../outbox.js';
import { type Amount, gaugeUpdates, type Tally, tallyUpdates } from '../tallies.js';
import type { Driver, Link, Outcome, Statement } from './driver.js';
import { Attempt, type Job, type Pending } from './transaction.js';

// Work that awaits anything but its own statements holds up other writers, and may be waiting for one of them.
const IDLE_MS = 5000;

/**
 * Jobs that share one transaction, and so one sync to disk. Those with different keys run side by side, and share
 * each round trip as well.
 */
export class Group {
  /** True only while jobs' own code runs, which is how a write that is started inside another is recognised. */
  isInWork = false;
  readonly #attempts: Attempt[] = [];
  /** Writes of finished jobs, which go with the next round trip. */
  #leftover: Statement[] = [];
  #hasLocks = false;
  #mayNotify = true;
  #wake = (): void => {};

  constructor(
    private readonly driver: Driver,
    private readonly jobs: Job[],
    private readonly clock: () => number,
    /** Nothing else has run in this turn of the event loop. Giving it up would let other requests delay the commit. */
    private hasTurn: boolean,
  ) {}

  /** Gives each job's attempt once all is on disk. It throws when a statement fails, or a job does after it has written. */
  async commit(): Promise<Attempt[]> {
    const keys = this.jobs.map(({ key }) => key);
    const link = await this.#awaited(this.driver.begin(keys.every((key) => key !== undefined) ? keys : 'everyone'));
    try {
      for (const wave of wavesOf(this.jobs)) await this.#runWave(link, wave);
      // Where no job has read, the question is still cheaper than the inserts that it spares the one writer.
      const question = this.driver.hasOneWriter && this.#webhookQuestion();
      if (question) question.resolve((await link.send([question.statement]))[0] as Outcome);
      await link.commit(this.#leftover, this.#logStatements());
      return this.#attempts;
    } catch (error) {
      for (const attempt of this.#attempts) attempt.fail(error);
      throw error;
    } finally {
      await link.end();
    }
  }

  async #runWave(link: Link, jobs: Job[]): Promise<void> {
    const wave = jobs.map((job) => new Attempt(job, this.clock(), () => this.#wake()));
    this.#attempts.push(...wave);
    await this.#resume(() => {
      for (const attempt of wave) void attempt.start();
    });
    while (true) {
      for (const { result, hasWritten } of wave) if (hasWritten && result && 'error' in result) throw result.error;
      const waiting = wave.filter(({ isWaiting }) => isWaiting);
      if (waiting.length > 0) await this.#roundTrip(link, waiting);
      else if (wave.every(({ result }) => result)) break;
      else await this.#nextProgress(wave);
    }
    // Each job's first write, then each job's second: like inserts that stand together can be run as one.
    let lines = wave.map((attempt) => attempt.takeUnsent());
    for (let at = 0; lines.length > 0; at++) {
      lines = lines.filter(({ length }) => at < length);
      for (const line of lines) this.#leftover.push((line[at] as Pending).statement);
    }
  }

  async #roundTrip(link: Link, waiting: Attempt[]): Promise<void> {
    const pending: Pending[] = this.#leftover.splice(0).map((statement) => ({ statement }));
    for (const attempt of waiting) for (const each of attempt.takeUnsent()) pending.push(each);
    const question = this.#webhookQuestion();
    if (question) pending.push(question);
    const outcomes = await this.#awaited(link.send(pending.map(({ statement }) => statement)));
    await this.#resume(() => {
      // A deadline must be compared with the time after the wait for the locks, however long that was.
      if (!this.#hasLocks) for (const attempt of waiting) attempt.now = this.clock();
      this.#hasLocks = true;
      for (const [at, { resolve }] of pending.entries()) resolve?.(outcomes[at] as Outcome);
    });
  }

  /** Asked with the first reads. Only a write without a key registers a webhook, and so could outdate the answer. */
  #webhookQuestion(): Required<Pending> | undefined {
    if (this.#hasLocks || this.jobs.some(({ key }) => key === undefined)) return undefined;
    return { statement: ANY_WEBHOOK, resolve: ({ rows }) => (this.#mayNotify = rows.length > 0) };
  }

  #awaited<Value>(value: Value): Value {
    if (value instanceof Promise) this.hasTurn = false;
    return value;
  }

  /** Lets the jobs run until each has to wait. They get a turn of the event loop in which nothing else runs. */
  async #resume(release: () => void): Promise<void> {
    if (!this.hasTurn) await setImmediate();
    this.hasTurn = true;
    this.isInWork = true;
    release();
    // A tick that is asked for from a promise's continuation comes after all other continuations.
    await new Promise(nextTick);
    this.isInWork = false;
  }

  async #nextProgress(wave: Attempt[]): Promise<void> {
    this.hasTurn = false;
    const timer = setTimeout(() => {
      const error = new Error('A write waited for something other than its own statements, such as another write.');
      for (const attempt of wave) if (!attempt.result) attempt.fail(error);
      this.#wake();
    }, IDLE_MS);
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
    });
    clearTimeout(timer);
  }

  #logStatements(): Statement[] {
    const kept = this.#attempts.filter(({ result }) => result && 'value' in result);
    const log: Statement[] = [];
    for (const { events, now } of kept) {
      for (const event of events) {
        log.push(eventInsert(event, now));
        if (this.#mayNotify) log.push(...notificationInserts(event, now));
      }
    }
    const { freeLane } = this.driver;
    const tallies = ([] as Tally[]).concat(...kept.map((attempt) => attempt.tallies));
    const gauges = ([] as Amount[]).concat(...kept.map((attempt) => attempt.gauges));
    return [...log, ...tallyUpdates(tallies, freeLane), ...gaugeUpdates(gauges, freeLane)];
  }
}

/** The jobs of one wave can run side by side. Those with the same key keep their order, and one without has its own wave. */
function wavesOf(jobs: Job[]): Job[][] {
  const waves: Job[][] = [];
  const nextWaveOf = new Map<string, number>();
  let firstOpen = 0;
  for (const job of jobs) {
    const at = job.key === undefined ? waves.length : Math.max(firstOpen, nextWaveOf.get(job.key) ?? 0);
    (waves[at] ??= []).push(job);
    if (job.key === undefined) firstOpen = at + 1;
    else nextWaveOf.set(job.key, at + 1);
  }
  return waves;
}
