import type { Word } from '../../../../shell/index.js';
import { isSecretName } from '../../../../workspace/evidence/secrets.js';
import { type Finding, human, quoted, unknown } from '../findings.js';
import { type Arguments, forPaths, HERE, has, lists, type Rule, reads, valuesOf, withGrammar } from './arguments.js';

/** Without `-e`, the first operand is the pattern. As a glob it could expand to a pattern and files. */
function searchedPaths(args: Arguments): Word[] | undefined {
  if (has(args, '-e', '--regexp')) return args.operands;
  return args.operands[0]?.kind === 'literal' ? args.operands.slice(1) : undefined;
}

const NO_PATTERN = [unknown('The pattern of the search is missing or not quoted.')];

// `-R` follows links, and `-f` and `--exclude-from` open other files.
const grep = withGrammar(
  {
    flags:
      '-abcEFGhHiIlLnoPqrsvwxz --color --colour --count --extended-regexp --fixed-strings --ignore-case --invert-match ' +
      '--line-number --line-buffered --files-with-matches --only-matching --quiet --recursive --word-regexp',
    valued: '-ABCem --regexp --include --exclude --exclude-dir --max-count',
    counts: true,
    permutes: true,
  },
  (args, { cwd }) => {
    const paths = searchedPaths(args);
    if (!paths) return NO_PATTERN;
    // Old BSD grep takes the count of `-C` only when it is attached.
    if (valuesOf(args, '-A', '-B', '-C').some((count) => !/^\d+$/.test(count))) return NO_PATTERN;
    if (!has(args, '-r', '--recursive')) return reads(paths, cwd);
    return forPaths(paths.length > 0 ? paths : [HERE], cwd, (at) => ({ type: 'search', at }));
  },
);

// `--pre`, `--hostname-bin` and `-z` run programs, and `-L` follows links.
const rg = withGrammar(
  {
    flags:
      '-acFHiIlnNoPqsSuUvwx --files --hidden --no-ignore --no-heading --heading --line-number --no-line-number --count ' +
      '--count-matches --files-with-matches --files-without-match --fixed-strings --ignore-case --smart-case --json ' +
      '--case-sensitive --word-regexp --only-matching --invert-match --multiline --multiline-dotall --pcre2 --column ' +
      '--vimgrep --no-filename --with-filename --no-messages --stats --trim --quiet',
    valued:
      '-ABCegmMrtT --regexp --glob --iglob --type --type-not --context --after-context --before-context --max-count ' +
      '--max-columns --max-depth --color --sort --replace',
    permutes: true,
  },
  (args, { cwd, after, wrappers, redirects }) => {
    if (has(args, '--files')) return lists(args.operands, cwd);
    const paths = searchedPaths(args);
    if (!paths) return NO_PATTERN;
    const readsPipe = after === '|' && wrappers.length === 0 && redirects.every(({ descriptor }) => descriptor === 2);
    if (paths.length === 0 && readsPipe) return [];
    const except = hiddenExtensions(args);
    return forPaths(paths.length > 0 ? paths : [HERE], cwd, (at) => ({
      type: 'search',
      at,
      ...(except && { skipsHidden: { except } }),
    }));
  },
);

/** A glob or a type makes rg search the hidden files that match it. Undefined when those could be any. */
function hiddenExtensions(args: Arguments): string[] | undefined {
  if (has(args, '--hidden', '-u', '-t', '--type', '--iglob')) return undefined;
  const extensions = valuesOf(args, '-g', '--glob')
    .filter((glob) => !glob.startsWith('!'))
    .flatMap((glob) => /\.(\w+|\{[\w,]+\})$/.exec(glob)?.[1]?.match(/\w+/g) ?? [undefined]);
  const known = extensions.filter(
    (extension): extension is string => extension !== undefined && !isSecretName(`.${extension}`),
  );
  return known.length === extensions.length ? known : undefined;
}

const FIND_FLAGS = new Set(
  '( ) ! -not -a -and -o -or -print -print0 -prune -empty -depth -xdev -ls -quit -executable'.split(' '),
);
const FIND_VALUED = new Set(
  '-name -iname -path -ipath -regex -iregex -type -maxdepth -mindepth -size -mtime -mmin -perm -printf'.split(' '),
);

const find: Rule = ({ args, cwd }): Finding[] => {
  const start = args.findIndex(({ value }) => /^[-(!]/.test(value));
  const tests = start === -1 ? [] : args.slice(start);
  for (let index = 0, word = tests[0]; word; word = tests[++index]) {
    if (word.value === '-delete')
      return [human('destructive_local', 'find deletes files that it cannot name beforehand.')];
    const isKnown = FIND_FLAGS.has(word.value) || (FIND_VALUED.has(word.value) && tests[++index]?.kind === 'literal');
    if (!isKnown) return [unknown(`It does not know find with ${quoted(word.value)}.`)];
  }
  return lists(args.slice(0, args.length - tests.length), cwd);
};

export const SEARCH_PROGRAMS: Record<string, Rule> = { grep, egrep: grep, fgrep: grep, rg, find };
