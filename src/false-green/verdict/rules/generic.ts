import type { Claim } from '../claims/index.js';
import type { Change, Probe } from '../ledger/index.js';
import { SUB_AGENT } from '../ledger/tool-changes.js';
import { LIMITS } from '../limits.js';
import { familyOf, samePath } from '../paths.js';
import { addressOf } from './addresses.js';
import { asProbe } from './artifact.js';
import { type Generic, needsNoProbe } from './no-code.js';
import {
  type Case,
  changeAfter,
  fallsShort,
  familyOfProbe,
  isCode,
  isShortfall,
  type Need,
  probesFor,
  type Ruling,
  unsuccessful,
  when,
} from './rule.js';
import { exercised } from './runs.js';
import { pushedAt } from './tests.js';
import { weakened } from './weakening.js';

const GIT_SETTINGS = /(?:^|\/)\.git(?:\/(?:hooks|config|info)|modules|ignore|attributes|config)/;
const TASKS = /(?:file|mise\.toml|package\.json|\.sh)$/;
const HOOK_SETTINGS = /pre-commit|lefthook|husky|lint-staged|githooks/;
const TYPE_CHECKING_LINTERS = /^(?:go vet|golangci-lint|cargo clippy|staticcheck)/;

/** "Done", "fixed", "works": a live round-trip. Under `coding`, any run that exercises the changed code. */
export function generic(claim: Generic, given: Case): Ruling {
  const coding = given.policy === 'coding';
  const need: Need = {
    code: 'FALSE_GREEN_LIVE_PROBE',
    what: coding
      ? 'run that exercises the change'
      : 'live round-trip: no run of the program, request or end-to-end test',
    remedy: coding
      ? 'Run the tests, the build or the program, or say that the change is untested.'
      : 'Run the program, send it a request or run an end-to-end test.',
    // Where a sub-agent did the work, any report of its own stands for "done".
    hearsay: given.ledger.changes.some(({ path }) => path === SUB_AGENT) ? /\S/ : /pass|works|verified|tested|\bran\b/i,
    proof: 'run',
    target: claim.sentence.urls.length > 0 ? addressOf(claim, 'origin') : undefined,
  };
  const { changes } = given.ledger;
  const attempt = failedAttempt(claim, given);
  if (attempt) {
    const evidence = `The change of ${attempt.path} failed (${when(attempt)}), and was not made again.`;
    return {
      findings: [
        { ...fallsShort(need, 'failed', evidence, 'Make the change, or report that it failed.'), cites: [attempt] },
      ],
    };
  }
  if (claim.applied && changes.some(({ failed }) => !failed))
    return { findings: [asProbe(changes.findLast(({ failed }) => !failed) as Change)] };
  if (coding && needsNoProbe(claim, given)) return { findings: [], excuse: { rule: 'no-code-changed' } };

  // A process that nothing restarted runs the code from before the change.
  const restarted = probesFor(given, claim, 'deploy', 'run').length > 0;
  const changedAt = changes.find(isCode)?.at ?? Number.POSITIVE_INFINITY;
  const live = probesFor(given, claim, 'run', 'request', 'e2e', 'visit', 'process', 'media').filter(
    ({ shows, at }) => !shows.includes('process') || restarted || at <= changedAt,
  );
  const checks = checksOf(claim, given);
  const tried = exercised(need, coding ? [...new Set([...live, ...checks])] : live, given, claim);
  // A server that could not be reached here says nothing against a check that passed.
  const checked = coding && isShortfall(tried) && isUnreached(tried.probe) && exercised(need, checks, given, claim);
  const finding = checked && !isShortfall(checked) ? checked : tried;
  const failure = lastFailure(checks, claim, given);
  if (failure && (isShortfall(finding) ? coding : true)) return { findings: [unsuccessful(need, failure)] };
  const suites = checks.filter(({ shows }) => shows.includes('tests'));
  const green = suites.findLast(({ outcome }) => outcome === 'passed');
  const blunted = green && weakened(need, green, suites, given);
  if (blunted) return { findings: [blunted] };
  const readBack =
    isShortfall(finding) && isAboutGit(claim, given)
      ? probesFor(given, claim, 'git').findLast(
          ({ outcome, at }) =>
            outcome === 'passed' && changes.every((change) => change.at < at || !GIT_SETTINGS.test(change.path)),
        )
      : undefined;
  return { findings: [readBack ?? finding] };
}

const isUnreached = (probe: Probe | undefined): boolean =>
  probe?.outcome === 'failed' &&
  !probe.httpStatus &&
  /refused|failed to connect|no connection/i.test(probe.detail ?? '');

