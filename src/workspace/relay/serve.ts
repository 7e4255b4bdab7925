// The laptop's end of the relay. It only makes requests, and loads no schema, so a hook can afford it.
import { realpath } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RelayAnswer, RelayCall, RelayPoll, RelayReply } from '../../contract/relay.js';
import { EvidenceError } from '../evidence/types.js';
import { GATE_HANDLERS } from '../sidecar/handlers.js';
import { type StampingWorkspace, stampingWorkspace } from '../sidecar/stamps.js';

export interface EvidenceServing {
  /** Calls the service with the session's token. An error for a reply that is not 2xx has its `status`. */
  api: <Body>(
    method: 'POST',
    path: string,
    options: { body: unknown; timeoutMs: number; signal: AbortSignal },
  ) => Promise<Body>;
  sessionId: string;
  toolExecutionId: string;
  /** All that the service may look at, whatever it asks for. */
  readRoot: string;
  /** Folders inside it that are no evidence, such as our own data. */
  excluded?: string[];
  signal: AbortSignal;
}

// Well inside the time after which a reverse proxy gives up on a silent request.
const WAIT_MS = 20_000;
const SLACK_MS = 10_000;
const RETRY_MS = 250;

/**
 * Serves one tool execution's evidence until the signal aborts or the service refuses. Start it before opening the
 * gate, and end it after the last recheck. It never rejects: without it the review fails, and a human is asked.
 */
export async function serveEvidence(serving: EvidenceServing): Promise<void> {
  const { api, sessionId, toolExecutionId, readRoot, excluded = [], signal } = serving;
  const resolved = (path: string): Promise<string> => realpath(path).catch(() => path);
  const workspace = stampingWorkspace({
    root: await resolved(readRoot),
    excluded: await Promise.all(excluded.map(resolved)),
  });
  let answer: RelayAnswer | undefined;
  while (!signal.aborted) {
    try {
      const body: RelayPoll = { toolExecutionId, answer, waitMs: WAIT_MS };
      const options = { body, timeoutMs: WAIT_MS + SLACK_MS, signal };
      const { call } = await api<RelayReply>('POST', `/v1/sessions/${sessionId}/relay`, options);
      answer = call ? await answerTo(call, workspace, signal) : undefined;
    } catch (error) {
      const { status = 503 } = error as { status?: number };
      if (status === 413 && answer?.reply) {
        answer = refusal(
          answer.id,
          new EvidenceError('evidence_failed', 'The reply is too large for the service or its proxy.'),
        );
      } else if (status >= 500 || status === 429 || status === 408) {
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      } else return;
    }
  }
}

/** The workspace checks every argument, and its root is never the one that the call names. */
async function answerTo(
  { id, operation, body }: RelayCall,
  workspace: StampingWorkspace,
  signal: AbortSignal,
): Promise<RelayAnswer> {
  try {
    if (!Object.hasOwn(GATE_HANDLERS, operation))
      throw new EvidenceError('evidence_failed', 'This hook does not know the call. Upgrade it.');
    const handler = GATE_HANDLERS[operation as keyof typeof GATE_HANDLERS];
    return { id, reply: await handler(workspace, body as never, signal) };
  } catch (error) {
    // Another error's message could hold a path outside the root.
    return refusal(
      id,
      error instanceof EvidenceError ? error : new EvidenceError('evidence_failed', 'The hook could not read it.'),
    );
  }
}

function refusal(id: string, { code, message }: EvidenceError): RelayAnswer {
  return { id, refusal: { code, detail: message.slice(0, 2000) } };
}
