import { timestamp } from '../../contract/common.js';
import { Problem } from '../../contract/errors.js';
import type { EvidenceQuery } from '../../contract/reviews.js';
import { withDeadline } from '../../lib/deadline.js';
import { excerpt } from '../../shell/mask.js';
import type { GateRecord } from '../../store/gates.js';
import type { ReviewWrites } from '../../store/review-store.js';
import type { ReviewRecord } from '../../store/reviews.js';
import type { Evidence } from '../../workspace/evidence/types.js';
import type { ReviewContext } from './context.js';
import { type Admitted, EvidenceRefusal, gather } from './gather.js';
import { distinct, observationsFault } from './observations.js';
import { advance } from './settle.js';

/**
 * One evidence request. It is on record as pending before anything is read, and its observations are on record
 * before the adapter sees anything, so no replica can approve on evidence that the recheck does not know of.
 */
export async function requestEvidence(
  context: ReviewContext,
  reviewId: string,
  query: EvidenceQuery,
): Promise<Evidence> {
  const { store } = context;
  const ticket = await store.writeFor(reviewId, (tx) => admit(context, tx, reviewId, query));
  if (ticket instanceof EvidenceRefusal) throw ticket;
  const gathered = await withDeadline(ticket.deadlineAt - store.now(), undefined, (signal) =>
    gather(context, ticket, signal),
  ).catch((refusal: EvidenceRefusal) => refusal);
  let outcome: Evidence | Problem = closed();
  await advance(context, reviewId, async (tx, review, gate) => {
    if (review.assessment !== null) return undefined;
    const fault =
      gathered instanceof EvidenceRefusal
        ? undefined
        : observationsFault([...review.observations, ...gathered.observations]);
    const recorded = fault
      ? new EvidenceRefusal('evidence_failed', `The review has failed: ${fault}.`)
      : charge(context, review, gathered);
    await conclude(tx, gate, review, ticket.index, recorded instanceof EvidenceRefusal ? recorded : undefined);
    outcome = recorded;
    if (fault) return { status: 'failed', reason: `Its evidence could not be recorded: ${fault}.` };
    // A hook that has gone does not come back, and each further request would wait for it in vain.
    if (ticket.session.relay && recorded instanceof EvidenceRefusal && recorded.code === 'evidence_failed') {
      return { status: 'failed', reason: recorded.message };
    }
    return undefined;
  });
  if (outcome instanceof Problem) throw outcome;
  return outcome;
}

export function closed(): Problem {
  return new Problem(
    'review_closed',
    'This review has ended or has its assessment already. Its token does nothing more.',
  );
}

type Ticket = Admitted & { index: number; deadlineAt: number };

async function admit(
  { limits }: ReviewContext,
  tx: ReviewWrites,
  reviewId: string,
  query: EvidenceQuery,
): Promise<Ticket | EvidenceRefusal> {
  const review = await tx.findReview(reviewId);
  const gate = review && (await tx.findGate(review.gateId));
  if (!gate || review.status !== 'running' || review.assessment !== null) throw closed();
  if (tx.now >= Math.min(review.deadlineAt, gate.expiresAt)) throw closed();
  if (review.evidence.length >= limits.evidenceRequests) {
    const refusal = new EvidenceRefusal(
      'budget_exceeded',
      `A review may make ${limits.evidenceRequests} evidence requests.`,
    );
    tx.saveReview({ ...review, doubt: review.doubt ?? doubtOf(query.kind, refusal) });
    return refusal;
  }
  const { args = {} } = query;
  const index =
    review.evidence.push({
      kind: query.kind,
      args: excerpt(JSON.stringify(args), 500),
      outcome: 'pending',
      at: timestamp(tx.now),
    }) - 1;
  const session = await tx.sessionOf(gate);
  const settings = (await tx.findRegistration('profile', session.profile))?.definition.evidence;
  const kind = (await tx.findRegistration('adapter', review.adapter))?.definition.evidenceKinds?.find(
    (listed) => listed === query.kind,
  );
  if (!kind || !settings?.allowedKinds?.includes(kind)) {
    const refusal = new EvidenceRefusal(
      'forbidden_kind',
      "The kind must be in both the adapter's evidenceKinds and the profile's allowedKinds.",
    );
    await conclude(tx, gate, review, index, refusal);
    return refusal;
  }
  tx.saveReview(review);
  return {
    reviewId,
    session,
    toolExecutionId: gate.toolExecutionId,
    securityCeiling: gate.basis.securityCeiling,
    settings,
    request: { kind, args },
    index,
    deadlineAt: review.deadlineAt,
  };
}

/** Adds evidence to the review's record, if its budget has room. */
function charge(
  { limits }: ReviewContext,
  review: ReviewRecord,
  gathered: Evidence | EvidenceRefusal,
): Evidence | EvidenceRefusal {
  if (gathered instanceof EvidenceRefusal) return gathered;
  const bytes = review.evidenceBytes + Buffer.byteLength(JSON.stringify(gathered.result));
  if (bytes > limits.evidenceTotalBytes)
    return new EvidenceRefusal(
      'budget_exceeded',
      `A review may read ${limits.evidenceTotalBytes} bytes of evidence in all.`,
    );
  review.evidenceBytes = bytes;
  review.observations = distinct([...review.observations, ...gathered.observations]);
  return gathered;
}

function doubtOf(kind: string, { code, note }: EvidenceRefusal): string {
  return excerpt(`Its request for ${kind} got ${code}: ${note}`);
}

async function conclude(
  tx: ReviewWrites,
  gate: GateRecord,
  review: ReviewRecord,
  index: number,
  refusal?: EvidenceRefusal,
): Promise<void> {
  const outcome = refusal?.code ?? 'ok';
  const evidence = review.evidence.map((entry, at) => (at === index ? { ...entry, outcome } : entry));
  const kind = evidence[index]?.kind ?? '';
  const doubt = review.doubt ?? (refusal ? doubtOf(kind, refusal) : null);
  tx.saveReview({ ...review, evidence, doubt });
  tx.record({
    type: 'review.evidence',
    actor: review.adapter,
    sessionId: gate.sessionId,
    gateId: gate.id,
    data: { reviewId: review.id, kind, outcome },
  });
}
