import type { ReviewContext } from './context.js';

/**
 * Starts work for some of a gate's reviews. Its signal aborts once none of them is running, on whichever replica they
 * ended, and at shutdown.
 */
export function startForReviews(
  { tasks, feed, store }: ReviewContext,
  gateId: string,
  reviewIds: string[],
  work: (signal: AbortSignal) => Promise<void>,
): void {
  tasks.start(reviewIds, async (controller) => {
    function check(): void {
      store.read.reviewsOf(gateId).then(
        (reviews) =>
          reviews.some(({ id, status }) => status === 'running' && reviewIds.includes(id)) || controller.abort(),
        () => controller.abort(),
      );
    }
    const unwatch = feed.watchGate(gateId, check);
    // They may have ended before the watch began.
    check();
    await work(controller.signal).finally(unwatch);
  });
}
