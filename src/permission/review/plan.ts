import { newBearer, sha256 } from '../../access/secrets.js';
import { timestamp } from '../../contract/common.js';
import { newId } from '../../store/ids.js';
import type { ReviewRecord } from '../../store/reviews.js';
import type { Opening, ReviewPlan } from '../gates/context.js';
import type { ReviewContext } from './context.js';
import { type Assignment, runReviews } from './run.js';

/** Decides, in the transaction that opens a gate, which adapters review it. None is called if it could not be approved. */
export function planReviews(context: ReviewContext, opening: Opening): ReviewPlan {
  const { gate, session, profile, adapters, runningReviews } = opening;
  const names = profile?.definition.adapters ?? [];
  const kinds = [...new Set(gate.request.requirements.map(({ kind }) => kind))];
  if (!profile) return { humanReason: `The session's profile "${session.profile}" was deleted.` };
  if (names.length === 0) return { humanReason: `The profile "${session.profile}" has no adapters.` };
  if (kinds.length === 0) return { humanReason: 'The request has no requirement for an adapter to cover.' };
  if (gate.pausedUntil !== null) {
    return {
      humanReason:
        `After ${context.limits.breakerReviews} reviews in a row that did not approve, the session's reviews are paused ` +
        `until ${timestamp(gate.pausedUntil)}, or until an operator resumes them.`,
    };
  }

  const assignments: Assignment[] = [];
  for (const name of names) {
    const adapter = adapters.find((each) => each.name === name);
    if (!adapter) return { humanReason: `The adapter "${name}" is not registered.` };
    const { appliesTo, revision, timeoutMs = Infinity } = adapter.definition;
    const covers = kinds.filter((kind) => appliesTo?.includes(kind) ?? true);
    if (covers.length === 0) continue;
    const token = newBearer('pgr');
    const review: ReviewRecord = {
      id: newId('review', gate.createdAt),
      gateId: gate.id,
      adapter: name,
      adapterRevision: String(revision),
      tokenHash: sha256(token),
      covers,
      status: 'running',
      reason: null,
      doubt: null,
      assessment: null,
      evidence: [],
      evidenceBytes: 0,
      observations: [],
      usage: null,
      startedAt: gate.createdAt,
      deadlineAt: gate.createdAt + Math.min(timeoutMs, context.limits.reviewTimeoutMs),
      endedAt: null,
    };
    assignments.push({ adapter, review, token });
  }

  const reviews = assignments.map(({ review }) => review);
  const covered = new Set(reviews.flatMap(({ covers }) => covers));
  const uncovered = kinds.find((kind) => !covered.has(kind));
  if (uncovered !== undefined)
    return { humanReason: `No adapter of the profile "${session.profile}" applies to ${uncovered}.` };
  if (runningReviews + reviews.length > context.limits.runningReviews) {
    return { humanReason: `The service is at its limit of ${context.limits.runningReviews} running reviews.` };
  }
  return { reviews, start: () => runReviews(context, opening, assignments) };
}
