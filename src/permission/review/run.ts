import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BuiltinAdapter } from '../../contract/builtin-adapters.js';
import type { ReviewCall } from '../../contract/calls.js';
import { Problem } from '../../contract/errors.js';
import { BUILTIN_MODEL_URL, BUILTIN_REVIEWER_URL } from '../../contract/registrations.js';
import type { EvidenceKind } from '../../contract/vocabulary.js';
import { withDeadline } from '../../lib/deadline.js';
import { signingSecrets } from '../../lib/signature.js';
import { excerpt } from '../../shell/mask.js';
import type { Registration } from '../../store/registrations.js';
import type { ReviewEnd, ReviewRecord } from '../../store/reviews.js';
import { EvidenceError } from '../../workspace/evidence/types.js';
import type { Opening } from '../gates/context.js';
import { assess } from './assessment.js';
import { callSubject, type ReviewContext } from './context.js';
import { requestEvidence } from './evidence-request.js';
import { advance, endReviews, TIMED_OUT } from './settle.js';
import { startForReviews } from './watch.js';

export interface Assignment {
  adapter: Registration<'adapter'>;
  review: ReviewRecord;
  token: string;
}

const NOT_ASKED: ReviewEnd = {
  status: 'not_applicable',
  reason: 'The model was not asked, because the built-in reviewer did not abstain.',
};

const RETRY_DELAY_MS = 100;
// Room for the largest valid assessment: 256 observations of 8 KiB.
const REPLY_BYTES = 3 * 1024 * 1024;

/** Calls a gate's adapters side by side, and hangs up on them once none of its reviews is running. */
export function runReviews(context: ReviewContext, opening: Opening, assignments: Assignment[]): void {
  const ids = assignments.map(({ review }) => review.id);
  startForReviews(context, opening.gate.id, ids, async (signal) => {
    const over = once(signal, 'abort');
    const ineligible = await workingDirectoryFault(context, opening, signal);
    if (signal.aborted) return;
    if (ineligible) return endReviews(context, ids, ineligible);
    await runInOrder(context, opening, assignments, signal);
    // An adapter that replied 202 is still at work, and its review is still this process's to cancel.
    await over;
  });
}

/** A model costs time and money, so it is asked only once the built-in reviewer has abstained. */
async function runInOrder(
  context: ReviewContext,
  opening: Opening,
  assignments: Assignment[],
  signal: AbortSignal,
): Promise<void> {
  const run = (assignment: Assignment): Promise<void> => runReview(context, opening, assignment, signal);
  const reviewers = assignments.filter(({ adapter }) => adapter.definition.url === BUILTIN_REVIEWER_URL);
  const reviewed = Promise.all(reviewers.map(run));

  async function runModel(model: Assignment): Promise<void> {
    await reviewed;
    const ended = await Promise.all(reviewers.map(({ review }) => context.store.read.findReview(review.id)));
    if (signal.aborted) return;
    if (ended.every((review) => review?.status === 'not_applicable')) return run(model);
    await advance(context, model.review.id, async () => NOT_ASKED);
  }

  const others = assignments.filter((assignment) => !reviewers.includes(assignment));
  await Promise.all([
    reviewed,
    ...others.map((other) => (other.adapter.definition.url === BUILTIN_MODEL_URL ? runModel(other) : run(other))),
  ]);
}

async function workingDirectoryFault(
  context: ReviewContext,
  { gate, session }: Opening,
  signal: AbortSignal,
): Promise<ReviewEnd | undefined> {
  const folder = gate.request.workingDirectory;
  try {
    const workspace = await context.workspaceOf(session, gate.toolExecutionId);
    if (folder === undefined || !workspace || (await workspace.contains(folder, signal))) return undefined;
    return { status: 'needs_human', reason: "The working directory is outside the session's read root." };
  } catch (error) {
    if (!(error instanceof EvidenceError)) throw error;
    return { status: 'failed', reason: error.message };
  }
}

