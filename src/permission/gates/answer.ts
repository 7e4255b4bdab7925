import type { Caller } from '../../access/callers.js';
import { notFound, Problem } from '../../contract/errors.js';
import type { Answer, Gate } from '../../contract/gates.js';
import type { ResolveContext } from './context.js';
import { requireGate } from './read.js';
import { type Bid, resolveGate } from './resolve.js';
import { loadGateView } from './views.js';

export function answerGate(
  gates: ResolveContext,
  caller: Caller,
  id: string,
  { action, reason }: Answer,
): Promise<Gate> {
  return claimAs(gates, caller, id, { source: 'human', action, reason, by: caller.name, tokenId: caller.id });
}

export function cancelGate(gates: ResolveContext, caller: Caller, id: string, reason?: string): Promise<Gate> {
  return claimAs(gates, caller, id, { source: 'owner', reason, by: caller.name });
}

async function claimAs(gates: ResolveContext, caller: Caller, id: string, request: Bid): Promise<Gate> {
  const { won, gate, objection } = await resolveGate(gates, await requireGate(gates.store.read, caller, id), request);
  if (!gate) throw notFound('gate');
  if (objection) throw new Problem('unauthorized', objection);
  const view = await loadGateView(gates.store.read, gate);
  if (won) return view;
  const { state, resolution } = view;
  const detail = `The gate is ${state} already, by ${resolution?.by} (${resolution?.source}). Nothing changed.`;
  throw new Problem('gate_resolved', detail, { state, resolution, gate: view });
}
