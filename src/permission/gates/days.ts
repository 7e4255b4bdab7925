import { Problem } from '../../contract/errors.js';
import { dayOf } from '../../store/tallies.js';

/** A calendar day, or the part of it that lies in a period. */
export interface Day {
  day: string;
  since: number;
  until: number;
}

export interface Period {
  since?: number;
  until?: number;
  /** Without `since`, how many days it has. */
  days?: number;
  timeZone?: string;
}

const MINUTE_MS = 60_000;
// Longer than any day on which the clocks change.
const LONGEST_DAY_MINUTES = 27 * 60;
const MAX_DAYS = 367;

/** The days of a period in a time zone, oldest first. By default it is the last 30, to the end of today, in UTC. */
export function daysOf({ since, until, days = 30, timeZone = 'UTC' }: Period, now: number): Day[] {
  const dayAt = calendarOf(timeZone);

  /** No library call gives the first moment of a day in a zone, so it is found by halving. */
  function startOfDay(time: number): number {
    const day = dayAt(time);
    let inside = Math.floor(time / MINUTE_MS);
    let before = inside - LONGEST_DAY_MINUTES;
    while (inside - before > 1) {
      const middle = Math.floor((before + inside) / 2);
      if (dayAt(middle * MINUTE_MS) === day) inside = middle;
      else before = middle;
    }
    return inside * MINUTE_MS;
  }

  const found: Day[] = [];
  let end = until ?? startOfDay(startOfDay(now) + LONGEST_DAY_MINUTES * MINUTE_MS);
  while (end > (since ?? 0) && (since !== undefined || found.length < days)) {
    if (found.length === MAX_DAYS)
      throw new Problem('invalid_request', 'The period may be a year long. Give a later since.');
    const start = Math.max(startOfDay(end - 1), since ?? 0);
    found.unshift({ day: dayAt(start), since: start, until: end });
    end = start;
  }
  return found;
}

function calendarOf(timeZone: string): (time: number) => string {
  if (timeZone === 'UTC') return dayOf;
  try {
    // Swedish dates are written as ISO 8601 writes them.
    const dates = new Intl.DateTimeFormat('sv-SE', { timeZone });
    return (time) => dates.format(time);
  } catch {
    throw new Problem('invalid_request', 'timeZone is not known. Give an IANA name, such as Europe/Paris.');
  }
}
