/**
 * The built-in reviewer. A request is first read into needs and objections, with no I/O. Each need is then held
 * against evidence, which comes through `ask` like any adapter's. It approves only when nothing objects.
 */
import { posix } from 'node:path';
import type { GateRequest } from '../../../contract/gates.js';
import type { Assessment } from '../../../contract/reviews.js';
import { human, type Need, type Objection, unknown } from './findings.js';
import { objectionTo } from './inspections/index.js';
import { type Ask, openInquiry } from './inspections/inquiry.js';
import { judgeRequest } from './request.js';

export { REVIEWER_EVIDENCE_KINDS } from './inspections/inquiry.js';

export interface ReviewerOptions {
  readRoot: string | null;
  trusted: readonly string[];
}

type Judgement = Omit<Assessment, 'basis'>;

// Far more than the evidence budget can answer. It bounds the work on needs that share their evidence.
const MAX_NEEDS = 100;

export async function reviewRequest(
  request: GateRequest,
  { readRoot, trusted }: ReviewerOptions,
  ask: Ask,
): Promise<Judgement> {
  const { workingDirectory = '.' } = request;
  const start = posix.resolve(readRoot ?? '/', workingDirectory);
  const findings = judgeRequest(request, start, trusted);
  if (workingDirectory.split('/').includes('..'))
    findings.push(human('target_ambiguity', 'The working directory holds "..".'));
  const objections = findings.filter((finding) => finding.type === 'objection');
  const needs = distinct(findings.filter((finding) => finding.type !== 'objection'));
  const grave = objections.find(({ category }) => category);
  if (grave) return declined(grave);
  if (needs.length > MAX_NEEDS) return declined(human('insufficient_evidence', 'It names too many paths to check.'));
  if (!readRoot?.startsWith('/')) return declined(unknown('The session has no read root with a POSIX path.'));

  // Needs are checked even after the reviewer knows that it will not approve: one of them may call for a human.
  const inquiry = openInquiry(readRoot, start, ask);
  let [doubt] = objections;
  for (const need of needs) {
    const objection = await objectionTo(inquiry, need);
    if (objection?.category) return declined(objection);
    doubt ??= objection;
  }
  return doubt ? declined(doubt) : approved(needs);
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
  if (needs.some(({ type }) => type === 'change')) {
    return {
      ...allow,
      risk: 'medium',
      authorization: 'unknown',
      rationale: 'It changes only files that git could restore.',
    };
  }
  return { ...allow, risk: 'low', authorization: 'unknown', rationale: 'It only reads inside the read root.' };
}
