import type { Word } from '../../../../shell/index.js';
import { type Finding, human, quoted, type Reach, unknown } from '../findings.js';
import { type Arguments, forPaths, HERE, has, lists, type Rule, reads, valuesOf, withGrammar } from './arguments.js';
import { grepReach, ripgrepReach } from './reach.js';

/** Without `-e`, the first operand is the pattern. As a glob it could expand to a pattern and files. */
export function searchedPaths(args: Arguments): Word[] | undefined {
  if (has(args, '-e', '--regexp')) return args.operands;
  return args.operands[0]?.kind === 'literal' ? args.operands.slice(1) : undefined;
}

export function searches(paths: Word[], folder: string, reach: Reach): Finding[] {
  return forPaths(paths.length > 0 ? paths : [HERE], folder, (at) => ({ type: 'search', at, reach }));
}

export const NO_PATTERN = [unknown('The pattern of the search is missing or not quoted.')];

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
    // After an `--exclude`, GNU grep also searches the files that match no `--include`.
    const included = has(args, '--exclude') ? [] : valuesOf(args, '--include');
    return searches(paths, cwd, grepReach(included, valuesOf(args, '--exclude-dir')));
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
    const reach = ripgrepReach({
      globs: valuesOf(args, '-g', '--glob'),
      types: valuesOf(args, '-t', '--type'),
      isHidden: has(args, '--hidden'),
      isUnrestricted: has(args, '-u', '--no-ignore', '--iglob'),
    });
    return searches(paths, cwd, reach);
  },
);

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
