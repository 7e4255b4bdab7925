import { Compile } from 'typebox/compile';
import { differingFields } from '../../contract/basis.js';
import { describeFaults, schemaFaults } from '../../contract/faults.js';
import type { DecisionPolicy } from '../../contract/registrations.js';
import { Assessment } from '../../contract/reviews.js';
import { excerpt, maskSecrets } from '../../shell/mask.js';
import type { GateRecord } from '../../store/gates.js';
import type { ReviewEnd, ReviewRecord } from '../../store/reviews.js';
import { policyObjection } from '../registry/decision-policy.js';
import type { ReviewContext } from './context.js';
import { observationsFault } from './observations.js';
import { advance, TIMED_OUT } from './settle.js';

const MAX_RATIONALE_BYTES = 2048;
const validator = Compile(Assessment);

export type Receipt = { status: 'taken' } | { status: 'closed' } | { status: 'invalid'; fault: string };

/** Takes a review's one assessment, from the adapter's reply or its later POST. An invalid one fails the review. */
export async function assess(context: ReviewContext, reviewId: string, body: unknown): Promise<Receipt> {
  let receipt: Receipt = { status: 'closed' };
  const hasMoved = await advance(context, reviewId, async (tx, review, gate) => {
    // A write can be run again, and only its last run counts.
    receipt = { status: 'closed' };
    if (review.assessment !== null || tx.now >= gate.expiresAt) return undefined;
    if (tx.now >= review.deadlineAt) return TIMED_OUT;
    const fault = assessmentFault(body, review);
    receipt = fault === undefined ? { status: 'taken' } : { status: 'invalid', fault };
    if (fault !== undefined) return { status: 'failed', reason: `The adapter's assessment is invalid: ${fault}.` };

    const given = body as Assessment;
    const assessment = { ...given, rationale: given.rationale && maskSecrets(given.rationale) };
    // From here it waits for other reviews, each of which has a deadline of its own.
    tx.saveReview({ ...review, assessment, deadlineAt: Number.MAX_SAFE_INTEGER });
    const { recommendation, risk, authorization, categories, rationale } = assessment;
    const data = { reviewId, recommendation, risk, authorization, categories, rationale };
    tx.record({ type: 'review.assessed', actor: review.adapter, sessionId: gate.sessionId, gateId: gate.id, data });
    const profile = await tx.findRegistration('profile', (await tx.sessionOf(gate)).profile);
    return weigh(assessment, review, gate, profile?.definition.policy);
  });
  return hasMoved ? receipt : { status: 'closed' };
}

function assessmentFault(body: unknown, review: ReviewRecord): string | undefined {
  if (!validator.Check(body)) return excerpt(describeFaults('it', schemaFaults(validator.Errors(body))), 500);
  const { recommendation, risk, rationale = '', observations = [] } = body;
  const missing = (['risk', 'authorization', 'categories'] as const).filter((field) => body[field] === undefined);
  if (recommendation !== 'abstain' && missing.length > 0) return `it lacks ${missing.join(', ')}`;
  if (Buffer.byteLength(rationale) > MAX_RATIONALE_BYTES)
    return `rationale is longer than ${MAX_RATIONALE_BYTES} bytes`;
  if (recommendation !== 'abstain' && risk !== 'low' && rationale.trim() === '')
    return 'rationale is required above low risk';
  return observationsFault([...review.observations, ...observations]);
}

function weigh(
  assessment: Assessment,
  review: ReviewRecord,
  gate: GateRecord,
  policy: DecisionPolicy | undefined,
): ReviewEnd | 'allows' {
  const { recommendation, risk = 'critical', authorization = 'unknown', categories = [], rationale } = assessment;
  const because = rationale ? `: ${excerpt(rationale, 500)}` : '.';
  const differing = differingFields(assessment.basis, gate.basis);
  if (differing.length > 0)
    return { status: 'failed', reason: `The assessment does not echo the basis: ${differing.join(', ')} differs.` };
  if (recommendation === 'abstain') return { status: 'not_applicable', reason: `The adapter abstained${because}` };
  if (recommendation === 'needs_human')
    return { status: 'needs_human', reason: `The adapter asks for a human${because}` };
  if (review.doubt !== null) return { status: 'needs_human', reason: 'The adapter said allow after a refusal.' };
  if (review.evidence.some(({ outcome }) => outcome === 'pending')) {
    return { status: 'needs_human', reason: 'The adapter said allow while its evidence request was still in flight.' };
  }
  const objection = policyObjection({ risk, authorization, categories }, policy);
  return objection ? { status: 'needs_human', reason: `The adapter said allow, but ${objection}.` } : 'allows';
}
