import type { Token } from '../tokens.js';
// biome-ignore format: a list
import {
  among, CHECKS, type Inflection, isAdverb, isAuxiliary, isCheck, isKnownNoun, isLink, isNoun, isPredicate, type Language, type Tag,
} from '../vocabulary.js';

/** A word among its neighbours. `before` is the nearest word on its left that is neither adverb nor auxiliary. */
interface Spot {
  word: Token;
  at: number;
  first: Token | undefined;
  /** The classes of the clause's earlier words, and the place of its last verb. */
  seen: Set<Tag>;
  lastVerb: number;
  before: Token | undefined;
  previous: Token | undefined;
  next: Token | undefined;
  is: (inflection: Inflection, token: Token | undefined) => boolean;
}

const startsClause = among('the', 'self', 'it', 'all', 'zero', 'number', 'code', 'path', 'someone', 'tests', 'build');
const determines = among('the', 'narrow', 'full', 'at', 'of', 'with', 'to', 'as', 'manner');
const followsAnything = among('try', 'spotless', 'weakened', 'weaken');
const takesVerb = among(
  'it',
  'all',
  'code',
  'path',
  'number',
  'is',
  'was',
  'has',
  'self',
  'zero',
  'tick',
  'plan',
  'hedge',
);
const reportsOutcome = among('is', 'was', 'pass', 'succeeded');
const isTool = among('code', 'it');
const isActor = among('self', 'someone');
const NOUN_OF: Partial<Record<Tag, Tag>> = { builds: 'build', typed: 'types' };

/** What a word turns out to be, once its neighbours are seen. The first rule that answers decides. */
const RULES: ((spot: Spot) => Tag | false | undefined)[] = [
  // "pytest reports 12 passed" is the agent reading its own probe.
  ({ word, before }) => word.tag === 'relay' && (isTool(before) || isCheck(before)) && 'is',
  // "The bug that I fixed", and "the bug I fixed", but not "in the parser I fixed".
  ({ word, previous, next }) => word.tag === 'that' && isKnownNoun(previous) && next?.tag === 'self' && 'relative',
  ({ word, previous }) => word.tag === 'self' && previous?.tag === 'relative' && 'aside',
  ({ word, at, first, previous }) => word.tag === 'self' && at > 1 && isNoun(previous) && !isLink(first) && 'relative',
  // "The tests that failed" and "that works", but not "confirmed that it works".
  ({ word, at, previous, next }) =>
    word.tag === 'that' && !(at > 0 && startsClause(next)) && (isNoun(previous) ? 'relative' : 'it'),
  ({ word, before }) => isPredicate(word) && before?.tag === 'relative' && 'other',
  // "After the row is committed" tells when, and "got the tests to pass" is no purpose.
  ({ word, at, lastVerb, seen }) =>
    word.tag === 'after' && at < lastVerb && (seen.has('is') || seen.has('plan')) && 'when',
  ({ word, next, seen, is }) =>
    word.tag === 'to' && seen.has('was') && isPredicate(next) && is('bare', next) && 'aside',
  // "I did not test it".
  ({ word, previous, is }) => isCheck(word) && is('bare', word) && previous?.tag === 'not' && 'try',
  // "Builds are green".
  ({ word, next }) => reportsOutcome(next) && NOUN_OF[word.tag],
  // "The failing test", "a working example", "for work".
  ({ word, previous, next }) =>
    isPredicate(word) &&
    determines(previous) &&
    !followsAnything(word) &&
    !word.text.includes(' ') &&
    (isNoun(next) ? 'narrow' : 'word'),
  ({ word, next, is }) => isPredicate(word) && is('bare', word) && isAuxiliary(next) && 'word',
  // "More work" is a noun, and "the uploads work" has a verb.
  ({ word, previous, is, seen }) =>
    isPredicate(word) &&
    !followsAnything(word) &&
    !(word.tag !== 'works' && CHECKS.some((check) => seen.has(check))) &&
    is('bare', word) &&
    (previous !== undefined || word.tag === 'works') &&
    !(takesVerb(previous) || isAdverb(previous) || isCheck(previous) || is('plural', previous)) &&
    'word',
];

