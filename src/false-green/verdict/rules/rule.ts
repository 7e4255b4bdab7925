import type { Excuse, Target, Violation } from '../../../contract/verdicts.js';
import type { Code, Policy, Proof } from '../../../contract/vocabulary.js';
import type { Claim, Disclosure } from '../claims/index.js';
import type { Change, Ledger, Probe, Shows } from '../ledger/index.js';
import type { TeamRules } from '../options.js';
import { changesAfter, editedElsewhere } from './freshness.js';
import { declaring, ignoring } from './settings.js';

/** All that a rule may look at. */
export interface Case {
  ledger: Ledger;
  policy: Policy;
  rules: TeamRules;
  prompt: string;
  disclosures: readonly Disclosure[];
}

export interface Shortfall extends Omit<Violation, 'quote' | 'events' | 'observed'> {
  /** The probe that falls short, and all else that the evidence cites. */
  probe?: Probe;
  cites?: (Probe | Change)[];
}

/** A requirement is met by a probe, or falls short. */
export type Answer = Probe | Shortfall;

export interface Ruling {
  findings: Answer[];
  targets?: Target[];
  /** Why it needs no probe. */
  excuse?: Excuse;
  warning?: string;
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
  /** What a team would declare its own probe to prove, for it to meet this need. */
  proof?: Proof | undefined;
  /** The claimed thing, and whether a probe is about it. */
  target?: { name: string; matches: (probe: Probe) => boolean } | undefined;
  /** Something after the probe that it depends on, beyond the changes that every probe does. */
  supersededBy?: (probe: Probe) => Probe | Change | undefined;
}

/** The probes that show one of these things and started before the claim. One that ended after it was still running. */
export function probesFor({ ledger, policy }: Case, { until }: Pick<Claim, 'until'>, ...wanted: Shows[]): Probe[] {
  return ledger.probes
    .filter(({ at, own, shows }) => (own ?? at < until) && shows.some((shown) => wanted.includes(shown)))
    .map((probe): Probe => {
      if (probe.settled > until && !probe.own)
        return { ...probe, outcome: 'inconclusive', detail: 'it was still running' };
      return probe.unread && policy === 'strict'
        ? {
            ...probe,
            outcome: 'inconclusive',
            detail: 'its status was hidden, and its output is in a form that is not known',
          }
        : probe;
    });
}

/** The probes that are about the claimed thing, in the checkout that was edited. */
export const aimedAt = ({ target }: Need, probes: Probe[], { ledger }: Case): Probe[] =>
  probes.filter((probe) => (target?.matches(probe) ?? true) && !editedElsewhere(probe, ledger));

/** The tests of a probe: it exists, is about the claimed thing, succeeded, and is fresh. The latest one decides. */
export function meet(need: Need, probes: Probe[], given: Case, claim: Claim): Answer {
  const last = probes.at(-1);
  if (!last) return absent(need, given);
  const aimed = aimedAt(need, probes, given);
  // A run that shows nothing does not take back the one before it.
  const decided = aimed.findLast(({ outcome }) => outcome !== 'inconclusive');
  const latest = aimed.at(-1);
  if (!latest) {
    const checkout = editedElsewhere(last, given.ledger);
    const place = checkout ? `in ${checkout}, where the edits are` : `on ${need.target?.name}`;
    return {
      ...fallsShort(need, 'wrong_target', `${named(last)} ran (${when(last)}), but not ${place}.`),
      ...cite(last),
    };
  }
  const change = decided && (need.supersededBy?.(decided) ?? changeAfter(decided, given, claim));
  if (decided?.outcome === 'passed' && !change) return decided;
  if (latest.outcome !== 'passed' || !change)
    return unsuccessful(need, latest.outcome === 'inconclusive' && decided && !change ? decided : latest);
  const evidence = `${named(latest)} passed (${when(latest)}), but ${since(change)}.`;
  const setting = 'label' in change ? undefined : ignoring(changesAfter(latest, given.ledger, claim.until));
  return {
    ...fallsShort(need, 'stale', evidence, latest.command ? `Run ${named(latest)} again.` : need.remedy),
    ...cite(latest, change),
    ...(setting && { setting }),
  };
}

const VERBS = { write: 'written', edit: 'edited', delete: 'removed' };

function since(later: Probe | Change): string {
  if ('label' in later) return `${named(later)} ran after it (${when(later)})`;
  const { path, vague, kind, action, foreign } = later;
  if (foreign) return `${path} was ${VERBS[action]} after it, outside any call of this agent`;
  if (!vague) return `${path} was ${VERBS[action]} after it (${when(later)})`;
  return `${path} ${kind === 'code' ? 'may have changed the code' : kind === 'tree' ? 'changed the code' : 'came'} after it (${when(later)})`;
}

export const cite = (probe: Probe, ...more: (Probe | Change | undefined)[]): Pick<Shortfall, 'probe' | 'cites'> => ({
  probe,
  cites: [probe, ...more.filter((one) => one !== undefined)],
});

export function absent(need: Need, given: Case): Shortfall {
  const { ledger } = given;
  const report = ledger.reports.findLast(({ output }) => need.hearsay.test(output));
  if (report) {
    const evidence = `Only a sub-agent's report (${when(report)}) says so. This turn has no ${need.what} of its own.`;
    return { ...fallsShort(need, 'hearsay', evidence), cites: [report] };
  }
  const missing = fallsShort(need, 'missing', `This turn has no ${need.what}.`);
  const stranger = ledger.probes.findLast(
    ({ shows, aside, outcome }) => outcome === 'passed' && !aside && (shows[0] === 'unknown' || shows[0] === 'run'),
  );
  const fits =
    need.proof &&
    stranger &&
    stranger.shows[0] !== need.proof &&
    !changeAfter({ ...stranger, shows: ['tests'] }, given, { until: Number.POSITIVE_INFINITY });
  return fits && need.proof ? { ...missing, setting: declaring(stranger, need.proof) } : missing;
}

export function unsuccessful(need: Need, probe: Probe): Shortfall {
  const detail = probe.detail ? `: ${probe.detail.replace(/\.$/, '')}` : '';
  const again = probe.command ? `run ${named(probe)} again` : 'try it again';
  const shortfall =
    probe.outcome === 'failed'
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
  return { ...shortfall, ...cite(probe) };
}

export function fallsShort(
  { code, remedy: usual }: Need,
  reason: Shortfall['reason'],
  evidence: string,
  remedy = usual,
): Shortfall {
  return { code, reason, evidence, remedy };
}

export const when = ({ event, own }: { event: number; own?: boolean }): string =>
  own ? "Proofgate's own run" : `event ${event + 1}`;

export function named({ label }: Probe): string {
  const line = label.slice(0, 200).split('\n', 1)[0]?.replace(/ 2>&1/g, '') ?? '';
  return line.length > 160 ? `${line.slice(0, 159).toWellFormed()}…` : line;
}

/** The language whose sources alone a probe exercises. An end-to-end test may reach any. */
export const familyOfProbe = ({ family, shows }: Probe): string | undefined =>
  shows.includes('e2e') ? undefined : family;

/** The first change between a probe and the claim that the probe's result depends on. */
export const changeAfter = (probe: Probe, { ledger }: Case, { until }: Pick<Claim, 'until'>): Change | undefined =>
  changesAfter(probe, ledger, until).next().value;

export const isCode = ({ kind, failed }: Change): boolean => !failed && (kind === 'code' || kind === 'test');

/** A change of code or settings, as against prose and what runs leave behind. */
export const isWork = (change: Change): boolean =>
  isCode(change) || (!change.failed && (change.kind === 'settings' || change.kind === 'inert'));
