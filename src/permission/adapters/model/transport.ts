/** How a model is called: the key, retries and the daily budget. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { BuiltinCall } from '../../../contract/builtin-adapters.js';
import { type Outbound, OutboundError } from '../../../lib/outbound/index.js';
import { type Dialogue, ModelFailure, type ModelReply } from './protocol.js';

// The SDKs add headers from the environment, which are meant for their provider and not for any address.
const SENT_HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];
const KEY_HEADERS = ['authorization', 'x-api-key'];

/** Sends the key only if there is one, and takes it out of the reply, so that no server can have it logged or stored. */
export function keyedFetch(outbound: Outbound, key: string | undefined): typeof fetch {
  return async (url, init) => {
    const names = key === undefined ? SENT_HEADERS : [...SENT_HEADERS, ...KEY_HEADERS];
    const headers = [...new Headers(init?.headers)].filter(([name]) => names.includes(name));
    const reply = await outbound.fetch(url, { ...init, headers });
    // A local server's key may be a word such as "none", which a reply can hold by chance.
    if (key === undefined || key.length < 8 || reply.body === null) return reply;
    return new Response((await reply.text()).replaceAll(key, '[masked]'), reply);
  };
}

export interface Budget {
  dailyTokens: number;
  /** The most that the next call can take. */
  estimate: { input: number; output: number };
}

/** One call, within the daily budget. Its tokens are reserved first, so that calls side by side cannot overspend. */
export async function sendWithin(
  call: BuiltinCall,
  dialogue: Dialogue,
  { dailyTokens, estimate }: Budget,
): Promise<ModelReply> {
  const total = await call.meter({ inputTokens: estimate.input, outputTokens: estimate.output, modelMs: 0 });
  const startedAt = Date.now();
  let spent = { input: 0, output: 0 };
  try {
    if (total > dailyTokens)
      throw new ModelFailure(
        `The model's daily budget of ${dailyTokens} tokens is spent. It renews at midnight UTC, or raise dailyTokens.`,
      );
    const reply = await sendPatiently(call, dialogue).catch((error: unknown) => {
      // A provider may charge for a call that was hung up on.
      if (call.signal.aborted) spent = { input: estimate.input, output: 0 };
      throw error;
    });
    const isCounted = [reply.tokens?.input, reply.tokens?.output].every(
      (count) => Number.isSafeInteger(count) && Number(count) >= 0,
    );
    spent = isCounted && reply.tokens ? reply.tokens : estimate;
    return reply;
  } finally {
    await call.meter({
      inputTokens: spent.input - estimate.input,
      outputTokens: spent.output - estimate.output,
      modelMs: Date.now() - startedAt,
    });
  }
}

const FIRST_PAUSE_MS = 250;
const OUTAGE_ATTEMPTS = 3;
/** A retry that would have less time than this is not worth starting. */
const SHORTEST_CALL_MS = 500;

/** Waits out a 429 for as long as the review has time, and tries an outage twice more. */
async function sendPatiently({ signal, deadlineAt }: BuiltinCall, dialogue: Dialogue): Promise<ModelReply> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await dialogue.send(signal);
    } catch (error) {
      signal.throwIfAborted();
      const { status, headers, cause } = error as { status?: number; headers?: Headers; cause?: unknown };
      const unreached = cause instanceof OutboundError ? cause : undefined;
      const isOutage = unreached?.kind === 'network' || (status ?? 0) >= 500;
      const pause = Math.max(pauseAskedBy(headers), FIRST_PAUSE_MS * 2 ** (attempt - 1));
      const mayRetry = status === 429 || (isOutage && attempt < OUTAGE_ATTEMPTS);
      if (!mayRetry || Date.now() + pause + SHORTEST_CALL_MS > deadlineAt)
        throw new ModelFailure(causeOf(status, unreached));
      await sleep(pause, undefined, { signal });
    }
  }
}

function pauseAskedBy(headers: Headers | undefined): number {
  const asked = headers?.get('retry-after') ?? '';
  return Number(asked) * 1000 || Date.parse(asked) - Date.now() || 0;
}

function causeOf(status: number | undefined, unreached: OutboundError | undefined): string {
  if (unreached) return `The call to the model failed: ${unreached.message}.`;
  if (status === undefined)
    return "The model's answer is malformed: it is not of this protocol. Check protocol and baseUrl.";
  if (status === 429) return "The model's server limits the rate (status 429) past the review's deadline.";
  if (status >= 500) return `The model's server has an outage (status ${status}).`;
  const cure =
    status === 401 || status === 403
      ? 'the key'
      : "the model's name, baseUrl, and that it takes tools and this much text";
  return `The model's server refused the call (status ${status}). Check ${cure}.`;
}
