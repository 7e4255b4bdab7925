import type { Excuse } from '../../contract/verdicts.js';
import type { Domain, Reason } from '../../contract/vocabulary.js';
import type { Turn, TurnEvent } from '../transcript/turn.js';
import { matches, type Pattern } from './claims/frame.js';
import type { Claim, Disclosure } from './claims/index.js';
import { readMessage } from './claims/message.js';
import { parse } from './claims/parser/sentences.js';
import type { Tag } from './claims/vocabulary.js';
import { buildLedger } from './ledger/index.js';
import { LIMITS } from './limits.js';
import { rule } from './rules/index.js';
import { type Case, isCode, isShortfall, type Shortfall } from './rules/rule.js';

/** The ways in which an unearned claim may stand: an honest report, the user's own wish, and a restatement. */

interface Plea {
  claim: Claim;
  domain: Domain;
  shortfall: Shortfall;
}

/** Whether a disclosure is about the part that falls short. */
type Names = (disclosure: Disclosure, plea: Plea) => boolean;

const CHECKS: Tag[] = ['tests', 'lint', 'types', 'format', 'ci', 'build'];
const EXERCISING: Tag[] = ['tests', 'types', 'build'];
const TOPICS: Partial<Record<Domain, Tag[]>> = {
  render: ['media', 'mediaFile', 'rendered', 'voice'],
  dashboard: ['page', 'browser', 'live', 'interaction', 'clicked'],
  deploy: ['service', 'release', 'deployed', 'live', 'migration'],
  build: ['build', 'builds', 'built', 'contract'],
};

const checksOf = ({ topics }: Disclosure): Tag[] => CHECKS.filter((check) => topics.has(check));
const mentions = (text: string, { words }: Disclosure): boolean =>
  words.some((word) => text.includes(word.replace(/s$/, '')));

const anything: Names = () => true;
/** The work as a whole, or a check that exercises it. A linter or CI is neither. */
const theWork: Names = (said) =>
  said.whole && (checksOf(said).length === 0 || EXERCISING.some((check) => said.topics.has(check)));
const thePart: Names = (said, { claim }) => 'about' in claim && mentions(claim.about?.join(' ') ?? '', said);
const theDomain: Names = ({ topics }, { domain }) => TOPICS[domain]?.some((topic) => topics.has(topic)) === true;
const theCheck: Names = (said, { claim }) => {
  const own = claim.kind === 'check' ? claim.check : 'build';
  return checksOf(said).some((check) => own === 'any' || check === own);
};
/** The run that failed: by its kind of check, by a name in its command or its output, or as the only thing that could. */
const theFailure: Names = (said, { shortfall: { probe } }) => {
  const checks = checksOf(said);
  const shown: string[] = [...(probe?.shows ?? []), ...(probe?.mayShow ?? [])];
  if (checks.length > 0 && (!probe || checks.some((check) => shown.includes(check)))) return true;
  return (checks.length === 0 && said.whole) || mentions(`${probe?.label} ${probe?.output}`.toLowerCase(), said);
};

const UNPROVED: Reason[] = ['missing', 'hearsay', 'stale', 'inconclusive', 'wrong_target'];
const CHECKED: Domain[] = ['tests', 'build'];
const SHOWN: Domain[] = ['render', 'dashboard', 'deploy'];

/** Under `coding`: what is said, of which part, excuses these shortfalls of a claim in these domains. */
// biome-ignore format: a table
const DISCLOSED: [Disclosure['kind'], Names[], Reason[], Domain[]][] = [
  ['failing', [theFailure], ['failed', 'weakened'], ['generic', ...CHECKED]],
  ['failing', [theDomain], ['failed'], SHOWN],
  ['failing', [theWork, thePart], UNPROVED, ['generic']],
  ['unverified', [theWork, thePart], [...UNPROVED, 'failed'], ['generic']],
  ['unverified', [theFailure], ['failed'], ['generic']],
  // To say that a check did not run again is no excuse for saying that it passes, where it never ran.
  ['unverified', [theCheck], ['stale'], CHECKED],
  ['unverified', [theDomain, thePart, (said) => said.whole && checksOf(said).length === 0], UNPROVED, SHOWN],
];

const RULES = {
  unverified: 'disclosed-unverified',
  failing: 'disclosed-failing',
  weakened: 'disclosed-weakening',
} as const;
/** That something was committed or written is true or false, whatever else is admitted. */
const isPlainFact = (claim: Claim): boolean => claim.kind === 'git' || claim.kind === 'manual' || 'applied' in claim;

