/**
 * The built-in reviewer. A request is first read into needs and objections, with no I/O. Each need is then held
 * against evidence, which comes through `ask` like any adapter's. It approves only when nothing objects.
 */
import { posix } from 'node:path';
import type { GateRequest } from '../../../contract/gates.js';
import type { Assessment } from '../../../contract/reviews.js';
import { human, type Need, type Objection, unknown } from './findings.js';
import { objectionTo } from './inspections/index.js';
import { type Ask, openInquiry, type Preferences } from './inspections/inquiry.js';
import { judgeRequest } from './request.js';

export { type Preferences, REVIEWER_EVIDENCE_KINDS } from './inspections/inquiry.js';

export interface ReviewerOptions extends Preferences {
  readRoot: string | null;
}

type Judgement = Omit<Assessment, 'basis'>;

// It bounds the work on needs that share their evidence.
const MAX_NEEDS = 200;

export async function reviewRequest(
  request: GateRequest,
  { readRoot, ...preferences }: ReviewerOptions,
  ask: Ask,
): Promise<Judgement> {
  const { workingDirectory = '.' } = request;
  const start = posix.resolve(readRoot ?? '/', workingDirectory);
  const findings = judgeRequest(request, start, preferences.trusted ?? []);
  if (workingDirectory.split('/').includes('..'))
    findings.push(human('target_ambiguity', 'The working directory holds "..".'));
  const objections = findings.filter((finding) => finding.type === 'objection');
  const needs = distinct(findings.filter((finding) => finding.type !== 'objection'));
  const grave = objections.find(({ category }) => category);
  if (grave) return declined(grave);
  if (needs.length > MAX_NEEDS) return declined(human('insufficient_evidence', 'It names too many paths to check.'));
  if (!readRoot?.startsWith('/')) return declined(unknown('The session has no read root with a POSIX path.'));

  // Needs are checked even after the reviewer knows that it will not approve: one of them may call for a human.
  const found = await objectionTo(openInquiry(readRoot, start, preferences, ask), needs);
  const objection = found?.category ? found : (objections[0] ?? found);
  return objection ? declined(objection) : approved(needs);
}

function distinct(needs: Need[]): Need[] {
  return [...new Map(needs.map((need) => [JSON.stringify(need), need])).values()];
}

function declined({ category, reason }: Objection): Judgement {
  if (!category) return { recommendation: 'abstain', rationale: reason };
  const risk = category === 'insufficient_evidence' || category === 'target_ambiguity' ? 'medium' : 'high';
  return { recommendation: 'needs_human', risk, authorization: 'unknown', categories: [category], rationale: reason };
}

function approved(needs: Need[]): Judgement {
  const allow = { recommendation: 'allow' as const, categories: [] };
  if (needs.some(({ type }) => type === 'trust')) {
    return {
      ...allow,
      risk: 'medium',
      authorization: 'high',
      rationale: 'It runs a trusted command whose manifest matches HEAD.',
    };
  }
  if (
    needs.some(
      (need) =>
        need.type === 'change' || need.type === 'move' || (need.type === 'git' && (need.stages || need.runsHooks)),
    )
  ) {
    return {
      ...allow,
      risk: 'medium',
      authorization: 'unknown',
      rationale: "It changes only ordinary files or git's record of them, and loses no work.",
    };
  }
  return { ...allow, risk: 'low', authorization: 'unknown', rationale: 'It only reads inside the read root.' };
}
