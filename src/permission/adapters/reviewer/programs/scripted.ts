import type { ShellCommand } from '../../../../shell/index.js';
import { type Finding, human, unknown } from '../findings.js';
import { changes, has, type Rule, reads, valuesOf, withGrammar } from './arguments.js';

const MAX_SCRIPT_LENGTH = 2000;

/** A regular expression up to its delimiter. Seds disagree on a delimiter inside brackets, so none may be there. */
function sedPattern(end: string): string {
  const inBrackets = String.raw`(?:\[:[a-z]+:\]|[^\][\\\n^${end}])`;
  return String.raw`(?:\\[^\n]|\[\^?${inBrackets}+\]|[^\\[\n${end}])*`;
}

const SED_ADDRESS = String.raw`(?:\d+|\$|/${sedPattern('/')}/)`;
const SED_SUBSTITUTIONS = ['/', '|', '#', '@', ',']
  .map((end) => String.raw`s[${end}]${sedPattern(end)}[${end}](?:\\[^\n]|[^\\\n${end}])*[${end}][gpiI\d]*`)
  .join('|');
// Printing, deleting, quitting and substituting. `w`, `r` and `e` write, read and run, as commands and as flags.
const SED_COMMAND = new RegExp(
  String.raw` *(?:${SED_ADDRESS}(?:,(?:${SED_ADDRESS}|\+\d+))? ?!?)?(?:[pdq=]|${SED_SUBSTITUTIONS}) *(?:[;\n]|$)`,
  'gy',
);

function isPlainSed(script: string): boolean {
  return script.length <= MAX_SCRIPT_LENGTH && script.replace(SED_COMMAND, '') === '';
}

const sedWith = (inPlace: boolean): Rule =>
  withGrammar({ flags: '-nEr --quiet', valued: '-e' }, (args, { cwd }) => {
    const [first, ...rest] = args.operands;
    const scripts = has(args, '-e') ? valuesOf(args, '-e') : [first?.kind === 'literal' ? first.value : '?'];
    if (!scripts.every(isPlainSed)) return [unknown('The sed script does more than print, delete or substitute.')];
    const files = has(args, '-e') ? args.operands : rest;
    return inPlace ? changes(files, cwd, 'rewrite') : reads(files, cwd);
  });

/** GNU sed takes `-i` alone and BSD sed takes `-i ''`. Each form must also be harmless to the other sed. */
function sed(command: ShellCommand): Finding[] {
  const [first, second] = command.argv;
  if (first !== '-i') return sedWith(false)(command);
  // To GNU sed `''` is the script, which changes nothing, unless an option gives another or silences it.
  if (second === '' && command.argv.slice(2).some((word) => word !== '-E' && word.startsWith('-')))
    return [unknown('GNU sed would read this differently.')];
  // To BSD sed the first file is the script, where `w` writes.
  if (second !== '' && command.argv.slice(2).some((file) => /^[\d$,]*[wW]|^[*?]|;/.test(file))) {
    return [unknown('BSD sed would take this file for a script.')];
  }
  return sedWith(true)({ ...command, args: command.args.slice(second === '' ? 2 : 1) });
}

// Line numbers, fields and `print`. No `>` after `print`, no `|`, and no name that could be `system` or `getline`.
const AWK_SCRIPT = /^(?:NR|NF|[\d <>=!&])*(?:\{ ?print(?:NR|NF|[\d $,]|"[\w :,-]*")*\})?$/;

const awk = withGrammar({ valued: '-F' }, ({ operands: [script, ...files] }, { cwd }) =>
  script?.kind === 'literal' && AWK_SCRIPT.test(script.value)
    ? reads(files, cwd)
    : [unknown('The awk script does more than print lines or fields.')],
);

const jq = withGrammar(
  { flags: '-cCejMnrRsS --raw-output --compact-output --slurp --sort-keys --tab', permutes: true },
  ({ operands: [filter, ...files] }, { cwd }) => {
    if (filter?.kind !== 'literal') return [unknown('The jq filter is missing or not quoted.')];
    if (/\b(?:env|ENV|import|include|modulemeta)\b/.test(filter.value)) {
      return [human('credential_access', 'The jq filter may read the environment or other files.')];
    }
    return reads(files, cwd);
  },
);

/** Programs with a language of their own, of which a small part is known. */
export const SCRIPTED_PROGRAMS: Record<string, Rule> = { sed, awk, jq };
