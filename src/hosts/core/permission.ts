import { createHash, randomUUID } from 'node:crypto';
import { type Api, ProofgateError } from '../../client/api.js';
import { pollGate, type WaitOptions } from '../../client/wait.js';
import type { Gate } from '../../contract/gates.js';
import type { Freshness } from '../../contract/reviews.js';
import type { NewSession, Session } from '../../contract/sessions.js';
import { withDeadline } from '../../lib/deadline.js';
import type { GateSubject } from './gate-request.js';
import type { Decision } from './host.js';

/** A conversation of a host or an SDK. `id` is its own name for it. */
export interface HostSession {
  host: string;
  id: string;
  profile: string;
  readRoot: string | undefined;
}

export interface Asking {
  api: Api;
  session: HostSession;
  /** How long to wait for an operator once no review can approve. */
  waitSeconds: number;
  /** Aborts when the host no longer listens. */
  signal: AbortSignal;
}

const REVIEW_MS = 120_000;
const SLOW_CALL_MS = 35_000;

/** Opens a gate and gives its outcome. Anything but an approval or a denial decides nothing, so the host asks the user. */
export async function askGate(call: GateSubject, asking: Asking): Promise<Decision | undefined> {
  const { api, waitSeconds } = asking;
  const session = await sessionFor(api, asking.session);
  // Should this process be killed, its gate still leaves the operator's queue soon after.
  const body = { toolExecutionId: randomUUID(), ...call, timeoutMs: REVIEW_MS + waitSeconds * 1000 };
  let gate = await api<Gate>('POST', `/v1/sessions/${session}/gates`, { body });
  try {
    if (gate.state === 'open' && !gate.needsHuman) gate = await watch(gate, REVIEW_MS, 'reviewed', asking);
    if (gate.state === 'open' && waitSeconds > 0) gate = await watch(gate, waitSeconds * 1000, 'resolved', asking);
  } finally {
    if (gate.state === 'open') gate = await cancel(gate, api);
  }
  return decisionOf(gate, api);
}

/** One session of ours for each of the host's. A label finds it again, so the hook keeps no state. */
export async function sessionFor(api: Api, { host, id, profile, readRoot }: HostSession): Promise<string> {
  const key = createHash('sha256').update(`${id}\n${profile}\n${readRoot}`).digest('hex').slice(0, 24);
  const { items } = await api<{ items: Session[] }>('GET', `/v1/sessions?state=live&limit=1&label=hook%3D${key}`);
  if (items[0]) return items[0].id;
  const labels = { host, session: id.slice(0, 256), hook: key };
  return (await openSession(api, { profile, readRoot, labels })).id;
}

/** A service that may not read the folder can still put the question to an operator. */
export function openSession(api: Api, body: NewSession): Promise<Session> {
  return api<Session>('POST', '/v1/sessions', { body }).catch((error: unknown) => {
    if (!(error instanceof ProofgateError && error.code === 'invalid_read_root')) throw error;
    return api<Session>('POST', '/v1/sessions', { body: { ...body, readRoot: undefined } });
  });
}

/** The gate as it stands when it has got that far, or the time is up, or the host has gone. */
function watch(gate: Gate, ms: number, until: WaitOptions['until'], { api, signal: parent }: Asking): Promise<Gate> {
  const read = (query: object, signal: AbortSignal): Promise<Gate> =>
    api('GET', `/v1/gates/${gate.id}?${new URLSearchParams({ ...query }).toString()}`, {
      timeoutMs: SLOW_CALL_MS,
      signal,
    });
  return withDeadline(ms, parent, (signal) =>
    // A second at a time fits any service's limit on `wait`, and an answer still ends it at once.
    pollGate(read, { until, signal, pollSeconds: 1, retryForMs: 0 }).catch((error: unknown) => {
      if (signal.aborted) return gate;
      throw error;
    }),
  );
}

/** An answer can win the race with the cancellation, and then it stands. */
function cancel({ id }: Gate, api: Api): Promise<Gate> {
  return api<Gate>('POST', `/v1/gates/${id}/cancel`).catch(() => api<Gate>('GET', `/v1/gates/${id}`));
}

export async function decisionOf({ id, state, resolution }: Gate, api: Api): Promise<Decision | undefined> {
  if (state === 'denied') {
    const reason = resolution?.reason ? `: ${resolution.reason}` : '.';
    return { behavior: 'deny', message: `An operator denied this in Proofgate${reason}` };
  }
  if (state !== 'approved') return undefined;
  if (resolution?.source === 'human' || resolution?.source === 'rule') return { behavior: 'allow' };
  const { fresh } = await api<Freshness>('POST', `/v1/gates/${id}/recheck`, { timeoutMs: SLOW_CALL_MS });
  return fresh ? { behavior: 'allow' } : undefined;
}
