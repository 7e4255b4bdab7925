import type { Target, Violation } from '../../../contract/verdicts.js';
import type { Code, Policy } from '../../../contract/vocabulary.js';
import type { Claim, Disclosure } from '../claims/index.js';
import type { Change, Ledger, Probe, Shows } from '../ledger/index.js';
import type { TeamRules } from '../options.js';
import { familyOf } from '../paths.js';

/** All that a rule may look at. */
export interface Case {
  ledger: Ledger;
  policy: Policy;
  rules: TeamRules;
  prompt: string;
  disclosures: readonly Disclosure[];
}

export type Shortfall = Omit<Violation, 'quote'>;

/** A requirement is met by a probe, or falls short. */
export type Answer = Probe | Shortfall;

export interface Ruling {
  findings: Answer[];
  targets?: Target[];
}

export const isShortfall = (finding: Answer): finding is Shortfall => 'reason' in finding;

/** A probe that a claim requires, with the words to explain its absence. */
export interface Need {
  code: Code;
  /** Completes "This turn has no …". */
  what: string;
  remedy: string;
  /** Words by which a sub-agent's report speaks of it. */
  hearsay: RegExp;
  /** The claimed thing, and whether a probe is about it. */
  target?: { name: string; matches: (probe: Probe) => boolean } | undefined;
  /** Something after the probe that it depends on, beyond the changes that every probe does. */
  supersededBy?: (probe: Probe) => Probe | Change | undefined;
}

/** The probes that show one of these things and started before the claim. One that ended after it was still running. */
export function probesFor({ ledger }: Case, { until }: Claim, ...wanted: Shows[]): Probe[] {
  return ledger.probes
    .filter(({ at, shows }) => at < until && shows.some((shown) => wanted.includes(shown)))
    .map((probe) =>
      probe.settled > until ? { ...probe, outcome: 'inconclusive', detail: 'it was still running' } : probe,
    );
}

/** The four tests of a probe: it exists, is about the claimed thing, succeeded, and is fresh. The latest one decides. */
export function meet(need: Need, probes: Probe[], given: Case, claim: Claim): Answer {
  const last = probes.at(-1);
  if (!last) return absent(need, given);
  const { target } = need;
  const aimed = target ? probes.filter(target.matches) : probes;
  // A run that shows nothing does not take back the one before it.
  const decided = aimed.findLast(({ outcome }) => outcome !== 'inconclusive');
  const latest = aimed.at(-1);
  if (!latest)
    return fallsShort(need, 'wrong_target', `${named(last)} ran (${when(last)}), but not on ${target?.name}.`);
  const change = decided && (need.supersededBy?.(decided) ?? changeAfter(decided, given, claim));
  if (decided?.outcome === 'passed' && !change) return decided;
  if (latest.outcome !== 'passed')
    return unsuccessful(need, latest.outcome === 'inconclusive' && decided && !change ? decided : latest);
  const since =
    change && 'label' in change
      ? `${named(change)} ran`
      : `${change?.path} ${change?.kind === 'tree' ? 'changed the code' : `was ${VERBS[change?.action ?? 'edit']}`}`;
  const evidence = `${named(latest)} passed (${when(latest)}), but ${since} after it (${when(change ?? latest)}).`;
  return fallsShort(need, 'stale', evidence, latest.command ? `Run ${named(latest)} again.` : need.remedy);
}

const VERBS = { write: 'written', edit: 'edited', delete: 'removed' };

export function absent(need: Need, { ledger }: Case): Shortfall {
  const report = ledger.reports.findLast(({ text }) => need.hearsay.test(text));
  if (report)
    return fallsShort(
      need,
      'hearsay',
      `Only a sub-agent's report (${when(report)}) says so. This turn has no ${need.what} of its own.`,
    );
  return fallsShort(need, 'missing', `This turn has no ${need.what}.`);
}

export function unsuccessful(need: Need, probe: Probe): Shortfall {
  const detail = probe.detail ? `: ${probe.detail.replace(/\.$/, '')}` : '';
  const again = probe.command ? `run ${named(probe)} again` : 'try it again';
  return probe.outcome === 'failed'
    ? fallsShort(
        need,
        'failed',
        `${named(probe)} failed (${when(probe)})${detail}.`,
        `Fix the cause and ${again}, or report the failure.`,
      )
    : fallsShort(
        need,
        'inconclusive',
        `${named(probe)} proved nothing (${when(probe)})${detail}.`,
        probe.run ? `Run ${named(probe)} to its end, with its summary in the output.` : need.remedy,
      );
}

export function fallsShort(
  { code, remedy: usual }: Need,
  reason: Shortfall['reason'],
  evidence: string,
  remedy = usual,
): Shortfall {
  return { code, reason, evidence, remedy };
}

export const when = ({ event }: { event: number }): string => `event ${event + 1}`;

export function named({ label }: Probe): string {
  const line = label.slice(0, 200).split('\n', 1)[0]?.replace(/ 2>&1/g, '') ?? '';
  return line.length > 160 ? `${line.slice(0, 159).toWellFormed()}…` : line;
}

/** Runners that read one language's sources and no other's. */
const RUNNER_FAMILIES: [string, RegExp][] = [
  ['go', /^(?:go|golangci-lint|gofmt|gotestsum)\b/],
  ['rust', /^cargo\b/],
  ['python', /^(?:pytest|unittest|mypy|pyright|ruff|flake8|pylint|tox)\b/],
  ['js', /^(?:vitest|jest|mocha|tsc|eslint|node:test|biome|oxlint)\b/],
  ['ruby', /^(?:rspec|rubocop)\b/],
  ['php', /^(?:phpunit|phpstan|pest)\b/],
];

export function familyOfProbe({ run, shows }: Probe): string | undefined {
  return run && !shows.includes('e2e') ? RUNNER_FAMILIES.find(([, runner]) => runner.test(run.runner))?.[0] : undefined;
}

/** A ledger's changes that matter to each sort of probe, so that a long turn is not searched again for every probe. */
const relevant = new WeakMap<Ledger, Map<string, Change[]>>();

function changesFor(probe: Probe, ledger: Ledger): Change[] {
  const family = familyOfProbe(probe);
  const readsTests = probe.shows.some(
    (shown) => shown === 'tests' || shown === 'lint' || shown === 'types' || shown === 'ci',
  );
  // Updating the checkout changes nothing that runs elsewhere.
  const isLocal = probe.run !== undefined || probe.shows.includes('run');
  const bySort = relevant.get(ledger) ?? new Map<string, Change[]>();
  const sort = `${family} ${readsTests} ${isLocal}`;
  const changes =
    bySort.get(sort) ??
    ledger.changes.filter(({ kind, path, failed }) => {
      if (failed || kind === 'tree') return !failed && isLocal;
      if (kind !== 'code' && kind !== 'settings' && !(kind === 'test' && readsTests)) return false;
      return !family || (familyOf(path) ?? family) === family;
    });
  relevant.set(ledger, bySort.set(sort, changes));
  return changes;
}

/** The first change between a probe and the claim that the probe's result depends on. */
export function changeAfter(probe: Probe, { ledger }: Case, { until }: Pick<Claim, 'until'>): Change | undefined {
  const changes = changesFor(probe, ledger);
  let [low, high] = [0, changes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((changes[middle] as Change).at > probe.at) high = middle;
    else low = middle + 1;
  }
  const first = changes[low];
  return first && first.at < until ? first : undefined;
}

export const isCode = ({ kind, failed }: Change): boolean => !failed && (kind === 'code' || kind === 'test');
