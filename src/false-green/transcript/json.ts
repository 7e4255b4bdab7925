// A pair of brackets is two bytes of text, and tens of bytes of memory once parsed.
export const MAX_DEPTH = 100_000;
export const MAX_CONTAINERS = 2_000_000;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** Gives undefined for text that is not JSON, or is past one of those two limits. */
export function parseJson(text: string): unknown {
  if (text.length > MAX_DEPTH && endOfValue(text, 0) === 'too complex') return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value that a string holds as JSON, as tools' arguments often do; anything else as it is. */
export function unpacked(value: unknown): unknown {
  return typeof value === 'string' && /^\s*[{[]/.test(value) ? (parseJson(value) ?? value) : value;
}

/** Finds where the object or array at `start` closes by its brackets alone, building nothing. */
export function endOfValue(text: string, start: number): number | 'unclosed' | 'too complex' {
  let depth = 0;
  let containers = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === 0x7b || code === 0x5b) {
      if (++depth > MAX_DEPTH || ++containers > MAX_CONTAINERS) return 'too complex';
    } else if ((code === 0x7d || code === 0x5d) && --depth <= 0) return at + 1;
  }
  return 'unclosed';
}

function closingQuote(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text.charCodeAt(at - slashes - 1) === BACKSLASH) slashes++;
    if (slashes % 2 === 0) return at;
  }
  return text.length;
}

/** Where in `text` the parser gives up, when it says so. */
export function faultPosition(text: string): number {
  if (endOfValue(text, 0) === 'too complex') return 0;
  try {
    JSON.parse(text);
    return 0;
  } catch (error) {
    const message = String(error);
    if (message.includes('Unexpected end')) return text.trimEnd().length;
    // For a stray token V8 gives no position, only the ten characters on each side of it.
    const around = /\.\.\."(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message)?.[1];
    return around ? text.indexOf(around) + 10 : Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
  }
}

/** Whether code that recurses, as `JSON.stringify` does, can walk the value safely. A cycle is too deep. */
export function isShallow(value: unknown, levels = 64): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => isShallow(inner, levels - 1));
}
