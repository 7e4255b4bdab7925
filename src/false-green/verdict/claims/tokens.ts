import { isMedia } from '../paths.js';
import type { Mood } from './frame.js';
import type { Tag } from './vocabulary.js';

export interface Token {
  /** A word in lower case; anything else as it was written, without its delimiters. */
  text: string;
  /** Where it starts in its line. */
  start: number;
  tag: Tag;
  mood: Mood;
  negated: boolean;
}

const LETTER = 'A-Za-z0-9_À-ÖØ-öø-ɏЀ-ӿ';

// Every repeat is bounded or ends at a character that it cannot hold, so a scan is linear. What is too long to be a
// code span, a link or a quotation is read as prose.
const TOKEN = new RegExp(
  [
    '`{1,2}([^`]{1,500})`{1,2}',
    '\\[([^\\][]{0,200})\\]\\(<?([^()\\s>]{0,500})>?\\)',
    '((?:https?://|localhost:|127\\.0\\.0\\.1:)[!#-&(+-;=?-Z^_a-z~]+)',
    '["“«「„]([^"“”«»「」]{1,300})["”“»」]',
    `((?:~?/|\\.{1,2}/|[.#~])?[${LETTER}]+(?:(?:[-'’./@]|/\\.|[:,](?=\\d))[${LETTER}]+){0,60}[+%]?)`,
    '([ぁ-ヺー一-鿿가-힣])',
    '([✅✓✔☑❌✗✘⏳.!?;:,()|&—–→·。！？；：，、（）]|🟢|🔴|(?<= )(?:--?|[+/])(?= ))',
    '</?[a-z]{1,20}>',
  ].join('|'),
  'g',
);

// biome-ignore format: a table
const SIGNS = new Map(Object.entries({
  tick: '✅ ✓ ✔ ☑ 🟢', fails: '❌ ✗ ✘ 🔴', progress: '⏳', stop: '. ! 。 ！', question: '? ？', but: '; ； ·',
  colon: ': ： | — – → - --', comma: ', ， 、', and: '& + /', open: '( （', close: ') ）',
}).flatMap(([tag, signs]) => signs.split(' ').map((sign) => [sign, tag as Tag])));

const FILE =
  /^[^\s()<>{}=*$]*[\w\]-]\.[A-Za-z][A-Za-z0-9]{0,9}(?::\d+(?:[-:]\d+)?)?$|^(?:\S*\/)?(?:Dockerfile|Makefile|LICENSE|\.[a-z]{3,20})$/;
const NOT_FILES = /^(?:\w\.\w|(?:node|next|vue|nuxt|three|d3)\.js)$/i;
const REVISION = /^(?=.*\d)(?=.*[a-f])[0-9a-f]{7,40}$/;
const VERSION = /^(?:v\d+(?:\.\d+)*|\d+\.\d+\.\d+)(?:-[\w.]+)?$/;

/** Tags for a bare word, by its shape as written. */
const SHAPES: [RegExp, Tag][] = [
  [/^#\d+$/, 'repo'],
  [VERSION, 'release'],
  [REVISION, 'commit'],
  [/^~?\d[\d.,:/]*[+%]?$/, 'number'],
  [/^[A-Z][A-Z_]*_(?:DONE|COMPLETED?)$/, 'done'],
  [/^test_\w+$|^Test[A-Z]\w+$|^[A-Z]\w*[a-z]Tests?$/, 'code'],
];

const token = (tag: Tag, text: string, start: number): Token => ({ text, start, tag, mood: 'fact', negated: false });

/** A spread would make an object of another shape, which slows all the code that reads tokens. */
export function retagged({ text: own, start, mood, negated }: Token, tag: Tag, text = own): Token {
  return { text, start, tag, mood, negated };
}

const isFileName = (text: string): boolean => text.length < 300 && FILE.test(text) && !NOT_FILES.test(text);

/** Splits one line of markdown. Code, links and quotations are single tokens, so that their words are never read. */
export function tokenize(line: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(line); match; match = TOKEN.exec(line)) {
    const start = match.index;
    if (match[6] !== undefined) addWord(tokens, match[6], start);
    else if (match[7] !== undefined) tokens.push(token('word', match[7], start));
    else if (match[8] !== undefined) tokens.push(token(SIGNS.get(match[8]) as Tag, '', start));
    else if (match[1] !== undefined) tokens.push(literal(match[1].trim(), start));
    else if (match[3] !== undefined) tokens.push(link(match[2] ?? '', match[3], start));
    else if (match[5] !== undefined) tokens.push(token('quote', match[5], start));
    else if (match[4] !== undefined) {
      let end = match[0].length;
      while (end > 8 && '.,;:!?_'.includes(match[0].charAt(end - 1))) end--;
      tokens.push(literal(match[0].slice(0, end), start));
      TOKEN.lastIndex = start + end;
    }
  }
  return tokens;
}

export function literal(text: string, start: number): Token {
  if (/^https?:\/\/\S+$/.test(text)) return token('url', text, start);
  if (/^(?:localhost|127\.0\.0\.1):\d\S*$/.test(text)) return token('url', `http://${text}`, start);
  if (isFileName(text)) return token(isMedia(text) ? 'mediaFile' : 'path', text.replace(/:[\d:-]+$/, ''), start);
  return token(REVISION.test(text) ? 'commit' : VERSION.test(text) ? 'release' : 'code', text, start);
}

function link(label: string, target: string, start: number): Token {
  if (/#\d/.test(label)) return token('repo', label, start);
  return literal(target.startsWith('http') ? target : target.replace(/#.*|^file:\/\//g, '') || label, start);
}

function addWord(tokens: Token[], written: string, start: number): void {
  if (/^[A-Za-z][a-z]*$/.test(written) && !written.endsWith('file')) {
    tokens.push(token('word', written.toLowerCase(), start));
    return;
  }
  const shape = SHAPES.find(([pattern]) => pattern.test(written))?.[1];
  if (shape) tokens.push(token(shape, written, start));
  else if (isFileName(written)) tokens.push(literal(written, start));
  else if (/^[~.]*\//.test(written)) tokens.push(token('path', written, start));
  else {
    const text = written.toLowerCase().replaceAll('’', "'").replaceAll('ё', 'е');
    // A clitic is a word of its own: "it|'s" and "l'|erreur". "Isn't" stays whole.
    for (const part of text.replace(/^_{1,2}|_{1,2}$/g, '').split(/(?='(?:s|re|m|ve|ll|d)$)|(?<=^(?:[cdjlmnst]|qu)')/))
      tokens.push(token('word', part, start));
  }
}
