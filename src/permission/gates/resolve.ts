import type { Basis } from '../../contract/basis.js';
import { timestamp } from '../../contract/common.js';
import type { GateState, Resolution } from '../../contract/gates.js';
import { SERVICE } from '../../contract/log.js';
import { excerpt } from '../../shell/mask.js';
import { gateAmounts, waitBucketOf } from '../../store/counts.js';
import { findGate, type GateKey, type GateRecord, setRuleId } from '../../store/gates.js';
import { resolveIfOpen } from '../../store/resolutions.js';
import { endReview, type ReviewRecord, reviewsOf } from '../../store/reviews.js';
import { adjustOpenGates, sessionOf, setBreaker } from '../../store/sessions.js';
import type { Transaction } from '../../store/store.js';
import { isTokenLive } from '../../store/tokens.js';
import { changedSince } from './basis.js';
import type { ResolveContext } from './context.js';
import { storeRule } from './rules.js';

/** Each source can ask only for what is its to give: a classifier cannot deny, and only a human can store a rule. */
export type Bid =
  | { source: 'human'; action: 'approve' | 'approve_always' | 'deny'; by: string; tokenId: string; reason?: string }
  | { source: 'classifier'; basis: Basis; reviewIds: string[]; recheckedAt: number }
  | { source: 'rule'; ruleId: string }
  | { source: 'rule'; denial: string }
  | { source: 'owner'; by: string; reason?: string }
  | { source: 'timeout' };

export interface BidResult {
  won: boolean;
  /** As it stands after the bid; undefined when retention has removed it. */
  gate?: GateRecord;
  /** Why a bid for an open gate was not accepted. */
  objection?: string;
  /** The bid's recheck was too old, and a new one could win. */
  isLate?: true;
}

/** A file can change at any time, so what a recheck found counts only for a moment. */
const RECHECK_AGE_MS = 1000;

/** The one way in which a gate resolves. Exactly one bid wins, and it is on disk before this returns. */
export function resolveGate({ store, locks }: ResolveContext, gate: GateKey, bid: Bid): Promise<BidResult> {
  // A stored rule is for other sessions too, so its write runs alone.
  const key = 'action' in bid && bid.action === 'approve_always' ? undefined : gate.sessionId;
  return locks.run(gate.sessionId, () => store.write((tx) => resolveWithin(tx, gate.id, bid), key));
}

/** The same, for a caller whose transaction holds the session's lock already or has just made the gate. */
export async function resolveWithin(tx: Transaction, gateId: string, bid: Bid): Promise<BidResult> {
  const [gate, reviews] = await Promise.all([findGate(tx, gateId), reviewsOf(tx, gateId)]);
  if (gate?.state !== 'open') return { won: false, gate };
  if (tx.now >= gate.expiresAt) {
    // The timer may not have fired yet, but nothing else may win a gate that has passed its time.
    const expired = await award(tx, gate, reviews, { source: 'timeout' });
    return { ...expired, won: expired.won && bid.source === 'timeout' };
  }
  const objection = await objectionTo(tx, gate, reviews, bid);
  if (objection !== undefined) return { won: false, gate, objection };
  if (bid.source === 'classifier' && tx.now - bid.recheckedAt > RECHECK_AGE_MS) {
    const late = 'The database was too busy to record the approval within a second of its recheck.';
    return { won: false, gate, objection: late, isLate: true };
  }
  return award(tx, gate, reviews, bid);
}

async function objectionTo(
  tx: Transaction,
  gate: GateRecord,
  reviews: ReviewRecord[],
  bid: Bid,
): Promise<string | undefined> {
  if (bid.source === 'timeout') return 'The gate has time left.';
  if (bid.source === 'human')
    return (await isTokenLive(tx, bid.tokenId, tx.now)) ? undefined : 'The token was revoked or has expired.';
  if (bid.source === 'owner' || 'denial' in bid) return undefined;
  if (!(await isTokenLive(tx, gate.tokenId, tx.now))) return "The session's token was revoked or has expired.";
  if (bid.source === 'rule') return undefined;

  const changed = await changedSince(tx, gate, bid.basis);
  if (changed.length > 0) return `The basis changed during the review: ${changed.join(', ')}.`;
  const isApproving = (id: string): boolean =>
    reviews.some((review) => review.id === id && review.status === 'running' && tx.now < review.deadlineAt);
  const mayApprove = gate.humanReason === null && bid.reviewIds.length > 0 && bid.reviewIds.every(isApproving);
  return mayApprove ? undefined : 'The review ended or ran out of time before its claim.';
}

async function award(tx: Transaction, open: GateRecord, reviews: ReviewRecord[], bid: Bid): Promise<BidResult> {
  const running = reviews.filter(({ status }) => status === 'running');
  const approvers = bid.source === 'classifier' ? running.filter(({ id }) => bid.reviewIds.includes(id)) : [];
  const { state, by, reason } = outcomeOf(bid, open, approvers);
  const { source } = bid;
  const resolution: Resolution = { source, by, reason, at: timestamp(tx.now) };
  if (!(await resolveIfOpen(tx, open, state, resolution))) return { won: false, gate: await findGate(tx, open.id) };

  const gate = { ...open, state, resolution };
  for (const review of running) {
    const cancelled = { status: 'cancelled', reason: `The gate was ${state} first (${source}).` } as const;
    endReview(
      tx,
      gate.sessionId,
      review,
      approvers.includes(review) ? { status: 'allowed', reason: 'Its claim won.' } : cancelled,
    );
  }
  if (source === 'classifier') setBreaker(tx, gate.sessionId, 0, (await sessionOf(tx, gate)).pausedUntil);
  adjustOpenGates(tx, gate.sessionId, -1, tx.now);
  const waitedMs = Math.max(0, tx.now - gate.createdAt);
  tx.record({
    type: 'gate.resolved',
    actor: by,
    sessionId: gate.sessionId,
    gateId: gate.id,
    data: { state, source, reason: reason && excerpt(reason), waitedMs },
  });
  const counted = gateAmounts({ state, source, bucket: waitBucketOf(waitedMs), count: 1, waitedMs });
  for (const [name, amount] of counted) tx.tally(name, amount);
  if ('ruleId' in bid) gate.ruleId = bid.ruleId;
  if (bid.source === 'human' && bid.action === 'approve_always') gate.ruleId = await storeRule(tx, gate, by);
  if (gate.ruleId !== null) setRuleId(tx, gate.id, gate.ruleId);
  return { won: true, gate };
}

function outcomeOf(
  bid: Bid,
  gate: GateRecord,
  approvers: ReviewRecord[],
): { state: GateState; by: string; reason: string | null } {
  switch (bid.source) {
    case 'human':
      return {
        state: bid.action === 'deny' ? 'denied' : 'approved',
        by: bid.by,
        reason: bid.reason ?? null,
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
      if ('denial' in bid) return { state: 'denied', by: `profile ${gate.profile}`, reason: bid.denial };
      return { state: 'approved', by: bid.ruleId, reason: 'An operator approved this request for always.' };
    case 'owner':
      return { state: 'cancelled', by: bid.by, reason: bid.reason ?? null };
    case 'timeout':
      return { state: 'expired', by: SERVICE, reason: 'Nobody answered in time.' };
  }
}
