import { timestamp, timestampOrNull } from '../../contract/common.js';
import type { GateState, Resolution } from '../../contract/gates.js';
import type { Stats, Waits } from '../../contract/stats.js';
import { countOpenGates } from '../../store/gates.js';
import { listRegistrations } from '../../store/registrations.js';
import { latestReviewsBy } from '../../store/reviews.js';
import type { Store, Transaction } from '../../store/store.js';
import { dayOf, type Tally, talliesSince } from '../../store/tallies.js';

// A tally's name is its parts joined by colons: gate:STATE:SOURCE, wait:SOURCE:BUCKET, waited:SOURCE,
// review:STATUS:ADAPTER, verdict:OUTCOME and code:CODE.

const WAIT_BUCKETS_MS = [1000, 5000, 15_000, 30_000, 60_000, 120_000, 300_000, null];
const DAY_MS = 24 * 60 * 60 * 1000;

export function tallyResolution(
  tx: Transaction,
  state: GateState,
  source: Resolution['source'],
  waitedMs: number,
): void {
  tx.tally(`gate:${state}:${source}`);
  if (source !== 'human' && source !== 'classifier') return;
  tx.tally(`wait:${source}:${WAIT_BUCKETS_MS.find((bound) => bound === null || waitedMs <= bound)}`);
  tx.tally(`waited:${source}`, Math.max(0, waitedMs));
}

export async function readStats(store: Store, days: number): Promise<Stats> {
  const dayList = Array.from({ length: days }, (_, index) => dayOf(store.now() - (days - 1 - index) * DAY_MS));
  const since = dayList[0] ?? dayOf(store.now());
  const tallies = await talliesSince(store.read, since);
  const { open, needsHuman, oldestAt } = await countOpenGates(store.read);
  return {
    since,
    gates: {
      open,
      needsHuman,
      oldestOpenAt: timestampOrNull(oldestAt),
      byState: { open, ...sums(tallies, 'gate', 1) },
      bySource: sums(tallies, 'gate', 2),
    },
    timeToAnswer: { human: waits(tallies, 'human'), classifier: waits(tallies, 'classifier') },
    adapters: await adapterHealth(store, tallies),
    verdicts: { byVerdict: sums(tallies, 'verdict', 1), byCode: sums(tallies, 'code', 1) },
    days: dayList.map((day) => {
      const own = tallies.filter((tally) => tally.day === day);
      return { day, gates: sums(own, 'gate', 1), verdicts: sums(own, 'verdict', 1), codes: sums(own, 'code', 1) };
    }),
  };
}

/** Adds up the tallies under a prefix, by one part of their names. */
function sums(tallies: Tally[], prefix: string, part: number): Record<string, number> {
  const totals: Record<string, number> = {};
  for (const { name, amount } of tallies) {
    const key = name.startsWith(`${prefix}:`) ? name.split(':')[part] : undefined;
    if (key !== undefined) totals[key] = (totals[key] ?? 0) + amount;
  }
  return totals;
}

function waits(tallies: Tally[], source: string): Waits {
  const counts = sums(tallies, `wait:${source}`, 2);
  const buckets = WAIT_BUCKETS_MS.map((upToMs) => ({ upToMs, count: counts[String(upToMs)] ?? 0 }));
  const count = buckets.reduce((total, bucket) => total + bucket.count, 0);
  return { count, meanMs: count > 0 ? Math.round((sums(tallies, 'waited', 1)[source] ?? 0) / count) : null, buckets };
}

async function adapterHealth({ read }: Store, tallies: Tally[]): Promise<Stats['adapters']> {
  const health: Stats['adapters'] = [];
  for (const { name } of await listRegistrations(read, 'adapter')) {
    const latest = (await latestReviewsBy(read, name, 20)).find(
      ({ status }) => status !== 'running' && status !== 'cancelled',
    );
    health.push({
      name,
      healthy: latest?.status !== 'failed' && latest?.status !== 'timed_out',
      byStatus: sums(
        tallies.filter((tally) => tally.name.endsWith(`:${name}`)),
        'review',
        1,
      ),
      latest: latest
        ? {
            gateId: latest.gateId,
            status: latest.status,
            reason: latest.reason,
            at: timestamp(latest.endedAt ?? latest.startedAt),
          }
        : null,
    });
  }
  return health;
}
