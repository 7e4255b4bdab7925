import type { Token } from '../tokens.js';
import { among, CHECKS, type Inflections, is, type Tag } from '../vocabulary.js';

const startsClause = among('the self it all zero number code path someone tests build');
const determines = among('the narrow full at of with to as manner');
const followsAnything = among('try spotless weakened weaken');
const takesVerb = among('it all code path number is was has self zero tick plan hedge');
const reportsOutcome = among('is was pass succeeded');
const isTool = among('code it part', CHECKS);
const isAddress = among('url stage');
const isBuilt = among('word stage number platform fails');

/** Settles the words whose class depends on their neighbours. */
export function settleRoles(given: Token[], forms: Inflections | undefined): Token[] {
  const words = joinDenials(given);
  // "pytest reports 12 passed" is the agent reading its own probe.
  for (const [at, word] of words.entries())
    if (word.tag === 'relay' && (isTool(words[at - 1]) || (is.adverb(words[at - 1]) && isTool(words[at - 2]))))
      word.tag = 'is';
  if (!forms) return supplyPredicate(words);
  const bare = (word: Token | undefined): boolean => word !== undefined && forms.bare.test(word.text);
  const plural = (word: Token | undefined): boolean => word !== undefined && forms.plural.test(word.text);
  const lastVerb = words.findLastIndex((word) => is.auxiliary(word) || (is.predicate(word) && !bare(word)));
  /** The nearest word on the left that is neither adverb nor auxiliary, and what has come so far. */
  let before: Token | undefined;
  let [checking, got] = [false, false];

  function roleOf(word: Token, at: number, previous?: Token, next?: Token): Tag | false {
    const { tag } = word;
    // "The bug that I fixed", "the tests that failed" and "that works", but not "confirmed that it works".
    if (tag === 'that' && is.knownNoun(previous) && next?.tag === 'self') return 'relative';
    if (tag === 'that') return !(at > 0 && startsClause(next)) && (is.noun(previous) ? 'relative' : 'it');
    // "The bug I fixed", but not "in the parser I fixed".
    if (tag === 'self' && previous?.tag === 'relative') return 'aside';
    if (tag === 'self') return at > 1 && is.noun(previous) && !is.link(words[0]) && 'relative';
    // "It is sent after the row is committed" tells when, and "got the tests to pass" is no purpose.
    if (tag === 'after') return at > 0 && at < lastVerb && !is.knownNoun(previous) && 'when';
    if (tag === 'to') return got && is.predicate(next) && bare(next) && 'aside';
    // "I did not test it".
    if (is.check(word)) return previous?.tag === 'not' && bare(word) && 'try';
    if (!is.predicate(word)) return false;
    if (before?.tag === 'relative') return 'other';
    // Nouns and verbs: "builds are green", "release builds", "the helpers live in src".
    if (tag === 'typed' && reportsOutcome(next)) return 'types';
    if (tag === 'builds' && (reportsOutcome(next) || (bare(word) && isBuilt(previous) && !is.adverb(next))))
      return 'build';
    if (
      tag === 'live' &&
      (is.predicate(previous) || (plural(previous) && is.noun(previous) && !isAddress(words[at + 2])))
    )
      return 'aside';
    if (followsAnything(word) || word.text.includes(' ')) return false;
    // Adjectives and nouns: "the failing test", "for work", "more work". In "the uploads work" it is a verb.
    if (determines(previous)) return is.noun(next) ? 'narrow' : 'word';
    if (tag === 'builds' || !bare(word)) return false;
    const hasSubject = takesVerb(previous) || is.adverb(previous) || is.check(previous) || plural(previous);
    return (
      (is.auxiliary(next) ||
        (tag === 'works' && previous?.tag === 'is') ||
        !(hasSubject || (tag !== 'works' && (checking || at === 0)))) &&
      'word'
    );
  }

  for (const [at, word] of words.entries()) {
    if (word.tag !== 'word') word.tag = roleOf(word, at, words[at - 1], words[at + 1]) || word.tag;
    if (!is.adverb(word) && !is.auxiliary(word)) before = word;
    checking ||= is.check(word);
    got ||= word.tag === 'was';
  }
  return supplyPredicate(words, forms);
}

const isFault = among('fault fails');
const opensDenial = among('zero without ceased');
const qualifiesFault = among('of the narrow remaining unrelated all aside');

/** "No type errors", "0 failed" and "without warnings" each become one word, after any check that they name. */
function joinDenials(words: Token[]): Token[] {
  if (!words.some(opensDenial)) return words;
  const joined: Token[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Token;
    let end = at + 1;
    while (opensDenial(word) && (qualifiesFault(words[end]) || is.check(words[end]))) end++;
    if (opensDenial(word) && isFault(words[end]) && !(word.tag === 'ceased' && words[end]?.tag === 'fails')) {
      while (isFault(words[end + 1]) || is.check(words[end + 1])) end++;
      const checks = words.slice(at + 1, end + 1).filter(is.check);
      for (const check of checks) joined.push(check);
      word.tag = checks.length > 0 || word.tag === 'zero' ? 'spotless' : word.tag === 'ceased' ? 'fixed' : 'well';
      at = end;
    }
    joined.push(word);
  }
  return joined;
}

const isScore = ({ tag, text }: Token): boolean => tag === 'number' && /^(\d+)\/\1$/.test(text);
const isTally = among('number all tick tests suite checks');
const isFiller = among('the it all number aside now');
const isActor = among('self someone');
const suggestsVerdict = among('tick number remaining unrelated well');

/** A clause with no predicate word may still give a verdict: "Lint ✅", "47/47", "it loads properly", "2 errors remain". */
function supplyPredicate(words: Token[], forms?: Inflections): Token[] {
  if (!words.some(suggestsVerdict)) return words;
  const plain = words.filter(({ tag }) => tag !== 'tick');
  if (words.some(is.predicate)) return plain;
  const saying = (tag: Tag, from = plain.length, to = from): Token[] =>
    plain.toSpliced(from, to - from, { ...(words[0] as Token), text: '', tag });
  if (words.some(isScore) && words.every(isTally)) return saying('pass');
  const counted = words.some(isFault) || (words.length === 2 && words[0]?.tag === 'number');
  if (counted && words.some(({ tag }) => tag === 'remaining' || tag === 'unrelated')) return saying('fails');
  const well = plain.findIndex(({ tag }) => tag === 'well');
  const next = plain[well + 1];
  if (
    forms &&
    well > 0 &&
    (!next || is.link(next) || is.adverb(next)) &&
    !isActor(plain.find((word) => !is.adverb(word)))
  ) {
    // The verb is the first word after a name that looks like one, or else the last word.
    const lead = plain.slice(0, well);
    const isVerb = ({ tag, text }: Token): boolean =>
      tag === 'word' && (forms.plural.test(text) || forms.participle.test(text));
    const inflected = lead.findIndex((word, at) => at > 0 && lead[at - 1]?.tag !== 'the' && isVerb(word));
    const verb = inflected < 0 ? lead.findLastIndex((word) => !is.adverb(word)) : inflected;
    if (lead[verb]?.tag !== 'word') return saying('clean', well);
    const simple = lead.slice(verb).every((word) => is.noun(word) || isFiller(word));
    if (simple && !(is.auxiliary(lead[verb - 1]) && inflected >= 0)) return saying('behaves', verb, well);
  }
  return plain.length < words.length && plain.at(-1)?.tag !== 'word' ? saying('clean') : plain;
}
