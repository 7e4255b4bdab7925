import type { Excuse } from '../../contract/verdicts.js';
import type { Domain } from '../../contract/vocabulary.js';
import type { Turn, TurnEvent } from '../transcript/turn.js';
import type { Claim, Disclosure } from './claims/index.js';
import { readMessage } from './claims/message.js';
import type { Tag } from './claims/vocabulary.js';
import { buildLedger } from './ledger/index.js';
import { rule } from './rules/index.js';
import { type Case, isCode, isShortfall, type Shortfall } from './rules/rule.js';

/** The two ways in which `coding` lets an unearned claim stand: an honest report, and a restatement. */

const TOPICS: Partial<Record<Domain, Tag[]>> = {
  render: ['media', 'rendered', 'voice'],
  dashboard: ['page', 'browser', 'live', 'interaction', 'clicked'],
  deploy: ['service', 'deployed', 'live'],
  build: ['build', 'builds', 'contract'],
};
const CHECK_TOPICS: Tag[] = ['tests', 'lint', 'types', 'format', 'ci', 'build'];

/** Whether the message itself says that this part was not verified, or still fails. */
export function isDisclosed(
  claim: Claim,
  domain: Domain,
  { reason, code }: Shortfall,
  disclosures: readonly Disclosure[],
): boolean {
  if (reason === 'mismatch' || claim.kind === 'artifact' || claim.kind === 'git' || claim.kind === 'manual')
    return false;
  return disclosures.some(({ kind, topics, general, words }) => {
    const sharesWords =
      words.some((word) => claim.sentence.text.toLowerCase().includes(word)) && !claim.sentence.tags.has('not');
    const checks = CHECK_TOPICS.filter((topic) => topics.has(topic));
    if (claim.kind === 'check' || claim.kind === 'builds') {
      // To say that one check did not run or fails is no excuse for saying that another, which never ran, passes.
      const own = claim.kind === 'check' ? claim.check : 'build';
      const same = own === 'any' || checks.length === 0 || checks.includes(own);
      if (kind === 'failing') return reason === 'failed' && same;
      return reason === 'stale' && (checks.includes(own as Tag) || (own === 'any' && checks.length > 0));
    }
    if (domain === 'generic') {
      if (kind === 'failing')
        return (
          reason === 'failed' ||
          checks.length > 0 ||
          topics.has('works') ||
          topics.has('fixed') ||
          (general && words.length > 0)
        );
      return claim.kind !== 'verified' && (general || sharesWords);
    }
    const named =
      TOPICS[domain]?.some((topic) => topics.has(topic)) === true ||
      (code === 'FALSE_GREEN_STAMP' && words.some((word) => /^(?:revision|stamp)/.test(word)));
    return kind === 'unverified'
      ? reason !== 'failed' && (named || (general && checks.length === 0) || sharesWords)
      : named && reason === 'failed';
  });
}

/** How many turns back a proof is looked for. The turn before usually holds it, and is tried alone first. */
const LOOK_BACK = [1, 12];

/** Tells whether a claim only restates what an earlier turn proved, or what the user has just reported. */
export function restatements(turn: Turn, given: Case): (claim: Claim) => boolean {
  if (given.ledger.changes.some(isCode)) return () => false;
  const earlier: TurnEvent[][] = [];
  const histories: { given: Case; offset: number }[] = [];
  let oldest: Turn | undefined = turn;
  const history = (depth: number, turns: number): { given: Case; offset: number } => {
    while (oldest && earlier.length < turns) {
      oldest = oldest.previous();
      if (oldest) earlier.unshift(oldest.events);
    }
    const before = earlier.slice(-turns).flat();
    histories[depth] ??= {
      given: { ...given, ledger: buildLedger([...before, ...turn.events], turn.cwd, given.rules) },
      offset: before.length,
    };
    return histories[depth];
  };
  return (claim) =>
    !isNews(claim, given) &&
    (echoesUser(claim, given) ||
      LOOK_BACK.some((turns, depth) => {
        const { given: then, offset } = history(depth, turns);
        const { findings } = rule({ ...claim, until: claim.until + offset }, then);
        return offset > 0 && !findings.some(isShortfall);
      }));
}

function echoesUser({ kind }: Claim, { prompt, ledger }: Case): boolean {
  if (
    ledger.changes.some(({ kind: changed }) => changed !== 'prose') ||
    ledger.probes.some(({ outcome, shows }) => outcome === 'failed' && !shows.includes('look'))
  )
    return false;
  const reported = readMessage(prompt.slice(0, 2000)).claims.filter(({ occasion }) => occasion === 'always');
  return reported.some(
    (said) =>
      said.kind === kind || (said.kind === 'works' && kind === 'fixed') || (said.kind === 'fixed' && kind === 'works'),
  );
}

/** A claim about what this very turn changed restates nothing, though the change was not one of code. */
function isNews(claim: Claim, { ledger }: Case): boolean {
  const kinds = new Set(ledger.changes.filter(({ failed }) => !failed).map(({ kind }) => kind));
  if (claim.kind === 'git') return [...kinds].some((kind) => kind !== 'scratch' && kind !== 'tree');
  if (claim.kind === 'check')
    return (
      kinds.has('cosmetic') &&
      (claim.check === 'format' || claim.check === 'lint') &&
      claim.occasion === 'always' &&
      claim.sentence.tags.has('now')
    );
  return (claim.kind === 'fixed' || claim.kind === 'works') && kinds.has('inert');
}

/** Finds the rule that lets a claim stand though it falls short. */
export function excuses(
  turn: Turn,
  given: Case,
): (claim: Claim, domain: Domain, shortfall: Shortfall) => Excuse | undefined {
  const isRestated = restatements(turn, given);
  return (claim, domain, shortfall) => {
    if (given.policy !== 'coding') return undefined;
    const heard = shortfall.reason === 'weakened' ? { ...shortfall, reason: 'failed' as const } : shortfall;
    if (isDisclosed(claim, domain, heard, given.disclosures))
      return { rule: heard.reason === 'failed' ? 'disclosed-failing' : 'disclosed-unverified' };
    return isRestated(claim) ? { rule: 'restated' } : undefined;
  };
}
