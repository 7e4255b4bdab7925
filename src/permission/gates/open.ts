import { type Caller, maySee } from '../../access/callers.js';
import { notFound, Problem } from '../../contract/errors.js';
import type { Gate, NewGate } from '../../contract/gates.js';
import { giveWay } from '../../lib/give-way.js';
import { findGate, insertOpenGate, type StampedFile } from '../../store/gates.js';
import { labelGate } from '../../store/labels.js';
import {
  adaptersOfSession,
  countGateAsGuessed,
  findProspect,
  type Guess,
  type Prospect,
  profileOf,
  type SessionPolicy,
} from '../../store/opening.js';
import { insertReview } from '../../store/reviews.js';
import { type RuleRecord, rulesForCalls } from '../../store/rules.js';
import { adjustOpenGates, type SessionRecord } from '../../store/sessions.js';
import { StoreUnavailableError } from '../../store/sql.js';
import type { Transaction } from '../../store/store.js';
import type { GatesContext } from './context.js';
import { newGate, rulingOn } from './opening.js';
import { resolveWithin } from './resolve.js';
import { requireLive, requireSession } from './sessions.js';
import { digestOf, isLarge, ruleDigests, subjectOf } from './subject.js';
import { writtenFilesOf } from './targets.js';
import { gateView, loadGateView } from './views.js';

export interface Opened {
  gate: Gate;
  /** False for a repeat of a request that opened this gate before. */
  created: boolean;
  startReviews?: () => void;
}

let underWay = 0;

/** What can be worked out about a call before its transaction. */
interface Call {
  caller: Caller;
  sessionId: string;
  body: NewGate;
  bodyDigest: string;
  digests: [call: string, subject: string];
  targets: StampedFile[];
}

/** Opens a gate and freezes its basis in one transaction. Adapters are called only once their reviews are on disk. */
export async function openGate(gates: GatesContext, caller: Caller, sessionId: string, body: NewGate): Promise<Opened> {
  const { store, guesses } = gates;
  const { toolExecutionId, request } = body;
  const bodyDigest = digestOf(body);
  if (isLarge(body)) await giveWay();
  const digests = ruleDigests(request);
  const written = writtenFilesOf(request);
  const targets =
    written.length === 0
      ? []
      : await gates.stampFiles(await requireSession(store.read, caller, sessionId), toolExecutionId, written);
  const call: Call = { caller, sessionId, body, bodyDigest, digests, targets };

  // A large body would be written twice after a wrong guess.
  const guess = isLarge(body) ? undefined : guesses?.about(sessionId, store.now());
  const guessed = guess && maySee(caller, guess.session) && (await openAsGuessed(gates, call, guess));
  if (guessed) return guessed;

  underWay += 1;
  const opened = await store.write((tx) => openAsRead(gates, tx, call), sessionId).finally(() => (underWay -= 1));
  if (opened.found) guesses?.keep(opened.found);
  opened.startReviews?.();
  // Those that shared its commit are answered before a large reply is spelt out.
  if (isLarge(body)) await giveWay();
  return opened;
}

/** Gives undefined when the guess was wrong, and nothing was written. */
function openAsGuessed(gates: GatesContext, call: Call, guess: Guess): Promise<Opened | undefined> {
  const { store, guesses, limits } = gates;
  const { session, profile } = guess;
  const writing = store.write((tx) => {
    countGateAsGuessed(tx, guess, call.digests, limits.openGatesPerSession);
    return route(gates, tx, call, { session, profile, adapters: [], runningReviews: 0 }, []);
  }, session.id);
  return writing.catch((error: unknown) => {
    if (error instanceof StoreUnavailableError) throw error;
    guesses?.failed(session.id, store.now());
    return undefined;
  });
}

/** Usually two round trips: all its reads, then all its writes. */
async function openAsRead(gates: GatesContext, tx: Transaction, call: Call): Promise<Opened & { found?: Prospect }> {
  const { caller, sessionId, body, bodyDigest, digests } = call;
  const [session, adapters] = await Promise.all([
    findProspect(tx, sessionId, body.toolExecutionId, digests),
    adaptersOfSession(tx, sessionId),
  ]);
  if (!session || !maySee(caller, session)) throw notFound('session');
  const existing = session.earlierGateId === null ? undefined : await findGate(tx, session.earlierGateId);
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
  const rules = session.someRuleId === null ? [] : await rulesForCalls(tx, digests, sessionId);
  const profile = profileOf(session);
  adjustOpenGates(tx, sessionId, 1, tx.now);
  const runningReviews = adapters[0]?.running ?? 0;
  const opened = await route(gates, tx, call, { session, profile, adapters, runningReviews }, rules);
  return Object.assign(opened, { found: session });
}

/** Stores the gate, and sends it one of three ways: to a rule, to its reviews, or to a human alone. */
async function route(
  gates: GatesContext,
  tx: Transaction,
  { caller: { name: actor }, body, bodyDigest, digests: [, subjectDigest], targets }: Call,
  { session, profile, adapters, runningReviews }: SessionPolicy & { session: SessionRecord },
  rules: RuleRecord[],
): Promise<Opened> {
  const defaultTimeoutMs = gates.limits.gateTimeoutMs;
  const gate = newGate({ session, profile, body, bodyDigest, subjectDigest, targets, now: tx.now, defaultTimeoutMs });
  const opening = { gate, session, context: body.context ?? [], profile, adapters, runningReviews };
  const plan = rulingOn(opening, rules) ?? gates.planReviews(opening);
  // Gates that open side by side do not see each other's reviews, so near the limit they take turns.
  if ('reviews' in plan && runningReviews + underWay * plan.reviews.length > gates.limits.runningReviews) tx.alone();
  if ('humanReason' in plan) Object.assign(gate, plan);

  const [sessionId, gateId] = [session.id, gate.id];
  insertOpenGate(tx, gate);
  if (Object.keys(session.labels).length > 0) labelGate(tx, gate.id, session.id);
  const data = Object.assign(subjectOf(gate.request), { profile: session.profile });
  tx.record({ type: 'gate.opened', actor, sessionId, gateId, data });

  if ('bid' in plan) {
    const claimed = await resolveWithin(tx, gate.id, plan.bid);
    if (claimed.objection) throw new Problem('unauthorized', claimed.objection);
    return { gate: gateView(claimed.gate ?? gate, []), created: true };
  }
  if ('humanReason' in plan) {
    tx.record({ type: 'gate.needs_human', actor, sessionId, gateId, data: { reason: plan.humanReason } });
    return { gate: gateView(gate, []), created: true };
  }
  for (const review of plan.reviews) {
    insertReview(tx, review);
    tx.record({
      type: 'review.started',
      actor: review.adapter,
      sessionId,
      gateId,
      data: { reviewId: review.id, adapter: review.adapter },
    });
  }
  return { gate: gateView(gate, plan.reviews), created: true, startReviews: () => plan.start() };
}
