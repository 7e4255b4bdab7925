import type { Basis } from '../../contract/basis.js';
import { timestamp } from '../../contract/common.js';
import type { GateState, Resolution } from '../../contract/gates.js';
import { SERVICE } from '../../contract/log.js';
import { excerpt } from '../../lib/mask.js';
import { findGate, type GateKey, type GateRecord } from '../../store/gates.js';
import { resolveIfOpen } from '../../store/resolutions.js';
import { endReview, type ReviewRecord, reviewsOf } from '../../store/reviews.js';
import { adjustOpenGates, sessionOf, setBreaker } from '../../store/sessions.js';
import type { Transaction } from '../../store/store.js';
import { isTokenLive } from '../../store/tokens.js';
import { changedSince } from './basis.js';
import type { ClaimContext } from './context.js';
import { storeRule } from './rules.js';
import { tallyResolution } from './stats.js';

/** Each source can ask only for what is its to give: a classifier cannot deny, and only a human can store a rule. */
export type Claim =
  | { source: 'human'; action: 'approve' | 'approve_always' | 'deny'; by: string; tokenId: string; reason?: string }
  | { source: 'classifier'; basis: Basis; reviewIds: string[] }
  | { source: 'rule'; ruleId: string }
  | { source: 'owner'; by: string; reason?: string }
  | { source: 'timeout' };

export interface ClaimResult {
  won: boolean;
  /** As it stands after the claim; undefined when retention has removed it. */
  gate?: GateRecord;
  /** Why a claim on an open gate was not accepted. */
  objection?: string;
}

/** The one way in which a gate resolves. Exactly one claim wins, and it is on disk before this returns. */
export function claim({ store, locks }: ClaimContext, gate: GateKey, request: Claim): Promise<ClaimResult> {
  return locks.run(gate.sessionId, () => store.write((tx) => claimWithin(tx, gate.id, request)));
}

/** The claim itself, for a caller whose transaction holds the session's lock already or has just made the gate. */
export async function claimWithin(tx: Transaction, gateId: string, request: Claim): Promise<ClaimResult> {
  const gate = await findGate(tx, gateId);
  if (gate?.state !== 'open') return { won: false, gate };
  const reviews = await reviewsOf(tx, gateId);
  if (tx.now >= gate.expiresAt) {
    // The timer may not have fired yet, but nothing else may win a gate that has passed its time.
    const expired = await resolve(tx, gate, reviews, { source: 'timeout' });
    return { ...expired, won: expired.won && request.source === 'timeout' };
  }
  const objection = await objectionTo(tx, gate, reviews, request);
  return objection === undefined ? resolve(tx, gate, reviews, request) : { won: false, gate, objection };
}

async function objectionTo(
  tx: Transaction,
  gate: GateRecord,
  reviews: ReviewRecord[],
  request: Claim,
): Promise<string | undefined> {
  if (request.source === 'timeout') return 'The gate has time left.';
  if (request.source === 'human')
    return (await isTokenLive(tx, request.tokenId, tx.now)) ? undefined : 'The token was revoked or has expired.';
  if (request.source === 'owner') return undefined;
  if (!(await isTokenLive(tx, gate.tokenId, tx.now))) return "The session's token was revoked or has expired.";
  if (request.source === 'rule') return undefined;

  const changed = await changedSince(tx, gate, request.basis);
  if (changed.length > 0) return `The basis changed during the review: ${changed.join(', ')}.`;
  const isApproving = (id: string): boolean =>
    reviews.some((review) => review.id === id && review.status === 'running' && tx.now < review.deadlineAt);
  const mayApprove = gate.humanReason === null && request.reviewIds.length > 0 && request.reviewIds.every(isApproving);
  return mayApprove ? undefined : 'The review ended or ran out of time before its claim.';
}

async function resolve(
  tx: Transaction,
  open: GateRecord,
  reviews: ReviewRecord[],
  request: Claim,
): Promise<ClaimResult> {
  const running = reviews.filter(({ status }) => status === 'running');
  const approvers = request.source === 'classifier' ? running.filter(({ id }) => request.reviewIds.includes(id)) : [];
  const { state, by, reason } = outcomeOf(request, approvers);
  const { source } = request;
  const resolution: Resolution = { source, by, reason, at: timestamp(tx.now) };
  if (!(await resolveIfOpen(tx, open, state, resolution))) return { won: false, gate: await findGate(tx, open.id) };

  const gate = { ...open, state, resolution };
  for (const review of running) {
    const cancelled = { status: 'cancelled', reason: `The gate was ${state} first (${source}).` } as const;
    await endReview(
      tx,
      gate.sessionId,
      review,
      approvers.includes(review) ? { status: 'allowed', reason: 'Its claim won.' } : cancelled,
    );
  }
  if (source === 'classifier') await setBreaker(tx, gate.sessionId, 0, (await sessionOf(tx, gate)).pausedUntil);
  await adjustOpenGates(tx, gate.sessionId, -1, tx.now);
  tx.record({
    type: 'gate.resolved',
    actor: by,
    sessionId: gate.sessionId,
    gateId: gate.id,
    data: { state, source, reason: reason && excerpt(reason), waitedMs: tx.now - gate.createdAt },
  });
  tallyResolution(tx, state, source, tx.now - gate.createdAt);
  if (request.source === 'human' && request.action === 'approve_always') await storeRule(tx, gate, by);
  return { won: true, gate };
}

function outcomeOf(request: Claim, approvers: ReviewRecord[]): { state: GateState; by: string; reason: string | null } {
  switch (request.source) {
    case 'human':
      return {
        state: request.action === 'deny' ? 'denied' : 'approved',
        by: request.by,
        reason: request.reason ?? null,
      };
    case 'classifier': {
      const rationale = approvers.flatMap(({ assessment }) => assessment?.rationale ?? []).join(' ');
      return {
        state: 'approved',
        by: approvers.map(({ adapter }) => adapter).join(', '),
        reason: excerpt(rationale) || null,
      };
    }
    case 'rule':
      return { state: 'approved', by: request.ruleId, reason: 'An operator approved this request for always.' };
    case 'owner':
      return { state: 'cancelled', by: request.by, reason: request.reason ?? null };
    case 'timeout':
      return { state: 'expired', by: SERVICE, reason: 'Nobody answered in time.' };
  }
}
