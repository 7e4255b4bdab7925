import type { ShellCommand, Word } from '../../../../shell/index.js';
import { type Change, type Finding, human, type Location, type Objection, quoted, unknown } from '../findings.js';

export type Rule = (command: ShellCommand) => Finding[];

/** The options that are known to be harmless, and to mean the same to the GNU and the BSD program. */
export interface Grammar {
  /** Without a value, or with one only after `=`. `-abc` stands for `-a -b -c`. */
  flags?: string;
  valued?: string;
  /** It takes `-20` for a count. */
  counts?: true;
  /** Options may follow operands. Where BSD's program would open them as files, they may not. */
  permutes?: true;
}

export interface Arguments {
  options: { name: string; value: string | undefined }[];
  operands: Word[];
  /** How many operands came before `--`, where there is one. */
  beforeDashes?: number;
}

function optionNames(list = ''): Set<string> {
  return new Set(
    list
      .split(' ')
      .flatMap((name) => (name.startsWith('--') ? name : Array.from(name.slice(1), (letter) => `-${letter}`))),
  );
}

/** Unlike getopt it takes no abbreviation, and stops at the first option that the grammar does not list. */
export function readArguments(program: string, args: readonly Word[], grammar: Grammar): Arguments | Objection {
  const flags = optionNames(grammar.flags);
  const valued = optionNames(grammar.valued);
  const options: Arguments['options'] = [];
  const operands: Word[] = [];
  for (let index = 0, word = args[0]; word; word = args[++index]) {
    const { value, kind } = word;
    if (value === '-' || !value.startsWith('-')) {
      operands.push(word);
      continue;
    }
    const refusal = unknown(`It does not know ${program} with ${quoted(value)} there.`);
    // `--include=*.go` can only expand to more of the same option.
    if (kind !== 'literal' && !(kind === 'glob' && /^--(?:include|exclude|exclude-dir)=/.test(value))) return refusal;
    if (operands.length > 0 && !grammar.permutes) return refusal;
    if (value === '--')
      return { options, operands: operands.concat(args.slice(index + 1)), beforeDashes: operands.length };
    if (grammar.counts && /^-\d+$/.test(value)) continue;

    for (const { name, attached } of splitOption(value, valued)) {
      if (!flags.has(name) && !valued.has(name)) return refusal;
      const takesNext = valued.has(name) && attached === undefined;
      const next = takesNext ? args[++index] : undefined;
      if (takesNext && next?.kind !== 'literal') return refusal;
      options.push({ name, value: attached ?? next?.value });
    }
  }
  return { options, operands };
}

function splitOption(word: string, valued: Set<string>): { name: string; attached?: string }[] {
  if (word.startsWith('--')) {
    const equals = word.indexOf('=');
    return [equals === -1 ? { name: word } : { name: word.slice(0, equals), attached: word.slice(equals + 1) }];
  }
  const options = [];
  for (let at = 1; at < word.length; at++) {
    const name = `-${word[at]}`;
    if (valued.has(name) && at + 1 < word.length) return [...options, { name, attached: word.slice(at + 1) }];
    options.push({ name });
  }
  return options;
}

export function withGrammar(grammar: Grammar, judge: (args: Arguments, command: ShellCommand) => Finding[]): Rule {
  return (command) => {
    const args = readArguments(command.program, command.args, grammar);
    return 'reason' in args ? [args] : judge(args, command);
  };
}

export function has({ options }: Arguments, ...names: string[]): boolean {
  return options.some(({ name }) => names.includes(name));
}

export function valuesOf({ options }: Arguments, ...names: string[]): string[] {
  return options.filter(({ name }) => names.includes(name)).map(({ value }) => value ?? '');
}

export const HERE: Word = { value: '.', kind: 'literal', text: '.' };

/** One need for each word that names a file. */
export function forPaths(words: readonly Word[], folder: string, need: (at: Location) => Finding): Finding[] {
  return words.map(({ value, kind, text }) => {
    // zsh expands `=name` to the path of a program.
    if (kind === 'expansion' || text.startsWith('='))
      return human('target_ambiguity', `The path ${quoted(value)} may lead outside the read root.`);
    return value === '' ? unknown('A path is empty.') : need({ folder, path: value, isGlob: kind === 'glob' });
  });
}

export function reads(words: readonly Word[], folder: string): Finding[] {
  return forPaths(words, folder, (at) => ({ type: 'read', at }));
}

export function changes(words: readonly Word[], folder: string, change: Change): Finding[] {
  return forPaths(words, folder, (at) => ({ type: 'change', at, change }));
}

export function lists(words: readonly Word[], folder: string): Finding[] {
  return forPaths(words.length > 0 ? words : [HERE], folder, (at) => ({ type: 'list', at }));
}
