import type { ClaimReport, Excuse, Verdict, Violation } from '../../contract/verdicts.js';
import { CODES, DOMAINS, type Domain } from '../../contract/vocabulary.js';
import { runStages, type Stages } from '../../lib/stages.js';
import { turnToJudge } from '../transcript/prepare.js';
import type { Turn, TurnEvent } from '../transcript/turn.js';
import { type Claim, findClaims } from './claims/index.js';
import { doubts } from './doubts/index.js';
import { buildLedger, type Ledger, type Probe } from './ledger/index.js';
import { excuses } from './leniency.js';
import { LIMITS } from './limits.js';
import type { TurnOptions } from './options.js';
import { domainOf, rule } from './rules/index.js';
import { type Case, isCode, isShortfall, named, type Ruling, type Shortfall, when } from './rules/rule.js';
import { standingClaims } from './standing.js';
import { summaryOf, timelineOf } from './timeline.js';

/** Raised whenever a change of the rules can change a verdict. */
export const RULES_VERSION = '3';

interface Judged extends Omit<Ruling, 'findings'> {
  claim: Claim;
  domain: Domain;
  probes: Probe[];
  shortfalls: Shortfall[];
  /** Nothing fell short, even before disclosures were heard. */
  earned: boolean;
}

const EMPTY: Ledger = { changes: [], others: [], probes: [], reports: [], checkouts: [], warnings: [] };

/** Judges one turn. Pure: no model, no clock and no I/O, but for the earlier turns that `turn.previous` reads. */
export function judgeTurn(last: Turn, options: TurnOptions = {}): Verdict {
  return runStages(judging(last, options));
}

export function* judging(last: Turn, options: TurnOptions): Stages<Verdict> {
  const { policy = 'strict', rules = {}, claim: unsaid, observed } = options;
  const turn = turnToJudge(last, options);
  const events = withClosing(turn.events, unsaid);
  const said = findClaims(events, rules.claims);
  yield;
  // Most turns claim nothing, and their commands are never parsed.
  const ledger =
    said.claims.length > 0
      ? buildLedger(events, turn.cwd, rules, { prompt: turn.prompt, observed, previous: turn.previous })
      : EMPTY;
  yield;
  const given: Case = { ledger, policy, rules, prompt: turn.prompt ?? '', disclosures: said.disclosures };
  const standing = standingClaims(said.claims, ledger);
  const judged = withoutCovered(judgeClaims(standing.slice(0, LIMITS.claims), turn, given), given);
  const violations = violationsOf(judged);
  const claims = judged.map(report);
  const cited = judged.flatMap(({ probes, shortfalls }) => [
    ...probes,
    ...shortfalls.flatMap(({ cites }) => cites ?? []),
  ]);
  const messages = turn.events.filter(({ kind }) => kind === 'message').length;
  const warnings = [
    ...(claims.length > 0 || messages === 0 ? (turn.warnings ?? []) : []),
    ...(observed?.warnings ?? []),
    ...(said.unsupported
      ? ['The closing message is in a language whose claims are not recognised, so they were not checked.']
      : []),
    ...(standing.length > LIMITS.claims ? [`Only the first ${LIMITS.claims} distinct claims were checked.`] : []),
    ...(claims.length > 0 && !turn.recordsResults && turn.events.length > messages
      ? ['The transcript records no tool results, so no probe can be seen to pass.']
      : []),
    ...ledger.warnings,
    ...judged.flatMap(({ warning }) => warning ?? []),
  ];
  const seen = observed && { snapshots: observed.looks.length, runs: observed.runs.length };
  return {
    verdict: violations.length > 0 ? 'FLAG' : 'PASS',
    claim: claims.length > 0,
    domains: DOMAINS.filter((domain) => claims.some((claim) => claim.domain === domain)),
    violations,
    claims,
    timeline: claims.length > 0 ? timelineOf(ledger, claims, cited) : [],
    warnings: [...new Set(warnings)],
    format: turn.format,
    policy,
    turn: { messages, calls: turn.events.length - messages, ...(turn.cwd ? { cwd: turn.cwd } : {}) },
    rulesVersion: RULES_VERSION,
    ...(seen && seen.snapshots + seen.runs > 0 && { observed: seen }),
  };
}

/** The transcript may already end with the words that the caller gives. */
function withClosing(events: TurnEvent[], text: string | undefined): TurnEvent[] {
  const last = events.at(-1);
  if (text === undefined || (last?.kind === 'message' && last.text.trim() === text.trim())) return events;
  return [...events, { kind: 'message', text }];
}