async function runReview(
  context: ReviewContext,
  opening: Opening,
  assignment: Assignment,
  stopped: AbortSignal,
): Promise<void> {
  const { id, deadlineAt } = assignment.review;
  const builtin = context.builtins[assignment.adapter.definition.url];
  const end = await withDeadline(deadlineAt - context.store.now(), stopped, (signal) =>
    builtin
      ? askBuiltin(builtin, context, opening, assignment, signal)
      : callAdapter(context, opening, assignment, signal),
  ).catch((error: unknown): ReviewEnd => {
    // The answer to an evidence request, which is on the review's record already.
    if (error instanceof Problem) return { status: 'failed', reason: 'The reviewer could not get its evidence.' };
    context.log.error({ err: error, reviewId: id }, 'A review failed');
    return { status: 'failed', reason: 'The service could not run the review. Its log has the cause.' };
  });
  // How the call ended no longer matters once the adapter has POSTed its assessment.
  if (end && !stopped.aborted)
    await advance(context, id, async (_tx, review) => (review.assessment === null ? end : undefined));
}

/** A built-in adapter asks for evidence and assesses through the same two doors as any adapter. */
async function askBuiltin(
  builtin: BuiltinAdapter,
  context: ReviewContext,
  opening: Opening,
  { adapter, review }: Assignment,
  signal: AbortSignal,
): Promise<ReviewEnd | undefined> {
  const { gate, session } = opening;
  const judgement = await builtin({
    definition: adapter.definition,
    request: gate.request,
    context: opening.context,
    readRoot: session.readRoot,
    kinds: evidenceKindsFor(adapter, opening),
    ask: (query) => requestEvidence(context, review.id, query),
    signal,
    deadlineAt: review.deadlineAt,
    meter: (usage) => context.store.write((tx) => tx.addUsage(review, usage)),
  }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!judgement) return TIMED_OUT;
  if ('failure' in judgement) return { status: 'failed', reason: excerpt(judgement.failure) };
  await assess(context, review.id, { basis: gate.basis, ...judgement });
  return undefined;
}

function evidenceKindsFor(adapter: Registration<'adapter'>, { session, profile }: Opening): EvidenceKind[] {
  const allowed = session.readRoot === null ? [] : (profile?.definition.evidence?.allowedKinds ?? []);
  return (adapter.definition.evidenceKinds ?? []).filter((kind) => allowed.includes(kind));
}

async function callAdapter(
  context: ReviewContext,
  opening: Opening,
  assignment: Assignment,
  signal: AbortSignal,
): Promise<ReviewEnd | undefined> {
  const { adapter, review } = assignment;
  const call = {
    url: adapter.definition.url,
    secret: signingSecrets(adapter, context.store.now()),
    id: review.id,
    body: reviewCall(context, opening, assignment),
    signal,
    maxReplyBytes: REPLY_BYTES,
  };

  async function attempt(): Promise<{ cause: string; mayRetry: boolean } | undefined> {
    const reply = await context.outbound.post(call);
    if (reply.status === 200) await assess(context, review.id, reply.json);
    if (!reply.failure || reply.status === 202) return undefined;
    return { cause: reply.failure, mayRetry: reply.status === undefined ? reply.isUnreached : reply.status >= 500 };
  }

  let failure = await attempt();
  if (failure?.mayRetry) {
    await sleep(RETRY_DELAY_MS);
    const current = await context.store.read.findReview(review.id);
    if (current?.status === 'running' && current.assessment === null) failure = await attempt();
  }
  if (!failure) return undefined;
  return signal.aborted ? TIMED_OUT : { status: 'failed', reason: `The call to the adapter failed: ${failure.cause}.` };
}

function reviewCall(context: ReviewContext, opening: Opening, { adapter, review, token }: Assignment): ReviewCall {
  const { gate, session, context: messages } = opening;
  const url = `${context.serviceUrl()}/v1/reviews/${review.id}`;
  return {
    ...callSubject(review.id, session),
    basis: gate.basis,
    request: gate.request,
    context: messages,
    evidence: { url: `${url}/evidence`, token, kinds: evidenceKindsFor(adapter, opening) },
    assessmentUrl: `${url}/assessment`,
  };
}
