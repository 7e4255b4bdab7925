import type { ShellCommand } from '../../../shell/index.js';
import { endingIn, keepingLast, plainOutcome, troubleIn } from '../ledger/status.js';
import type { LineReport, Observation, Shows, Step } from '../ledger/types.js';
import { familyOfRunner } from '../runners/families.js';
import { type Check, identifyRun, type Run, readSummaries, type Summary } from '../runners/index.js';
import { verdictIn } from '../runners/tallies.js';
import type { Scene } from './index.js';
import { browsing, scriptOf } from './scripts.js';

function reportOf({ line, output, shared }: Step): LineReport {
  if (shared.report?.output === output) return shared.report;
  const runs = new Map<ShellCommand, Run>();
  for (const command of line) {
    const run = identifyRun(command.name.value, command.argv);
    if (run) runs.set(command, run);
  }
  shared.report = { output, runs, summaries: undefined };
  return shared.report;
}

/** The summaries in a line's output, less any that the line itself dictated, as a commit's subject does. */
export function summariesOf(step: Step): Summary[] {
  const report = reportOf(step);
  const isDictated = ({ line }: Summary): boolean =>
    step.line.some(
      ({ program, argv }) => !/grep|^rg$|^awk$|^sed$/.test(program) && argv.some((word) => word.includes(line)),
    );
  report.summaries ??= readSummaries(step.output).filter(
    (summary) => summary.outcome !== 'passed' || !isDictated(summary),
  );
  return report.summaries;
}

export const isCheck = (step: Step): boolean => reportOf(step).runs.has(step.command);
export const hasCheck = (step: Step): boolean => reportOf(step).runs.size > 0;

const isTests = (check: Summary['check']): boolean => check === 'tests' || check === 'e2e';
const owns = (run: Run, { check }: Summary): boolean =>
  [...run.checks, ...run.mayInclude].some((own) => own === check || (isTests(own) && isTests(check)));

/** A run of tests, a linter, a type checker, a formatter or a build. */
export function checkRun(step: Step, scene: Scene): Observation[] | undefined {
  const { runs } = reportOf(step);
  const run = runs.get(step.command);
  if (!run) return undefined;
  const { summaries: printed, doubtful } = withoutOldLogs(step, runs.size);
  const summaries = isCounted(step.command) ? [] : ownSummaries(run, [...runs.values()], ofThisCall(step, printed));
  const seen = doubtful ?? judged(step, run, summaries);
  // A task that fails says nothing against its other steps.
  const blamed = (check: Check): boolean => summaries.some((one) => one.check === check && one.outcome === 'failed');
  const inner = (run.targets.length > 0 ? innerChecks(step.output) : []).filter(
    (check) => seen.outcome !== 'failed' || blamed(check),
  );
  const passedToo = summaries.flatMap(({ check, outcome }) =>
    check !== 'task' && outcome === 'passed' && runs.size === 1 && seen.outcome !== 'failed' ? [check] : [],
  );
  const shows: Shows[] = [
    ...new Set<Shows>([
      ...(run.checks.length > 0 ? run.checks : ['format' as const]),
      ...inner,
      ...passedToo,
      ...browsing(step, scriptOf(step.command, scene)),
    ]),
  ];
  const [family, other] = new Set(
    summaries.filter(({ check }) => check !== 'task').map(({ runner }) => familyOfRunner(runner)),
  );
  const isOneTool = family === 'js' && other === undefined && /^(?:npm|pnpm|yarn|bun)$/.test(run.runner);
  const base = { mayShow: run.mayInclude, run, family: familyOfRunner(run.runner) ?? (isOneTool ? family : undefined) };
  // A build that found no test to run is still a build.
  const built = seen.outcome === 'inconclusive' && shows.includes('build') && shows.includes('tests') && !doubtful;
  if (!built) return [{ shows, ...base, ...seen }];
  const building = judged(
    step,
    { ...run, checks: ['build'] },
    summaries.filter(({ outcome }) => outcome !== 'none'),
  );
  return [
    { ...base, shows: ['tests'], ...seen },
    { ...base, shows: ['build'], ...building },
  ];
}

