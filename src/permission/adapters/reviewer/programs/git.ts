import { resolvePath, type ShellCommand } from '../../../../shell/index.js';
import { type Finding, type GitNeed, human, quoted, unknown } from '../findings.js';
import { type Arguments, type Grammar, has, readArguments, reads } from './arguments.js';
import { CHANGING_SUBCOMMANDS, destructiveObjection, withQuotedMessages } from './git-changes.js';
import { NO_PATTERN, searchedPaths, searches } from './searches.js';

// Not here: `--output`, `--ext-diff`, `--textconv`, `--no-index`, `-O` and `--show-signature`.
const SUMMARIES =
  '--stat --shortstat --numstat --name-only --name-status --summary --dirstat --compact-summary --no-patch --quiet';
const PATCHES = '--patch --unified --check --word-diff --color-words --function-context';
const DIFF_FLAGS =
  `-psbwMz ${SUMMARIES} ${PATCHES} --color --no-color --no-ext-diff --no-renames --find-renames ` +
  '--ignore-all-space --ignore-space-change --exit-code --minimal --patience --histogram';
const HISTORY: Grammar = {
  flags:
    `${DIFF_FLAGS} -iE --oneline --graph --decorate --no-decorate --all --branches --tags --remotes --merges --no-merges ` +
    '--first-parent --ancestry-path --reverse --follow --source --format --pretty --abbrev-commit --left-right ' +
    '--cherry-pick --topo-order --date-order --parents --count --not --simplify-by-decoration',
  valued: '-n --max-count --skip --author --committer --grep --since --until --after --before --date --diff-filter',
  counts: true,
};
const LISTING = '--list --contains --no-contains --merged --no-merged --points-at';

const SUBCOMMANDS = new Map<string, Grammar>(
  Object.entries<Grammar>({
    status: { flags: '-sbz --short --branch --porcelain --untracked-files --ignored --show-stash' },
    diff: { flags: `${DIFF_FLAGS} --cached --staged`, valued: '--diff-filter' },
    // With a count or `--all` it would show commits that it does not name.
    show: {
      flags: `${DIFF_FLAGS} --oneline --decorate --no-decorate --format --pretty --abbrev-commit`,
      valued: '--date',
    },
    log: HISTORY,
    'rev-list': HISTORY,
    shortlog: { flags: '-sne --all --no-merges', valued: '--since' },
    blame: { flags: '-selw --porcelain --line-porcelain', valued: '-L --date' },
    branch: { flags: `-arv ${LISTING} --all --remotes --verbose --show-current --no-color`, valued: '--sort --format' },
    tag: { flags: `-l ${LISTING}`, valued: '--sort --format' },
    remote: { flags: '-v --verbose' },
    'remote get-url': { flags: '--push --all' },
    // `-O` opens a pager, and `--no-index`, `--untracked` and `-f` read other files.
    grep: {
      flags: '-cEFhHiIlLnoPqvw --line-number --ignore-case --files-with-matches --name-only --count --heading --break',
      valued: '-ABCem --max-count',
    },
    'show-ref': { flags: '-q --heads --tags --verify --quiet' },
    'for-each-ref': { valued: '--format --sort --count --contains --points-at' },
    'count-objects': { flags: '-vH' },
    cherry: { flags: '-v' },
    '--version': {},
    'stash list': {},
    'worktree list': { flags: '--porcelain' },
    describe: { flags: '--tags --always --long --abbrev --exact-match --contains' },
    'merge-base': { flags: '--is-ancestor --all' },
    'rev-parse': {
      flags:
        '-q --verify --quiet --short --abbrev-ref --symbolic-full-name --show-toplevel --show-prefix --is-inside-work-tree --git-dir --git-common-dir',
    },
    'ls-files': { flags: '-cdmosz --cached --deleted --modified --others --stage --exclude-standard --error-unmatch' },
    'ls-tree': { flags: '-dlrtz --name-only --long --full-tree' },
    'check-ignore': { flags: '-qv' },
  }),
);

/** The folder that git runs in and the words after its global options, of which only `-C` and `--no-pager` pass. */
function gitCall({ args, cwd }: ShellCommand): { folder: string; words: ShellCommand['args'] } {
  let words = args[0]?.value === '--no-pager' ? args.slice(1) : args;
  let folder = cwd;
  const [option, value] = words;
  // Git follows a link before `..`, which joining by text would not.
  if (option?.value === '-C' && value?.kind === 'literal' && !/^[~$=]|\.\./.test(value.value)) {
    folder = resolvePath(cwd, value.value);
    words = words.slice(words[2]?.value === '--no-pager' ? 3 : 2);
  }
  return { folder, words };
}