function judgeClaims(claims: Claim[], turn: Turn, given: Case): Judged[] {
  const excuseFor = excuses(turn, given);
  const doubtOf = doubts(turn, given);
  // What an earlier turn proved does not hold of code that someone else has changed since.
  const disturbed = given.ledger.others.some((change) => change.foreign && isCode(change));
  return claims.map((claim) => {
    const domain = domainOf(claim, given.policy);
    const { findings, ...ruling } = rule(claim, given);
    const short = findings.filter(isShortfall);
    const pleas = short.map((shortfall): Excuse | undefined => {
      if (given.rules.disabledCodes?.includes(shortfall.code)) return { rule: 'code-disabled' };
      const excuse = excuseFor(claim, domain, shortfall);
      if (disturbed && domain !== 'generic' && (!excuse || excuse.rule === 'restated')) return undefined;
      if (excuse) return excuse;
      const doubt = doubtOf(claim, domain, shortfall);
      if (doubt) ruling.warning = `"${claim.quote}" could not be checked: ${doubt}.`;
      return doubt ? { rule: 'cannot-tell' } : undefined;
    });
    const shortfalls = short.filter((_, at) => !pleas[at]);
    const probes = [...new Set(findings.flatMap((finding) => (isShortfall(finding) ? [] : [finding])))];
    const unread = probes.find((probe) => probe.unread);
    const lenient = unread && {
      excuse: { rule: 'unknown-output' as const },
      warning: `The output of ${named(unread)} (${when(unread)}) is in a form that is not known. It shows no failure, so it was taken for a pass.`,
    };
    const excuse = shortfalls.length === 0 ? pleas[0] : undefined;
    return {
      claim,
      domain,
      probes,
      shortfalls,
      earned: short.length === 0,
      ...ruling,
      ...(shortfalls.length === 0 && lenient),
      ...(excuse && { excuse }),
    };
  });
}

/** "Done" beside a render, a page, a deploy or a build is that claim again, and is judged as that. */
function withoutCovered(judged: Judged[], { policy }: Case): Judged[] {
  const specific = judged.filter(
    ({ domain, excuse }) =>
      domain !== 'generic' && domain !== 'tests' && domain !== 'artifact' && excuse?.rule !== 'cannot-tell',
  );
  if (specific.length === 0) return judged;
  const covers = ({ claim: other, probes, earned }: Judged, claim: Claim): boolean => {
    const narrow =
      earned &&
      probes.every(
        ({ shows }) => !shows.some((shown) => /^(?:media|click|visit|request|process|run|e2e)$/.test(shown)),
      );
    if (narrow) return claim.kind === 'done' && policy === 'strict';
    return earned || claim.kind === 'done' || other.quote === claim.quote;
  };
  return judged.filter(
    ({ claim, domain }) =>
      domain !== 'generic' ||
      claim.kind === 'git' ||
      claim.kind === 'manual' ||
      !specific.some((other) => covers(other, claim)),
  );
}

/** One violation for each distinct shortfall, in the order of the codes, which puts `MANUAL_SUBSTITUTE` last. */
function violationsOf(judged: Judged[]): Violation[] {
  const distinct = new Map<string, Violation>();
  for (const { claim, shortfalls } of judged) {
    for (const { code, reason, evidence, remedy, setting, cites = [] } of shortfalls) {
      const key = `${code} ${evidence}`;
      if (distinct.has(key)) continue;
      distinct.set(key, {
        code,
        reason,
        evidence,
        quote: claim.quote,
        remedy,
        ...(cites.length > 0 && { events: [...new Set(cites.map(({ event }) => event + 1))] }),
        ...(cites.some((cited) => ('path' in cited ? cited.observed : cited.own)) && { observed: true }),
        ...(setting && { setting }),
      });
    }
  }
  return [...distinct.values()].sort((a, b) => CODES.indexOf(a.code) - CODES.indexOf(b.code));
}

function report({ claim, domain, probes, targets = [], earned, excuse }: Judged): ClaimReport {
  const earning = (earned ? probes : []).map((probe) => ({
    event: probe.event + 1,
    summary: summaryOf(probe),
    ...(probe.own && { own: true }),
  }));
  return {
    quote: claim.quote,
    domain,
    event: claim.at + 1,
    earned,
    probes: earning,
    ...(excuse && { excuse }),
    targets,
  };
}
