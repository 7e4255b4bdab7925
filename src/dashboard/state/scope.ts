// The filters that Gates, Verdicts and Activity share, from the address to the API's query.
import { clock } from './clock.js';
import type { Query } from './route.js';

export const PERIODS: [period: string, text: string][] = [
  ['1h', 'Last hour'],
  ['24h', 'Last 24 hours'],
  ['7d', 'Last 7 days'],
  ['14d', 'Last 14 days'],
  ['30d', 'Last 30 days'],
  ['90d', 'Last 90 days'],
];

/** Days are the reader's own, today included. Hours start on a whole minute, so that two pages count the same rows. */
function startOf(period: string | undefined): string | undefined {
  if (!period || !PERIODS.some(([known]) => known === period)) return undefined;
  const start = new Date(clock.get());
  const count = Number.parseInt(period, 10);
  if (period.endsWith('h')) return new Date(start.setSeconds(0, 0) - count * 3_600_000).toISOString();
  return new Date(start.getFullYear(), start.getMonth(), start.getDate() - count + 1).toISOString();
}

type Scope = Partial<Record<'project' | 'host' | 'reporter' | 'since' | 'until', string>>;

export function scopeOf({ project, host, reporter, period, since, until }: Query): Scope {
  return { project, host, reporter, since: since ?? startOf(period), until };
}

export function listQueryOf(query: Query): Scope & { session?: string; label?: string; q?: string; total: true } {
  return { ...scopeOf(query), session: query.session, label: query.label, q: query.q, total: true };
}

export function isFiltered({ pages, ...filters }: Query): boolean {
  return Object.keys(filters).length > 0;
}
