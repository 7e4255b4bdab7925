import { setTimeout } from 'node:timers/promises';

/** Between two costly steps of one request, this lets others be served. Each of those takes several passes of the event loop. */
export function giveWay(): Promise<void> {
  return setTimeout(15);
}
