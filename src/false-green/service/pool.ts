import { availableParallelism } from 'node:os';
import { type MessagePort, parentPort, Worker, workerData } from 'node:worker_threads';
import { childEnvironment } from '../../lib/environment.js';
import { packagePath } from '../../lib/package.js';

export const WORKER_HEAP_MB = 1024;
// At least two, so that one is ready when the other turns out to be slow.
const KEPT = Math.min(4, Math.max(2, availableParallelism() - 1));
const MOST = 2 * KEPT + 1;
// Waking the event loop costs a good part of a small task.
const RESULTS_IN_A_REPLY = 8;
const TICK_MS = 10;
// A busy machine makes every worker look slow for a moment, and one more would only add to its work.
const PATIENCE_MS = 100;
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

/** Small buffers share their memory with others, and cannot be moved. */
function movable(bytes: unknown): ArrayBuffer[] {
  const isWhole = bytes instanceof Uint8Array && bytes.buffer.byteLength === bytes.byteLength;
  return isWhole ? [bytes.buffer as ArrayBuffer] : [];
}

interface Ticket {
  task: unknown;
  isLarge: boolean;
  handOver: ArrayBuffer[];
  since: number;
  deadline: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Results are JSON, which crosses between threads faster than objects do. The first reply is empty, and says "ready". */
type Reply = [number: number, result: string | { error: unknown } | { withBytes: object }][];

/** A worker and its line of tasks. */
class Hand {
  /** The number of the next task that the worker may start. Moving it on takes back all that it has not started. */
  readonly cursor = new Int32Array(new SharedArrayBuffer(4));
  readonly thread: Worker;
  /** By their numbers. */
  readonly line = new Map<number, Ticket>();
  #unsent: Ticket[] = [];
  state: 'starting' | 'quick' | 'slow' | 'ending' = 'starting';
  #nextNumber = 0;
  #cursorAtTick: number | undefined;

  constructor(script: string) {
    this.thread = new Worker(packagePath('dist', script), {
      workerData: this.cursor,
      env: childEnvironment(),
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
    });
  }

  give(ticket: Ticket): void {
    this.line.set(this.#nextNumber, ticket);
    this.#nextNumber = (this.#nextNumber + 1) | 0;
    this.#unsent.push(ticket);
  }

  send(): void {
    const tickets = this.#unsent.splice(0);
    if (tickets.length === 0) return;
    const moved = tickets.flatMap(({ handOver }) => handOver);
    this.thread.postMessage([this.#nextNumber - tickets.length, tickets.map(({ task }) => task)], moved);
  }

  /** Whether it has started no task since the last time that this was asked, though it has some. */
  isStuck(): boolean {
    const before = this.#cursorAtTick;
    this.#cursorAtTick = this.line.size > 0 ? Atomics.load(this.cursor, 0) : undefined;
    return before !== undefined && before === this.#cursorAtTick;
  }

  /** All but the task that it is on. Those before it may be done, but their results would wait for it. */
  takeBack(): Ticket[] {
    const current = (Atomics.exchange(this.cursor, 0, this.#nextNumber) - 1) | 0;
    const others = [...this.line].filter(([number, { handOver }]) => number !== current && handOver.length === 0);
    for (const [number] of others) this.line.delete(number);
    return others.map(([, ticket]) => ticket);
  }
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
      this.#waiting.push({ task, isLarge, handOver, since, deadline: since + timeoutMs, resolve, reject });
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
    this.#waiting = this.#waiting.filter((ticket) => {
      const hand = ticket.isLarge ? this.#handForLarge() : this.#handForSmall();
      if (!hand) return true;
      hand.give(ticket);
      if (ticket.isLarge) hand.state = 'slow';
      return false;
    });
    for (const hand of this.#hands) hand.send();
    const patience = performance.now() - PATIENCE_MS;
    const isShort = this.#waiting.some(({ isLarge, since }) =>
      isLarge ? this.#in('slow').length < KEPT : since < patience,
    );
    if (isShort && this.#hands.size < MOST && this.#in('starting').length === 0) this.#hire();
    while (this.#hands.size < KEPT) this.#hire();
  }

  #in(state: Hand['state']): Hand[] {
    return [...this.#hands].filter((hand) => hand.state === state);
  }

  /** Always among the same few, whose code is then compiled for speed. */
  #handForSmall(): Hand | undefined {
    const [first, ...others] = this.#in('quick').slice(0, KEPT);
    return first && others.reduce((best, hand) => (hand.line.size < best.line.size ? hand : best), first);
  }

  /** Never the last quick one. */
  #handForLarge(): Hand | undefined {
    const quick = this.#in('quick');
    const mayTake = quick.length > 1 && this.#in('slow').length < KEPT;
    return mayTake ? quick.findLast(({ line }) => line.size === 0) : undefined;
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
      const ticket = hand.line.get(number);
      hand.line.delete(number);
      if (ticket && ticket.deadline <= performance.now()) ticket.reject(new PoolError('timeout'));
      else if (typeof result === 'string') ticket?.resolve(JSON.parse(result));
      else if ('withBytes' in result) ticket?.resolve(result.withBytes);
      else ticket?.reject(result.error);
    }
    if (hand.line.size === 0) hand.state = 'quick';
    this.#schedule();
  }

  /** Its task is failed only once the thread is gone, since the caller then closes the file that it was reading. */
  #dismiss(hand: Hand, cause?: unknown): void {
    if (hand.state === 'ending') return;
    hand.state = 'ending';
    this.#waiting.unshift(...hand.takeBack());
    void hand.thread.terminate().then(() => {
      this.#hands.delete(hand);
      for (const ticket of hand.line.values()) ticket.reject(cause);
      this.#schedule();
    });
  }

