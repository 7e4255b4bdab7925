import { randomUUID } from 'node:crypto';
import type { Api } from '../../client/api.js';
import { pollGate, type WaitOptions } from '../../client/wait.js';
import type { Gate } from '../../contract/gates.js';
import type { Freshness } from '../../contract/reviews.js';
import { withDeadline } from '../../lib/deadline.js';
import type { GateSubject } from './gate-request.js';
import type { Answer, HostAnswer } from './host.js';
import { type HostSession, sessionFor } from './sessions.js';
import { shown } from './text.js';

export interface Asking {
  api: Api;
  session: HostSession;
  /** How long to wait for an operator once no review can approve. */
  waitSeconds: number;
  /** Aborts when the host no longer listens. */
  signal: AbortSignal;
  /** Names the execution, so that asking again finds the same gate. */
  toolExecutionId?: string;
  /** Folders that a relayed session's evidence must leave out. */
  excluded?: string[];
  /** What the user has answered so far, for a host that shows its own prompt meanwhile. */
  hostAnswer?: () => HostAnswer | undefined;
}

const REVIEW_MS = 120_000;
const SLOW_CALL_MS = 35_000;
const PROMPT_POLL_MS = 150;

/** Opens a gate and gives its outcome. Anything but a fresh approval or a denial decides nothing, so the host asks the user. */
export async function askGate(call: GateSubject, asking: Asking): Promise<Answer> {
  const { api, excluded, toolExecutionId = randomUUID() } = asking;
  const { id: sessionId, readRoot } = await sessionFor(api, asking.session);
  const done = new AbortController();
  try {
    if (asking.session.relay && readRoot !== null) {
      // It starts first, because the service looks at a write's targets as the gate opens.
      const { serveEvidence } = await import('../../workspace/relay/serve.js');
      void serveEvidence({
        api,
        sessionId,
        toolExecutionId,
        readRoot: asking.session.readRoot ?? '',
        excluded,
        signal: done.signal,
      });
    }
    // Should this process be killed, its gate still leaves the operator's queue soon after.
    const body = { toolExecutionId, ...call, timeoutMs: REVIEW_MS + asking.waitSeconds * 1000 };
    const gate = await api<Gate>('POST', `/v1/sessions/${sessionId}/gates`, { body, timeoutMs: SLOW_CALL_MS });
    const ended = await untilAnswered(gate, asking);
    return ended ? await answerOf(ended, api) : {};
  } finally {
    done.abort();
  }
}

/** Leaves no gate open. Gives none when the user has answered the host's own prompt. */
async function untilAnswered(opened: Gate, asking: Asking): Promise<Gate | undefined> {
  const { api, waitSeconds, hostAnswer } = asking;
  const answered = new AbortController();
  const timer = hostAnswer && setInterval(() => hostAnswer() && answered.abort(), PROMPT_POLL_MS);
  const waiting = { ...asking, signal: AbortSignal.any([asking.signal, answered.signal]) };
  let gate = opened;
  let host: HostAnswer | undefined;
  try {
    if (gate.state === 'open' && !gate.needsHuman) gate = await watch(gate, REVIEW_MS, 'reviewed', waiting);
    if (gate.state === 'open' && waitSeconds > 0) gate = await watch(gate, waitSeconds * 1000, 'resolved', waiting);
  } finally {
    clearInterval(timer);
    // Such a host ends the hook when the user says no.
    host = hostAnswer && (hostAnswer() ?? (asking.signal.aborted ? 'refused' : undefined));
    if (gate.state === 'open' || host) gate = await cancel(gate, host, api);
  }
  return host ? undefined : gate;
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
function cancel({ id }: Gate, host: HostAnswer | undefined, api: Api): Promise<Gate> {
  return api<Gate>('POST', `/v1/gates/${id}/cancel`, { body: host && { host } }).catch(() =>
    api<Gate>('GET', `/v1/gates/${id}`),
  );
}

/** Every approval is rechecked, since the files may have changed while it waited. */
export async function answerOf(gate: Gate, api: Api): Promise<Answer> {
  const { id, state, resolution, humanReason } = gate;
  if (state === 'denied') {
    const lead =
      resolution?.source === 'rule' ? 'A rule in Proofgate denies this' : 'An operator denied this in Proofgate';
    return { decision: { behavior: 'deny', message: `${lead}${resolution?.reason ? `: ${resolution.reason}` : '.'}` } };
  }
  if (state !== 'approved')
    return gate.pausedUntil && humanReason ? { notice: `Proofgate: ${shown(humanReason)}` } : {};
  const { fresh, changed } = await api<Freshness>('POST', `/v1/gates/${id}/recheck`, { timeoutMs: SLOW_CALL_MS });
  if (fresh) return { decision: { behavior: 'allow' } };
  const what =
    changed.length > 0
      ? `This changed after the call was made: ${shown(changed.join(', '))}`
      : 'It could not be rechecked.';
  return { notice: `Proofgate's approval of this call no longer holds. ${what}` };
}
