import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { childEnvironment } from '../../lib/environment.js';
import { movable } from '../../lib/free.js';
import { packagePath } from '../../lib/package.js';
import { type Batch, NUMBERS, type Reply } from './pool-worker.js';

export const WORKER_HEAP_MB = 1024;
// Three semi-spaces of 8 MiB. Half of that slows large transcripts, and twice that only takes memory.
const WORKER_YOUNG_MB = 24;
const SPARE_CORES = Math.min(4, Math.max(1, availableParallelism() - 1));
// At least two, so that one is ready when the other turns out to be slow.
const KEPT = Math.max(2, SPARE_CORES);
const MOST = 2 * KEPT + 1;
// Tasks this small cost less together in one worker than spread over several.
const BATCH_BYTES = 32 * 1024;
// Receiving tasks this small takes the event loop's whole core, so a worker without one of its own only gets in the way.
const TINY_BYTES = 8 * 1024;
const TICK_MS = 10;
// A busy machine makes every worker look slow for a moment, and one more would only add to its work.
const PATIENCE_MS = 100;
// Each worker compiles the rules for itself, so a small task waits this long for one of those that have.
const LOYALTY_MS = 25;
const IDLE_MS = 60_000;

export class PoolError extends Error {
  override readonly name = 'PoolError';

  constructor(readonly kind: 'timeout' | 'memory') {
    super(`A worker ran out of ${kind === 'timeout' ? 'time' : 'memory'}.`);
  }
}

interface TaskOptions {
  isLarge: boolean;
  timeoutMs: number;
  /** The task's bytes. A large task's move to its worker, and are gone here, since a copy would stall the event loop. */
  bytes?: Uint8Array | undefined;
}

interface Ticket {
  /** Its number at the worker that has it. */
  number: number;
  task: unknown;
  isLarge: boolean;
  size: number;
  handOver: ArrayBuffer[];
  since: number;
  deadline: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** A worker and its line of tasks. */
class Hand {
  /** The number of the task that the worker is on. `~n` in its place takes back all others before number n. */
  readonly cursor = new Int32Array(new SharedArrayBuffer(4)).fill(~0);
  readonly thread: Worker;
  /** No `Map`, whose discarded tables would keep every finished request alive until a full collection. */
  line: Ticket[] = [];
  #unsent: Ticket[] = [];
  unsentBytes = 0;
  state: 'starting' | 'quick' | 'slow' | 'ending' = 'starting';
  #nextNumber = 0;
  #cursorAtTick: number | undefined;
  #kept: number | undefined;

  constructor(script: string) {
    this.thread = new Worker(packagePath('dist', script), {
      workerData: this.cursor,
      env: childEnvironment(),
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB, maxYoungGenerationSizeMb: WORKER_YOUNG_MB },
    });
  }

  give(ticket: Ticket): void {
    ticket.number = this.#nextNumber;
    this.line.push(ticket);
    this.#nextNumber = (this.#nextNumber + 1) & NUMBERS;
    this.#unsent.push(ticket);
    this.unsentBytes += ticket.size;
  }

  send(): void {
    const tickets = this.#unsent.splice(0);
    this.unsentBytes = 0;
    if (tickets.length === 0) return;
    const moved = tickets.flatMap(({ handOver }) => handOver);
    const batch: Batch<unknown> = [this.#nextNumber - tickets.length, tickets.map(({ task }) => task), moved];
    this.thread.postMessage(batch, moved);
  }

  /** Whether it is on the same task as when this was last asked. */
  isStuck(): boolean {
    const before = this.#cursorAtTick;
    this.#cursorAtTick = this.line.length > 0 ? Atomics.load(this.cursor, 0) : undefined;
    return before !== undefined && before === this.#cursorAtTick;
  }

  /** All but the task that it is on. Others may be half done, but they would wait for it. */
  takeBack(): Ticket[] {
    const current = Atomics.exchange(this.cursor, 0, ~this.#nextNumber);
    if (current >= 0) this.#kept = current;
    const stays = ({ number, handOver }: Ticket): boolean => number === this.#kept || handOver.length > 0;
    const others = this.line.filter((ticket) => !stays(ticket));
    this.line = this.line.filter(stays);
    return others;
  }
}

function handForSmall(hands: Hand[], { size }: Ticket): Hand | undefined {
  const quick = hands.filter(({ state }) => state === 'quick').slice(0, size > TINY_BYTES ? KEPT : SPARE_CORES);
  const started = quick.find(({ unsentBytes }) => unsentBytes > 0 && unsentBytes + size <= BATCH_BYTES);
  if (started) return started;
  const [first, ...others] = quick;
  return first && others.reduce((best, hand) => (hand.line.length < best.line.length ? hand : best), first);
}

/**
 * Runs tasks in threads, some of them twice, so they must have no effects.
 * Small ones are lined up at a worker, so that it never waits for the event loop between two.
 * When one of them turns out slow, those behind it move to another worker. A large one gets a worker to itself.
 */
export class WorkerPool<Task> {
  readonly #hands = new Set<Hand>();
  #waiting: Ticket[] = [];
  #isScheduled = false;
  #ticker: NodeJS.Timeout | undefined;
  #thinning: NodeJS.Timeout | undefined;

  /** `script` is a file in `dist` that calls `serveTasks`. */
  constructor(private readonly script: string) {}

  run<Result>(task: Task, { isLarge, timeoutMs, bytes }: TaskOptions): Promise<Result> {
    return new Promise((resolve, reject) => {
      const since = performance.now();
      const handOver = isLarge ? movable(bytes) : [];
      this.#waiting.push({
        number: 0,
        task,
        isLarge,
        size: bytes?.length ?? BATCH_BYTES,
        handOver,
        since,
        deadline: since + timeoutMs,
        resolve,
        reject,
      });
      // The threads keep no process alive. This timer does, for as long as there is work.
      this.#ticker ??= setInterval(() => this.#tick(), TICK_MS);
      this.#schedule();
    });
  }

