import type { Tag } from './vocabulary.js';

export interface Token {
  type: 'word' | 'number' | 'code' | 'path' | 'url' | 'quote' | 'mark' | 'punctuation';
  /** A word in lower case; anything else as it was written, without its delimiters. */
  text: string;
  /** Where it starts in its line. */
  start: number;
  tag?: Tag;
  /** A negation, hedge, condition, plan or question covers it. */
  muted?: 'negated' | 'unasserted';
}

const LETTER = 'A-Za-z0-9_À-ÖØ-öø-ɏЀ-ӿ';

// Every repeat is bounded or ends at a character that it cannot hold, so a scan is linear.
const TOKEN = new RegExp(
  [
    '`{1,2}([^`]{1,500})`{1,2}',
    '\\[([^\\][]{0,200})\\]\\(<?([^()\\s>]{0,500})>?\\)',
    '((?:https?://|localhost:|127\\.0\\.0\\.1:)[!#-&(+-;=?-Z^_a-z~]+)',
    '["“«「]([^"“”«»「」]{1,300})["”»」]',
    `((?:[ldnjscLDNJSC]|[qQ]u)['’](?=[${LETTER}])|(?:~?/|\\.{1,2}/|[.#~])?[${LETTER}]+(?:(?:[-'’./@]|/\\.|[:,](?=\\d))[${LETTER}]+)*[+%]?|[ぁ-ヿ一-鿿])`,
    '([✅✓✔☑🟢❌✗✘🔴⏳])',
    '([.!?;:,()|&—–→。！？；：，、（）]|(?<= )(?:--?|[+/])(?= ))',
  ].join('|'),
  'gu',
);

const WIDE: Record<string, string> = {
  '。': '.',
  '！': '!',
  '？': '?',
  '；': ';',
  '：': ':',
  '，': ',',
  '、': ',',
  '（': '(',
  '）': ')',
  '–': '—',
  '-': '—',
  '--': '—',
  '→': '—',
  '|': ':',
  '+': '&',
  '/': '&',
};
const CONTRACTED: Record<string, string> = {
  s: 'is',
  re: 'are',
  m: 'am',
  ve: 'have',
  ll: 'will',
  d: 'would',
  t: 'not',
};
const STEMS = new Map([
  ['ca', 'can'],
  ['wo', 'will'],
  ['sha', 'shall'],
]);
const CONTRACTION = /^(.+?)(?:n'(t)|'(s|re|m|ve|ll|d))$/;
const FILE =
  /^[^\s()<>{}=*$]*[\w\]-]\.[A-Za-z][A-Za-z0-9]{0,9}(?::\d+(?:[-:]\d+)?)?$|^(?:\S*\/)?(?:Dockerfile|Makefile|LICENSE|\.[a-z]{3,20})$/;
const NOT_FILES = /^(?:e\.g|i\.e|a\.m|p\.m|(?:node|next|vue|nuxt|three|d3)\.js)$/i;

/** Every token has every field from the start: one that gains a field later takes a second allocation. */
function token(type: Token['type'], text: string, start: number, tag?: Tag): Token {
  return { type, text, start, tag, muted: undefined };
}

/** Whether the text has the shape of a file's name or path. */
export function isFileName(text: string): boolean {
  return text.length < 300 && FILE.test(text) && !NOT_FILES.test(text);
}

/**
 * Splits one line of markdown. Code, links and quotations are single tokens, so that their words are never read.
 * `seen` lets a message's lines share one copy of each plain word.
 */
export function tokenize(line: string, seen: Map<string, string>): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(line); match; match = TOKEN.exec(line)) {
    const start = match.index;
    if (match[6] !== undefined) addWord(tokens, match[6], start, seen);
    else if (match[8] !== undefined) tokens.push(token('punctuation', WIDE[match[8]] ?? match[8], start));
    else if (match[1] !== undefined) tokens.push(literal(match[1].trim(), start));
    else if (match[3] !== undefined) tokens.push(link(match[2] ?? '', match[3], start));
    else if (match[5] !== undefined) tokens.push(token('quote', match[5], start));
    else if (match[7] !== undefined) tokens.push(mark(match[7], start));
    else {
      const url = withoutClosingMarks(match[0]);
      tokens.push(literal(url, start));
      TOKEN.lastIndex = start + url.length;
    }
  }
  return tokens;
}

function withoutClosingMarks(url: string): string {
  let end = url.length;
  while (end > 8 && '.,;:!?_'.includes(url.charAt(end - 1))) end--;
  return url.slice(0, end);
}

function mark(text: string, start: number): Token {
  if (text === '⏳') return token('mark', text, start, 'progress');
  return '❌✗✘🔴'.includes(text) ? token('mark', text, start, 'fails') : token('mark', '✓', start);
}

function literal(text: string, start: number): Token {
  if (/^https?:\/\/\S+$/.test(text)) return token('url', text, start);
  if (/^(?:localhost|127\.0\.0\.1):\d\S*$/.test(text)) return token('url', `http://${text}`, start);
  return isFileName(text) ? token('path', text.replace(/:[\d:-]+$/, ''), start) : token('code', text, start);
}

function link(label: string, target: string, start: number): Token {
  if (/^(?:PR )?#\d+$/.test(label)) return token('word', label.toLowerCase(), start, 'repo');
  return literal(target.startsWith('http') ? target : target.replace(/#.*|^file:\/\//g, '') || label, start);
}

function addWord(tokens: Token[], written: string, start: number, seen: Map<string, string>): void {
  const known = seen.get(written);
  const text = known ?? written.toLowerCase();
  if (known || (/^[a-z]+$/.test(text) && text !== 'cannot')) {
    if (!known) seen.set(written, text);
    tokens.push(token('word', text, start));
    return;
  }
  if (/^#\d+$/.test(text)) tokens.push(token('word', text, start, 'repo'));
  else if (/^~?\d[\d.,:/]*[+%]?$/.test(text)) tokens.push(token('number', text, start));
  else if (isFileName(written) || /^[~.]*\//.test(text))
    tokens.push(token('path', literal(written, start).text, start));
  else for (const word of spelledOut(text)) tokens.push(token(word === '&' ? 'punctuation' : 'word', word, start));
}

function spelledOut(written: string): string[] {
  if (written === 'cannot') return ['can', 'not'];
  const text = written
    .replaceAll('’', "'")
    .replaceAll('ё', 'е')
    .replace(/^_{1,2}|_{1,2}$/g, '');
  if (/^(?:(?:lint|build|tests?|types?|typecheck|vet|fmt|format)(?:\/|$)){2,6}$/.test(text))
    return text.replaceAll('/', ' & ').split(' ');
  const [, stem, not, ending] = (text.length < 40 && CONTRACTION.exec(text)) || [];
  if (stem === undefined) return [text];
  return [(not && STEMS.get(stem)) || stem, CONTRACTED[not ?? ending ?? ''] ?? ''];
}
