import type { Static } from 'typebox';
import { Value } from 'typebox/value';
import { SEAMS } from '../../contract/calls.js';
import type { Seam } from '../../contract/registrations.js';
import { withDeadline } from '../../lib/deadline.js';
import { signingSecrets } from '../../lib/signature.js';
import { excerpt } from '../../shell/mask.js';
import type { Registration } from '../../store/registrations.js';
import type { ReviewContext } from './context.js';
import type { AccessCall, ContainmentCall, ObservationCall } from './plugin-types.js';

interface Calls {
  access: AccessCall;
  containment: ContainmentCall;
  observation: ObservationCall;
}

/** A verifier's reply, or why there is none. A failure is in our words alone: what a verifier throws may hold a secret. */
export type Answer<Reply> = { reply: Reply } | { failure: string };

const REPLY_BYTES = 64 * 1024;
const LATE = 'it did not answer in time';

export async function askVerifier<S extends Seam>(
  reviews: ReviewContext,
  seam: S,
  name: string,
  call: Calls[S],
  signal: AbortSignal,
): Promise<Answer<Static<(typeof SEAMS)[S]['reply']>>> {
  const failed = (cause: string): Answer<never> => ({ failure: `The ${seam} verifier "${name}" failed: ${cause}.` });
  const verifier = await reviews.store.read.findRegistration('verifier', name);
  if (verifier?.definition.seam !== seam) return failed('it is no longer registered');
  const timeoutMs = verifier.definition.timeoutMs ?? reviews.limits.verifierTimeoutMs;
  const answer = await withDeadline(timeoutMs, signal, (deadline) =>
    exchange(reviews, verifier, call, Date.now() + timeoutMs, deadline),
  );
  if ('failure' in answer) return failed(answer.failure);
  if (!Value.Check(SEAMS[seam].reply, answer.reply)) return failed('its reply has another shape');
  return { reply: answer.reply as Static<(typeof SEAMS)[S]['reply']> };
}

/** Why a containment or observation verifier does not agree, or undefined when it does. */
export async function verifierObjection<S extends 'containment' | 'observation'>(
  reviews: ReviewContext,
  seam: S,
  name: string,
  call: Calls[S],
  signal: AbortSignal,
): Promise<string | undefined> {
  const answer = await askVerifier<'containment' | 'observation'>(reviews, seam, name, call, signal);
  if ('failure' in answer) return answer.failure;
  const { ok, reason } = answer.reply;
  return ok ? undefined : `The ${seam} verifier "${name}" refused${reason ? `: ${excerpt(reason, 300)}` : '.'}`;
}

async function exchange(
  { modules, outbound, store }: ReviewContext,
  { definition, ...verifier }: Registration<'verifier'>,
  call: unknown,
  deadlineAt: number,
  signal: AbortSignal,
): Promise<Answer<unknown>> {
  if ('module' in definition) {
    return modules.run({ module: definition.module, call, deadlineAt }, signal).then(
      ({ isLate, reply }) => (isLate ? { failure: LATE } : { reply }),
      () => ({ failure: signal.aborted ? LATE : 'it threw' }),
    );
  }
  const secret = signingSecrets(verifier, store.now());
  const signed = { url: definition.url, secret, body: call, signal, maxReplyBytes: REPLY_BYTES };
  const { json, failure } = await outbound.post(signed);
  return failure ? { failure } : { reply: json };
}
