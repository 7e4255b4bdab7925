import { matchesWord } from '../../../lib/glob.js';
import { parseCommandLine, programName, type ShellCommand, type Word, type Wrapper } from '../../../shell/index.js';

export type Fit = 'yes' | 'maybe' | 'no';

/** Their first operand says what they do, so `git push` is not in `git stash push`. */
const WITH_SUBCOMMANDS = new Set(
  'aws az bun cargo docker gcloud gh git go helm kubectl npm pip pnpm podman terraform tofu uv yarn'.split(' '),
);

/** Spellings of one option that a rule's author would not think to list, by the program and its subcommand. */
const SAME_OPTIONS = new Map([
  [
    'rm',
    [
      ['-r', '-R', '--recursive'],
      ['-f', '--force'],
    ],
  ],
  ['chmod', [['-R', '--recursive']]],
  ['chown', [['-R', '--recursive']]],
  ['git clean', [['-f', '--force']]],
  ['git commit', [['-n', '--no-verify']]],
  [
    'git push',
    [
      ['-f', '--force'],
      ['-d', '--delete'],
    ],
  ],
]);

interface Arguments {
  options: string[];
  /** `mayBeValue`: it follows an option, whose value it could be. */
  operands: { value: string; mayBeValue: boolean }[];
  /** How many of the words are filled in only when the command runs. */
  unknown: number;
}

/** `program` is undefined where it is known only when the command runs. */
type Call = Arguments & { program: string | undefined };

const calls = new WeakMap<ShellCommand | Wrapper, Call>();
/** Only an admin writes rules, so these stay few. */
const patterns = new Map<string, ShellCommand>();

/** A rule's command, or undefined if it is not one simple command. */
export function patternOf(rule: string): ShellCommand | undefined {
  const { commands, parsed } = parseCommandLine(rule, 'bash');
  const [only] = commands;
  return parsed && commands.length === 1 && only?.program && only.redirects.length === 0 ? only : undefined;
}

/** Whether one of the commands runs the rule's program with all the rule's words, among any others. */
export function commandFit(rule: string, commands: ShellCommand[]): Fit {
  const pattern = patterns.get(rule) ?? patternOf(rule);
  if (!pattern) return 'maybe';
  patterns.set(rule, pattern);
  const asWritten = pattern.wrappers[0] ?? pattern;
  const fits = commands.flatMap((command) => {
    // `sudo rm` is also in `sudo sh -c "rm x"`, where no one call holds both words.
    const isWrappedAlike = pattern.wrappers.every(({ name, args }) =>
      command.wrappers.some(
        (own) => own.name === name && args.every((arg) => own.args.some((had) => matchesWord(arg, had))),
      ),
    );
    return [
      isWrappedAlike ? callFit(pattern, command) : 'no',
      ...command.wrappers.map((wrapper) => callFit(asWritten, wrapper)),
    ];
  });
  return (['yes', 'maybe'] as const).find((fit) => fits.includes(fit)) ?? 'no';
}

/** A command, or a wrapper with all that it runs. Each is read once, however many rules look at it. */
function callOf(source: ShellCommand | Wrapper): Call {
  const known = calls.get(source);
  if (known) return known;
  const [name, ...words] = 'call' in source ? source.call : [source.name, ...source.args];
  const program = name && !isUnknown(name) ? programName(name.value) : undefined;
  const call = { program, ...argumentsOf(words) };
  calls.set(source, call);
  return call;
}

function callFit(pattern: ShellCommand | Wrapper, source: ShellCommand | Wrapper): Fit {
  const [wanted, given] = [callOf(pattern), callOf(source)];
  const { program } = given;
  if (program === undefined) return 'maybe';
  if (!matchesWord(wanted.program ?? '', program)) return 'no';

  const [subcommand] = wanted.operands;
  if (WITH_SUBCOMMANDS.has(program) && subcommand && !subcommand.mayBeValue) {
    const last = given.operands.findIndex(({ mayBeValue }) => !mayBeValue);
    const leading = given.operands.slice(0, last === -1 ? undefined : last + 1);
    if (!leading.some(({ value }) => matchesWord(subcommand.value, value) || /^[$`]/.test(value))) return 'no';
  }
  const spellings = SAME_OPTIONS.get(`${program} ${subcommand?.value}`) ?? SAME_OPTIONS.get(program) ?? [];
  const missing = missingOptions(wanted, given, spellings) + missingOperands(wanted, given);
  if (missing === 0) return 'yes';
  return missing <= given.unknown ? 'maybe' : 'no';
}

/** `$DIR/build` is a path whatever it expands to; `$FLAGS` could be anything. */
function isUnknown({ kind, value }: Word): boolean {
  return kind === 'expansion' && /^(?:\$\{?[\w@*]+\}?|\$\(.*\)|\$\{.*\}|`.*`)$/s.test(value);
}

/** No program's own syntax is known here, so `-rf` is `-r` and `-f`, and `--env=prod` is `--env prod`. */
function argumentsOf(words: readonly Word[]): Arguments {
  const found: Arguments = { options: [], operands: [], unknown: words.filter(isUnknown).length };
  let mayBeValue = false;
  let areOptionsOver = false;
  for (const { value } of words) {
    const [, option, attached] = (!areOptionsOver && /^(-[^=]+)(?:=(.*))?$/s.exec(value)) || [];
    if (option === '--') areOptionsOver = true;
    else if (option === undefined) found.operands.push({ value: withoutEndSlash(value), mayBeValue });
    else
      found.options.push(
        ...(/^-[A-Za-z]{2,4}$/.test(option) ? Array.from(option.slice(1), (letter) => `-${letter}`) : [option]),
      );
    if (attached !== undefined) found.operands.push({ value: attached, mayBeValue: true });
    mayBeValue = option !== undefined && attached === undefined;
  }
  return found;
}

function withoutEndSlash(operand: string): string {
  return operand.length > 1 && operand.endsWith('/') ? operand.slice(0, -1) : operand;
}

function missingOptions(wanted: Arguments, given: Arguments, spellings: string[][]): number {
  const isGiven = (option: string): boolean => given.options.some((own) => matchesWord(option, own));
  return wanted.options.filter((option) => !(spellings.find((same) => same.includes(option)) ?? [option]).some(isGiven))
    .length;
}

/** Operands count in their order; an option's value counts wherever it stands. */
function missingOperands(wanted: Arguments, given: Arguments): number {
  let next = 0;
  return wanted.operands.filter(({ value, mayBeValue }) => {
    const at = given.operands.findIndex((own, index) => (mayBeValue || index >= next) && matchesWord(value, own.value));
    if (at !== -1 && !mayBeValue) next = at + 1;
    return at === -1;
  }).length;
}
