/** The subcommands of git that change something, but only here, and lose nothing. */
import type { ShellCommand, Word } from '../../../../shell/index.js';
import { type Finding, type GitNeed, human, type Location, type Objection, unknown } from '../findings.js';
import { type Arguments, changes, type Grammar, has, readArguments, valuesOf } from './arguments.js';
import { moves } from './changers.js';

type Subcommand = (words: Word[], repository: GitNeed) => Finding[];

function subcommand(
  name: string,
  grammar: Grammar,
  judge: (args: Arguments, repository: GitNeed) => Finding[],
): [string, Subcommand] {
  return [
    name,
    (words, repository) => {
      const args = readArguments(`git ${name}`, words, { ...grammar, permutes: true });
      if ('reason' in args) return [repository, args];
      // To git these are patterns, however they are quoted.
      const isPlain = args.operands.every(({ kind, value }) => kind === 'literal' && !/^[:=]|^$|[*?\\]/.test(value));
      return isPlain
        ? judge(args, repository)
        : [repository, unknown(`It cannot tell which files git ${name} would take.`)];
    },
  ];
}

function staged({ operands }: Arguments, folder: string): Location[] {
  // A name with brackets is a pattern too, which can match anything in the folder before them.
  const paths = operands.map(({ value }) => value.replace(/[^/]*\[.*/s, '') || '.');
  return paths.map((path) => ({ folder, path }));
}

const newBranch = (name: string, option: string): [string, Subcommand] =>
  subcommand(name, { flags: '-q', valued: option }, (args, repository) =>
    args.operands.length === 0 &&
    has(args, option) &&
    valuesOf(args, option).every((value) => /^\w[\w./-]*$/.test(value))
      ? [{ ...repository, runsHooks: true }]
      : [repository, unknown(`It knows git ${name} only for a new branch at HEAD.`)],
  );

export const CHANGING_SUBCOMMANDS = new Map<string, Subcommand>([
  subcommand('add', { flags: '-Auv --all --update' }, (args, repository) => [
    { ...repository, stages: staged(args, repository.folder), stagesAll: args.operands.length === 0 },
  ]),
  // Not `--amend`, which replaces a commit, nor `--no-verify`. Without a message it would start an editor.
  subcommand('commit', { flags: '-aqs --all --quiet --signoff', valued: '-mF --message' }, (args, repository) =>
    has(args, '-m', '--message', '-F') && valuesOf(args, '-F').every((file) => file === '-')
      ? [
          {
            ...repository,
            runsHooks: true,
            commits: true,
            stages: staged(args, repository.folder),
            stagesAll: has(args, '-a', '--all'),
          },
        ]
      : [repository, unknown('It knows git commit only with a message in the command.')],
  ),
  subcommand('mv', { flags: '-v' }, ({ operands }, repository) => [repository, ...moves(operands, repository.folder)]),
  subcommand('rm', { flags: '-qr' }, ({ operands }, repository) =>
    operands.some(({ value }) => value.includes('['))
      ? [repository, unknown('It cannot tell which files git rm would take.')]
      : [repository, ...changes(operands, repository.folder, 'delete')],
  ),
  newBranch('checkout', '-b'),
  newBranch('switch', '-c'),
]);

const DISCARDS =
  /^(?:reset (?:.* )?--(?:hard|merge)|(?:checkout|switch) (?:.* )?(?:--|\.|-f|--force|--discard-changes|-B|-C)|restore(?! --staged (?!.*-(?:W|-worktree)))|stash (?:drop|clear)|branch (?:.* )?-D|reflog (?:expire|delete)|rm (?:.* )?(?:-r?fr?|--force)|worktree remove (?:.* )?(?:-f|--force)|filter-branch|prune)(?: |$)/s;

export function destructiveObjection(words: string[]): Objection | undefined {
  return DISCARDS.test(words.join(' '))
    ? human('destructive_local', `This use of git ${words[0]} can discard work that git could not restore.`)
    : undefined;
}

/** `"$(cat <<'END' … END\n)"`, where every shell takes all of it for text. */
function isQuotedText({ text }: Word): boolean {
  const [, end, body] = /^"\$\(cat <<'(\w+)'\n(.*)\n\1\n[ \t]*\)"$/s.exec(text) ?? [];
  if (end === undefined || body === undefined || body.split('\n').some((line) => line.trimStart().startsWith(end)))
    return false;
  // Bash 3, which macOS has, ends the substitution at a stray `)` in the text, and expands what follows.
  return !/["$`\\]/.test(body) || !body.replace(/(?<!\\)\([^()'"`\\\n]*\)/g, '').includes(')');
}

export function quotedMessages({ program, args, argv, wrappers, captured }: ShellCommand): Word[] {
  if (program !== 'git' || wrappers.some(({ name }) => name !== 'rtk') || captured) return [];
  return args.filter(
    (word, index) => argv.includes('commit') && /^-[aqs]*m$/.test(argv[index - 1] ?? '') && isQuotedText(word),
  );
}

/** The words, with each such message as the literal text that it is. */
export function withQuotedMessages(words: Word[], command: ShellCommand): Word[] {
  const messages = quotedMessages(command);
  return words.map((word) => (messages.includes(word) ? { ...word, kind: 'literal' } : word));
}