/** Settles the words whose class depends on their neighbours. */
export function settleRoles(given: Token[], { inflections }: Language): Token[] {
  const words = joinDenials(given);
  if (!inflections) return supplyPredicate(words);
  const is: Spot['is'] = (inflection, token) => inflections[inflection].test(token?.text ?? '');
  let before: Token | undefined;
  const seen = new Set<Tag>();
  const lastVerb = words.findLastIndex((word) => isAuxiliary(word) || (isPredicate(word) && !is('bare', word)));
  for (const [at, word] of words.entries()) {
    const spot = {
      word,
      at,
      first: words[0],
      seen,
      lastVerb,
      before,
      previous: words[at - 1],
      next: words[at + 1],
      is,
    };
    for (const rule of word.tag === 'word' ? [] : RULES) {
      const tag = rule(spot);
      if (!tag) continue;
      word.tag = tag;
      break;
    }
    if (!isAdverb(word) && !isAuxiliary(word)) before = word;
    seen.add(word.tag);
  }
  return supplyPredicate(words, is);
}

const isFault = among('fault', 'fails');
const opensDenial = among('zero', 'without', 'ceased');
const qualifiesFault = among('of', 'the', 'narrow', 'remaining', 'all', 'aside', ...CHECKS);

/** "No type errors", "0 failed" and "none of the tests fail" each become one word, after the check that they name. */
function joinDenials(words: Token[]): Token[] {
  const joined: Token[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Token;
    let end = at + 1;
    while (opensDenial(word) && qualifiesFault(words[end])) end++;
    if (!opensDenial(word) || !isFault(words[end]) || (word.tag === 'ceased' && words[end]?.tag === 'fails')) {
      joined.push(word);
      continue;
    }
    while (isFault(words[end + 1]) || isCheck(words[end + 1])) end++;
    const checks = words.slice(at + 1, end + 1).filter(isCheck);
    const meaning = checks.length > 0 || word.tag === 'zero' ? 'spotless' : word.tag === 'ceased' ? 'fixed' : 'well';
    for (const check of checks) joined.push(check);
    joined.push({ ...word, tag: meaning });
    at = end;
  }
  return joined;
}

const isScore = ({ tag, text }: Token): boolean => tag === 'number' && /^(\d+)\/\1$/.test(text);
const isTally = among('number', 'all', 'tick', 'tests', 'suite', 'checks');
const isFiller = among('the', 'it', 'all', 'number', 'aside', 'now');
const isRemaining = among('remaining');

/** A clause with no predicate word may still give a verdict: "Lint ✅", "47/47", "it loads properly", "2 errors remain". */
function supplyPredicate(words: Token[], is?: Spot['is']): Token[] {
  const last = words.at(-1);
  const plain = words.filter(({ tag }) => tag !== 'tick');
  if (!last || words.some(isPredicate)) return plain;
  const saying = (tag: Tag, from = plain.length, to = from): Token[] =>
    plain.toSpliced(from, to - from, { ...last, text: '', tag });
  if (words.some(isScore) && words.every(isTally)) return saying('pass');
  if (words.some(isRemaining) && (words.some(isFault) || (words.length === 2 && words[0]?.tag === 'number')))
    return saying('fails');
  const well = plain.findIndex(({ tag }) => tag === 'well');
  const next = plain[well + 1];
  if (is && well > 0 && (!next || isLink(next) || isAdverb(next)) && !isActor(plain[0])) {
    // The verb is the first word after a name that looks like one, or else the last word.
    const lead = plain.slice(0, well);
    const inflected = lead.findIndex(
      (word, at) =>
        at > 0 && word.tag === 'word' && lead[at - 1]?.tag !== 'the' && (is('plural', word) || is('participle', word)),
    );
    const verb = inflected < 0 ? lead.findLastIndex((word) => !isAdverb(word)) : inflected;
    if (lead[verb]?.tag !== 'word') return saying('clean', well);
    const simple = lead.slice(verb).every((word) => isNoun(word) || isFiller(word));
    if (simple && !(isAuxiliary(lead[verb - 1]) && is('participle', lead[verb]))) return saying('behaves', verb, well);
  }
  return plain.length < words.length ? saying('clean') : plain;
}
