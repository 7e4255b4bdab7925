import { subscribe } from 'node:diagnostics_channel';
import type { Socket } from 'node:net';
import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';

const CROWD = 128;

export function keepYoungCollectionsShort(): void {
  // After one burst V8 would place some objects of each request among the old, where they keep all of it alive.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // A collection waits for its helper threads, and two cores are too busy with our own to run them.
  if (availableParallelism() <= 2) setFlagsFromString('--no-parallel-scavenge');
}

/** Each thread compiles its own code for speed. These two steps are a third of that work, and the code is as fast without them. */
export function compileCheaply(): void {
  setFlagsFromString('--no-turbo-escape');
  setFlagsFromString('--no-turbo-loop-peeling');
}

/**
 * With memory to spare, V8 lets garbage reach several times the live heap, which thousands of waiters make large.
 * Collecting sooner slows uploads by a quarter and pauses reads, so it is asked for only while many connections are open.
 */
export function collectSoonerInCrowds(): void {
  let open = 0;
  function closed(): void {
    if (open-- === CROWD) setFlagsFromString('--heap-growing-percent=0');
  }
  subscribe('net.server.socket', (message) => {
    if (++open === CROWD) setFlagsFromString('--heap-growing-percent=30');
    (message as { socket: Socket }).socket.on('close', closed);
  });
}