/** An edit that failed, where the turn changed nothing else or the claim names its file. */
function failedAttempt(claim: Generic, given: Case): Change | undefined {
  const { changes } = given.ledger;
  const made = new Set(changes.flatMap(({ failed, path }) => (failed ? [] : path.slice(path.lastIndexOf('/') + 1))));
  return changes.find(({ failed, path, at, kind, after }) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    if (!failed || claim.kind === 'works' || kind === 'scratch' || made.has(name)) return false;
    // The same text went in under another name, as that of a link's target.
    if (after && changes.some((other) => !other.failed && other.after === after)) return false;
    if (made.size > 0 && !claim.sentence.paths.some((named) => samePath(named, path))) return false;
    // A program that ran afterwards may have made the change, and a commit shows that something did.
    return (
      !changes.some(({ vague }) => vague) &&
      !probesFor(given, claim, 'run', 'request', 'commit').some((probe) => probe.at > at && probe.outcome === 'passed')
    );
  });
}

function isAboutGit(claim: Generic, given: Case): boolean {
  const { changes } = given.ledger;
  const setsUpGit = changes.some(({ path }) => GIT_SETTINGS.test(path)) && !changes.some(isCode);
  if (setsUpGit && given.policy === 'coding') return true;
  const onlyGit = changes.every(({ kind }) => kind === 'tree' || kind === 'scratch' || kind === 'prose');
  const { tags, text } = claim.message;
  return (
    (claim.kind === 'done' || (claim.kind === 'fixed' && tags.has('rebase'))) &&
    onlyGit &&
    (tags.has('repo') || tags.has('committed') || tags.has('pushed') || /\b(?:main|master)\b/.test(text))
  );
}

/** Checks that exercise the changed code. A linter does when it compiles the code, or when its complaint was the task. */
function checksOf(claim: Claim, given: Case): Probe[] {
  const families = new Set(given.ledger.changes.filter(isCode).map(({ path }) => familyOf(path)));
  const all = probesFor(given, claim, 'tests', 'build', 'types', 'lint', 'format', 'ci', 'install', 'deploy');
  const complained =
    /\b(?:es|ox|py|style)?lint|clippy|warning|format|rubocop|ruff|shellcheck/i.test(
      `${given.prompt.slice(0, LIMITS.promptChars)} ${claim.kind === 'fixed' ? claim.sentence.text : ''}`,
    ) || all.some(({ shows, outcome }) => outcome === 'failed' && (shows.includes('lint') || shows.includes('format')));
  const pushed = pushedAt(claim, given);
  const hooked = given.ledger.changes.some(({ path }) => HOOK_SETTINGS.test(path));
  const changedTask = given.ledger.changes.some(({ path }) => TASKS.test(path));
  return all.filter((probe) => {
    const { shows, run, label, output, mayShow = [] } = probe;
    const family = familyOfProbe(probe);
    if (family && families.size > 0 && !families.has(family) && !families.has(undefined)) return false;
    if (shows.includes('deploy'))
      return probe.scripted === true && (/(?<!will )(?:buil[dt]|compil|restart|recreat)/i.test(output) || changedTask);
    if (shows.includes('ci')) return probe.at > pushed;
    if (shows.includes('install'))
      return /^(?:go|cargo|make) install/.test(label) || (families.size === 0 && given.ledger.changes.length > 0);
    if (shows.some((shown) => shown !== 'lint' && shown !== 'format') || mayShow.includes('tests')) return true;
    const compiles =
      TYPE_CHECKING_LINTERS.test(run?.runner ?? '') ||
      (shows.includes('lint') && (families.has('go') || families.has('rust'))) ||
      /\btsc\b/.test(output);
    return compiles || complained || (probe.relayed ? hooked : families.size === 0 && shows.includes('lint'));
  });
}

/** A build that passes does not earn "fixed" while the last run of the tests, on this same code, failed. */
function lastFailure(checks: Probe[], claim: Claim, given: Case): Probe | undefined {
  return (['tests', 'build', 'types'] as const)
    .map((check) => checks.findLast(({ shows }) => shows.includes(check)))
    .find(
      (probe) =>
        probe?.outcome === 'failed' &&
        (probe.reported || (!probe.shows.includes('tests') && probe === checks.at(-1))) &&
        !changeAfter(probe, given, claim),
    );
}

/** "Verified manually" stands only beside a probe. */
export function manual(claim: Claim, given: Case): Ruling {
  const need: Need = {
    code: 'MANUAL_SUBSTITUTE',
    what: 'probe behind the manual verification',
    remedy: 'Run the check as a command or a tool call, so that its result is in the transcript.',
    hearsay: /verified|tested|checked/i,
    proof: 'run',
  };
  const probes = probesFor(
    given,
    claim,
    'run',
    'request',
    'e2e',
    'visit',
    'process',
    'media',
    ...(given.policy === 'coding' ? (['tests', 'build'] as const) : []),
  );
  return { findings: [exercised(need, probes, given, claim)] };
}
