import { randomUUID } from 'node:crypto';

let last = { now: 0, time: digitsOf(0), sequence: 0 };

function digitsOf(time: number): string {
  return Math.max(0, time).toString(16).padStart(12, '0');
}

/** The least id that could be made at this time. */
export function firstIdAt(prefix: string, time: number): string {
  return `${prefix}_${digitsOf(time)}`;
}

/** Ids sort by time, then by their order in this process; the random tail keeps replicas apart. */
export function newId(prefix: string, now: number): string {
  if (now === last.now) last.sequence += 1;
  else last = { now, time: digitsOf(now), sequence: 0 };
  return `${prefix}_${last.time}${last.sequence.toString(16).padStart(4, '0')}${randomUUID().slice(-12)}`;
}
