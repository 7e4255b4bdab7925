import type { Observation, Shows, Step } from '../ledger/types.js';
import { withoutColours } from '../runners/summaries.js';
import { readTarget } from '../runners/targets.js';
import { hasCheck, innerChecks, summariesOf } from './runners.js';

/** These run linters and formatters, whatever their steps are called. */
const LINTING_HOOKS = /\.{3}Passed$|lint-staged|hook: pre-commit/m;
/** How pre-commit and lefthook list a step that passed, and one that failed. */
const PASSED_STEP = /^(?:[✔✓]\uFE0F? +([\w:. -]{1,40}?) \([\d.]+ ?\w+\)|([\w: -]{1,70})\.{3,}Passed)$/gm;
const FAILED_STEP = /^(?:(?:🥊|✗) +([\w:. -]{1,40}?) \([\d.]+ ?\w+\)|([\w: -]{1,70})\.{3,}Failed)$/gm;

const stepsIn = (output: string, pattern: RegExp): { check: Shows; line: string }[] =>
  [...output.matchAll(pattern)].flatMap(
    ([line, name, other]) => readTarget(name ?? other ?? '')?.checks.map((check) => ({ check, line })) ?? [],
  );

/** The checks that a commit's or a push's hooks ran, or a deploy on its way, as the command's own output shows them. */
export function relayedChecks(step: Step, ended: Observation): Observation[] {
  if (hasCheck(step) || step.status === 'unrecorded') return [];
  const summaries = summariesOf(step).filter(({ check }) => check !== 'task');
  const failures = summaries.filter(({ outcome }) => outcome === 'failed');
  const output = withoutColours(step.output);
  if (ended.outcome === 'failed')
    return [...failures, ...stepsIn(output, FAILED_STEP)].map(({ check, line }) => ({
      shows: [check as Shows],
      outcome: 'failed',
      detail: line,
      relayed: true,
    }));
  if (ended.outcome !== 'passed') return [];
  const steps = stepsIn(output, PASSED_STEP).map(({ check }) => check);
  const hooked = LINTING_HOOKS.test(output);
  const ran = new Set<Shows>([
    ...summaries.flatMap(({ check, outcome }) => (outcome === 'passed' ? [check as Shows] : [])),
    ...steps,
    ...innerChecks(output),
    ...(hooked ? (['lint'] as const) : []),
  ]);
  for (const { check } of failures) ran.delete(check as Shows);
  const detail = summaries.findLast(({ outcome }) => outcome === 'passed')?.line;
  return ran.size > 0
    ? [{ shows: [...ran], mayShow: hooked ? ['format', 'types'] : [], outcome: 'passed', detail, relayed: true }]
    : [];
}

const ANSWERS =
  /^.{0,160}(?:\b(?:is|are) (?:accessible|reachable|responding|healthy|up and running)\b|\b(?:health|smoke)[ -]?(?:check|test)s?\W{1,4}(?:passed|ok|succeeded|successful)|\bHTTP(?:\/[\d.]+)?:? 200\b|\b200 OK\b).{0,160}$/gim;
export const RESTARTED = /\b(?:re(?:created|started|starting|loaded)|Started|starting container|Version ID)\b/i;
const DENIED = /\b(?:not|fail\w*|error|warning|until|if|whether|wait\w*|check(?:ing)? that|ensure)\b/i;

/** A project's own deploy script that ends by asking the service, and prints the answer. */
export function relayedRequest({ output }: Step): Observation[] {
  const end = withoutColours(output.slice(-2000));
  const line = end.match(ANSWERS)?.at(-1)?.trim();
  // An answer from before the last restart is the old build's, or another site's.
  if (line === undefined || DENIED.test(line) || RESTARTED.test(end.slice(end.lastIndexOf(line) + line.length)))
    return [];
  const urls = line.match(/https?:\/\/[^\s)]+/g);
  return [
    {
      shows: ['request', 'page'],
      outcome: 'passed',
      detail: line,
      httpStatus: 200,
      relayed: true,
      ...(urls && { urls }),
    },
  ];
}
