import { patchedFiles } from '../lib/patch.js';
import { flagValue, hasFlag, type Options, readOptions } from './options.js';
import { baseName, resolvePath } from './paths.js';
import type { FileWrite, Word } from './types.js';
import { literal } from './words.js';

export interface Target {
  word: Word;
  action: FileWrite['action'];
  text?: string | undefined;
  from?: Word;
}

type Writer = (args: Word[], input: string | undefined) => Target[];

const UNNAMED: Word = { value: '.', kind: 'expansion', text: '' };

export function targets(words: readonly (Word | undefined)[], action: Target['action'], text?: string): Target[] {
  return words.flatMap((word) => (word ? [{ word, action, text }] : []));
}

/** A program that does one thing to each operand, after the first `skip` of them. */
function eachOperand(action: Target['action'], valued: string[] = [], skip = 0): Writer {
  return (args) => targets(readOptions(args, valued).operands.slice(skip), action);
}

function outputOption(names: string[], valued: string[] = []): Writer {
  return (args) => targets([flagValue(readOptions(args, [...names, ...valued]), ...names)], 'write');
}

function copier(valued: string[], removesSource = false): Writer {
  return (args) => {
    const options = readOptions(args, valued);
    const folder = flagValue(options, ...valued.filter((name) => name === '-t' || name === '--target-directory'));
    const sources = folder ? options.operands : options.operands.slice(0, -1);
    const end = folder ?? options.operands.at(-1);
    if (!end) return [];
    const isFolder = folder !== undefined || sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(end.value);
    const written = sources.map((from): Target => {
      const kind = end.kind === 'literal' ? from.kind : end.kind;
      const word = isFolder ? { ...end, kind, value: `${end.value}/${baseName(from.value)}` } : end;
      return { word, action: 'write', from };
    });
    return removesSource ? written.concat(targets(sources, 'delete')) : written;
  };
}

function sed(args: Word[]): Target[] {
  const inPlace = args.findIndex(({ value }) => /^(?:-[nErsuz]*[iI]|--in-place)/.test(value));
  if (inPlace === -1) return [];
  // BSD sed takes the backup suffix as a word of its own.
  const hasSuffix = /^(?:\.\w+)?$/.test(args[inPlace + 1]?.value ?? '-');
  const scripts = ['-e', '--expression', '-f', '--file'];
  return editedFiles(readOptions(args.toSpliced(inPlace, hasSuffix ? 2 : 1), scripts), scripts);
}

function perl(args: Word[]): Target[] {
  if (!args.some(({ value }) => /^-[0-9alnpsw]*i/.test(value))) return [];
  const scripts = ['-e', '-E'];
  // What follows `i` in a cluster is a suffix, not more options.
  const plain = args.map((word) => (/^-[0-9alnpsw]*i/.test(word.value) ? literal('-i') : word));
  return editedFiles(readOptions(plain, [...scripts, '-M', '-I']), scripts);
}

function awk(args: Word[]): Target[] {
  const options = readOptions(args, ['-i', '-f', '-v', '-F']);
  return flagValue(options, '-i')?.value === 'inplace' ? editedFiles(options, ['-f']) : [];
}

/** Without an option that gives the script, the first operand is the script. */
function editedFiles(options: Options, scripts: string[]): Target[] {
  return targets(options.operands.slice(hasFlag(options, ...scripts) ? 0 : 1), 'edit');
}

function patch(args: Word[], input: string | undefined): Target[] {
  if (args.some(({ value }) => ['--dry-run', '--check', '--stat', '--numstat', '--cached'].includes(value))) return [];
  const files = patchedFiles(input ?? args[0]?.value ?? '');
  if (files.length === 0) return targets([UNNAMED], 'edit');
  return files.map(({ path, action }) => ({ word: literal(path), action }));
}

function git(args: Word[], input: string | undefined): Target[] {
  const global = readOptions(args, ['-C', '-c'], true);
  const [subcommand, ...rest] = global.operands;
  const folder = flagValue(global, '-C')?.value;
  const found = GIT_WRITERS.get(subcommand?.value ?? '')?.(rest, input) ?? [];
  if (folder === undefined) return found;
  return found.map((target) => ({
    ...target,
    word: { ...target.word, value: resolvePath(folder, target.word.value) },
  }));
}

