import type { Phrase } from '../frame.js';
import type { Token } from '../tokens.js';
import { among, is, type Tag, WIDER } from '../vocabulary.js';

export function tagsOf(words: Token[]): Set<Tag> {
  const tags = new Set<Tag>();
  for (const { tag, text } of words) {
    const wider = tag === 'url' && /\.html?\b/.test(text) ? 'page' : WIDER[tag];
    tags.add(tag);
    if (wider) tags.add(wider);
  }
  return tags;
}

const endsPhrase = among('embeds relative that is was has');
const isContent = among('word other');
const isSpecific = among('word other code path page control service media datum migration');
const STAND_INS: Tag[] = ['number', 'all', 'it', 'self', 'someone', 'part'];

/** Where the noun phrase that starts these words ends: "the tests" in "the tests of the parser". */
export function endOfPhrase(words: Token[]): number {
  let named = false;
  for (const [at, word] of words.entries()) {
    if (named && (is.link(word) || endsPhrase(word))) return at;
    named ||= is.noun(word) || word.tag === 'it';
  }
  return words.length;
}

/** Reads a noun phrase. Where word order is not known, `head` is its main noun and all its words count. */
export function phraseOf(words: Token[], head?: Token): Phrase {
  const core = head ? words : words.slice(0, endOfPhrase(words));
  const tags = tagsOf(core);
  const last = core.findLast((word) => is.noun(word) && word.tag !== 'part');
  // In "test `parses_dates`", "migration `0042`" and "lint checks" the first noun tells the class.
  const kind = core.findLast((word) => is.knownNoun(word) && !is.literal(word) && word.tag !== 'checks');
  const named = kind && (is.literal(last) || last?.tag === 'checks');
  const main = head ?? (named && (is.check(kind) || last?.tag !== 'checks') ? kind : last);
  const command = core.findLast(({ tag, text }) => tag === 'code' && text.includes(' '));
  const names = words.filter((word) => (is.literal(word) && word !== command) || word.tag === 'suite');
  const qualified = main && isContent(core[core.indexOf(main) - 1]) && (tags.has('the') || tags.has('all'));
  const narrow = names.length > 0 || tags.has('narrow') || qualified;
  const [count, total] = tags.has('number') && !tags.has('about') ? scoreIn(core) : [];
  return {
    head:
      main?.tag === 'suite' || main?.tag === 'remedy'
        ? WIDER[main.tag]
        : (main?.tag ?? STAND_INS.find((tag) => tags.has(tag))),
    tags,
    literal: (is.literal(main) ? main : (command ?? core.findLast(({ tag }) => tag === 'path')))?.text,
    names: names.map(({ tag, text }) => (tag === 'suite' ? text.replace(/ \S+$/, '') : text)),
    words: words.filter((word) => isSpecific(word) && word.text.length > 2).map(({ text }) => text.toLowerCase()),
    count,
    total,
    breadth: narrow ? 'narrow' : tags.has('full') ? 'full' : tags.has('all') ? 'all' : undefined,
  };
}

/** "42", "41/42" and "41 out of 42". A version, a step's number and a second count are none. */
function scoreIn(words: Token[]): number[] {
  const numbers: number[] = [];
  for (const [at, { tag, text }] of words.entries()) {
    if (tag !== 'number' || words[at - 1]?.tag === 'numbered' || !/^\d[\d,]*(?:\/\d[\d,]*)?$/.test(text)) continue;
    for (const digits of text.split('/')) numbers.push(Number(digits.replaceAll(',', '')));
  }
  const isScore = numbers.length === 2 && words.filter(({ tag }) => tag === 'number').length === 1;
  return isScore || numbers.length === 1 ? numbers : [];
}

export const NOTHING = phraseOf([]);

const standsIn = among('it all number');
export const isBlank = (phrase: Phrase | undefined): boolean => !phrase?.head || standsIn(phrase.head);
export const namesCheck = ({ head, tags }: Phrase): boolean =>
  head === 'code' || is.check(head) || (head === 'word' && tags.has('suite'));
