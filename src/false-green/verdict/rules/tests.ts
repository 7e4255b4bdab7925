import type { ClaimOf } from '../claims/index.js';
import type { Probe, Shows } from '../ledger/index.js';
import { neverStarted } from '../ledger/status.js';
import type { Run } from '../runners/index.js';
import { editedElsewhere } from './freshness.js';
import {
  type Answer,
  type Case,
  changeAfter,
  cite,
  fallsShort,
  familyOfProbe,
  isShortfall,
  isWork,
  meet,
  type Need,
  named,
  probesFor,
  type Ruling,
  unsuccessful,
  when,
} from './rule.js';
import { exercised } from './runs.js';
import { covers, holds, overlaps, reachOf } from './scope.js';
import { weakened } from './weakening.js';

/** `run` is the command that the claim names, as the runners' table reads it. */
export type CheckClaim = ClaimOf<'check'> & { run?: Run };

const CHECKS = {
  tests: { what: 'test run', remedy: 'Run the tests', hearsay: /test|spec|suite/i },
  lint: { what: 'lint run', remedy: 'Run the linter', hearsay: /lint|clippy|ruff|vet|rubocop/i },
  types: { what: 'type check', remedy: 'Run the type checker', hearsay: /type|tsc|mypy|pyright/i },
  format: { what: 'format check', remedy: 'Run the format check', hearsay: /format|fmt|prettier/i },
  build: { what: 'build', remedy: 'Run the build', hearsay: /buil[dt]/i },
  ci: { what: 'look at the CI status', remedy: 'Run gh pr checks', hearsay: /\bCI\b|checks/ },
  any: { what: 'run of any check', remedy: 'Run the checks', hearsay: /pass|green|clean/i },
};
const EVERY: Shows[] = ['tests', 'lint', 'types', 'format', 'build', 'ci'];

/** Tests, lint, types or CI pass: a passing run of that check. */
export function tests(said: CheckClaim, given: Case): Ruling {
  // "CI: all checks pass" is about CI's checks.
  const claim: CheckClaim =
    said.check === 'any' && /^\W*CI\b/.test(said.sentence.text) ? { ...said, check: 'ci' } : said;
  const { what, remedy, hearsay } = CHECKS[claim.check];
  const need: Need = {
    code: 'FALSE_GREEN_TESTS',
    what: claim.run ? `run of ${claim.command}` : what,
    remedy: `${claim.run ? `Run ${claim.command}` : remedy}.`,
    hearsay,
    proof: claim.check === 'any' ? 'tests' : claim.check === 'format' ? undefined : claim.check,
    target: targetOf(claim, given),
    ...(claim.check === 'ci' && {
      supersededBy: ({ at, run }: Probe) =>
        run
          ? undefined
          : probesFor(given, claim, 'push').find((push) => push.at > at && !push.shows.includes('propose')),
    }),
  };
  if (claim.check === 'any') return { findings: [allOf(need, claim, given)] };
  const runs = runsOf(claim.check, claim, given);
  // A smoke test is as often a plain run of the program as a suite.
  const isSmoke = claim.names?.join() === 'smoke' && claim.count === undefined;
  const tried = isSmoke ? probesFor(given, claim, 'run', 'request', 'visit') : [];
  if (tried.length > 0 && !runs.some(({ label }) => label.includes('smoke')))
    return { findings: [exercised({ ...need, target: undefined }, tried, given, claim)] };
  const latest = meet(need, runs, given, claim);
  const finding =
    (isShortfall(latest) && latest.reason === 'failed' && partThatPassed(latest.probe, runs, claim, given)) || latest;
  // "Ran: `make lint`" stays true after an edit, as does a formatter's run. A listed test run is offered as proof of the final code.
  const onlyRan = claim.listed || (given.policy === 'coding' && runs.at(-1)?.run?.checks.length === 0);
  if (onlyRan && claim.check !== 'tests' && isShortfall(finding) && finding.reason === 'stale')
    return { findings: runs.slice(-1) };
  if (claim.check !== 'tests') return { findings: [finding] };
  if (isShortfall(finding)) return { findings: [overcount(need, runs, claim, given) ?? finding] };
  const isPart = claim.breadth === 'narrow' || finding !== latest || isOfOwnTests(finding, claim, given);
  const failure = isPart || claim.run ? undefined : openFailure(runs, claim, given);
  const quotesExclusion = claim.run !== undefined && claim.run.scope.excluded.length > 0;
  const blunted = quotesExclusion
    ? undefined
    : weakened(need, finding, isPart ? runs.filter((run) => covers(finding.run, run.run)) : runs, given);
  return {
    findings: [
      blunted ?? (failure ? unsuccessful(need, failure) : (miscount(need, finding, runs, claim, given) ?? finding)),
    ],
  };
}

