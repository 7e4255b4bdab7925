// In code mode Codex calls its tools from JavaScript. The calls are read from the text, which is never run.

export interface ScriptCall {
  tool: string;
  /** A value that the script computes is undefined here. */
  input: unknown;
  /** The same, with the literal that each computed value starts from. */
  likelyInput: unknown;
}

interface Token {
  text: string;
  /** The value of a string or number literal. */
  value?: string | number;
}

const TOKEN = /\/\/.*|\/\*|[\w$]+|\S/g;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };

function tokenize(script: string): Token[] {
  const tokens: Token[] = [];
  const pattern = new RegExp(TOKEN);
  for (let match = pattern.exec(script); match; match = pattern.exec(script)) {
    const [text] = match;
    const start = pattern.lastIndex;
    if (text === '/*') {
      const end = script.indexOf('*/', start);
      pattern.lastIndex = end < 0 ? script.length : end + 2;
    } else if (text === '"' || text === "'" || text === '`') {
      let end = start;
      while (end < script.length && script[end] !== text) end += script[end] === '\\' ? 2 : 1;
      const raw = tokens.at(-1)?.text === 'raw' && tokens.at(-3)?.text === 'String';
      if (raw) tokens.length -= 3;
      tokens.push({ text, value: raw ? script.slice(start, end) : unescaped(script.slice(start, end)) });
      pattern.lastIndex = end + 1;
    } else if (!text.startsWith('//')) tokens.push(/^\d+$/.test(text) ? { text, value: Number(text) } : { text });
  }
  return tokens;
}

function unescaped(literal: string): string {
  return literal.replace(/\\(u[\da-f]{4}|.)/gis, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}

/** The key that stands for a spread or a computed key, either of which may set any property. */
const UNKNOWN_KEYS = '...';

const VALUE_ENDS = new Set([',', '}', ')', ';', '', 'const', 'let', 'var', 'await', 'text']);

interface Value {
  value: Token['value'];
  /** The expression is that one literal and nothing more. */
  exact: boolean;
}

class Script {
  readonly tokens: Token[];
  private readonly bound = new Map<string, Value>();

  constructor(source: string) {
    this.tokens = tokenize(source);
    for (const [at, { text }] of this.tokens.entries()) {
      const assigned = this.textAt(at + 1) === '=' && !['=', '>'].includes(this.textAt(at + 2));
      if (!assigned && this.textAt(at + 1) + this.textAt(at + 2) !== '+=') continue;
      const earlier = this.bound.get(text);
      this.bound.set(text, earlier ? { value: undefined, exact: false } : this.valueAt(at + 2));
    }
  }

  textAt(at: number): string {
    return this.tokens[at]?.text ?? '';
  }

  valueAt(at: number): Value {
    const { text = '', value } = this.tokens[at] ?? {};
    const literal = { value, exact: !(text === '`' && String(value).includes('${')) };
    const found = value === undefined ? this.bound.get(text) : literal;
    return { value: found?.value, exact: found?.exact === true && VALUE_ENDS.has(this.textAt(at + 1)) };
  }

  /** The properties of the object literal that opens at `start`, and where it closes. */
  objectAt(start: number): { properties: [string, Value][]; end: number } {
    const properties: [string, Value][] = [];
    let at = start;
    for (let depth = 0; at < this.tokens.length; at++) {
      const text = this.textAt(at);
      if (depth === 1 && text !== '}' && '{,'.includes(this.textAt(at - 1))) {
        const key = text === '.' || text === '[' ? UNKNOWN_KEYS : String(this.tokens[at]?.value ?? text);
        properties.push([key, this.valueAt(this.textAt(at + 1) === ':' ? at + 2 : at)]);
      }
      if ('{[('.includes(text)) depth++;
      else if ('}])'.includes(text) && --depth === 0) break;
    }
    return { properties, end: at };
  }
}

/** Ways to reach a tool without naming it, or to hide code from the tokenizer: a `/` may start a pattern that holds a quote. */
const INDIRECT = new Set(['eval', 'Function', 'globalThis', 'constructor', 'this', 'import', '/', '\\']);

function mayHideCalls(tokens: Token[], found: number): boolean {
  const holdsCode = ({ text, value }: Token): boolean => text === '`' && /\$\{(?![\w.]+\})/.test(String(value));
  const mentions = tokens.filter(({ text }) => text === 'tools').length;
  return mentions > found || tokens.some((token) => INDIRECT.has(token.text) || holdsCode(token));
}

/** The `tools.NAME(...)` calls of a script, and whether it could make others. */
export function scriptCalls(source: string): { calls: ScriptCall[]; hasOthers: boolean } {
  const script = new Script(source);
  const calls: ScriptCall[] = [];
  const certain = ({ value, exact }: Value): Token['value'] => (exact ? value : undefined);
  for (let at = 0; at < script.tokens.length; at++) {
    if (script.textAt(at) !== 'tools' || script.textAt(at + 1) !== '.' || script.textAt(at + 3) !== '(') continue;
    const tool = script.textAt(at + 2);
    if (script.textAt(at + 4) !== '{') {
      const argument = script.valueAt(at + 4);
      calls.push({ tool, input: certain(argument), likelyInput: argument.value });
      continue;
    }
    const { properties, end } = script.objectAt(at + 4);
    calls.push({
      tool,
      input: Object.fromEntries(properties.map(([key, value]) => [key, certain(value)])),
      likelyInput: Object.fromEntries(properties.map(([key, { value }]) => [key, value])),
    });
    at = end;
  }
  return { calls, hasOthers: mayHideCalls(script.tokens, calls.length) };
}
