import { timestamp } from '../../contract/common.js';
import type { Stats } from '../../contract/stats.js';
import type { ReviewRecord } from '../../store/reviews.js';

type AdapterHealth = Omit<Stats['adapters'][number], 'name' | 'byStatus'>;

const UNANSWERED_IN_A_ROW = 3;
/** A review that still runs says nothing about its adapter before this. */
const PATIENCE_MS = 10_000;
const SHORTEST_SILENCE_MS = 1000;

/**
 * How an adapter is doing, by its latest reviews, newest first. A person who answers first cancels the review, so an
 * adapter that hangs may never time out. It is not answering when it has been silent for longer than it needs.
 */
export function healthOf(reviews: ReviewRecord[], now: number): AdapterHealth {
  const lengthOf = ({ startedAt, endedAt }: ReviewRecord): number => (endedAt ?? now) - startedAt;
  const heard = reviews.filter(({ assessment, status }) => assessment || status === 'failed' || status === 'timed_out');
  const silences = reviews
    .slice(0, heard[0] && reviews.indexOf(heard[0]))
    .filter(
      (review) => review.status === 'cancelled' || (review.status === 'running' && lengthOf(review) > PATIENCE_MS),
    )
    .map(lengthOf);
  const usual = Math.max(SHORTEST_SILENCE_MS, ...heard.map((review) => 2 * lengthOf(review)));
  const isSilent =
    silences.length >= (heard.length === 0 ? 1 : UNANSWERED_IN_A_ROW) || silences.some((ms) => ms > usual);
  const isFailing = heard[0]?.status === 'failed' || heard[0]?.status === 'timed_out';
  const working = heard.length > 0 ? 'healthy' : 'unused';
  const answering = isSilent ? 'not_answering' : working;

  const latest = reviews.find(({ status }) => status !== 'running' && status !== 'cancelled');
  return {
    health: isFailing ? 'failing' : answering,
    healthy: !isFailing && !isSilent,
    unanswered: silences.length,
    latest: latest
      ? {
          gateId: latest.gateId,
          status: latest.status,
          reason: latest.reason,
          at: timestamp(latest.endedAt ?? latest.startedAt),
        }
      : null,
  };
}
