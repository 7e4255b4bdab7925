// Masking for any text. shell/mask.ts adds what only a parsed command shows, and is the one to use where it may be imported.
import { isHarmless, secretNaming } from './mask-names.js';
import { looksLikeCredential, MAY_BE_RANDOM } from './mask-random.js';

export const MASK = '[masked]';

// Every repeat below is bounded or anchored, so masking takes linear time.
const QUOTED = String.raw`\\"[^"\n]{1,4096}"|"(?:[^"\\\n]|\\.){1,4096}"|'[^'\n]{1,4096}'`;
const VALUE = String.raw`(?:${QUOTED}|["']?[^\s"'\x60&;|,]+)`;

/** Secrets that can be told by their own shape. */
const SHAPES = [
  /-----BEGIN [A-Z ]{0,40}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,40}PRIVATE KEY-----|$)/g,
  /\b(?:pg[a-z]{0,6}_|gh[opsur]_|github_pat_|glpat-|npm_|hf_|xox[a-z]-|[sr]k_(?:live|test)_|sk-|AIza)[\w-]{16,}/g,
  /\bwhsec_[\w+/=]{16,}/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
];
const MAY_HOLD_SHAPE = /[\w-]{16}|-----|whsec_|eyJ/;

/**
 * Secrets that can be told by what stands before them, which is the first group and is kept. Each pattern follows the
 * lower-case texts of which any match holds one: compiling all the patterns would take a tenth of a hook's time.
 */