/** A PowerShell command, whose file is a named parameter or the operand at `position`. */
function cmdlet(action: Target['action'], named = /^-(?:literal|file)?path$/i, position = 0): Writer {
  return (args) => {
    const index = args.findIndex(({ value }) => named.test(value));
    const operands = args.filter(
      ({ value }, at) => !value.startsWith('-') && !/^-(?:encoding|value|itemtype)$/i.test(args[at - 1]?.value ?? ''),
    );
    return targets([index === -1 ? operands[position] : args[index + 1]], action);
  };
}

const TARGET_FOLDER = ['-t', '--target-directory'];

// Only the subcommands that name their files. What a merge or a switch of branch changes is not in the line.
const GIT_WRITERS = new Map<string, Writer>([
  ['apply', patch],
  ['mv', copier([], true)],
  ['rm', (args, input) => (args.some(({ value }) => value === '--cached') ? [] : eachOperand('delete')(args, input))],
  [
    'restore',
    (args) => {
      const options = readOptions(args, ['-s', '--source']);
      const onlyIndex = hasFlag(options, '-S', '--staged') && !hasFlag(options, '-W', '--worktree');
      return onlyIndex ? [] : targets(options.operands, 'edit');
    },
  ],
  [
    'checkout',
    (args) => {
      const dashes = args.findIndex(({ value }) => value === '--');
      return dashes === -1 ? [] : targets(args.slice(dashes + 1), 'edit');
    },
  ],
]);

/** By the program's name in lower case. */
export const WRITERS = new Map<string, Writer>(
  Object.entries<Writer>({
    tee: (args, input) => {
      const options = readOptions(args, []);
      return targets(options.operands, hasFlag(options, '-a', '--append') ? 'append' : 'write', input);
    },
    sponge: eachOperand('write'),
    sed,
    gsed: sed,
    perl,
    ruby: perl,
    awk,
    gawk: awk,
    sd: eachOperand('edit', ['-f', '-n'], 2),
    ed: eachOperand('edit'),
    yq: (args) => {
      const options = readOptions(args, []);
      return hasFlag(options, '-i', '--inplace') ? targets(options.operands.slice(-1), 'edit') : [];
    },
    cp: copier(TARGET_FOLDER),
    mv: copier(TARGET_FOLDER, true),
    ln: copier(TARGET_FOLDER),
    install: copier([...TARGET_FOLDER, '-m', '-o', '-g']),
    rsync: copier(['-e', '--exclude', '--include', '--filter', '--exclude-from']),
    rm: eachOperand('delete'),
    rmdir: eachOperand('delete'),
    unlink: eachOperand('delete'),
    trash: eachOperand('delete'),
    shred: eachOperand('delete', ['-n', '-s']),
    truncate: eachOperand('edit', ['-s', '--size', '-r']),
    touch: eachOperand('touch', ['-d', '-t', '-r']),
    mkdir: eachOperand('touch', ['-m']),
    chmod: eachOperand('touch', [], 1),
    chown: eachOperand('touch', [], 1),
    dd: (args) =>
      targets(
        args.filter(({ value }) => value.startsWith('of=')).map((word) => ({ ...word, value: word.value.slice(3) })),
        'write',
      ),
    find: (args) =>
      args.some(({ value }) => value === '-delete')
        ? targets([{ ...UNNAMED, value: `${args[0]?.value}/**`, kind: 'glob' }], 'delete')
        : [],
    sort: outputOption(['-o', '--output'], ['-k', '-t']),
    curl: outputOption(['-o', '--output'], ['-H', '-d', '-X', '-w', '-u', '-A', '-b', '-F', '-m']),
    wget: outputOption(['-O', '--output-document']),
    patch,
    apply_patch: patch,
    applypatch: patch,
    git,
    'set-content': cmdlet('write'),
    'out-file': cmdlet('write'),
    'tee-object': cmdlet('write'),
    'add-content': cmdlet('append'),
    'new-item': cmdlet('touch'),
    'remove-item': cmdlet('delete'),
    'copy-item': cmdlet('write', /^-destination$/i, 1),
    'move-item': cmdlet('write', /^-destination$/i, 1),
  }),
);