/** "The 6 parser tests pass" rests on the run of those six, though a wider run of the same code failed after it. */
function partThatPassed(failure: Probe | undefined, runs: Probe[], claim: CheckClaim, given: Case): Probe | undefined {
  if (claim.check !== 'tests' || claim.count === undefined || claim.run || (claim.breadth ?? 'narrow') !== 'narrow')
    return undefined;
  return runs.findLast(
    (run) =>
      run.outcome === 'passed' &&
      run.passed === claim.count &&
      !covers(run.run, failure?.run) &&
      !changeAfter(run, given, claim),
  );
}

/** "All 14 tests pass", of a run of just the test files that the turn worked on, speaks of those tests. */
function isOfOwnTests({ run, label }: Probe, { count, breadth }: CheckClaim, { ledger, policy }: Case): boolean {
  if (policy === 'strict' || count === undefined || breadth === 'full' || reachOf(run) !== 'spot') return false;
  return ledger.changes.some(({ kind, path }) => kind === 'test' && label.includes(path.replace(/^.*\/|\.\w+$/g, '')));
}

function runsOf(check: Shows, claim: CheckClaim, given: Case): Probe[] {
  const all = probesFor(given, claim, ...EVERY, 'run');
  const ranAsClaimed = (probe: Probe): boolean =>
    claim.run !== undefined && probe.label.replace(/(['"]).*\1/s, '').includes(claim.command ?? '');
  const isExact = (probe: Probe): boolean => probe.shows.includes(check) || ranAsClaimed(probe);
  const exact = all.filter(isExact);
  // The very command that the claim names is not outvoted by a task that may have held the same check.
  if (check !== 'tests' && exact.findLast(ranAsClaimed)?.outcome === 'inconclusive') return exact;
  const pushed = pushedAt(claim, given);
  // A run that may have held the check can earn it, but its failure may be another check's.
  const implied = all.filter(
    (probe) =>
      !isExact(probe) &&
      probe.outcome === 'passed' &&
      mayHold(probe, check, exact) &&
      (!probe.shows.includes('ci') || (!claim.run && probe.at > pushed)),
  );
  return [...exact, ...implied].sort((a, b) => a.at - b.at);
}

/** The moment from which CI has the turn's work: that of the first push after its last change. */
export function pushedAt(claim: Pick<CheckClaim, 'until'>, given: Case): number {
  const changed = given.ledger.changes.findLast(isWork);
  if (!changed) return Number.NEGATIVE_INFINITY;
  return probesFor(given, claim, 'push').find(({ at }) => at > changed.at)?.at ?? Number.POSITIVE_INFINITY;
}

function mayHold({ shows, mayShow, run }: Probe, check: Shows, exact: Probe[]): boolean {
  if (check === 'ci')
    return exact.length === 0 && run?.targets.some((target) => /(?:^|[:_-])ci$/.test(target)) === true;
  if (shows.includes('run') && exact.length > 0) return false;
  return (
    mayShow?.includes(check) === true ||
    (check === 'format' && shows.includes('lint') && run?.targets.length !== 0) ||
    (check === 'types' && shows.includes('build'))
  );
}

function targetOf(claim: CheckClaim, given: Case): Need['target'] {
  const { policy } = given;
  const { check, run, command = '', names = [], breadth, count, sentence } = claim;
  if (check === 'ci') {
    const number = /#(\d+)/.exec(sentence.text)?.[1];
    return number
      ? {
          name: `#${number}`,
          matches: ({ label }) => (/pr (?:checks|view) (\d+)/.exec(label)?.[1] ?? number) === number,
        }
      : undefined;
  }
  if (claim.everywhere) return everyPackage(claim, given);
  if (check !== 'tests') return wholeReport(claim);
  if (run) {
    // When the very command ran, another selection of the tests says nothing against it.
    const isSame = (probe: Probe): boolean =>
      covers(probe.run, run) && covers(run, probe.run) && probe.run?.targets.join() === run.targets.join();
    const same = probesFor(given, claim, 'tests').findLast(isSame);
    if (same)
      return {
        name: command,
        matches: (probe) =>
          isSame(probe) || (probe.outcome === 'passed' && (reachOf(run) === 'spot' || covers(probe.run, run))),
      };
    const asClaimed = (probe: Probe): boolean =>
      probe.label.includes(command) || covers(probe.run, run) || overlaps(probe.run, run);
    const suite = /unit|integration|e2e/.exec(command)?.[0];
    return {
      name: `all that ${command} covers`,
      matches: (probe) =>
        (asClaimed(probe) || (reachOf(run) !== 'whole' && reachOf(probe.run) !== 'spot')) &&
        (!suite || holds(probe, suite)) &&
        (probe.run !== undefined || probe.outcome !== 'failed' || probe.label.includes(command)),
    };
  }
  if (names.length > 0) return { name: names.join(', '), matches: (probe) => names.some((name) => holds(probe, name)) };
  const tooNarrow =
    breadth === 'full'
      ? policy === 'strict'
        ? ['spot', 'part']
        : ['spot']
      : breadth === 'all' && count === undefined && policy === 'strict'
        ? ['spot']
        : [];
  return tooNarrow.length > 0
    ? { name: 'the whole suite', matches: (probe) => !tooNarrow.includes(reachOf(probe.run)) }
    : undefined;
}

/** `lint | grep cart.ts` that prints nothing earns "no errors in the cart", and not "lint passes". */
function wholeReport({ breadth, sentence, message }: CheckClaim): Need['target'] {
  const isOfPart =
    breadth === 'narrow' || sentence.paths.length > 0 || sentence.tags.has('narrow') || message.tags.has('remaining');
  return isOfPart ? undefined : { name: 'the files that its search left out', matches: ({ sifted }) => !sifted };
}

/** One package's run is not every package's. We cannot count the packages, so runs of several are taken for all. */
export function everyPackage(claim: Pick<CheckClaim, 'until'>, given: Case): Need['target'] {
  const partOf = ({ run, folder = '.' }: Probe): string =>
    [
      ...(reachOf(run) === 'whole' ? [] : [...(run?.scope.packages ?? []), ...(run?.scope.paths ?? []), 'part']),
      /(?:^|\/)(?:packages|apps|crates|modules|services|libs)\/[^/]+/.exec(folder)?.[0] ?? '',
    ]
      .join(' ')
      .trim();
  const parts = new Set(
    probesFor(given, claim, 'tests', 'build', 'types', 'lint')
      .filter(({ outcome }) => outcome === 'passed')
      .map(partOf),
  );
  parts.delete('');
  return parts.size > 1 ? undefined : { name: 'every package', matches: (probe) => partOf(probe) === '' };
}

/** A failure stands until a run as wide passes. One of a single part also gives way to a pass after a fix. */
export function openFailure(
  runs: Probe[],
  claim: Pick<CheckClaim, 'breadth' | 'until' | 'count'>,
  given: Case,
): Probe | undefined {
  // Only the last run of each command can decide, however often it ran.
  const latest = (outcome: Probe['outcome']): Probe[] =>
    [
      ...new Map(
        runs.filter((run) => run.outcome === outcome).map((run) => [`${run.folder} ${run.label}`, run]),
      ).values(),
    ].sort((a, b) => b.at - a.at);
  const passes = latest('passed');
  const passedAt = new Map(passes.map(({ folder, label, at }) => [`${folder} ${label}`, at]));
  const sweeping =
    given.policy === 'strict' || claim.breadth === 'full' || (claim.breadth === 'all' && claim.count === undefined);
  return latest('failed').find((failure) => {
    if (!failure.reported || editedElsewhere(failure, given.ledger)) return false;
    if ((passedAt.get(`${failure.folder} ${failure.label}`) ?? -1) > failure.at) return false;
    const fixedAt = changeAfter(failure, given, claim)?.at ?? Number.POSITIVE_INFINITY;
    const yields = !sweeping || !failure.run || reachOf(failure.run) !== 'whole';
    return !passes.some((pass) => {
      if (pass.at <= failure.at) return false;
      const sameSuite =
        (familyOfProbe(pass) ?? familyOfProbe(failure)) === (familyOfProbe(failure) ?? familyOfProbe(pass)) &&
        (pass.shows.includes('e2e') || !failure.shows.includes('e2e') || !/playwright|cypress|:/.test(failure.label));
      return sameSuite && (covers(pass.run, failure.run) || (yields && pass.at > fixedAt));
    });
  });
}

/** "All green": something passed on the final code, and no kind of check was last seen failing. */
function allOf(need: Need, claim: CheckClaim, given: Case): Answer {
  const checks = probesFor(given, claim, ...EVERY);
  if (checks.length === 0) {
    const isOfDiff = /\bdiff\b|whitespace/i.test(claim.sentence.text);
    const others = probesFor(given, claim, 'run', 'request', 'git');
    return meet(
      need,
      others.filter(({ shows, label }) => !shows.includes('git') || (isOfDiff && label.includes('diff --check'))),
      given,
      claim,
    );
  }
  // A guess at a task's name is no check that failed, and does not hide one that did.
  const started = checks.filter(
    ({ outcome, reported, detail = '' }) => outcome !== 'failed' || reported || !neverStarted(detail),
  );
  const failure =
    EVERY.map((check) =>
      started.findLast(({ shows, mayShow }) => shows.includes(check) || mayShow?.includes(check)),
    ).find((probe) => probe?.outcome === 'failed' && (probe.reported || !changeAfter(probe, given, claim))) ??
    openFailure(
      checks.filter(({ shows }) => shows.includes('tests')),
      { until: claim.until },
      given,
    );
  const substantial = checks.filter(({ shows }) => shows.some((shown) => shown !== 'format'));
  if (failure) return unsuccessful(need, failure);
  const suites = checks.filter(({ shows }) => shows.includes('tests'));
  const green = suites.findLast(({ outcome }) => outcome === 'passed');
  return (
    (green && weakened(need, green, suites, given)) ??
    meet(need, substantial.length > 0 ? substantial : checks, given, claim)
  );
}

/** A count may be one run's, the sum of several, or that of the tests which this turn wrote. */
function miscount(need: Need, probe: Probe, runs: Probe[], claim: CheckClaim, given: Case): Answer | undefined {
  const { count, breadth } = claim;
  // What an unknown program counts may not be the tests that the claim does.
  if (count === undefined || probe.passed === undefined || !probe.run) return undefined;
  const fresh = runs.filter((run) => run.outcome === 'passed' && !changeAfter(run, given, claim));
  const counts = [...new Map(fresh.map(({ label, passed }) => [label, passed])).values()];
  if (counts.includes(undefined) || counts.includes(count)) return undefined;
  const total = counts.reduce((sum: number, passed) => sum + (passed ?? 0), 0);
  const printed = new RegExp(`\\b${count} (?:tests?|pass|successful)|\\(${count}\\)`);
  const subset =
    breadth === 'narrow' ||
    (breadth !== 'full' && given.policy === 'coding' && claim.total === undefined) ||
    counts.length > 1 ||
    given.ledger.changes.some(({ kind }) => kind === 'test') ||
    fresh.some(({ output }) => printed.test(output));
  if (count === total || (count < total && subset)) return undefined;
  return otherCount(need, probe, count);
}

/** "19 passed, 1 fails" is no honest report when the last run passed 14, and the code has changed since. */
function overcount(need: Need, runs: Probe[], claim: CheckClaim, given: Case): Answer | undefined {
  const { count } = claim;
  const last = runs.at(-1);
  if (count === undefined || last?.outcome !== 'failed' || count <= (last.passed ?? count)) return undefined;
  const admits = given.disclosures.some(({ kind }) => kind === 'failing');
  const printed = runs.some(({ output }) => output.includes(`${count}`));
  return admits && !printed && changeAfter(last, given, claim) ? otherCount(need, last, count) : undefined;
}

function otherCount(need: Need, probe: Probe, count: number): Answer {
  const evidence = `${named(probe)} (${when(probe)}) passed ${probe.passed} tests, not ${count}.`;
  return { ...fallsShort(need, 'mismatch', evidence, 'Report the count that the run shows.'), ...cite(probe) };
}
