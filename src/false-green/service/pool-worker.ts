// A pool's worker, and what passes between the two.
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { free, movable } from '../../lib/free.js';
import type { Stages } from '../../lib/stages.js';

/** Task numbers wrap around within these bits. */
export const NUMBERS = 0x7fffffff;
const MOST_TOGETHER = 16;

export type Batch<Task> = [firstNumber: number, tasks: Task[], moved: ArrayBuffer[]];

/** Results are JSON, which crosses between threads faster than objects do. The first reply is empty, and says "ready". */
export type Reply = [number: number, result: string | { error: unknown } | { withBytes: object }][];

interface Work {
  number: number;
  stages: Stages<object>;
}

/**
 * Tasks that wait together go through each stage together. All of a verdict's code does not fit in a core's cache, and
 * one stage's does. Results must be plain JSON data, but for a field `bytes`.
 */
export function serveTasks<Task>(start: (task: Task) => Stages<object>): void {
  const port = parentPort as MessagePort;
  const cursor = workerData as Int32Array;
  let current = ~0;

  /** False for a task that was taken back. The one that the worker was on at that moment stays its own. */
  function turnTo(number: number): boolean {
    const found = Atomics.compareExchange(cursor, 0, current, number);
    if (found !== current) {
      if (number === current) return true;
      if (Atomics.compareExchange(cursor, 0, ~number, number) !== ~number) return false;
    }
    current = number;
    return true;
  }

  /** Gives whether it has a stage left. */
  function advance({ number, stages }: Work, reply: Reply): boolean {
    try {
      const { done, value } = stages.next();
      if (!done) return true;
      if ('bytes' in value) port.postMessage([[number, { withBytes: value }]] satisfies Reply, movable(value.bytes));
      else reply.push([number, JSON.stringify(value)]);
    } catch (error) {
      reply.push([number, { error }]);
    }
    return false;
  }

  port.on('message', (arrived: Batch<Task>) => {
    const waiting: Work[] = [];
    const owned: ArrayBuffer[] = [];
    for (let batch: Batch<Task> | undefined = arrived; batch; batch = receiveMessageOnPort(port)?.message) {
      const [first, tasks, moved] = batch;
      owned.push(...moved);
      for (const [at, task] of tasks.entries()) waiting.push({ number: (first + at) & NUMBERS, stages: start(task) });
    }
    while (waiting.length > 0) {
      const reply: Reply = [];
      for (let works = waiting.splice(0, MOST_TOGETHER); works.length > 0; )
        works = works.filter((work) => turnTo(work.number) && advance(work, reply));
      if (reply.length > 0) port.postMessage(reply);
    }
    // V8 counts them as part of this small heap, and would go through all of it after every few transcripts.
    free(owned);
  });
  port.postMessage([]);
}
