import { flagValue, hasFlag, type Options, readOptions } from './options.js';
import { programName } from './paths.js';
import type { Variable, Word, Wrapper } from './types.js';
import { LEADING_FOLDER_OPTIONS, LEADING_OPTIONS, SAME_AS, WRAPPERS, type WrapperFacts } from './wrapper-table.js';

/** One wrapper taken off a command. What it runs is either `words` or a `script` to parse. */
export interface Unwrapped {
  wrapper: Omit<Wrapper, 'call'>;
  words: Word[];
  script?: { text: string; dialect: 'bash' | 'powershell'; options?: Word[] };
  env?: Variable[];
  folder?: Word | undefined;
  detached?: boolean;
}

const SHELLS = new Set(['bash', 'sh', 'zsh', 'dash', 'ash', 'ksh']);
const WINDOWS_SHELLS = new Map([
  ['powershell', /^-c(?:ommand)?$/i],
  ['pwsh', /^-c(?:ommand)?$/i],
  ['cmd', /^\/\/?c$/i],
]);
const PREFIXES = new Set(
  [...WRAPPERS.keys()].flatMap((name) => [name.split(' ', 1), name.split(' ', 2)].map((words) => words.join(' '))),
);
const UNSEEN_ARGUMENTS: Word = { value: '$@', kind: 'expansion', text: '' };

/** `input` is the text on standard input, which a shell with no other script runs. */
export function unwrap(words: readonly Word[], input: string | undefined): Unwrapped | undefined {
  const program = programName(words[0]?.value ?? '');
  if (SHELLS.has(program)) return unwrapShell(program, words.slice(1), input);
  const marker = WINDOWS_SHELLS.get(program);
  if (marker) return unwrapWindowsShell(program, words.slice(1), marker);
  if (program === 'nix') return unwrapNix(words.slice(1));

  let name = SAME_AS.get(program) ?? program;
  let rest = words.slice(1);
  let folder: Word | undefined;
  const own: string[] = [];
  while (PREFIXES.has(name)) {
    const leading = readOptions(rest, list(LEADING_OPTIONS.get(name)), true);
    const longer = `${name} ${leading.operands[0]?.value}`;
    if (!PREFIXES.has(longer) && !WRAPPERS.has(longer)) break;
    folder ??= flagValue(leading, ...LEADING_FOLDER_OPTIONS);
    for (const word of rest.slice(0, -leading.operands.length)) own.push(word.value);
    name = longer;
    rest = leading.operands.slice(1);
  }
  const facts = WRAPPERS.get(name);
  const found = facts && unwrapByFacts({ name, args: own }, facts, rest, input);
  if (found) found.folder ??= folder;
  return found;
}

function unwrapByFacts(
  named: Unwrapped['wrapper'],
  facts: WrapperFacts,
  args: Word[],
  input: string | undefined,
): Unwrapped | undefined {
  const { options, command } = splitAtCommand(facts, args);
  if (hasFlag(options, ...list(facts.inert))) return undefined;
  const host = facts.remote && options.operands[0]?.value;
  const own = values(args.slice(0, args.length - command.length));
  const wrapper = { name: named.name, args: named.args.concat(own), ...(host && { host }) };
  const folder = flagValue(options, ...list(facts.folder));
  const detached = hasFlag(options, ...list(facts.detach));
  const joined = command.length > 0 ? values(command).join(' ') : input;
  const text = facts.joins ? joined : flagValue(options, ...list(facts.script))?.value;
  if (text !== undefined) return { wrapper, folder, detached, words: [], script: { text, dialect: 'bash' } };

  const start = command.findIndex(({ value }) => !/^[A-Za-z_]\w*=/.test(value));
  // A container whose image names the program gets only options here.
  if (start === -1 || command[start]?.value.startsWith('-')) return undefined;
  const words = command.slice(start);
  const env = command.slice(0, start).map(variable);
  return { wrapper, folder, detached, env, words: facts.appends ? withUnseen(words, options) : words };
}

function splitAtCommand(facts: WrapperFacts, args: Word[]): { options: Options; command: Word[] } {
  const valued = list(facts.valued);
  const dashes = facts.dashes ? args.findIndex(({ value }) => value === '--') : -1;
  if (dashes !== -1) return { options: readOptions(args.slice(0, dashes), valued), command: args.slice(dashes + 1) };
  if (facts.dashes === 'required') return { options: readOptions(args, valued), command: [] };
  const before = readOptions(args, valued, true);
  if (!facts.operands) return { options: before, command: before.operands };
  const rest = before.operands.slice(facts.operands);
  // ssh and flock take more options after their operand.
  const after = facts.joins || facts.script ? readOptions(rest, valued, true) : { flags: [], operands: rest };
  return { options: { flags: before.flags.concat(after.flags), operands: before.operands }, command: after.operands };
}

function withUnseen(words: Word[], options: Options): Word[] {
  const placeholder = flagValue(options, '-I')?.value;
  return placeholder ? markPlaceholder(words, placeholder) : [...words, UNSEEN_ARGUMENTS];
}

function markPlaceholder(words: Word[], placeholder: string): Word[] {
  return words.map((word) => (word.value.includes(placeholder) ? { ...word, kind: 'expansion' } : word));
}

function unwrapShell(name: string, args: Word[], input: string | undefined): Unwrapped | undefined {
  const parsed = readOptions(args, ['-o', '-O', '--rcfile', '--init-file'], true);
  const readsInput = parsed.operands.length === 0 || hasFlag(parsed, '-s');
  const text = hasFlag(parsed, '-c') ? parsed.operands[0]?.value : readsInput ? input : undefined;
  if (text === undefined || hasFlag(parsed, '-n')) return undefined;
  const options = args.slice(0, args.length - parsed.operands.length);
  return { wrapper: { name, args: values(options) }, words: [], script: { text, dialect: 'bash', options } };
}

function unwrapWindowsShell(name: string, args: Word[], marker: RegExp): Unwrapped | undefined {
  const start = args.findIndex(({ value }) => marker.test(value)) + 1;
  if (start === 0) return undefined;
  const text = values(args.slice(start)).join(' ');
  return { wrapper: { name, args: values(args.slice(0, start)) }, words: [], script: { text, dialect: 'powershell' } };
}

function unwrapNix(args: Word[]): Unwrapped | undefined {
  const start = args.findIndex(({ value }) => value === '-c' || value === '--command') + 1;
  if (start === 0 || start === args.length) return undefined;
  return { wrapper: { name: 'nix', args: values(args.slice(0, start)) }, words: args.slice(start) };
}

/** The commands that `find` runs for each file. */
export function findActions(args: readonly Word[]): Word[][] {
  const actions: Word[][] = [];
  let open: Word[] | undefined;
  for (const word of args) {
    if (open && (word.value === ';' || word.value === '+')) open = undefined;
    else if (open) open.push(word);
    else if (word.value === '-exec' || word.value === '-execdir') {
      open = [];
      actions.push(open);
    }
  }
  return actions.filter((words) => words.length > 0).map((words) => markPlaceholder(words, '{}'));
}

function variable(word: Word): Variable {
  const equals = word.value.indexOf('=');
  return { name: word.value.slice(0, equals), value: { ...word, value: word.value.slice(equals + 1) } };
}

function list(names: string | undefined): string[] {
  return names?.split(' ') ?? [];
}

function values(words: readonly Word[]): string[] {
  return words.map(({ value }) => value);
}
