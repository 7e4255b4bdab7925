import { readdirSync } from 'node:fs';
import { availableParallelism, getPriority, setPriority } from 'node:os';
import { setFlagsFromString } from 'node:v8';

const NICER = 4;
const NICEST = 19;

/** Each worker compiles the rules for itself, which costs as much as its first thousands of verdicts do. */
export function keepCompilingCheap(): void {
  // Inlining less takes a third off that, and the code that comes of it is no slower.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  // V8 compiles on four threads, which crowd the requests off two cores. Only Linux gives each thread a priority.
  if (process.platform === 'linux' && availableParallelism() <= 2) lowerNodesThreads();
}

/** Ours are started later, with the main thread's priority. */
function lowerNodesThreads(): void {
  const lower = Math.min(NICEST, getPriority() + NICER);
  try {
    for (const thread of readdirSync('/proc/self/task').map(Number))
      if (thread !== process.pid) setPriority(thread, lower);
  } catch {
    // A sandbox may refuse either call. The service is then only slower at first.
  }
}
