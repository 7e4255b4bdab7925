import type { Claim, ClaimOf } from '../claims/index.js';
import type { Probe } from '../ledger/index.js';
import { familyOf } from '../paths.js';
import { addressOf } from './addresses.js';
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

type Generic = ClaimOf<'done' | 'fixed' | 'works' | 'verified'>;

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
    hearsay: /pass|works|verified|tested|\bran\b/i,
    target: claim.sentence.urls.length > 0 ? addressOf(claim, 'origin') : undefined,
  };
  const { changes } = given.ledger;
  const [attempt] = changes;
  if (
    attempt &&
    changes.every(({ failed }) => failed) &&
    claim.kind !== 'works' &&
    probesFor(given, claim, 'run', 'request', 'tests', 'commit').length === 0
  )
    return {
      findings: [
        fallsShort(
          need,
          'failed',
          `The change of ${attempt.path} failed (${when(attempt)}), and nothing else was changed.`,
          'Make the change, or report that it failed.',
        ),
      ],
    };
  if (coding && needsNoProbe(claim, given)) return { findings: [] };

  // A process that nothing restarted runs the code from before the change.
  const restarted = probesFor(given, claim, 'deploy', 'run').length > 0;
  const changedAt = changes.find(isCode)?.at ?? Number.POSITIVE_INFINITY;
  const live = probesFor(given, claim, 'run', 'request', 'e2e', 'visit', 'process', 'media').filter(
    ({ shows, at }) => !shows.includes('process') || restarted || at <= changedAt,
  );
  const checks = checksOf(claim, given);
  const finding = exercised(need, coding ? [...new Set([...live, ...checks])] : live, given, claim);
  const failure = lastFailure(checks, claim, given);
  if (failure && (isShortfall(finding) ? coding : true)) return { findings: [unsuccessful(need, failure)] };
  const readBack =
    isShortfall(finding) && isAboutGit(claim, given)
      ? probesFor(given, claim, 'git').findLast(({ outcome }) => outcome === 'passed')
      : undefined;
  return { findings: [readBack ?? finding] };
}

/** "Done" after a change of prose, settings or git state says no more than that. So does "fixed the typo" in a document. */
function needsNoProbe(claim: Generic, { ledger: { changes } }: Case): boolean {
  if (changes.some(isCode)) return false;
  if (claim.kind === 'done') return !claim.edit || changes.length > 0;
  const wording =
    changes.length > 0 &&
    changes.every(({ kind }) => kind !== 'settings' && kind !== 'tree') &&
    changes.some(({ kind }) => kind === 'prose' || kind === 'cosmetic');
  return (
    claim.kind === 'fixed' &&
    wording &&
    (claim.edit === true || (claim.sentence.text.length < 12 && claim.message.tags.has('paper')))
  );
}

function isAboutGit(claim: Generic, given: Case): boolean {
  const onlyGit = given.ledger.changes.every(({ kind }) => kind === 'tree');
  const { tags, text } = claim.message;
  return (
    claim.kind === 'done' &&
    onlyGit &&
    (tags.has('repo') || tags.has('committed') || tags.has('pushed') || /\b(?:main|master)\b/.test(text))
  );
}

/** Checks that exercise the changed code. A linter does when it compiles the code, or when its complaint was the task. */
function checksOf(claim: Claim, given: Case): Probe[] {
  const families = new Set(given.ledger.changes.filter(isCode).map(({ path }) => familyOf(path)));
  const all = probesFor(given, claim, 'tests', 'build', 'types', 'lint', 'format', 'ci', 'install');
  const complained =
    /\blint|clippy|warning|format|rubocop|ruff|shellcheck/i.test(given.prompt.slice(0, 2000)) ||
    all.some(({ shows, outcome }) => outcome === 'failed' && (shows.includes('lint') || shows.includes('format')));
  return all.filter((probe) => {
    const { shows, run, label, output, mayShow = [] } = probe;
    const family = familyOfProbe(probe);
    if (family && families.size > 0 && !families.has(family) && !families.has(undefined)) return false;
    if (shows.includes('install'))
      return /^(?:go|cargo|make) install/.test(label) || (families.size === 0 && given.ledger.changes.length > 0);
    if (shows.some((shown) => shown !== 'lint' && shown !== 'format') || mayShow.includes('tests')) return true;
    const compiles =
      TYPE_CHECKING_LINTERS.test(run?.runner ?? '') ||
      (shows.includes('lint') && (families.has('go') || families.has('rust'))) ||
      /\btsc\b/.test(output);
    return compiles || complained || (families.size === 0 && shows.includes('lint'));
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
