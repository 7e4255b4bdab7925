import { english } from './languages/index.js';
import type { Token } from './tokens.js';
import { isNoun, type Language, type Tag } from './vocabulary.js';

interface Phrase {
  words: string[];
  tag: Tag;
  opens: boolean;
  closes: boolean;
}

/** The phrases that start with a word, longest first. */
type Lexicon = (first: string) => Phrase[] | undefined;

const lexicons = new Map<Language, Lexicon>();
const WORD = /[ぁ-鿿]|[^ ^$ぁ-鿿]+/;
const FIRST_WORD_KNOWN = /^\^?[^ ^(]+ /;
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

const weight = ({ words, opens, closes }: Phrase): number => words.length * 2 + Number(opens || closes);

/** A hook meets one language and few of its words, so each is prepared at its first use. */
function lexiconOf(language: Language): Lexicon {
  const known = lexicons.get(language);
  if (known) return known;
  const entries = new Map<string, { texts: [string, Tag][]; phrases?: Phrase[] }>();
  for (const [tag, patterns] of Object.entries(language.phrases) as [Tag, string][]) {
    for (const text of patterns.split(',').flatMap((pattern) => expand(pattern.trim(), FIRST_WORD_KNOWN))) {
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

function phrasesOf([pattern, tag]: [string, Tag]): Phrase[] {
  return expand(pattern).map((text) => ({
    words: text.match(WORDS) ?? [],
    tag,
    opens: text.startsWith('^'),
    closes: text.endsWith('$'),
  }));
}

/** What one English word means by itself. */
export function meaningOf(word: string): Tag | undefined {
  return lexiconOf(english)(word)?.find(({ words }) => words.length === 1)?.tag;
}

const isEdge = (token: Token | undefined): boolean => !token || token.type === 'punctuation' || token.type === 'mark';

function phraseAt(lexicon: Lexicon, tokens: Token[], at: number, first: string): Phrase | undefined {
  return lexicon(first)?.find(({ words, opens, closes }) => {
    for (let i = 1; i < words.length; i++) {
      const token = tokens[at + i];
      if (token?.text !== words[i] || token?.type === 'code' || token?.type === 'quote') return false;
    }
    return (!opens || isEdge(tokens[at - 1])) && (!closes || isEdge(tokens[at + words.length]));
  });
}

/** Every language borrows the English names of checks, and the words that runners print. */
function borrowed(tokens: Token[], at: number, first: string): Phrase | undefined {
  const phrase = /^[a-z]/.test(first) ? phraseAt(lexiconOf(english), tokens, at, first) : undefined;
  return phrase && (isNoun(phrase.tag) || /^(?:pass(?:ed)?|ok|clean|green|task_done)$/.test(first))
    ? phrase
    : undefined;
}

/** Joins each known phrase into one token that carries its meaning. */
export function tag(tokens: Token[], language: Language): Token[] {
  const lexicon = lexiconOf(language);
  const tagged: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    tagged.push(token);
    // One quoted word after "is" is the speaker's own, in scare quotes.
    if (token.type === 'quote' && tagged.at(-2)?.tag === 'is' && /^[a-z]+$/.test(token.text)) token.type = 'word';
    if (token.tag || (token.type !== 'word' && token.type !== 'number')) continue;
    const phrase =
      phraseAt(lexicon, tokens, at, token.text) ??
      (language === english ? undefined : borrowed(tokens, at, token.text));
    if (!phrase) continue;
    token.tag = phrase.tag;
    token.type = 'word';
    if (phrase.words.length > 1) token.text = phrase.words.join(' ');
    at += phrase.words.length - 1;
  }
  return tagged;
}