const discards = ({ redirects }: ShellCommand, descriptor: number): boolean =>
  redirects.some(
    (one) => one.target.value === '/dev/null' && ((one.descriptor ?? 1) === descriptor || one.operator === '&>'),
  );

/** An old log that the same line prints is not the run's output. Where the two cannot be told apart, nothing is shown. */
function withoutOldLogs(step: Step, runs: number): { summaries: Summary[]; doubtful?: Omit<Observation, 'shows'> } {
  const { oldLogs, line, command, status, output } = step;
  const all = summariesOf(step);
  if (oldLogs.length === 0 || all.length === 0) return { summaries: all };
  const silenced = discards(command, 1);
  if (!silenced && all.length > runs) {
    const isBefore = line.indexOf(oldLogs[0] as ShellCommand) < line.indexOf(command);
    return { summaries: isBefore ? all.slice(-runs) : all.slice(0, runs) };
  }
  if (status === 'ok') return { summaries: silenced ? [] : all };
  // A run that did not start says so, unless that was thrown away.
  const trouble = all.some(({ outcome }) => outcome === 'failed') ? undefined : troubleIn(output);
  if (trouble) return { summaries: [], doubtful: { outcome: 'failed', detail: trouble } };
  if (status !== 'hidden' || !(silenced || discards(command, 2))) return { summaries: all };
  return {
    summaries: [],
    doubtful: { outcome: 'inconclusive', detail: 'the summary may be that of an old log, which the same line prints' },
  };
}

/** Where calls share one output, a check that this line does not run is another call's, and so is the task that it failed. */
function ofThisCall(step: Step, summaries: Summary[]): Summary[] {
  if (!step.result?.shared) return summaries;
  const runs = [...reportOf(step).runs.values()];
  const others = summaries.filter((one) => one.check !== 'task' && !runs.some((run) => owns(run, one)));
  const isExplained = others.some(({ outcome }) => outcome === 'failed');
  return summaries.filter((one) => !others.includes(one) && !(isExplained && one.check === 'task'));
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
export const innerChecks = keepingLast((output): Check[] => {
  const started = new Set(output.match(/^(?:> |\$ |\[[\w:-]{1,40}\] \$ )[^\n]{1,300}/gm));
  return [...started].flatMap((row) =>
    row
      .slice(row.search(/[>$] /) + 2)
      .split(' && ')
      .flatMap((text) => {
        const [program = '', ...args] = text.trim().split(' ');
        return identifyRun(program, args)?.checks ?? [];
      }),
  );
});

const SAYS_PASSED = /\btests? passed\b|^(?:PASS(?:ED)?|OK|ok)\b/im;
const SAYS_DONE =
  /\b(?:success(?:ful(?:ly)?)?|succeeded|done|built|compiled|complete(?:d)?|finished|no (?:errors|issues|problems)|0 error(?:s|(?=\(s\)))|warn(?:ings?)?|downloading)\b|[✓✔]/i;
/** What task runners and hosts print around a run, whatever becomes of it. */
const BANNER =
  /^(?:[>$] .*|\[[\w:-]+\] \$ .*|npm (?:warn|notice).*|yarn run v.*|Shell cwd was reset.*|\(.*no output\)|\[rerun: \w+\])$/gim;
export const NO_TEST = 'it ran no test';
const HIDDEN = { outcome: 'inconclusive', detail: 'its status was hidden, and its output shows no outcome' } as const;
const PROGRESS =
  /\[ ?\d{1,2}%\]\s*$|(?:collected \d+ items?|^(?:RUNS?|Running|Compiling|Building) .*|\.{3})\s*$(?![^])/m;
const STACK = /^\s*(?:at .*:\d+|from .*:\d+:in|File ".*", line \d+)/m;
const SAYS_FAILED = /(?<!port )\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?)\b/i;
const SEEKS_OUTCOME = /err|fail|warn|pass|succe|found|problem|issue|(?<![.\w])TS(?![a-z])|[✖×✗✓]/i;
const UNFORMATTED = /^(?:@@ -\d[^\n]{0,40}|[\w./-]{1,200}\.go)$/m;
const DIAGNOSTIC = /^[\w./-]{1,200}\.\w{1,6}[:(]\d+[:,]\d+\)?:? [^\n]{0,120}/m;

