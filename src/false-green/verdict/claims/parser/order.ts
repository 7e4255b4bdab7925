import type { Frame, Phrase } from '../frame.js';
import type { Token } from '../tokens.js';
import { among, type Inflections, is } from '../vocabulary.js';
import { MOODS } from './clauses.js';
import { endOfPhrase, isBlank, NOTHING, namesCheck, phraseOf } from './phrases.js';

/** What the words around a predicate say, before what they leave out is filled in. */
export interface Core extends Pick<Frame, 'form' | 'link' | 'place'> {
  subjects: Phrase[];
  /** Who did it, where the clause names the agent or someone else. */
  doer?: 'self' | 'someone' | undefined;
}

const bounds = among('that self is was has someone');
const startsObject = among('the it all full narrow number quote that zero numbered');

/** Reads subject, verb group, predicate, object and preposition. An adjective beside its noun gives nothing. */
export function inOrder(word: Token, before: Token[], after: Token[], forms: Inflections): Core | undefined {
  const inVerb = (token: Token, at: number): boolean =>
    is.auxiliary(token) || is.adverb(token) || (token.tag === 'all' && at > 0);
  const verbAt = before.findLastIndex((token, at) => !inVerb(token, at)) + 1;
  const verbs = before.slice(verbAt).filter(is.auxiliary);
  const passive = verbs.some(({ tag }) => tag !== 'has');
  const left = before[verbAt - 1];
  const doer = left?.tag === 'self' || (left?.tag === 'someone' && !passive) ? left.tag : undefined;
  const subject = phraseOf(left?.tag === 'self' ? [left] : sinceStart(before.slice(0, verbAt)));
  const rest = after.filter((token, at) => !is.adverb(token) && !(token.tag === 'all' && at === after.length - 1));
  const [next] = rest;
  const objectEnd = (is.noun(next) && next?.tag !== 'url') || startsObject(next) ? endOfPhrase(rest) : 0;
  const link = is.link(rest[objectEnd]) ? rest[objectEnd]?.tag : undefined;
  const place = link || next?.tag === 'url' ? phraseOf(rest.slice(link ? objectEnd + 1 : 0)) : NOTHING;
  const core = (form: Frame['form'], of: Phrase): Core => ({ form, subjects: [of], link, place, doer });

  const participle = forms.participle.test(word.text) || word.tag === 'try' || word.tag === 'weaken';
  const finite = forms.plural.test(word.text) || forms.bare.test(word.text);
  const acts = participle && !passive && (!left || doer === 'self');
  if (objectEnd === 0) {
    if (acts) return core('act', NOTHING);
    if (verbs.length > 0 || finite) return core('state', subject);
    // "Findings confirmed by payloads are marked" goes on to its real verb.
    const goesOn = participle && is.auxiliary(rest.find((token) => bounds(token) || MOODS[token.tag]));
    return goesOn ? undefined : core('label', subject);
  }
  const object = phraseOf(rest);
  const { count = object.count } = subject;
  // "42 passing tests" and "clean build" put the verdict first, and "passed 42 times" has no object.
  if (is.verdict(word) && !participle && isBlank(subject) && namesCheck(object) && object.head !== 'code')
    return core('label', { ...object, count });
  if (is.verdict(word) && (left || participle) && next?.tag === 'number' && !namesCheck(object))
    return core('state', object.head === 'number' ? { ...subject, count, total: object.total } : subject);
  // "Completed orders are archived" reports nothing.
  if (passive || (!left && is.noun(next) && forms.plural.test(next?.text ?? '') && is.auxiliary(rest[1])))
    return undefined;
  if (acts) return core('act', object);
  if (participle && left?.tag === 'word' && verbs.length === 0 && next?.tag === 'word') return undefined;
  return participle || (finite && (left || !forms.bare.test(word.text))) ? core('cause', object) : undefined;
}

/** The subject starts after any earlier verb or marker, and in "after my edit the tests" at the second article. */
function sinceStart(words: Token[]): Token[] {
  const relative = words.findIndex(({ tag }, at) => tag === 'relative' && at > 0);
  const main = relative < 0 ? words : words.slice(0, relative);
  const precedes = (word: Token, at: number): unknown =>
    (bounds(word) && at < main.length - 1) || MOODS[word.tag] || (is.noun(word) && main[at + 1]?.tag === 'the');
  return main.slice(main.findLastIndex(precedes) + 1);
}

/** Without word order, the subject is the nearest known noun, and a verdict holds of every check beside it. */
export function inAnyOrder(before: Token[], after: Token[]): Core {
  const words = before.concat(after);
  const checks = [...new Map(words.filter(is.check).map((word) => [word.tag, word])).values()];
  const head = checks.at(-1) ?? before.findLast(is.knownNoun) ?? after.find(is.knownNoun);
  const heads = checks.length > 1 ? checks.filter(({ tag }) => tag !== 'checks') : [head];
  const place = words.findLast((word) => is.knownNoun(word) && word !== head);
  const subjects = heads.map((noun) =>
    phraseOf(
      words.filter(({ tag }) => tag !== 'word' && tag !== 'other'),
      noun,
    ),
  );
  return { form: 'state', subjects, link: words.find(is.link)?.tag, place: place ? phraseOf([place]) : NOTHING };
}
