import { timestamp } from '../../contract/common.js';
import { SERVICE } from '../../contract/log.js';
import { BUILTIN_REVIEWER_URL } from '../../contract/registrations.js';
import type { GateRecord } from '../../store/gates.js';
import type { ReviewWrites } from '../../store/review-store.js';
import type { ReviewEnd, ReviewRecord } from '../../store/reviews.js';
import type { ReviewContext } from './context.js';
import { recheck } from './recheck.js';
import { startForReviews } from './watch.js';

/** A gate whose reviews all agree, so that only the recheck and the claim are left. */
interface Eligible {
  gate: GateRecord;
  reviews: ReviewRecord[];
  approving: string[];
}

/** What becomes of a running review: it ends, it has said `allow`, or it stays as it is. */
export type Step = (
  tx: ReviewWrites,
  review: ReviewRecord,
  gate: GateRecord,
) => Promise<ReviewEnd | 'allows' | undefined>;

const RECHECK_ATTEMPTS = 3;
// Time for the claim to be written after a recheck that used all of its own.
const CLAIM_MS = 5000;

/** Moves one running review on, and then its gate: to a human, or to the recheck and the claim. False if it had ended. */
export async function advance(context: ReviewContext, reviewId: string, step: Step): Promise<boolean> {
  const outcome = await context.store.writeFor(reviewId, async (tx) => {
    const review = await tx.findReview(reviewId);
    const gate = review?.status === 'running' ? await tx.findGate(review.gateId) : undefined;
    const end = review && gate && (await step(tx, review, gate));
    if (!review || !gate || !end) return undefined;
    if (end !== 'allows') await finish(context, tx, gate, review, end);
    return { eligible: await settle(context, tx, gate) };
  });
  const eligible = outcome?.eligible;
  if (eligible)
    startForReviews(context, eligible.gate.id, eligible.approving, (signal) => approve(context, eligible, signal));
  return outcome !== undefined;
}

/** Ends those of these reviews that still run, together. */
export async function endReviews(context: ReviewContext, ids: string[], end: ReviewEnd): Promise<void> {
  if (ids.length === 0) return;
  await context.store.write(async (tx) => {
    const gates = new Map<string, GateRecord>();
    for (const id of ids) {
      const review = await tx.findReview(id);
      const gate = review?.status === 'running' ? await tx.findGate(review.gateId) : undefined;
      if (!review || !gate) continue;
      await finish(context, tx, gate, review, end);
      gates.set(gate.id, gate);
    }
    for (const gate of gates.values()) await settle(context, tx, gate);
  });
}

export const TIMED_OUT: ReviewEnd = {
  status: 'timed_out',
  reason: 'The review did not finish by its deadline. Check that the adapter is up, or raise its timeoutMs.',
};

/** Any replica may do this, which is how the reviews of one that died come to an end. */
export async function timeOutReviews(context: ReviewContext): Promise<void> {
  const overdue = await context.store.read.runningReviewIds(context.store.now());
  await Promise.all(
    overdue.map((id) =>
      advance(context, id, async (tx, review) => (tx.now >= review.deadlineAt ? TIMED_OUT : undefined)),
    ),
  );
}

async function finish(
  { limits }: ReviewContext,
  tx: ReviewWrites,
  gate: GateRecord,
  review: ReviewRecord,
  end: ReviewEnd,
): Promise<void> {
  // An adapter often fails or falls silent because it was refused, and the refusal is what an operator can act on.
  const reason = review.doubt === null ? end.reason : `${end.reason} ${review.doubt}`;
  tx.endReview(gate.sessionId, review, { ...end, reason });
  if (!(await isCountedByBreaker(tx, review, end))) return;
  const { id, unapprovedReviews, pausedUntil } = await tx.sessionOf(gate);
  if (unapprovedReviews + 1 < limits.breakerReviews) return tx.setBreaker(id, unapprovedReviews + 1, pausedUntil);
  const until = tx.now + limits.breakerCooldownMs;
  tx.setBreaker(id, 0, until);
  tx.record({
    type: 'session.paused',
    actor: SERVICE,
    sessionId: id,
    data: { until: timestamp(until), reviews: limits.breakerReviews },
  });
}

/** The breaker spares adapters that cost something or are broken. Asking for a human is the built-in reviewer's daily work. */
async function isCountedByBreaker(
  tx: ReviewWrites,
  { adapter }: ReviewRecord,
  { status }: ReviewEnd,
): Promise<boolean> {
  if (status !== 'needs_human') return status === 'failed' || status === 'timed_out' || status === 'stale';
  return (await tx.findRegistration('adapter', adapter))?.definition.url !== BUILTIN_REVIEWER_URL;
}

async function settle(context: ReviewContext, tx: ReviewWrites, gate: GateRecord): Promise<Eligible | undefined> {
  const reviews = await tx.reviewsOf(gate.id);
  const running = reviews.filter(({ status }) => status === 'running');
  const allowing = running.filter(({ assessment }) => assessment !== null);
  const obstacle = obstacleTo(gate, reviews, running);
  if (obstacle !== undefined) {
    for (const review of allowing)
      await finish(context, tx, gate, review, {
        status: 'needs_human',
        reason: `It said allow${blockedBy(reviews)}. ${obstacle}`,
      });
    if (gate.humanReason !== null) return undefined;
    await tx.setHumanReason(gate.id, obstacle);
    tx.record({
      type: 'gate.needs_human',
      actor: SERVICE,
      sessionId: gate.sessionId,
      gateId: gate.id,
      data: { reason: obstacle },
    });
    return undefined;
  }
  if (allowing.length < running.length) return undefined;
  for (const review of allowing)
    tx.saveReview({ ...review, deadlineAt: tx.now + context.limits.recheckTimeoutMs + CLAIM_MS });
  return { gate, reviews, approving: allowing.map(({ id }) => id) };
}

function blockerAmong(reviews: ReviewRecord[]): ReviewRecord | undefined {
  return reviews.find(({ status }) => status !== 'running' && status !== 'not_applicable');
}

function blockedBy(reviews: ReviewRecord[]): string {
  const blocker = blockerAmong(reviews);
  return blocker ? `, but ${blocker.id} ended as ${blocker.status}` : '';
}

/** Why no review can still approve the gate, or undefined while one can. */
function obstacleTo(gate: GateRecord, reviews: ReviewRecord[], running: ReviewRecord[]): string | undefined {
  if (gate.humanReason !== null) return gate.humanReason;
  const blocker = blockerAmong(reviews);
  if (blocker) return `${blocker.adapter}: ${blocker.reason}`;
  const covered = new Set(running.flatMap(({ covers }) => covers));
  const uncovered = gate.request.requirements.find(({ kind }) => !covered.has(kind));
  return uncovered && `Every adapter that applies to ${uncovered.kind} abstained.`;
}

/** The recheck, outside the lock, and then the claim. */
async function approve(
  context: ReviewContext,
  { gate, reviews, approving }: Eligible,
  signal: AbortSignal,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const { fresh, reason } = await recheck(context, gate, reviews, signal);
    // The gate was answered, or the service is stopping: the reviews are cancelled, not stale.
    if (signal.aborted) return;
    if (!fresh) return endReviews(context, approving, { status: 'stale', reason: reason ?? 'The recheck failed.' });
    const approval = { basis: gate.basis, reviewIds: approving, recheckedAt: context.store.now() };
    const { objection, isLate } = await context.approveOnce(gate, approval);
    if (isLate && attempt < RECHECK_ATTEMPTS) continue;
    if (objection) await endReviews(context, approving, { status: 'stale', reason: objection });
    return;
  }
}
