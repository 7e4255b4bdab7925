import type { Assertion, Mentions, Occasion } from './claim.js';
import type { Clause } from './clauses.js';
import type { Sentence } from './sentences.js';
import type { Token } from './tokens.js';
import { isFiller, isNoun, isOutcome, type Tag } from './vocabulary.js';

/** An outcome word in its place, with the questions that the grammar asks of it. */
export interface Site {
  token: Token;
  /** The words of its clause on each side, without check marks. */
  before: Token[];
  after: Token[];
  /** The few clauses before its own, nearest first, and those after it. */
  earlier: Clause[];
  later: Clause[];
  clause: Clause;
  sentence: Sentence;
  message: Mentions;
  /** It is in a message's opening sentence or in a short message, where a reply gives its result. */
  prominent: boolean;
}

export type Statement = Assertion & { occasion: Occasion };

export const has = (tokens: Token[], ...tags: Tag[]): boolean =>
  tokens.some(({ tag }) => tag !== undefined && tags.includes(tag));

export const isLiteral = ({ type }: Token): boolean => type === 'code' || type === 'path';

/** The nearest word before it that is more than an adverb. */
function governor({ before }: Site): Token | undefined {
  return before.findLast(
    ({ tag }) => tag !== 'now' && tag !== 'aside' && tag !== 'well' && tag !== 'manual' && tag !== 'all',
  );
}

/** "I fixed", "Fixed", "and then deployed": the agent's own act, with its object after it. */
export function isActive(site: Site): boolean {
  if (!site.sentence.ordered) return site.before.every(({ tag }) => !isNoun(tag));
  const doer = site.before.findLast(({ tag }) => !isFiller(tag) && tag !== 'manual');
  if (doer) return doer.tag === 'self';
  // In "Completed orders are archived" it is an adjective.
  const [noun, verb] = site.after;
  const describes =
    site.token.tag !== 'verified' && noun?.text.endsWith('s') && !isFiller(noun.tag) && verb?.text === 'are';
  return !describes && !has(site.before, 'is', 'was');
}

/** "is fixed", "has been deployed", and the clipped "Bug fixed." */
export function isState(site: Site): boolean {
  if (!site.sentence.ordered) return true;
  const word = governor(site);
  if (word?.tag === 'is' || word?.tag === 'was' || word?.text === 'been') return true;
  if (!word || word.tag === 'the' || word.tag === 'at' || word.tag === 'of' || word.tag === 'manner')
    return !word && endsThere(site);
  const headline =
    site.before.length <= 6 && !has(site.before, 'self', 'is', 'was', 'edited') && site.clause.joint !== 'reason';
  return headline && endsThere(site);
}

/** No object follows it. */
export function endsThere({ after: [next], sentence }: Site): boolean {
  if (!next || !sentence.ordered) return true;
  if (next.tag === 'all' || next.tag === 'full') return next.text === 'across the board';
  return isFiller(next.tag) || isOutcome(next.tag) || ENDINGS.has(next.tag) || next.type === 'url';
}

const ENDINGS = new Set<Tag | undefined>([
  'at',
  'of',
  'manner',
  'manual',
  'browser',
  'when',
  'not',
  'plan',
  'condition',
]);

/** The words that it is said of: its subject, or its object when the agent is the subject. */
export function topicOf(site: Site): Token[] {
  if (!site.sentence.ordered) return site.clause.tokens;
  if (isActive(site) && !endsThere(site)) return site.after;
  if (site.before.some(({ tag }) => !isFiller(tag) && tag !== 'self')) return site.before;
  // "The page is built and works", "Login page: fixed".
  const [previous] = site.earlier;
  const shares =
    previous && (site.clause.joint === 'list' || site.clause.joint === 'label') && !has(site.before, 'self');
  return shares ? previous.tokens : [];
}

/**
 * Whether a phrase is about a thing of this kind. The noun must end its phrase, so "the dashboard query" is about no
 * dashboard, and must not be a mere owner or user, as in "the parser for the dashboard".
 */
export function isAbout(tokens: Token[], tag: Tag, ordered: boolean): boolean {
  if (!ordered) return has(tokens, tag);
  for (const [at, token] of tokens.entries()) {
    if (token.tag === 'of' || token.tag === 'manner' || (at > 0 && token.text === 'that')) return false;
    const next = tokens[at + 1];
    const modifies =
      next && next.tag !== tag && (next.type === 'number' || isNoun(next.tag) || (next.type === 'word' && !next.tag));
    if (token.tag === tag && !modifies) return true;
  }
  return false;
}

/** The first noun phrase: "the review" in "the review of the fix". */
export function headOf(tokens: Token[]): Token | undefined {
  const end = tokens.findIndex(
    ({ tag }, at) => at > 0 && (tag === 'of' || tag === 'at' || tag === 'is' || isOutcome(tag)),
  );
  return (end < 0 ? tokens : tokens.slice(0, end)).findLast(({ tag, type }) => !isFiller(tag) && type !== 'mark');
}

/** Words that report news hold in any turn. Others are claims only in a turn that did the matching kind of work. */
export function occasionOf(site: Site, otherwise: Occasion): Occasion {
  const { tokens } = site.clause;
  if (tokens.some(({ text }) => text === 'already')) return otherwise;
  const fresh =
    has(tokens, 'now', 'self') ||
    (site.sentence.ordered &&
      site.before.length === 0 &&
      site.sentence.line.role === 'prose' &&
      !(site.earlier.length > 0 && site.token.text.endsWith('s')));
  const explains =
    site.after[0]?.tag === 'manner' ||
    (site.after[0]?.text === 'with' && has(site.before, 'is')) ||
    site.before.some(({ tag }) => tag === 'was') ||
    site.clause.joint === 'reason';
  return fresh || (site.prominent && !explains) ? 'always' : otherwise;
}
