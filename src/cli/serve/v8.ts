import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';

const CROWD = 128;
const GROWTH_PERCENT = { usual: 100, inCrowd: 30 };
const BUSY_PER_SECOND = 500;

/** Flags that make V8 compile for speed later and more cheaply, each with its default. */
const SPARING: [sparing: string, usual: string][] = [
  ['--ticks-before-optimization=5', '--ticks-before-optimization=3'],
  ['--bytecode-size-allowance-per-tick=70', '--bytecode-size-allowance-per-tick=150'],
  ['--max-inlined-bytecode-size-cumulative=150', '--max-inlined-bytecode-size-cumulative=920'],
  ['--no-turbo-inline-array-builtins', '--turbo-inline-array-builtins'],
  ['--no-turbo-escape', '--turbo-escape'],
  ['--no-turbo-loop-peeling', '--turbo-loop-peeling'],
];

export function keepYoungCollectionsShort(): void {
  // After one burst V8 would place some objects of each request among the old, where they keep all of it alive.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // A collection waits for its helper threads, and two cores are too busy with our own to run them.
  if (availableParallelism() <= 2) setFlagsFromString('--no-parallel-scavenge');
}

/** A thread's young generation would shrink in each lull, and take minutes of slower work to grow back. */
export function keepYoungGenerationsSteady(): void {
  setFlagsFromString('--min-semi-space-size=8');
}

/**
 * The rules are so many that compiling them fully costs more than it saves over thousands of verdicts. So they are
 * compiled sparingly until the service has been busy.
 */
export function compileOnceBusy(): void {
  // Later versions decide another way, and would complain of these flags.
  if (!process.versions.node.startsWith('20.')) return;
  for (const [sparing] of SPARING) setFlagsFromString(sparing);
  let [since, requests] = [performance.now(), 0];
  function count(): void {
    if (performance.now() - since > 1000) [since, requests] = [performance.now(), 0];
    if (++requests < BUSY_PER_SECOND) return;
    for (const [, usual] of SPARING) setFlagsFromString(usual);
    unsubscribe('http.server.request.start', count);
  }
  subscribe('http.server.request.start', count);
}

/**
 * With memory to spare, V8 lets the heap reach four times what is alive, so the service's size would swing by a third.
 * Thousands of waiters need a tighter limit, which cannot be the usual one: a few uploads would fill it.
 */
export function limitGarbage(): void {
  const letHeapGrowBy = (percent: number): void => setFlagsFromString(`--heap-growing-percent=${percent}`);
  let open = 0;
  function closed(): void {
    if (open-- === CROWD) letHeapGrowBy(GROWTH_PERCENT.usual);
  }
  letHeapGrowBy(GROWTH_PERCENT.usual);
  subscribe('net.server.socket', (message) => {
    if (++open === CROWD) letHeapGrowBy(GROWTH_PERCENT.inCrowd);
    (message as { socket: Socket }).socket.on('close', closed);
  });
}