export function git(command: ShellCommand): Finding[] {
  const { folder, words } = gitCall(command);
  const [first = '', second] = words.map(({ value }) => value);
  if (/^(?:-c|--config-env|--exec-path|--git-dir|--work-tree)/.test(first)) {
    return [human('untrusted_code_execution', `git ${quoted(first)} can make git run any program.`)];
  }
  const repository: GitNeed = { type: 'git', folder };
  const destructive = destructiveObjection(words.map(({ value }) => value));
  if (destructive) return [destructive];
  const changing = CHANGING_SUBCOMMANDS.get(first);
  if (changing) return changing(withQuotedMessages(words.slice(1), command), repository);
  const name = SUBCOMMANDS.has(`${first} ${second}`) ? `${first} ${second}` : first;
  const grammar = SUBCOMMANDS.get(name);
  if (!grammar || first.includes(' ')) return [repository, unknown(`It does not know git ${quoted(first)}.`)];

  // These two take a value only when it is attached.
  const rest = words.slice(name === first ? 1 : 2).map((word) => ({
    ...word,
    value: word.value.replace(/^-U(?=\d+$)/, '--unified=').replace(/^-u(?=all$|no$)/, '--untracked-files='),
  }));
  const args = readArguments(`git ${name}`, rest, { ...grammar, permutes: true });
  if ('reason' in args) return [repository, args];
  if (args.operands.some(({ kind }) => kind !== 'literal'))
    return [repository, unknown('An argument of git is not literal.')];
  if (args.options.some(({ value }) => /%[-+ ]?G|%\(\*?signature/.test(value ?? '')))
    return [repository, unknown('The format runs gpg.')];
  return judgeSubcommand(name, args, repository);
}

function judgeSubcommand(name: string, args: Arguments, repository: GitNeed): Finding[] {
  const values = args.operands.map(({ value }) => value);
  if (name === 'diff' || name === 'show' || name === 'log') {
    const asksPatch = has(args, '-p', ...PATCHES.split(' '));
    const patch = asksPatch || (name !== 'log' && !has(args, '-s', ...SUMMARIES.split(' ')));
    const { beforeDashes = values.length } = args;
    const [operands, paths] = [values.slice(0, beforeDashes), values.slice(beforeDashes)];
    return [{ ...repository, shows: { subcommand: name, patch, operands, hasDashes: 'beforeDashes' in args, paths } }];
  }
  if (name === 'grep') return [repository, ...judgeGrep(args, repository.folder)];
  if (name === 'remote get-url' || (name === 'remote' && values.length === 0 && args.options.length > 0))
    return [{ ...repository, printsRemotes: true }];
  if (name === 'blame') return [repository, ...reads(args.operands, repository.folder)];
  const onlyLists = values.length === 0 || has(args, '-l', ...LISTING.split(' '));
  if (['branch', 'tag', 'remote'].includes(name) && !onlyLists)
    return [repository, unknown(`git ${name} would change something.`)];
  return [repository];
}

function judgeGrep(args: Arguments, folder: string): Finding[] {
  const words = searchedPaths(args);
  if (!words) return NO_PATTERN;
  // Before `--`, a word can be a revision, whose files evidence does not show. One that is also a path makes git fail.
  const unsure = words.filter((word) => args.operands.indexOf(word) < (args.beforeDashes ?? Infinity));
  if (unsure.length > 0 && 'beforeDashes' in args)
    return [unknown('It cannot tell what a search of a revision reaches.')];
  // A pattern counts as the whole folder, provided that no word leads out of it.
  const hasPattern = words.some(({ value }) => /^:|[*?[\\]/.test(value));
  if (hasPattern && (unsure.length > 0 || words.some(({ value }) => /^\/|\.\.|^:(?![!^][\w*.])/.test(value))))
    return [unknown('It cannot tell what the paths of the search match.')];
  const reach = { names: '*', ignored: 'none' as const, hidden: 'all' as const, skipped: ['.git'] };
  return [
    ...searches(hasPattern ? [] : words, folder, reach),
    ...unsure.map(({ value }): Finding => ({ type: 'list', at: { folder, path: value }, mustExist: true })),
  ];
}