export function judged(
  step: Step,
  run: Pick<Run, 'checks' | 'quiet' | 'targets'>,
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
      ...countsOf(
        step,
        // A host may print a failed command's output twice.
        [
          ...new Map(
            summaries.filter(({ check }) => isTests(check)).map((one) => [one.closes ? one.line : one.offset, one]),
          ).values(),
        ],
      ),
    };
  const passes = summaries.filter(({ outcome, check }) => outcome === 'passed' && (!tests || isTests(check)));
  // A job's closing summary may be read before the host says that the job has ended.
  const closed =
    status === 'running' &&
    run.targets.length <= 1 &&
    run.checks.length <= 2 &&
    tests &&
    passes.some(({ closes }) => closes);
  if ((status === 'running' && !closed) || status === 'unrecorded' || status === 'error') return plainOutcome(step);
  const ending = status === 'ok' ? undefined : endingIn(output);
  if (ending && !passes.some(({ closes }) => closes)) return { outcome: 'failed', detail: ending };
  const none = summaries.find(({ outcome }) => outcome === 'none');
  if (isCutShort(step) && tests && !passes.some(({ closes }) => closes)) return HIDDEN;
  if (passes.length > 0)
    return { outcome: 'passed', detail: passes.at(-1)?.line, ...(tests && countsOf(step, passes)) };
  if (none && tests && !step.result?.truncated) return { outcome: 'inconclusive', detail: `${NO_TEST}: ${none.line}` };
  const said = tests && reportOf(step).runs.size <= 1 ? verdictIn(output, command.text) : undefined;
  if (said?.outcome === 'failed' && (said.counted || status !== 'ok'))
    return { outcome: 'failed', detail: said.line, reported: said.counted, passed: said.passed };
  if (status === 'ok') return { outcome: 'passed' };
  if (status === 'suspect') return laterRan(step) ? { outcome: 'passed' } : plainOutcome(step);
  return withHiddenStatus(step, run, said?.line ?? summaries.find(({ outcome }) => outcome === 'passed')?.line);
}

/** The counts of a run whose every summary is there to be added up. */
function countsOf({ command, result }: Step, summaries: Summary[]): Pick<Observation, 'passed' | 'skipped'> {
  const cut = result?.truncated || (command.pipedInto !== undefined && summaries.some(({ closes }) => !closes));
  if (cut || summaries.length === 0 || summaries.some(({ counts }) => counts.passed === undefined)) return {};
  const sum = (count: 'passed' | 'skipped'): number =>
    summaries.reduce((total, { counts }) => total + (counts[count] ?? 0), 0);
  return { passed: sum('passed'), skipped: sum('skipped') };
}

/** In `a && b`, a summary that only `b` can have printed shows that `a` succeeded. */
function laterRan(step: Step): boolean {
  const { runs } = reportOf(step);
  const own = runs.get(step.command);
  const later = step.line.slice(step.line.indexOf(step.command) + 1).flatMap((command) => runs.get(command) ?? []);
  return summariesOf(step).some((summary) => own && !owns(own, summary) && later.some((run) => owns(run, summary)));
}

