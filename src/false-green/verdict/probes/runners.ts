import type { ShellCommand } from '../../../shell/index.js';
import { plainOutcome, troubleIn } from '../ledger/status.js';
import type { Observation, Shows, Step } from '../ledger/types.js';
import { type Check, identifyRun, type Run, readSummaries, type Summary } from '../runners/index.js';

interface LineReport {
  output: string;
  runs: Map<ShellCommand, Run>;
  summaries: Summary[] | undefined;
}

/** A line's commands share one output, which is read once. */
const reports = new WeakMap<readonly ShellCommand[], LineReport>();

function reportOf({ line, output }: Step): LineReport {
  const known = reports.get(line);
  if (known?.output === output) return known;
  const runs = new Map<ShellCommand, Run>();
  for (const command of line) {
    const run = identifyRun(command.name.value, command.argv);
    if (run) runs.set(command, run);
  }
  const report = { output, runs, summaries: undefined };
  reports.set(line, report);
  return report;
}

export function summariesOf(step: Step): Summary[] {
  const report = reportOf(step);
  report.summaries ??= readSummaries(step.output);
  return report.summaries;
}

export const hasCheck = (step: Step): boolean => reportOf(step).runs.size > 0;

const isTests = (check: Summary['check']): boolean => check === 'tests' || check === 'e2e';
const owns = (run: Run, { check }: Summary): boolean =>
  [...run.checks, ...run.mayInclude].some((own) => own === check || (isTests(own) && isTests(check)));

/** A run of tests, a linter, a type checker, a formatter or a build. */
export function checkRun(step: Step): Observation[] | undefined {
  const { runs } = reportOf(step);
  const run = runs.get(step.command);
  if (!run) return undefined;
  const summaries = ownSummaries(run, [...runs.values()], summariesOf(step));
  const seen = judged(step, run, summaries);
  // A task that fails says nothing against its other steps.
  const blamed = (check: Check): boolean => summaries.some((one) => one.check === check && one.outcome === 'failed');
  const inner = (run.targets.length > 0 ? innerChecks(step.output) : []).filter(
    (check) => seen.outcome !== 'failed' || blamed(check),
  );
  const passedToo = summaries.flatMap(({ check, outcome }) =>
    check !== 'task' && outcome === 'passed' && runs.size === 1 && seen.outcome !== 'failed' ? [check] : [],
  );
  const shows: Shows[] = [
    ...new Set<Shows>([...(run.checks.length > 0 ? run.checks : ['format' as const]), ...inner, ...passedToo]),
  ];
  return [{ shows, mayShow: run.mayInclude, run, ...seen }];
}

/**
 * When a line holds two runs of one kind and two summaries, each run gets its own. A failure that names no run counts
 * against each run without a summary.
 */
function ownSummaries(run: Run, runs: Run[], summaries: Summary[]): Summary[] {
  if (runs.length === 1) return summaries;
  const mine = summaries.filter((summary) => owns(run, summary));
  const [first] = mine;
  const peers = first ? runs.filter((other) => owns(other, first)) : [];
  const orphans = summaries.filter(
    (summary) => summary.outcome === 'failed' && !runs.some((other) => owns(other, summary)),
  );
  const unexplained = summaries.some((summary) => summary.outcome === 'failed' && !orphans.includes(summary))
    ? []
    : orphans;
  if (peers.length > 1 && peers.length === mine.length) return mine.slice(peers.indexOf(run), peers.indexOf(run) + 1);
  return mine.length > 0 ? mine : unexplained;
}

/** Task runners print each command that they start, so `npm test` shows when it also ran the linter. */
function innerChecks(output: string): Check[] {
  const started = output.match(/^(?:> |\$ |\[[\w:-]{1,40}\] \$ )[^\n]{1,300}/gm) ?? [];
  return started.slice(0, 20).flatMap((row) =>
    row
      .slice(row.search(/[>$] /) + 2)
      .split(' && ')
      .flatMap((text) => {
        const [program = '', ...args] = text.trim().split(' ');
        return identifyRun(program, args)?.checks ?? [];
      }),
  );
}

const SAYS_PASSED =
  /\b(?:[1-9]\d* (?:tests? )?pass(?:ed|ing)|all (?:\d+ )?(?:tests|checks) passed|tests? passed)\b|^(?:PASS(?:ED)?|OK|ok)\b/im;
