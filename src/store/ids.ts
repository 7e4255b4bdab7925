import { randomUUID } from 'node:crypto';

let last = { now: 0, sequence: 0 };

/** The least id that could be made at this time. */
export function firstIdAt(prefix: string, time: number): string {
  return `${prefix}_${Math.max(0, time).toString(16).padStart(12, '0')}`;
}

/** Ids sort by time, then by their order in this process; the random tail keeps replicas apart. */
export function newId(prefix: string, now: number): string {
  last = { now, sequence: now === last.now ? last.sequence + 1 : 0 };
  return firstIdAt(prefix, now) + last.sequence.toString(16).padStart(4, '0') + randomUUID().slice(-12);
}
