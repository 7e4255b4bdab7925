/** From the places in a text where a part of a pattern may start, the places where it may end, in order. */
type Part = (text: string[], starts: number[]) => number[];

export type Matcher = (text: string) => boolean;

const one =
  (fits: (char: string) => boolean): Part =>
  (text, starts) =>
    starts.filter((at) => at < text.length && fits(text[at] ?? '')).map((at) => at + 1);

const many =
  (fits: (char: string) => boolean): Part =>
  (text, starts) => {
    const ends: number[] = [];
    for (const start of starts) {
      if (start <= (ends.at(-1) ?? -1)) continue;
      ends.push(start);
      for (let at = start; at < text.length && fits(text[at] ?? ''); at++) ends.push(at + 1);
    }
    return ends;
  };

const inOrder =
  (parts: Part[]): Part =>
  (text, starts) =>
    parts.reduce((places, part) => (places.length > 0 ? part(text, places) : places), starts);

const either =
  (parts: Part[]): Part =>
  (text, starts) =>
    [...new Set(parts.flatMap((part) => part(text, starts)))].sort((a, b) => a - b);

const literal = (wanted: string): Part => one((char) => char === wanted);
const anything = (): boolean => true;
const inName = (char: string): boolean => char !== '/';

const WORD_WILDCARDS: Record<string, Part> = { '*': many(anything), '?': one(anything) };
const PATH_WILDCARDS: Record<string, Part> = {
  '**/': either([inOrder([]), inOrder([many(anything), literal('/')])]),
  '**': many(anything),
  '*': many(inName),
  '?': one(inName),
};
const PATH_TOKEN = /\*\*\/|\*\*|\[[!^]?[^\]]+\]|\\.|./gsu;

/** It never backtracks, so the time is at most the pattern's length times the text's. */
function matcherOf(parts: Part[]): Matcher {
  const whole = inOrder(parts);
  return (text) => {
    const chars = Array.from(text);
    return whole(chars, [0]).at(-1) === chars.length;
  };
}

/** `*` and `?` in a name or a command's word, where a slash is like any other character. */
export function matchesWord(glob: string, word: string): boolean {
  if (!/[*?]/.test(glob)) return glob === word;
  return matcherOf(Array.from(glob, (char) => WORD_WILDCARDS[char] ?? literal(char)))(word);
}

/** `*`, `**`, `?`, `[a-z]`, `{a,b}` and `\` over a whole path. Throws a `SyntaxError` for a brace left open. */
export function pathMatcher(glob: string): Matcher {
  const open: { before: Part[]; choices: Part[] }[] = [];
  let parts: Part[] = [];
  for (const [token] of glob.matchAll(PATH_TOKEN)) {
    const braces = open.at(-1);
    if (token === '{') {
      open.push({ before: parts, choices: [] });
      parts = [];
    } else if (braces && (token === ',' || token === '}')) {
      braces.choices.push(inOrder(parts));
      parts = token === ',' ? [] : [...braces.before, either(braces.choices)];
      if (token === '}') open.pop();
    } else if (token.length > 2 && token.startsWith('[')) parts.push(one(memberOf(token)));
    else parts.push(PATH_WILDCARDS[token] ?? literal(token.replace(/^\\(?=.)/s, '')));
  }
  if (open.length > 0) throw new SyntaxError('A brace of the glob is not closed.');
  return matcherOf(parts);
}

function memberOf(brackets: string): (char: string) => boolean {
  const set = new RegExp(brackets.replace(/^\[!/, '[^'), 'su');
  return (char) => set.test(char);
}

/**
 * A glob as people write them in settings: only `*`, `**` and `?` are special, one without a slash matches at any
 * depth, and one that matches a folder matches all within it.
 */
export function matchesPath(glob: string, path: string): boolean {
  const pattern = glob.replace(/^\.?\/|\/$/g, '').replace(/[[{\\]/g, '\\$&');
  return pathMatcher(`${pattern.includes('/') ? '' : '**/'}${pattern}/**`)(`${path}/`);
}
