// An SDK has no prompt of its own to fall back on, so all but a fresh approval is a refusal.
import { createHash } from 'node:crypto';
import type { Api } from '../../client/api.js';
import { pollGate, type WaitOptions } from '../../client/wait.js';
import type { Context, Gate, GateRequest } from '../../contract/gates.js';
import { NOT_RUN, readParsedTurn, type Turn } from '../../false-green/transcript/index.js';
import { recentMessages } from '../../hosts/core/gate-request.js';
import { answerOf } from '../../hosts/core/permission.js';
import { sessionFor } from '../../hosts/core/sessions.js';
import { messageOf } from '../../hosts/core/text.js';
import type { SdkSetup } from './options.js';

export interface GatedCall {
  /** The SDK's id for the call. */
  id: string | undefined;
  request: GateRequest;
}

export interface Occasion {
  /** The SDK's name for the conversation, if it has one. */
  session?: string;
  /** The user's last messages. */
  context: Context;
  /** How far the conversation has got, since some models use one id for many calls. */
  position?: number;
  signal?: AbortSignal;
  /** Is given the gates that wait for an operator. It may throw, to suspend the run with those gates still open. */
  beforeWaiting?: (gates: Gate[]) => void;
}

/** For each call, why it must not run, or undefined if it may. It throws only for an abort, or from `beforeWaiting`. */
export type Gatekeeper = (calls: GatedCall[], occasion: Occasion) => Promise<(string | undefined)[]>;

const SLOW_CALL_MS = 35_000;
/** A wait outlasts a restart of the service. */
const RETRY_MS = 15_000;
const REMEMBERED_GATES = 10_000;

export function gatekeeper(setup: SdkSetup): Gatekeeper {
  const { api, sdk: host, profile, readRoot, waitSeconds } = setup;
  if (!api) return async (calls) => calls.map(() => `${NOT_RUN} Proofgate has no token. Set PROOFGATE_TOKEN.`);
  /** An answer is for one execution. The same call again, once it has been acted on, gets a gate of its own. */
  const spent = new Set<string>();

  const open = async ({ id, request }: GatedCall, { session, context, position }: Occasion): Promise<Gate> => {
    const wanted = { host, id: setup.session ?? session ?? setup.ownSession, profile, readRoot };
    const path = `/v1/sessions/${(await sessionFor(api, wanted)).id}/gates`;
    const subject = { request, context, timeoutMs: waitSeconds && waitSeconds * 1000 };
    const name = createHash('sha256')
      .update(JSON.stringify([id, position, subject]))
      .digest('hex')
      .slice(0, 32);
    for (let attempt = 1; ; attempt++) {
      const body = { toolExecutionId: `${name}-${attempt}`, ...subject };
      const gate = await api<Gate>('POST', path, { body, timeoutMs: SLOW_CALL_MS });
      if (gate.state !== 'cancelled' && gate.state !== 'expired' && !spent.has(gate.id)) return gate;
    }
  };

  const refusalOf = async (gate: Gate): Promise<string | undefined> => {
    if (spent.has(gate.id)) return "Proofgate's answer was used by another execution of this call.";
    spent.add(gate.id);
    for (const oldest of spent) if (spent.size <= REMEMBERED_GATES || !spent.delete(oldest)) break;
    const { decision, notice } = await answerOf(gate, api);
    if (decision) return decision.behavior === 'allow' ? undefined : decision.message;
    return notice ?? `Its gate in Proofgate ${gate.state === 'expired' ? 'expired' : 'was cancelled'} with no answer.`;
  };

  return async (calls, occasion) => {
    const { signal, beforeWaiting } = occasion;
    signal?.throwIfAborted();
    const waitFor = (gates: Pending<Gate>[], until: WaitOptions['until']): Promise<Pending<Gate>[]> =>
      each(gates, (gate) => watch(api, gate, until, signal));
    let gates = await each(calls, (call) => open(call, occasion));
    if (beforeWaiting) {
      gates = await waitFor(gates, 'reviewed');
      const waiting = gates.flatMap((gate) => (gate instanceof Error || gate.state !== 'open' ? [] : [gate]));
      if (waiting.length > 0 && !signal?.aborted) beforeWaiting(waiting);
    }
    gates = await waitFor(gates, 'resolved');
    signal?.throwIfAborted();
    // Only now, since a file can change while another call of the batch waits.
    const refusals = await each(gates, refusalOf);
    signal?.throwIfAborted();
    return refusals.map((why) =>
      why instanceof Error ? `${NOT_RUN} Proofgate could not approve it: ${why.message}` : why && `${NOT_RUN} ${why}`,
    );
  };
}

type Pending<T> = T | Error;

/** Takes one step for each call side by side. A call whose step has failed keeps its error. */
function each<From, To>(all: Pending<From>[], step: (one: From) => Promise<To>): Promise<Pending<To>[]> {
  const failed = (error: unknown): Error => new Error(messageOf(error));
  return Promise.all(all.map(async (one) => (one instanceof Error ? one : step(one).catch(failed))));
}

/** A wait that is given up cancels its gate. */
async function watch(
  api: Api,
  gate: Gate,
  until: WaitOptions['until'],
  signal: AbortSignal | undefined,
): Promise<Gate> {
  if (gate.state !== 'open') return gate;
  const path = `/v1/gates/${gate.id}`;
  const read = (query: object, ending: AbortSignal): Promise<Gate> =>
    api('GET', `${path}?${new URLSearchParams({ ...query }).toString()}`, { timeoutMs: SLOW_CALL_MS, signal: ending });
  try {
    return await pollGate(read, { until, signal, pollSeconds: 1, retryForMs: RETRY_MS });
  } catch (error) {
    await api('POST', `${path}/cancel`).catch(() => undefined);
    throw error;
  }
}

/** The user's last messages in an SDK's history. Without them a review can only be stricter. */
export function contextOf(history: unknown): Context {
  let turn: Turn | undefined;
  try {
    turn = readParsedTurn(history);
  } catch {
    return [];
  }
  return recentMessages(turn);
}
