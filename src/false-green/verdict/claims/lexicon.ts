import { english } from './languages/index.js';
import { retagged, type Token } from './tokens.js';
import { among, is, type Language, type Tag } from './vocabulary.js';

interface Entry {
  words: string[];
  tag: Tag;
  opens: boolean;
  closes: boolean;
}

/** The phrases that start with a word, longest first. */
type Lexicon = (first: string) => Entry[] | undefined;

const lexicons = new Map<Language, Lexicon>();
const WORD = /[ぁ-힣]|[^ ^$ぁ-힣]+/;
const FIRST_WORD_KNOWN = /^\^?(?:[^ ^(]+ |[ぁ-힣])/;
const WORDS = new RegExp(WORD, 'g');

/** Spells out the alternatives of `a (b|c)`, innermost first, until none is left or a text is `enough`. */
function expand(pattern: string, enough?: RegExp, texts: string[] = []): string[] {
  const close = pattern.indexOf(')');
  if (close < 0 || enough?.test(pattern)) texts.push(pattern);
  else {
    const open = pattern.lastIndexOf('(', close);
    for (const choice of pattern.slice(open + 1, close).split('|'))
      expand(pattern.slice(0, open) + choice + pattern.slice(close + 1), enough, texts);
  }
  return texts;
}

const weight = ({ words, opens, closes }: Entry): number => words.length * 2 + Number(opens || closes);

/** A hook meets one language and few of its words, so each is prepared at its first use. */
function lexiconOf(language: Language): Lexicon {
  const known = lexicons.get(language);
  if (known) return known;
  const entries = new Map<string, { texts: [string, Tag][]; phrases?: Entry[] }>();
  for (const [tag, patterns] of Object.entries(language.phrases) as [Tag, string][]) {
    const texts: string[] = [];
    for (const pattern of patterns.split(/,\s+/)) expand(pattern, FIRST_WORD_KNOWN, texts);
    for (const text of texts) {
      const first = WORD.exec(text)?.[0] ?? '';
      if (!entries.get(first)?.texts.push([text, tag])) entries.set(first, { texts: [[text, tag]] });
    }
  }
  const lexicon: Lexicon = (first) => {
    const entry = entries.get(first);
    return entry && (entry.phrases ??= entry.texts.flatMap(phrasesOf).sort((a, b) => weight(b) - weight(a)));
  };
  lexicons.set(language, lexicon);
  return lexicon;
}

function phrasesOf([pattern, tag]: [string, Tag]): Entry[] {
  return expand(pattern).map((text) => ({
    words: text.match(WORDS) ?? [],
    tag,
    opens: text.startsWith('^'),
    closes: text.endsWith('$'),
  }));
}

/** What one word means by itself. */
export function meaningOf(word: string, language = english): Tag | undefined {
  return lexiconOf(language)(word)?.find(({ words, opens, closes }) => words.length === 1 && !opens && !closes)?.tag;
}

const isEdge = (token: Token | undefined): boolean => !token?.text;
const isSpoken = among('word number');

function entryAt(language: Language, tokens: Token[], at: number): Entry | undefined {
  return lexiconOf(language)(tokens[at]?.text ?? '')?.find(({ words, opens, closes }) => {
    for (let i = 1; i < words.length; i++)
      if (tokens[at + i]?.text !== words[i] || !isSpoken(tokens[at + i])) return false;
    return (!opens || isEdge(tokens[at - 1])) && (!closes || isEdge(tokens[at + words.length]));
  });
}

const isPrinted = among('pass green clean agenda');

/** Every language borrows the English names of things, the words that runners print, and the headings of a plan. */
function borrowed(tokens: Token[], at: number): Entry | undefined {
  const entry = /^[a-z]/.test(tokens[at]?.text ?? '') ? entryAt(english, tokens, at) : undefined;
  return is.knownNoun(entry) || isPrinted(entry) ? entry : undefined;
}

/** "lint/tests", "lint-clean" and "browser-tested" are read as their parts. */
function partsOf(token: Token): Token[] | undefined {
  if (!/^\w+(?:[-/]\w+)+$/.test(token.text)) return undefined;
  const parts = token.text.split(/[-/]/).map((text) => retagged(token, meaningOf(text) ?? 'word', text));
  if (parts.some(({ tag }) => tag === 'word') || !(is.check(parts[0]) || parts[0]?.tag === 'browser')) return undefined;
  if (!token.text.includes('/')) return parts;
  return parts.flatMap((part, at) => (at > 0 ? [retagged(token, 'and', ''), part] : part));
}

/** Joins each known phrase into one token that carries its meaning. */
export function tag(tokens: Token[], language: Language): Token[] {
  const tagged: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    // One quoted word after "is" is the speaker's own, in scare quotes.
    if (token.tag === 'quote' && tagged.at(-1)?.tag === 'is' && /^[a-z]+$/.test(token.text)) token.tag = 'word';
    const entry = isSpoken(token)
      ? (entryAt(language, tokens, at) ?? (language === english ? undefined : borrowed(tokens, at)))
      : undefined;
    if (entry) {
      token.tag = entry.tag;
      if (entry.words.length > 1) token.text = entry.words.join(' ');
      at += entry.words.length - 1;
    }
    if (token.tag === 'code' && meaningOf(token.text) === 'trunk') token.tag = 'trunk';
    if (token.tag === 'word' && language.inflections?.adverb.test(token.text)) token.tag = 'aside';
    const parts = token.tag === 'word' ? partsOf(token) : undefined;
    if (parts) tagged.push(...parts);
    else tagged.push(token);
  }
  return tagged;
}
