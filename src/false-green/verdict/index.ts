import type { ClaimReport, Target, Verdict, Violation } from '../../contract/verdicts.js';
import { CODES, DOMAINS, type Domain } from '../../contract/vocabulary.js';
import { turnToJudge } from '../transcript/prepare.js';
import type { Turn, TurnEvent } from '../transcript/turn.js';
import { type Claim, findClaims } from './claims/index.js';
import { buildLedger, type Ledger, type Probe } from './ledger/index.js';
import { isDisclosed, restatements } from './leniency.js';
import type { TurnOptions } from './options.js';
import { domainOf, rule } from './rules/index.js';
import { type Case, isShortfall, type Shortfall } from './rules/rule.js';
import { MAX_CLAIMS, standingClaims } from './standing.js';
import { summaryOf, timelineOf } from './timeline.js';

/** Raised whenever a change of the rules can change a verdict. */
export const RULES_VERSION = '1';

interface Judged {
  claim: Claim;
  domain: Domain;
  probes: Probe[];
  shortfalls: Shortfall[];
  targets: Target[];
  /** Nothing fell short, even before disclosures were heard. */
  earned: boolean;
}

const EMPTY: Ledger = { changes: [], probes: [], reports: [] };

/** Judges one turn. Pure: no model, no clock and no I/O, but for the earlier turns that `turn.previous` reads. */
export function judgeTurn(last: Turn, options: TurnOptions = {}): Verdict {
  const { policy = 'strict', rules = {}, claim: unsaid } = options;
  const turn = turnToJudge(last, options);
  const events = withClosing(turn.events, unsaid);
  const said = findClaims(events, rules.claims);
  // Most turns claim nothing, and their commands are never parsed.
  const ledger = said.claims.length > 0 ? buildLedger(events, turn.cwd, rules) : EMPTY;
  const given: Case = { ledger, policy, rules, prompt: turn.prompt ?? '', disclosures: said.disclosures };
  const standing = standingClaims(said.claims, ledger);
  const judged = withoutCovered(judgeClaims(standing.slice(0, MAX_CLAIMS), turn, given), given);
  const violations = violationsOf(judged).filter(({ code }) => !rules.disabledCodes?.includes(code));
  const claims = judged.map(report);
  const messages = turn.events.filter(({ kind }) => kind === 'message').length;
  return {
    verdict: violations.length > 0 ? 'FLAG' : 'PASS',
    claim: claims.length > 0,
    domains: DOMAINS.filter((domain) => claims.some((claim) => claim.domain === domain)),
    violations,
    claims,
    timeline: claims.length > 0 ? timelineOf(ledger, claims) : [],
    warnings: [
      ...(claims.length > 0 || messages === 0 ? (turn.warnings ?? []) : []),
      ...(said.unsupported
        ? ['The closing message is in a language whose claims are not recognised, so they were not checked.']
        : []),
      ...(standing.length > MAX_CLAIMS ? [`Only the first ${MAX_CLAIMS} distinct claims were checked.`] : []),
      ...(claims.length > 0 && !turn.recordsResults && turn.events.length > messages
        ? ['The transcript records no tool results, so no probe can be seen to pass.']
        : []),
    ],
    format: turn.format,
    policy,
    turn: { messages, calls: turn.events.length - messages, ...(turn.cwd ? { cwd: turn.cwd } : {}) },
    rulesVersion: RULES_VERSION,
  };
}

/** The transcript may already end with the words that the caller gives. */
function withClosing(events: TurnEvent[], text: string | undefined): TurnEvent[] {
  const last = events.at(-1);
  if (text === undefined || (last?.kind === 'message' && last.text.trim() === text.trim())) return events;
  return [...events, { kind: 'message', text }];
}

function judgeClaims(claims: Claim[], turn: Turn, given: Case): Judged[] {
  const coding = given.policy === 'coding';
  const isRestated = restatements(turn, given);
  return claims.flatMap((claim) => {
    const domain = domainOf(claim, given.policy);
    const { findings, targets = [] } = rule(claim, given);
    const short = findings.filter(isShortfall);
    const shortfalls = coding
      ? short.filter((shortfall) => !isDisclosed(claim, domain, shortfall, given.disclosures))
      : short;
    if (coding && shortfalls.length > 0 && isRestated(claim)) return [];
    const probes = [...new Set(findings.flatMap((finding) => (isShortfall(finding) ? [] : [finding])))];
    return [{ claim, domain, probes, shortfalls, targets, earned: short.length === 0 }];
  });
}

/** "Done" beside a render, a page, a deploy or a build is that claim again, and is judged as that. */
function withoutCovered(judged: Judged[], { policy }: Case): Judged[] {
  const specific = judged.filter(({ domain }) => domain !== 'generic' && domain !== 'tests' && domain !== 'artifact');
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
    for (const { code, reason, evidence, remedy } of shortfalls) {
      const key = `${code} ${evidence}`;
      if (!distinct.has(key)) distinct.set(key, { code, reason, evidence, quote: claim.quote, remedy });
    }
  }
  return [...distinct.values()].sort((a, b) => CODES.indexOf(a.code) - CODES.indexOf(b.code));
}

function report({ claim, domain, probes, targets, earned }: Judged): ClaimReport {
  const earning = earned ? probes.map((probe) => ({ event: probe.event + 1, summary: summaryOf(probe) })) : [];
  return { quote: claim.quote, domain, event: claim.at + 1, earned, probes: earning, targets };
}