  #schedule(): void {
    if (this.#isScheduled || this.#waiting.length === 0) return;
    this.#isScheduled = true;
    process.nextTick(() => {
      this.#isScheduled = false;
      this.#dispatch();
    });
  }

  #dispatch(): void {
    const now = performance.now();
    const all = [...this.#hands];
    const regulars = all.slice(0, KEPT);
    this.#waiting = this.#waiting.filter((ticket) => {
      const hands = now - ticket.since < (ticket.isLarge ? PATIENCE_MS : LOYALTY_MS) ? regulars : all;
      const hand = ticket.isLarge ? this.#handForLarge(hands) : handForSmall(hands, ticket);
      if (!hand) return true;
      hand.give(ticket);
      if (ticket.isLarge) hand.state = 'slow';
      return false;
    });
    for (const hand of this.#hands) hand.send();
    const isShort = this.#waiting.some((ticket) => this.#needsAnother(ticket, now));
    if (isShort && this.#hands.size < MOST && this.#in('starting').length === 0) this.#hire();
    while (this.#hands.size < KEPT) this.#hire();
  }

  #needsAnother({ isLarge, since }: Ticket, now: number): boolean {
    const isOverdue = now - since > PATIENCE_MS;
    return isLarge ? this.#in('slow').length < KEPT && (isOverdue || this.#hands.size <= KEPT) : isOverdue;
  }

  #in(state: Hand['state']): Hand[] {
    return [...this.#hands].filter((hand) => hand.state === state);
  }

  /** Never the last quick one. */
  #handForLarge(hands: Hand[]): Hand | undefined {
    const mayTake = this.#in('quick').length > 1 && this.#in('slow').length < KEPT;
    return mayTake ? hands.findLast(({ state, line }) => state === 'quick' && line.length === 0) : undefined;
  }

  #hire(): void {
    const hand = new Hand(this.script);
    this.#hands.add(hand);
    hand.thread
      .on('message', (reply: Reply) => this.#hear(hand, reply))
      .on('error', (error: NodeJS.ErrnoException) => {
        const cause = error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new PoolError('memory') : error;
        // A script that cannot start would otherwise be tried again and again until each deadline.
        if (hand.state === 'starting') for (const ticket of this.#waiting.splice(0)) ticket.reject(cause);
        this.#dismiss(hand, cause);
      })
      .unref();
  }

  #hear(hand: Hand, reply: Reply): void {
    if (hand.state === 'ending') return;
    for (const [number, result] of reply) {
      const at = hand.line.findIndex((ticket) => ticket.number === number);
      const [ticket] = at < 0 ? [] : hand.line.splice(at, 1);
      if (ticket && ticket.deadline <= performance.now()) ticket.reject(new PoolError('timeout'));
      else if (typeof result === 'string') ticket?.resolve(JSON.parse(result));
      else if ('withBytes' in result) ticket?.resolve(result.withBytes);
      else ticket?.reject(result.error);
    }
    if (hand.line.length === 0) hand.state = 'quick';
    this.#schedule();
  }

  /** Its task is failed only once the thread is gone, since the caller then closes the file that it was reading. */
  #dismiss(hand: Hand, cause?: unknown): void {
    if (hand.state === 'ending') return;
    hand.state = 'ending';
    this.#waiting.unshift(...hand.takeBack());
    void hand.thread.terminate().then(() => {
      this.#hands.delete(hand);
      for (const ticket of hand.line) ticket.reject(cause);
      this.#schedule();
    });
  }

  #tick(): void {
    const now = performance.now();
    for (const hand of this.#in('quick')) {
      if (!hand.isStuck()) continue;
      this.#waiting.unshift(...hand.takeBack());
      if (hand.line.length > 0) hand.state = 'slow';
    }
    for (const hand of this.#in('slow')) {
      if (hand.line.some(({ deadline }) => deadline <= now)) this.#dismiss(hand, new PoolError('timeout'));
    }
    for (const ticket of this.#waiting) if (ticket.deadline <= now) ticket.reject(new PoolError('timeout'));
    this.#waiting = this.#waiting.filter(({ deadline }) => deadline > now);
    this.#schedule();
    if (this.#waiting.length > 0 || [...this.#hands].some(({ line }) => line.length > 0)) return;
    clearInterval(this.#ticker);
    this.#ticker = undefined;
    if (this.#hands.size > KEPT) this.#thinOutLater();
  }

  #thinOutLater(): void {
    clearTimeout(this.#thinning);
    this.#thinning = setTimeout(() => {
      for (const hand of this.#in('quick').slice(KEPT)) if (hand.line.length === 0) this.#dismiss(hand);
    }, IDLE_MS).unref();
  }
}
