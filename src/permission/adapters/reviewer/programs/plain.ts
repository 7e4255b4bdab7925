import { quoted, unknown } from '../findings.js';
import { type Grammar, lists, type Rule, reads, withGrammar } from './arguments.js';

function reader(grammar: Grammar): Rule {
  return withGrammar(grammar, ({ operands }, { cwd }) => reads(operands, cwd));
}

function lister(grammar: Grammar): Rule {
  return withGrammar(grammar, ({ operands }, { cwd }) => lists(operands, cwd));
}

/** A program that opens no file, when its arguments, joined by blanks, have this form. */
function inert(form: RegExp): Rule {
  return ({ program, args, argv }) => {
    const isKnown = args.every(({ kind }) => kind === 'literal') && form.test(argv.join(' '));
    return isKnown ? [] : [unknown(`It does not know ${quoted(program)} with these arguments.`)];
  };
}

// Variables go to a human before any rule is asked, so an expansion here is `$?` or `~`.
const echo: Rule = ({ args }) =>
  args.some(
    ({ kind, text }) =>
      kind === 'glob' || (kind === 'expansion' && /[*[]|[^$]\?/.test(text) && !/^"[^"]*"$/.test(text)),
  )
    ? [unknown('echo with a glob lists files.')]
    : [];

// `-v` and `%n` set variables, and zsh evaluates the argument of `%d`.
const printf: Rule = (command) => {
  const [format] = command.args;
  const isPlain =
    format?.kind === 'literal' && !/^-[^-]|^--$|%|\\[0-9xuU]/.test(format.value.replace(/%(?:%|-?\d*s)/g, ''));
  return isPlain ? echo(command) : [unknown('It knows printf only with %s.')];
};

const test: Rule = ({ program, args, cwd }) => {
  const words = program === '[' ? args.slice(0, -1) : args;
  const [operator, path, ...rest] = words[0]?.value === '!' ? words.slice(1) : words;
  const isFileTest = /^-[defrswxL]$/.test(operator?.value ?? '') && path && path.kind !== 'glob' && rest.length === 0;
  return isFileTest ? lists([path], cwd) : [unknown('It knows test only on one file.')];
};

const ENDS: Grammar = { flags: '-qv', valued: '-nc --lines --bytes', counts: true };
const DIGEST = reader({ flags: '-b' });

/** Programs that only print. */
export const PLAIN_PROGRAMS: Record<string, Rule> = {
  cat: reader({ flags: '-AbeEnstTuv --number' }),
  tac: reader({}),
  rev: reader({}),
  head: reader(ENDS),
  tail: reader(ENDS),
  nl: reader({ valued: '-bnsvw' }),
  wc: reader({ flags: '-clLmw --lines --words --bytes --chars' }),
  cut: reader({ flags: '-s', valued: '-bcdf' }),
  sort: reader({ flags: '-bdfghMnrsuVz --reverse --unique --numeric-sort', valued: '-kt' }),
  column: reader({ flags: '-tx', valued: '-s' }),
  paste: reader({ flags: '-s', valued: '-d' }),
  comm: reader({ flags: '-123' }),
  cmp: reader({ flags: '-ls' }),
  // It reads all that is in a folder, and a glob could give one.
  diff: withGrammar({ flags: '-abBiNqsuwy --brief --color --unified', valued: '-U' }, ({ operands }, { cwd }) =>
    operands.some(({ kind }) => kind === 'glob') ? [unknown('diff may be given a folder.')] : reads(operands, cwd),
  ),
  od: reader({ flags: '-bcdxv', valued: '-AjNt' }),
  hexdump: reader({ flags: '-Ccv', valued: '-ns' }),
  strings: reader({ valued: '-n' }),
  fold: reader({ flags: '-s', valued: '-w' }),
  file: reader({ flags: '-b --mime --mime-type' }),
  md5sum: DIGEST,
  sha1sum: DIGEST,
  sha256sum: DIGEST,
  shasum: reader({ valued: '-a' }),
  // A second operand is a file to write, and a glob could give one.
  uniq: withGrammar({ flags: '-cdiu', valued: '-fs' }, ({ operands }, { cwd }) =>
    operands.length > 1 || operands[0]?.kind === 'glob' ? [unknown('uniq may write a file.')] : reads(operands, cwd),
  ),

  ls: lister({ flags: '-1aAcCdFGhilnprRsStu --all --almost-all --color --human-readable --group-directories-first' }),
  tree: lister({ flags: '-adfFhis --dirsfirst --gitignore --noreport', valued: '-ILP', permutes: true }),
  du: lister({ flags: '-achkms --max-depth', valued: '-d' }),
  stat: lister({ valued: '-c --format' }),
  realpath: lister({}),
  readlink: lister({ flags: '-f' }),
  test,
  '[': test,

  echo,
  printf,
  true: inert(/^$/),
  false: inert(/^$/),
  pwd: inert(/^(?:-[LP])?$/),
  whoami: inert(/^$/),
  uname: inert(/^(?:-[amrs]+)?$/),
  date: inert(/^(?:-u ?)?(?:\+\S*)?$/),
  sleep: inert(/^\d{1,2}(?:\.\d+)?$/),
  set: inert(/^(?:-[eu]+|-[eu]*o pipefail)$/),
  which: inert(/^\w[\w .+-]*$/),
  command: inert(/^-v \w[\w .+-]*$/),
  basename: inert(/^/),
  dirname: inert(/^/),
  tr: inert(/^/),
  seq: inert(/^\d{1,4}(?: \d{1,4}){0,2}$/),
  nproc: inert(/^$/),
  type: inert(/^\w[\w .+-]*$/),
  // Not package managers, cargo or go: asked for their version, they start the one that the project names.
  ...Object.fromEntries(
    'node python python3 ruby php java gcc clang make'.split(' ').map((name) => [name, inert(/^--version$/)]),
  ),
};