// biome-ignore format: a table
const PLACES: [cues: string[], RegExp][] = [
  [['://'], /(:\/\/)(?!git@)(?:[^\s/@:]{0,256}:(?!\d{1,5}\/)[^\s"']{1,256}|[^\s/@]{1,1024})(?=@)/g],
  [['slack', 'discord', 'telegram'], /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot)[\w/:-]+/g],
  [['authorization', 'cookie'], /((?:authorization|cookie)\\?["']?:[ \t]{0,4}\\?["']?)[^"'\n]+/gi],
  [['bearer'], /(\bbearer[ \t]{1,4})[\w.~+/=-]{8,}/gi],
  [['@tcp', '@unix'], /(\b\w{1,64}:)[^\s"'@/]{1,256}(?=@(?:tcp|unix)\()/g],
  [['login', '/p:', '/pass'], /(\blogin \S{1,128} password |\s\/p(?:ass(?:word)?)?:)[^\s"']+/g],
  [['auth', 'login'], /(\b(?:auth|login|authenticate|HTTPBasicAuth|auth ?= ?)\(\\?["'][^"'\n]{1,128}["'], ?)\\?["'][^"'\n]{1,1024}["']/g],
  [['assword'], /(\bexpect \\?"[^"\n]{0,64}assword[^"\n]{0,64}"[\s;{]{1,16}send (?:-- )?)\\?"[^"\n]{1,1024}"/g],
  [['<'], /(<(?:password|secret|token|apikey)>)[^<]{1,4096}/gi],
  [['pass:', 'pwd:'], /(\b(?:pass|pwd):)(?!\d{1,5}\b)[^\s"']+/g],
  [['identified', 'password'], new RegExp(String.raw`(\b(?:identified(?: with \w{1,64})? by |password(?: ?= ?[NE]| for \S{1,128} ?= ?| to | is | |\()|set_?password\())(?:${QUOTED})`, 'gi')],
  [['identified'], new RegExp(String.raw`(\bidentified by )(?!\[)${VALUE}`, 'gi')],
  [['-u', '-a'], new RegExp(String.raw`(\s(?:-[uUa]|--(?:proxy-)?user)[ =]?["']?[^\s:"'%]{1,128}[:%])(?!\d{1,5}\b|//|\$)${VALUE}`, 'g')],
];

const ANY_CUE = new RegExp(PLACES.flatMap(([cues]) => cues).join('|'));

const NAME_PART = /pass|pw|secret|token|key|auth|cred|pin|otp|pat|psk|salt|sig|jwt|bearer|cookie|sessionid/;
/** A name, and what ties it to the value that follows: `=`, `:`, `=>`, or only space. */
const NAMED = new RegExp(
  String.raw`(?<![\w.-])([\w.-]{0,64}?(?:${NAME_PART.source})[\w.-]{0,32})(\\?["']?\]?[ \t]{0,4}(?:=>|:=|[=:])[ \t]{0,4}|[ \t]{1,4}(?:(?:is|to) )?)`,
  'gi',
);
const VALUE_HERE = new RegExp(VALUE, 'y');
const WORD = /[^\s"'`=,;:()<>[\]{}|&?\\]{7,}/g;

/**
 * Hides what looks like a credential: by its shape, by the name before it, or because it is random.
 * Paths, revisions and ids stay. A password that is a plain word, with nothing to announce it, gets through.
 */
export function maskSecrets(text: string): string {
  let masked = text;
  if (MAY_HOLD_SHAPE.test(text)) for (const shape of SHAPES) masked = masked.replace(shape, MASK);
  const lower = text.toLowerCase();
  for (const [cues, place] of ANY_CUE.test(lower) ? PLACES : [])
    if (cues.some((cue) => lower.includes(cue))) masked = masked.replace(place, `$1${MASK}`);
  if (NAME_PART.test(lower)) masked = maskNamed(masked);
  if (!MAY_BE_RANDOM.test(masked)) return masked;
  return masked.replace(WORD, (word, at: number, whole: string) => {
    const bare = word.endsWith('.') ? word.slice(0, -1) : word;
    const before = whole.slice(Math.max(0, at - 16), at);
    return !before.endsWith('\\') && looksLikeCredential(bare, before) ? MASK + word.slice(bare.length) : word;
  });
}

function maskNamed(text: string): string {
  let masked = '';
  let kept = 0;
  for (const { 0: lead, 1: name = '', 2: tie = '', index } of text.matchAll(NAMED)) {
    if (index < kept || !secretNaming(name)) continue;
    VALUE_HERE.lastIndex = index + lead.length;
    const value = VALUE_HERE.exec(text)?.[0];
    if (value === undefined || !namesSecret(name, tie, value.replace(/^\\?["']|\\?["']$/g, ''))) continue;
    masked += text.slice(kept, index + lead.length) + MASK;
    kept = index + lead.length + value.length;
  }
  return masked + text.slice(kept);
}

function namesSecret(name: string, tie: string, value: string): boolean {
  if (isHarmless(value) || /^[=:]/.test(value)) return false;
  if (tie.includes('=')) return true;
  const isSure = secretNaming(name) === 'sure';
  // `PASS: TestCart` is a test's result, and `token.ts:12` a place in a file.
  if (tie.includes(':')) return (isSure || /["']/.test(tie)) && !/\.[a-z]{1,3}$/.test(name);
  if (name.startsWith('-')) return !value.startsWith('-') && (isSure || !value.includes('/'));
  // In a sentence the next word is usually just a word.
  return isSure && !name.includes('.') && /^(?![-(<>])(?=.*[A-Za-z])(?=.*\d)[^/]{6,}$/.test(value);
}

// Enough past the cut that a secret which straddles it is still recognised.
const OVERLAP = 1024;

/** Masked and cut short, for logs and reasons. */
export function excerpt(text: string, length = 1000, mask = maskSecrets): string {
  const masked = mask(text.slice(0, length + OVERLAP));
  const isCut = masked.length > length || text.length > length + OVERLAP;
  return isCut ? `${masked.slice(0, length)}…`.toWellFormed() : masked;
}

/** A copy of plain JSON data with every string masked, but for the ids that tie it to other records. */
export function maskDeep<T>(value: T, mask = maskSecrets): T {
  const masked = (key: string, item: unknown): unknown =>
    typeof item === 'string' && !/^id$|Id$/.test(key) ? mask(item) : item;
  return JSON.parse(JSON.stringify(value, masked)) as T;
}
