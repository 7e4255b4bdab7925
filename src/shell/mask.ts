// Masking that also reads the text as a command line, to find the secrets that only their place gives away.
import * as plain from '../lib/mask.js';
import { isHarmless, secretNaming } from '../lib/mask-names.js';
import { parseCommandLine } from './line.js';
import { READS_SECRET, SECRET_PLACES, SLASH_LOGINS } from './mask-table.js';
import { programName } from './paths.js';
import type { ShellCommand, Word } from './types.js';

type Budget = { left: number };
type Piece = Pick<Word, 'value' | 'text'>;

/** A secret, and the word that it ends. */
type Finding = [secret: string, word?: Piece];

// How many characters of one text are parsed, nested commands included. The rest is read as plain words.
const PARSE_BUDGET = 4096;
const TELLING_PARTS = /pass|secret|token|key|cred|login|sudo|kinit|cryptsetup|base64|put-parameter| -p/;
const TELLING_WORDS = new Set(
  ['su', 'set', 'ssh-add', ...SECRET_PLACES.keys(), ...SLASH_LOGINS].map((name) => name.toLowerCase().split('-')[0]),
);

/** Most text has nothing that a parse could find. */
function isWorthParsing(text: string): boolean {
  const lower = text.toLowerCase();
  return TELLING_PARTS.test(lower) || lower.match(/\w+/g)?.some((word) => TELLING_WORDS.has(word)) === true;
}

/** The text may be a command, or prose that quotes some. */
export function maskSecrets(text: string): string {
  if (!text.includes(' ') || !isWorthParsing(text)) return plain.maskSecrets(text);
  const quoted = [...text.matchAll(/`([^`]+)`/g)].map(([, code = '']) => code);
  const budget = { left: PARSE_BUDGET };
  return plain.maskSecrets(
    hide(
      text,
      [text, ...quoted.filter(isWorthParsing)].flatMap((part) => findIn(part, budget)),
    ),
  );
}

export function excerpt(text: string, length?: number): string {
  return plain.excerpt(text, length, maskSecrets);
}

export function maskDeep<T>(value: T): T {
  return plain.maskDeep(value, maskSecrets);
}

/** Each secret goes wherever it stands, since it may have reached its place through a variable or another quoting. */
function hide(text: string, findings: Finding[]): string {
  const replacements = new Map<string, string>();
  for (const [secret, word] of findings) {
    if (isHarmless(secret)) continue;
    if (word && !word.text.includes('$')) replacements.set(word.text, word.value.slice(0, -secret.length) + plain.MASK);
    if (!word || secret.length >= 4) replacements.set(secret, plain.MASK);
  }
  if (replacements.size === 0) return text;
  const patterns = [...replacements.keys()]
    .sort((a, b) => b.length - a.length)
    .map((found) => found.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const anyOf = new RegExp(String.raw`(?<![\w/.-])(?:${patterns.join('|')})(?![\w/-])`, 'g');
  return text.replace(anyOf, (found) => replacements.get(found) ?? plain.MASK);
}

function findIn(text: string, budget: Budget): Finding[] {
  budget.left -= text.length;
  // Nested substitutions cost the parser far more than their length.
  budget.left -= (text.match(/[$<>][({[]|[(`]/g)?.length ?? 0) * 64;
  if (budget.left < 0) return findInBroken(text);
  const { commands, parsed } = parseCommandLine(text, 'bash');
  if (!parsed) return findInBroken(text);
  return commands.flatMap((command) => findInCommand(command, budget));
}