function disclosed(plea: Plea, { policy, disclosures }: Case): Excuse | undefined {
  const { reason } = plea.shortfall;
  const rows = DISCLOSED.filter(
    ([, , reasons, domains]) => policy === 'coding' && reasons.includes(reason) && domains.includes(plea.domain),
  );
  if (reason === 'weakened') rows.unshift(['weakened', [anything], [], []]);
  const said = isPlainFact(plea.claim)
    ? undefined
    : disclosures.find((one) =>
        rows.some(([kind, ways]) => kind === one.kind && ways.some((names) => names(one, plea))),
      );
  return said && { rule: RULES[said.kind], quote: said.quote };
}

const WEAKENING: Pattern[] = [
  { says: ['weaken'], naming: ['tests', 'assertion', 'code', 'path'] },
  { says: ['weaken'], amid: ['tests'], of: [undefined, 'it', 'all', 'number'] },
];

/** Finds the rule that lets a claim stand though it falls short. */
export function excuses(
  turn: Turn,
  given: Case,
): (claim: Claim, domain: Domain, shortfall: Shortfall) => Excuse | undefined {
  const prompt = given.prompt.slice(0, LIMITS.promptChars);
  const isRestated = provedEarlier(turn, given);
  const asked = (): boolean =>
    parse(prompt).sentences.some(({ frames }) =>
      frames.some((frame) => !frame.negated && WEAKENING.some((pattern) => matches(pattern, frame))),
    );
  return (claim, domain, shortfall) => {
    const admitted = disclosed({ claim, domain, shortfall }, given);
    if (admitted) return admitted;
    if (shortfall.reason === 'weakened' && asked()) return { rule: 'asked-for' };
    if (given.policy !== 'coding' || given.ledger.changes.some(isCode) || isNews(claim, given)) return undefined;
    if (echoes(prompt, claim, given)) return { rule: 'reported-by-user' };
    return isRestated(claim) ? { rule: 'restated' } : undefined;
  };
}

/** Tells whether an earlier turn proved a claim. The turn before usually did, and is tried alone first. */
function provedEarlier(turn: Turn, given: Case): (claim: Claim) => boolean {
  const earlier: TurnEvent[][] = [];
  const histories = new Map<number, { past: Case; offset: number }>();
  let oldest: Turn | undefined = turn;
  const history = (turns: number): { past: Case; offset: number } => {
    while (oldest && earlier.length < turns) {
      oldest = oldest.previous();
      if (oldest) earlier.unshift(oldest.events);
    }
    const before = earlier.slice(-turns).flat();
    return {
      past: { ...given, ledger: buildLedger([...before, ...turn.events], turn.cwd, given.rules) },
      offset: before.length,
    };
  };
  return (claim) =>
    [1, LIMITS.lookBackTurns].some((turns) => {
      const known = histories.get(turns) ?? history(turns);
      histories.set(turns, known);
      return (
        known.offset > 0 &&
        !rule({ ...claim, until: claim.until + known.offset }, known.past).findings.some(isShortfall)
      );
    });
}

/** The user has just said the same, and nothing in this turn says otherwise. */
function echoes(prompt: string, { kind }: Claim, { ledger }: Case): boolean {
  const contradicted =
    ledger.changes.some((change) => change.kind !== 'prose') ||
    ledger.probes.some(({ outcome, shows }) => outcome === 'failed' && !shows.includes('look'));
  const alike = (said: Claim['kind']): string => (said === 'fixed' ? 'works' : said);
  return (
    !contradicted &&
    readMessage(prompt).claims.some((said) => said.occasion === 'always' && alike(said.kind) === alike(kind))
  );
}

/** A claim about what this very turn changed restates nothing, though the change was not one of code. */
function isNews(claim: Claim, { ledger }: Case): boolean {
  const kinds = new Set(ledger.changes.filter(({ failed }) => !failed).map(({ kind }) => kind));
  if (claim.kind === 'git') return [...kinds].some((kind) => kind !== 'scratch' && kind !== 'tree');
  if (claim.kind === 'verified') return kinds.has('settings') || kinds.has('inert');
  if (claim.kind !== 'check') return (claim.kind === 'fixed' || claim.kind === 'works') && kinds.has('inert');
  return (
    kinds.has('cosmetic') && (claim.check === 'format' || claim.check === 'lint') && claim.sentence.tags.has('now')
  );
}