  #tick(): void {
    const now = performance.now();
    for (const hand of this.#in('quick')) {
      if (!hand.isStuck()) continue;
      this.#waiting.unshift(...hand.takeBack());
      if (hand.line.size > 0) hand.state = 'slow';
    }
    for (const hand of this.#in('slow')) {
      if ([...hand.line.values()].some(({ deadline }) => deadline <= now))
        this.#dismiss(hand, new PoolError('timeout'));
    }
    for (const ticket of this.#waiting) if (ticket.deadline <= now) ticket.reject(new PoolError('timeout'));
    this.#waiting = this.#waiting.filter(({ deadline }) => deadline > now);
    this.#schedule();
    if (this.#waiting.length > 0 || [...this.#hands].some(({ line }) => line.size > 0)) return;
    clearInterval(this.#ticker);
    this.#ticker = undefined;
    if (this.#hands.size > KEPT) this.#thinOutLater();
  }

  #thinOutLater(): void {
    clearTimeout(this.#thinning);
    this.#thinning = setTimeout(() => {
      for (const hand of this.#in('quick').slice(KEPT)) if (hand.line.size === 0) this.#dismiss(hand);
    }, IDLE_MS).unref();
  }
}

/** The worker's side. Results must be plain JSON data, but for a field `bytes`. */
export function serveTasks<Task>(run: (task: Task) => object): void {
  const port = parentPort as MessagePort;
  const cursor = workerData as Int32Array;
  port.on('message', ([first, tasks]: [number, Task[]]) => {
    const reply: Reply = [];
    for (const [at, task] of tasks.entries()) {
      const number = (first + at) | 0;
      if (Atomics.compareExchange(cursor, 0, number, number + 1) !== number) break;
      try {
        const result = run(task);
        if ('bytes' in result)
          port.postMessage([[number, { withBytes: result }]] satisfies Reply, movable(result.bytes));
        else reply.push([number, JSON.stringify(result)]);
      } catch (error) {
        reply.push([number, { error }]);
      }
      if (reply.length === RESULTS_IN_A_REPLY) port.postMessage(reply.splice(0));
    }
    if (reply.length > 0) port.postMessage(reply);
  });
  port.postMessage([]);
}