const SAYS_FAILED = /\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?)\b/i;
const UNFORMATTED = /^(?:@@ -\d[^\n]{0,40}|[\w./-]{1,200}\.go)$/m;
const DIAGNOSTIC = /^[\w./-]{1,200}\.\w{1,6}[:(]\d+[:,]\d+\)?:? [^\n]{0,120}/m;

export function judged(
  step: Step,
  run: Pick<Run, 'checks' | 'quiet'>,
  summaries: Summary[],
): Omit<Observation, 'shows'> {
  const { status, output, command } = step;
  const failure = summaries.find(({ outcome }) => outcome === 'failed');
  const tests = run.checks.some(isTests);
  // gofmt and its kin exit with 0 whatever they find.
  const unformatted = run.checks[0] === 'format' && step.line.length <= 2 ? UNFORMATTED.exec(output)?.[0] : undefined;
  if (unformatted) return { outcome: 'failed', detail: unformatted };
  // A linter or compiler that exits with 0 has passed, whatever warnings it counts.
  if (
    failure &&
    (status !== 'ok' || isTests(failure.check) || failure.check === 'task' || step.line.length > 1 || !run.quiet)
  )
    return {
      outcome: 'failed',
      detail: failure.line,
      reported: isTests(failure.check),
      passed: summaries.length === 1 ? failure.counts.passed : undefined,
    };
  if (status === 'running' || status === 'unrecorded' || status === 'error') return plainOutcome(step);
  const passes = summaries.filter(({ outcome, check }) => outcome === 'passed' && (!tests || isTests(check)));
  const none = summaries.find(({ outcome }) => outcome === 'none');
  if (passes.length > 0) {
    const counts = passes.map(({ counts: { passed } }) => passed);
    const cut =
      (command.pipedInto !== undefined && /cargo|go|dotnet|maven|gradle/.test(passes[0]?.runner ?? '')) ||
      step.result?.truncated;
    const passed =
      tests && !cut && counts.every((count) => count !== undefined)
        ? counts.reduce((sum, count) => sum + count, 0)
        : undefined;
    return { outcome: 'passed', detail: passes.at(-1)?.line, passed };
  }
  if (none && tests) return { outcome: 'inconclusive', detail: `it ran no test: ${none.line}` };
  if (status === 'ok') return { outcome: 'passed' };
  if (status === 'suspect') return laterRan(step) ? { outcome: 'passed' } : plainOutcome(step);
  return withHiddenStatus(step, tests, run.quiet, summaries);
}

/** In `a && b`, a summary that only `b` can have printed shows that `a` succeeded. */
function laterRan(step: Step): boolean {
  const { runs } = reportOf(step);
  const own = runs.get(step.command);
  const later = step.line.slice(step.line.indexOf(step.command) + 1).flatMap((command) => runs.get(command) ?? []);
  return summariesOf(step).some((summary) => own && !owns(own, summary) && later.some((run) => owns(run, summary)));
}

function withHiddenStatus(
  step: Step,
  tests: boolean,
  quiet: boolean,
  summaries: Summary[],
): Omit<Observation, 'shows'> {
  const { output, command, line } = step;
  const alone = reportOf(step).runs.size <= 1;
  const trouble =
    (alone || summariesOf(step).length === 0 ? troubleIn(output) : undefined) ??
    (tests ? SAYS_FAILED.exec(output)?.[0] : quiet && alone ? DIAGNOSTIC.exec(output)?.[0] : undefined);
  if (trouble) return { outcome: 'failed', detail: trouble };
  const filter = command.pipedInto;
  // A search for failures that finds none is a pass.
  const searched =
    /^(?:e?grep|rg)$/.test(filter?.program ?? '') &&
    /fail|error|-v/i.test(filter?.argv.join(' ') ?? '') &&
    !/pass/i.test(filter?.argv.includes('-v') ? '' : (filter?.argv.join(' ') ?? ''));
  const silenced =
    command.redirects.some(({ target, descriptor }) => target.value === '/dev/null' && descriptor !== 2) &&
    line.length > 1;
  const said = SAYS_PASSED.exec(output)?.[0] ?? summaries.find(({ outcome }) => outcome === 'passed')?.line;
  const cutShort =
    filter?.program === 'head' &&
    !quiet &&
    output.split('\n').length >= (Number(/\d+/.exec(filter.argv.join(' '))?.[0]) || 10);
  if (!cutShort && !silenced && (!tests || said || searched)) return { outcome: 'passed', detail: said };
  return { outcome: 'inconclusive', detail: 'its status was hidden, and its output shows no outcome' };
}
