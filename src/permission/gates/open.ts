import type { Caller } from '../../access/callers.js';
import { Problem } from '../../contract/errors.js';
import type { Gate, NewGate } from '../../contract/gates.js';
import { findGateByExecution, GATE_PREFIX, type GateRecord, insertOpenGate } from '../../store/gates.js';
import { newId } from '../../store/ids.js';
import { findRegistration } from '../../store/registrations.js';
import { insertReview } from '../../store/reviews.js';
import { adjustOpenGates } from '../../store/sessions.js';
import type { Transaction } from '../../store/store.js';
import { basisOf } from './basis.js';
import type { GatesContext, Opening } from './context.js';
import { resolveWithin } from './resolve.js';
import { matchingRule } from './rules.js';
import { requireLive, requireSession } from './sessions.js';
import { digestOf, subjectOf } from './subject.js';
import { gateView, loadGateView } from './views.js';

export interface Opened {
  gate: Gate;
  /** False for a repeat of a request that opened this gate before. */
  created: boolean;
  startReviews?: () => void;
}

/** Opens a gate and freezes its basis in one transaction. Adapters are called only once their reviews are on disk. */
export async function openGate(gates: GatesContext, caller: Caller, sessionId: string, body: NewGate): Promise<Opened> {
  const { toolExecutionId, request, context = [] } = body;
  const bodyDigest = digestOf(body);
  const opened = await gates.store.write(async (tx): Promise<Opened> => {
    const [session, existing] = await Promise.all([
      requireSession(tx, caller, sessionId),
      findGateByExecution(tx, sessionId, toolExecutionId),
    ]);
    if (existing?.bodyDigest === bodyDigest) return { gate: await loadGateView(tx, existing), created: false };
    if (existing) {
      throw new Problem(
        'execution_conflict',
        'This toolExecutionId opened a gate with another body. Give each execution its own id.',
        { gateId: existing.id },
      );
    }
    requireLive(session);
    if (session.openGates >= gates.limits.openGatesPerSession) {
      throw new Problem(
        'too_many_gates',
        `The session has ${session.openGates} open gates, which is the limit. Answer or cancel some.`,
      );
    }
    const profile = await findRegistration(tx, 'profile', session.profile);
    const id = newId(GATE_PREFIX, tx.now);
    const gate: GateRecord = {
      id,
      sessionId,
      tokenId: session.tokenId,
      toolExecutionId,
      bodyDigest,
      state: 'open',
      humanReason: null,
      contextEpoch: session.contextEpoch,
      createdAt: tx.now,
      expiresAt: tx.now + (body.timeoutMs ?? profile?.definition.gateTimeoutMs ?? gates.limits.gateTimeoutMs),
      resolution: null,
      basis: basisOf({ id, toolExecutionId, request }, session, profile),
      request,
    };
    return route(gates, tx, caller.name, { gate, session, profile, context });
  });
  opened.startReviews?.();
  return opened;
}

/** Stores the gate, and sends it one of three ways: to a stored rule, to its reviews, or to a human alone. */
async function route(gates: GatesContext, tx: Transaction, actor: string, opening: Opening): Promise<Opened> {
  const { gate, session, profile } = opening;
  const rule = profile && (await matchingRule(tx, gate, session));
  const plan = rule ? { ruleId: rule.id } : await gates.planReviews(tx, opening);
  if ('humanReason' in plan) gate.humanReason = plan.humanReason;

  const about = { sessionId: session.id, gateId: gate.id };
  await Promise.all([insertOpenGate(tx, gate), adjustOpenGates(tx, session.id, 1, tx.now)]);
  tx.record({ type: 'gate.opened', actor, ...about, data: { ...subjectOf(gate.request), profile: session.profile } });

  if ('ruleId' in plan) {
    const claimed = await resolveWithin(tx, gate.id, { source: 'rule', ruleId: plan.ruleId });
    if (claimed.objection) throw new Problem('unauthorized', claimed.objection);
    return { gate: gateView(claimed.gate ?? gate, []), created: true };
  }
  if ('humanReason' in plan) {
    tx.record({ type: 'gate.needs_human', actor, ...about, data: { reason: plan.humanReason } });
    return { gate: gateView(gate, []), created: true };
  }
  for (const review of plan.reviews) {
    await insertReview(tx, review);
    tx.record({
      type: 'review.started',
      actor: review.adapter,
      ...about,
      data: { reviewId: review.id, adapter: review.adapter },
    });
  }
  return { gate: gateView(gate, plan.reviews), created: true, startReviews: () => plan.start() };
}
