import { timestamp, timestampOrNull } from '../../contract/common.js';
import type { Gate } from '../../contract/gates.js';
import type { Assessment, Review } from '../../contract/reviews.js';
import type { Session } from '../../contract/sessions.js';
import { findGate, type GateRecord } from '../../store/gates.js';
import { type ReviewRecord, reviewsOf } from '../../store/reviews.js';
import type { SessionRecord } from '../../store/sessions.js';
import type { Sql } from '../../store/sql.js';

export function gateView(gate: GateRecord, reviews: ReviewRecord[]): Gate {
  const needsHumanReason = gate.state === 'open' ? gate.humanReason : null;
  return {
    id: gate.id,
    sessionId: gate.sessionId,
    profile: gate.profile,
    project: gate.project,
    host: gate.host,
    reporter: gate.reporter,
    readRoot: gate.readRoot,
    relay: gate.relay,
    state: gate.state,
    needsHuman: needsHumanReason !== null,
    needsHumanReason,
    humanReason: gate.humanReason,
    held: gate.held,
    pausedUntil: timestampOrNull(gate.pausedUntil),
    resolution: gate.resolution,
    ruleId: gate.ruleId,
    hostAnswer: gate.hostAnswer,
    targets: gate.targets.map(({ path }) => path),
    request: gate.request,
    basis: gate.basis,
    reviews: reviews.map(reviewView),
    createdAt: timestamp(gate.createdAt),
    expiresAt: timestamp(gate.expiresAt),
  };
}

/** A gate and its reviews as they stood at one moment, though they are read one after the other. */
export async function loadGateView(sql: Sql, gate: GateRecord): Promise<Gate> {
  const reviews = await reviewsOf(sql, gate.id);
  // Whatever ended a review may have changed the gate too.
  const mayBeBehind = gate.state === 'open' && reviews.some(({ status }) => status !== 'running');
  const later = (mayBeBehind && (await findGate(sql, gate.id))) || gate;
  const isSame = later.state === gate.state && later.humanReason === gate.humanReason;
  return isSame ? gateView(gate, reviews) : loadGateView(sql, later);
}

export function reviewView(review: ReviewRecord): Review {
  const { id, adapter, adapterRevision, status, reason, assessment, evidence } = review;
  return {
    id,
    adapter,
    adapterRevision,
    status,
    reason,
    assessment: assessment && judgementOf(assessment),
    evidence,
    observed: review.observations.map(({ target }) => target),
    usage: review.usage,
    startedAt: timestamp(review.startedAt),
    endedAt: timestampOrNull(review.endedAt),
  };
}

function judgementOf({ recommendation, risk, authorization, categories, rationale }: Assessment): Review['assessment'] {
  return { recommendation, risk, authorization, categories, rationale };
}

export function sessionView(session: SessionRecord, now: number): Session {
  const { id, profile, readRoot, sidecar, relay, project, host, reporter, contextRevision, labels, openGates } =
    session;
  const paused = session.pausedUntil !== null && session.pausedUntil > now;
  return {
    id,
    state: session.endedAt === null ? 'live' : 'ended',
    profile,
    readRoot,
    sidecar,
    relay,
    project,
    host,
    reporter,
    contextRevision,
    labels,
    openGates,
    paused,
    pausedUntil: paused ? timestampOrNull(session.pausedUntil) : null,
    createdAt: timestamp(session.createdAt),
    lastActiveAt: timestamp(session.lastActiveAt),
    endedAt: timestampOrNull(session.endedAt),
  };
}
