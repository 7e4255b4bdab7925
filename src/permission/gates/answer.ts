import type { Caller } from '../../access/callers.js';
import { notFound, Problem } from '../../contract/errors.js';
import type { Answer, AnsweredGate, Cancellation, Gate } from '../../contract/gates.js';
import { findGate, type GateRecord, openGatesBeside, setHostAnswer } from '../../store/gates.js';
import { findRegistration } from '../../store/registrations.js';
import { rulesForCalls } from '../../store/rules.js';
import { sessionOf } from '../../store/sessions.js';
import type { Transaction } from '../../store/store.js';
import type { ResolveContext } from './context.js';
import { rulingOn } from './opening.js';
import { requireGate } from './read.js';
import { type Bid, type BidResult, resolveGate, resolveWithin } from './resolve.js';
import { callDigest, ruleDigests } from './subject.js';
import { loadGateView } from './views.js';

export async function answerGate(
  gates: ResolveContext,
  caller: Caller,
  id: string,
  { action, reason }: Answer,
): Promise<AnsweredGate> {
  const gate = await requireGate(gates.store.read, caller, id);
  const bid: Bid = { source: 'human', action, reason, by: caller.name, tokenId: caller.id };
  const view = await viewOfWinner(gates, await resolveGate(gates, gate, bid));
  return action === 'approve_always' ? { ...view, alsoApproved: await approveTwins(gates, gate) } : view;
}

/** What the host did is recorded however the gate was resolved: an operator may have answered just too late. */
export async function cancelGate(
  gates: ResolveContext,
  caller: Caller,
  id: string,
  { reason, host }: Cancellation = {},
): Promise<Gate> {
  const { store, locks } = gates;
  const open = await requireGate(store.read, caller, id);
  const bid: Bid = {
    source: 'owner',
    by: caller.name,
    reason: reason ?? (host && `The host ${host} the call itself.`),
  };
  if (!host) return viewOfWinner(gates, await resolveGate(gates, open, bid));

  const { sessionId } = open;
  const answered = await locks.run(sessionId, () =>
    store.write(async (tx) => {
      const { gate } = await resolveWithin(tx, id, bid);
      if (!gate) throw notFound('gate');
      if (gate.hostAnswer === host) return gate;
      setHostAnswer(tx, id, host);
      tx.record({ type: 'gate.host_answered', actor: caller.name, sessionId, gateId: id, data: { answer: host } });
      return { ...gate, hostAnswer: host };
    }, sessionId),
  );
  return loadGateView(store.read, answered);
}

async function viewOfWinner({ store }: ResolveContext, { won, gate, objection }: BidResult): Promise<Gate> {
  if (!gate) throw notFound('gate');
  if (objection) throw new Problem('unauthorized', objection);
  const view = await loadGateView(store.read, gate);
  if (won) return view;
  const { state, resolution } = view;
  const detail = `The gate is ${state} already, by ${resolution?.by} (${resolution?.source}). Nothing changed.`;
  throw new Problem('gate_resolved', detail, { state, resolution, gate: view });
}

/** Puts the other open gates for the same call before the stored rules, as if they had just opened. */
async function approveTwins({ store, locks }: ResolveContext, answered: GateRecord): Promise<string[]> {
  const digest = callDigest(answered.request);
  const approved: string[] = [];
  for (const { id, sessionId } of await openGatesBeside(store.read, answered)) {
    const twin = await findGate(store.read, id);
    if (!twin || twin.held) continue;
    const digests = ruleDigests(twin.request);
    if (digests[0] !== digest) continue;
    const approve = (tx: Transaction): Promise<boolean> => approveByRule(tx, twin, digests);
    if (await locks.run(sessionId, () => store.write(approve, sessionId))) approved.push(id);
  }
  return approved;
}

async function approveByRule(tx: Transaction, gate: GateRecord, digests: [string, string]): Promise<boolean> {
  const [session, profile, rules] = await Promise.all([
    sessionOf(tx, gate),
    findRegistration(tx, 'profile', gate.profile),
    rulesForCalls(tx, digests, gate.sessionId),
  ]);
  const ruling = rulingOn({ gate, session, profile }, rules);
  if (!ruling || !('bid' in ruling && 'ruleId' in ruling.bid)) return false;
  return (await resolveWithin(tx, gate.id, ruling.bid)).won;
}
