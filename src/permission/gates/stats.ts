import { timestamp, timestampOrNull } from '../../contract/common.js';
import type { Stats, Waits, WrongFlags } from '../../contract/stats.js';
import { countRows, WAIT_BUCKETS_MS } from '../../store/counts.js';
import { countOpenGates, countOpenGatesOf } from '../../store/gates.js';
import type { OriginFilter } from '../../store/origins.js';
import { visibleRegistrations } from '../../store/registrations.js';
import { latestReviewsBy } from '../../store/reviews.js';
import type { Store } from '../../store/store.js';
import { type Amount, dayOf, talliesSince } from '../../store/tallies.js';
import { healthOf } from './adapter-health.js';
import { type Day, daysOf, type Period } from './days.js';

export type StatsQuery = Period & Pick<OriginFilter, 'project' | 'host' | 'reporter' | 'profiles' | 'label'>;

const LATEST_REVIEWS = 20;

/**
 * Whole UTC days of the whole service come from running tallies, which cost the same however much is stored. Any other
 * question is answered by counting rows, exactly as the lists do.
 */
export async function readStats(store: Store, query: StatsQuery = {}): Promise<Stats> {
  const { since, until, days: _days, timeZone, ...filter } = query;
  const isTallied = [since, until, timeZone, ...Object.values(filter)].every((value) => value === undefined);
  const days = daysOf(query, store.now());
  const daily = isTallied ? await talliedDays(store, days) : await countedDays(store, days, filter);
  const all = daily.flat();
  const { open, needsHuman, oldestAt } = isTallied
    ? await countOpenGates(store.read)
    : await countOpenGatesOf(store.scan, filter);
  return {
    since: days[0]?.day ?? dayOf(since ?? 0),
    gates: {
      open,
      needsHuman,
      oldestOpenAt: timestampOrNull(oldestAt),
      byState: { open: isTallied ? open : 0, ...sums(all, /^gate:(\w+)/) },
      bySource: sums(all, /^gate:\w+:(\w+)/),
    },
    timeToAnswer: { human: waits(all, 'human'), classifier: waits(all, 'classifier') },
    adapters: await adapters(store, all, filter.profiles),
    verdicts: { byVerdict: under(all, 'verdict'), byCode: under(all, 'code'), wrong: wrongFlags(all) },
    days: days.map((day, index) => {
      const own = daily[index] ?? [];
      const counts = { gates: sums(own, /^gate:(\w+)/), verdicts: under(own, 'verdict'), codes: under(own, 'code') };
      return { day: day.day, since: timestamp(day.since), until: timestamp(day.until), ...counts };
    }),
  };
}

async function talliedDays({ read }: Store, days: Day[]): Promise<Amount[][]> {
  const amounts = new Map(days.map(({ day }): [string, Amount[]] => [day, []]));
  for (const { day, name, amount } of await talliesSince(read, days[0]?.day ?? ''))
    amounts.get(day)?.push([name, amount]);
  return [...amounts.values()];
}

async function countedDays({ scan }: Store, days: Day[], filter: OriginFilter): Promise<Amount[][]> {
  const daily: Amount[][] = [];
  for (const { since, until } of days) daily.push(await countRows(scan, { ...filter, since, until }));
  return daily;
}

/** Adds up the amounts whose names fit the pattern, by its first group. */
function sums(amounts: Amount[], pattern: RegExp): Record<string, number> {
  const totals = new Map<string, number>();
  for (const [name, amount] of amounts) {
    const key = pattern.exec(name)?.[1];
    if (key !== undefined) totals.set(key, (totals.get(key) ?? 0) + amount);
  }
  return Object.fromEntries([...totals].filter(([, total]) => total > 0));
}

function under(amounts: Amount[], prefix: string): Record<string, number> {
  return sums(amounts, new RegExp(`^${prefix}:(.+)`, 's'));
}

function waits(amounts: Amount[], source: string): Waits {
  const counts = under(amounts, `wait:${source}`);
  const buckets = WAIT_BUCKETS_MS.map((upToMs) => ({ upToMs, count: counts[String(upToMs)] ?? 0 }));
  const count = buckets.reduce((total, bucket) => total + bucket.count, 0);
  return { count, meanMs: count > 0 ? Math.round((under(amounts, 'waited')[source] ?? 0) / count) : null, buckets };
}

function wrongFlags(amounts: Amount[]): Stats['verdicts']['wrong'] {
  const shareOf = (flags = 0, wrong = 0): WrongFlags => ({ flags, wrong, share: flags > 0 ? wrong / flags : null });
  function shares(flagged: string, marked: string): Record<string, WrongFlags> {
    const wrong = new Map(Object.entries(under(amounts, marked)));
    const flags = Object.entries(under(amounts, flagged));
    return Object.fromEntries(flags.map(([key, count]) => [key, shareOf(count, wrong.get(key))]));
  }
  return {
    ...shareOf(under(amounts, 'verdict').FLAG, under(amounts, 'wrong').FLAG),
    byCode: shares('code', 'wrongCode'),
    byProject: shares('flagged', 'wrongIn'),
  };
}

async function adapters(
  store: Store,
  amounts: Amount[],
  profiles: readonly string[] | undefined,
): Promise<Stats['adapters']> {
  const names = (await visibleRegistrations(store.read, 'adapter', profiles)).map(({ name }) => name);
  return Promise.all(
    names.map(async (name) => ({
      name,
      ...healthOf(await latestReviewsBy(store.scan, name, LATEST_REVIEWS, profiles), store.now()),
      byStatus: sums(
        amounts.filter(([counted]) => counted.endsWith(`:${name}`)),
        /^review:(\w+)/,
      ),
    })),
  );
}
