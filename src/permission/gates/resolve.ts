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
import type { ResolveContext } from './context.js';
import { storeRule } from './rules.js';
import { tallyResolution } from './stats.js';

/** Each source can ask only for what is its to give: a classifier cannot deny, and only a human can store a rule. */
export type Bid =
  | { source: 'human'; action: 'approve' | 'approve_always' | 'deny'; by: string; tokenId: string; reason?: string }
  | { source: 'classifier'; basis: Basis; reviewIds: string[] }
  | { source: 'rule'; ruleId: string }
  | { source: 'owner'; by: string; reason?: string }
  | { source: 'timeout' };

export interface BidResult {
  won: boolean;
  /** As it stands after the bid; undefined when retention has removed it. */
  gate?: GateRecord;
  /** Why a bid for an open gate was not accepted. */
  objection?: string;
}

/** The one way in which a gate resolves. Exactly one bid wins, and it is on disk before this returns. */
export function resolveGate({ store, locks }: ResolveContext, gate: GateKey, bid: Bid): Promise<BidResult> {
  return locks.run(gate.sessionId, () => store.write((tx) => resolveWithin(tx, gate.id, bid)));
}

/** The same, for a caller whose transaction holds the session's lock already or has just made the gate. */
export async function resolveWithin(tx: Transaction, gateId: string, bid: Bid): Promise<BidResult> {
  const gate = await findGate(tx, gateId);
  if (gate?.state !== 'open') return { won: false, gate };
  const reviews = await reviewsOf(tx, gateId);
  if (tx.now >= gate.expiresAt) {
    // The timer may not have fired yet, but nothing else may win a gate that has passed its time.
    const expired = await award(tx, gate, reviews, { source: 'timeout' });
    return { ...expired, won: expired.won && bid.source === 'timeout' };
  }
  const objection = await objectionTo(tx, gate, reviews, bid);
  return objection === undefined ? award(tx, gate, reviews, bid) : { won: false, gate, objection };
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
  if (bid.source === 'owner') return undefined;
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
  const { state, by, reason } = outcomeOf(bid, approvers);
  const { source } = bid;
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
  if (bid.source === 'human' && bid.action === 'approve_always') await storeRule(tx, gate, by);
  return { won: true, gate };
}

function outcomeOf(bid: Bid, approvers: ReviewRecord[]): { state: GateState; by: string; reason: string | null } {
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
      return { state: 'approved', by: bid.ruleId, reason: 'An operator approved this request for always.' };
    case 'owner':
      return { state: 'cancelled', by: bid.by, reason: bid.reason ?? null };
    case 'timeout':
      return { state: 'expired', by: SERVICE, reason: 'Nobody answered in time.' };
  }
}