/** Prose and a line that was cut short do not parse, but their words still stand in order. */
function findInBroken(text: string): Finding[] {
  return text.split(/[\n;|&`]/).flatMap((line) => {
    const words = line.match(/(?<!\S)(?:"[^"]*"|'[^']*')|\S+/g) ?? [];
    return findInWords(words.map((word) => ({ text: word, value: word.replace(/^["'(]|["')]$/g, '') })));
  });
}

function wordsOf({ wrappers, name, args }: ShellCommand): readonly Word[][] {
  return [...wrappers.map(({ call }) => [...call]), [name, ...args]];
}

function findInCommand(command: ShellCommand, budget: Budget): Finding[] {
  const { program, args, env, input, pipedInto, writes } = command;
  const found = wordsOf(command).flatMap(findInWords);
  for (const { name, value } of env) if (secretNaming(name)) found.push([value.value, value]);
  if (input !== undefined && readsSecret(command)) {
    for (const line of input.split('\n')) found.push([line.trim()]);
  }
  const isStored = writes.some(({ path }) => secretNaming(programName(path).replace(/\.txt$/, '')));
  if (/^(echo|printf|yes)$/.test(program) && (isStored || (pipedInto && readsSecret(pipedInto)))) {
    for (const word of args) if (!/^(-[neE]+|(%s|\\n|:)+)$/.test(word.value)) found.push([word.value, word]);
  }
  // A program that we do not know may run its argument or its input as a command.
  const inner = [...args.map(({ value }) => value), input ?? ''].filter(
    (value) => value.includes(' ') && isWorthParsing(value),
  );
  return budget.left < 0 ? found : [...found, ...inner.flatMap((value) => findIn(value, budget))];
}

function readsSecret(command: ShellCommand): boolean {
  const words = wordsOf(command).flatMap((call) => call.map(({ value }) => value));
  if (command.program === 'base64') return /^\S+:\S+$/.test(command.input?.trim() ?? '');
  if (words.includes('sudo') && words.some((word) => /^(-[a-z]*S[a-z]*|--stdin)$/.test(word))) return true;
  return !/^(e?grep|rg|sed|awk)$/.test(command.program) && words.some((word) => READS_SECRET.test(word));
}

/** A program is looked for in any place, since it may follow a wrapper that we do not know, or a sentence's first words. */
function findInWords(words: Piece[]): Finding[] {
  const found = [...findBySense(words)];
  const seen = new Set<string>();
  for (const [at, { value }] of words.entries()) {
    const program = SECRET_PLACES.has(value) ? value : programName(value);
    if (seen.has(program)) continue;
    seen.add(program);
    const { options = [], after = [], lastWith } = SECRET_PLACES.get(program) ?? {};
    if (!SECRET_PLACES.has(program) && !SLASH_LOGINS.has(program)) continue;
    const call = words.slice(at);
    // What follows the password of sshpass is another command, with options of its own.
    found.push(...valuesOf(call, options).slice(0, program === 'sshpass' ? 1 : undefined));
    for (const [place, word] of call.entries()) {
      const next = call[place + 1];
      if (after.includes(word.value) && isOperand(next)) found.push([next.value, next]);
      const login = SLASH_LOGINS.has(program) ? /^(?:userid=)?\w+\/([^@]+)/.exec(word.value)?.[1] : undefined;
      if (login) found.push([`${word.value.split('/')[0]}/${login}`]);
    }
    const last = call.findLast((word) => isOperand(word) && !word.value.startsWith('/'));
    const sign = call.slice(1).find((word) => lastWith?.test(word.value));
    if (sign && last && last !== sign && !/^\w+=./.test(last.value)) found.push([last.value, last]);
  }
  return found;
}

/** What holds for any program. */
function* findBySense(words: Piece[]): Generator<Finding> {
  const has = (pattern: RegExp): boolean => words.some(({ value }) => pattern.test(value));
  if (
    has(/^(login|-[uU]|--user(name)?(=.*)?)$/) &&
    !has(/^(git|mkdir|cp|rsync|ps|journalctl|pytest|cargo|diff|tsc)$/)
  ) {
    yield* valuesOf(words, ['-p', '-P']).filter(([value]) => !/^[\d.:]+(\/\w+)?$/.test(value));
  }
  const setting = words.findIndex(({ value }) =>
    /^(set|setx|put|add|create|update|config|put-parameter)$|:set$/.test(value),
  );
  const storesSecret =
    setting >= 0 && has(/^(-{0,2}(user-)?secrets?|secretsmanager|vault|keyvault|put-parameter)$|^(secrets?|config):/);
  if (storesSecret) yield* valuesOf(words, ['-b', '--body', '--value', '--data', '--text', '--plaintext']);
  for (const [at, word] of words.entries()) {
    const next = words[at + 1];
    const isOption = word.value.startsWith('-');
    const assigned = /^(?:--from-literal=)?(\w[\w.-]*)=(.+)$/s.exec(word.value);
    if (assigned?.[2] && (storesSecret || secretNaming(assigned[1] ?? ''))) yield [assigned[2], word];
    if (word.value.includes('=') || !isOperand(next) || /\s/.test(word.value)) continue;
    // `aws configure set NAME VALUE`, but not `secret set NAME` or `create secret generic`.
    const isSet =
      setting >= 0 && at > setting && !isOption && next === words.findLast(isOperand) && at + 2 >= words.length - 2;
    const isNamed = secretNaming(word.value) === 'sure' && !/^secrets?$|^tokens?$/.test(word.value);
    if ((isSet && isNamed && /^(set|setx|config|put)$/.test(words[setting]?.value ?? '')) || (isOption && isNamed)) {
      yield [next.value, next];
    }
  }
}

function valuesOf(words: Piece[], options: string[]): Finding[] {
  return words.flatMap((word, at): Finding[] => {
    const next = words[at + 1];
    if (options.includes(word.value)) return isOperand(next) ? [[next.value, next]] : [];
    const option = options.find((name) => word.value.startsWith(name.length === 2 ? name : `${name}=`));
    return option ? [[word.value.slice(option.length).replace(/^=/, ''), word]] : [];
  });
}

function isOperand(word: Piece | undefined): word is Piece {
  return word !== undefined && !word.value.startsWith('-');
}