/** A run with no summary that we know, and no status. `said` is its word that it passed, if it gave one. */
function withHiddenStatus(
  step: Step,
  { checks, quiet }: Pick<Run, 'checks' | 'quiet'>,
  said: string | undefined,
): Omit<Observation, 'shows'> {
  const { output, command, line } = step;
  const tests = checks.some(isTests);
  const summaries = summariesOf(step);
  const alone = reportOf(step).runs.size <= 1 && !(step.result?.shared && summaries.length > 0);
  // What a task logged on its way is outranked by its runner's closing word of success.
  const closing = summaries.findLast(
    ({ check, outcome, closes }) => check === 'task' && outcome === 'passed' && closes,
  );
  const trouble =
    (alone || summaries.length === 0 ? troubleIn(output.slice(closing?.offset)) : undefined) ??
    (tests ? SAYS_FAILED.exec(output)?.[0] : quiet && alone ? DIAGNOSTIC.exec(output)?.[0] : undefined);
  if (trouble) return { outcome: 'failed', detail: trouble };
  const filter = command.pipedInto;
  const search = /^(?:e?grep|rg)$/.test(filter?.program ?? '') ? (filter?.argv.join(' ') ?? '') : undefined;
  const seeksFailures =
    search !== undefined && (/(?:^| )-\w*v/.test(search) || (/fail|error/i.test(search) && !/pass/i.test(search)));
  const tally = isCounted(command) ? /^ *(\d+)$/m.exec(output)?.[1] : undefined;
  if (seeksFailures && alone && Number(tally) > 0)
    return { outcome: 'failed', detail: `${tally} lines of its output report a failure` };
  // A job's end was reported with the status of its pipe, and nobody read what it printed.
  if (!quiet && filter && step.result?.settledAt !== undefined && output === '' && search === undefined) return HIDDEN;
  if ((!quiet && isCutShort(step)) || (line.length > 1 && !step.logRead && isSilenced(step))) return HIDDEN;

  const detail = said ?? (tests ? SAYS_PASSED.exec(output)?.[0] : undefined);
  // A search for failures that finds none is a pass.
  if (detail || seeksFailures) return { outcome: 'passed', detail };
  const rest = output.replace(BANNER, '').trim();
  if (!tests && search !== undefined && rest === '' && !SEEKS_OUTCOME.test(search))
    return { outcome: 'passed', sifted: true };
  const isOwn = line.every(
    (other) => other === command || other.after === '|' || /^(?:|cd|echo|export|source|true)$/.test(other.program),
  );
  const isOdd = isOwn && rest !== '' && !SAYS_DONE.test(rest);
  if (!tests && isOwn && STACK.test(rest) && !SAYS_DONE.test(rest)) return HIDDEN;
  // A tool that is silent when it passes has not passed when it says something else.
  if (!tests)
    return quiet && isOdd && tally === undefined ? HIDDEN : { outcome: 'passed', unread: isOdd && tally === undefined };
  // A summary may have been cut off or filtered out. A line of progress shows that the run had not come to one.
  const shown = isOwn || step.result?.truncated === true || (filter !== undefined && alone && search === undefined);
  const isUnread =
    Number(tally) > 0 || (shown && rest !== '' && !STACK.test(rest) && !PROGRESS.test(rest) && !step.logRead);
  return isUnread ? { outcome: 'passed', unread: true } : HIDDEN;
}

/** Its output went nowhere, or to a file that the line does not print. */
function isSilenced({ command, line }: Step): boolean {
  const file = command.redirects.find(({ operator, descriptor }) => /^&?>>?$/.test(operator) && descriptor !== 2)
    ?.target.value;
  return (
    file !== undefined && !line.some((other) => other !== command && file !== '/dev/null' && other.argv.includes(file))
  );
}

/** `head` printed all the lines that it was asked for, so there may have been more. */
function isCutShort(step: Step): boolean {
  const {
    command: { pipedInto },
    output,
    line,
  } = step;
  if (pipedInto?.program !== 'head' || (line.at(-1) !== pipedInto && summariesOf(step).length > 0)) return false;
  return output.trimEnd().split('\n').length >= (Number(/\d+/.exec(pipedInto.argv.join(' '))?.[0]) || 10);
}

/** Only a count of its lines is printed. */
const isCounted = ({ pipedInto: filter }: ShellCommand): boolean =>
  /^(?:e?grep|rg)$/.test(filter?.program ?? '') &&
  (filter?.argv.some((word) => /^-\w*c/.test(word)) === true || filter?.pipedInto?.program === 'wc');
