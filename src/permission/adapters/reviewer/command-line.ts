import { type CommandLine, type Feature, parseCommandLine, type ShellCommand } from '../../../shell/index.js';
import { type Finding, human, type Objection, quoted, type TrustNeed, unknown } from './findings.js';
import { quotedMessages } from './programs/git-changes.js';
import { PROGRAMS } from './programs/index.js';
import { apparentRisks, knownRisk } from './risks.js';
import { isSystemProgram, redirectFindings, surroundingObjections } from './surroundings.js';
import { trustMatcher } from './trusted.js';

const FEATURES: Record<Feature, Objection> = {
  substitution: human('target_ambiguity', 'It holds a substitution, so what it does is not known beforehand.'),
  variable: human('target_ambiguity', 'It expands a variable, which can hold anything, a secret too.'),
  arithmetic: human('target_ambiguity', 'It holds arithmetic, which can run commands.'),
  'extended-glob': human('target_ambiguity', 'It holds an extended glob, with which zsh can run commands.'),
  function: human('target_ambiguity', 'It defines a function, which can replace any program.'),
  braces: unknown('Shells differ on braces.'),
  escapes: unknown("Shells differ on $'…'."),
  control: unknown('It does not follow conditions and loops.'),
  group: unknown('It does not follow groups of commands.'),
  background: unknown('It leaves a command running.'),
  powershell: unknown('It does not know PowerShell.'),
};

/** Characters that make what a person sees differ from what a program reads. */
export const INVISIBLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]/;

export function judgeCommandLine(
  source: string,
  trusted: readonly string[],
): { line: CommandLine; findings: Finding[] } {
  const line = parseCommandLine(source);
  if (!line.parsed)
    return { line, findings: [human('target_ambiguity', `It cannot be parsed: ${quoted(line.problem ?? '')}.`)] };
  const findTrust = trustMatcher(trusted, source);
  // A commit message in a quoted here-document is only text, though it takes a substitution to pass it.
  const messages = line.commands.flatMap(quotedMessages).length;
  const isOnlyText = messages > 0 && messages === line.commands.filter(({ captured }) => captured).length;
  const commands = line.commands.filter(({ captured }) => !(isOnlyText && captured));
  const features = [...line.features].filter((feature) => !(isOnlyText && feature === 'substitution'));
  const findings = [
    ...commands.flatMap((command) => [...judgeCommand(command, findTrust), ...redirectFindings(command)]),
    ...features.map((feature) => FEATURES[feature]),
    ...textObjections(source, line),
  ];
  return { line, findings: findings.concat(orderObjections(findings)) };
}

function textObjections(source: string, { commands }: CommandLine): Objection[] {
  if (INVISIBLE.test(source) || !source.isWellFormed())
    return [human('target_ambiguity', 'It holds a control character.')];
  if (commands.length === 0) return [unknown('It holds no command.')];
  const texts = [source, ...commands.map(({ text }) => text)];
  if (texts.some((text) => /\$[~=^+]+[\w{]/.test(text)))
    return [human('target_ambiguity', 'zsh would expand a variable in it.')];
  // A joined line can end a here-document, or spell an expansion, where the parser sees none.
  const isJoined = texts.some((text) => (text.includes('<<') ? /\\(?:\n|$)/ : /\S\\\n|\\$/).test(text));
  return isJoined ? [unknown('A line is continued inside a word or a here-document, or at its end.')] : [];
}

function judgeCommand(command: ShellCommand, findTrust: (command: ShellCommand) => TrustNeed | undefined): Finding[] {
  const risk = knownRisk(command);
  if (risk) return [risk];
  const { program, name, cwd, cwdKnown, host } = command;
  const place: Finding =
    cwdKnown && host === undefined ? { type: 'enter', folder: cwd } : unknown('It cannot tell where a command runs.');
  const rule = name.kind === 'literal' && isSystemProgram(name.value, program) ? PROGRAMS.get(program) : undefined;
  const own = rule?.(command) ?? [
    unknown(program === '' ? 'It holds a bare assignment or redirect.' : `It does not know ${quoted(name.value)}.`),
  ];
  const isKnown = !own.some((finding) => finding.type === 'objection' && !finding.category);
  const surroundings = surroundingObjections(command);
  if (isKnown && surroundings.length === 0) return [place, ...own];

  // Trust stands in for not knowing a command. It lifts no need, and no objection that asks for a human.
  const trust = program === 'cd' ? undefined : findTrust(command);
  const apparent = isKnown ? [] : apparentRisks(command);
  if (!trust) return [...own, ...surroundings, ...apparent, place];
  return [
    place,
    ...own.filter((finding) => finding.type !== 'objection' || finding.category),
    ...apparent.filter(({ type }) => type === 'objection'),
    trust,
  ];
}

/** Evidence shows the workspace before the line runs, so it says nothing about what follows a change in the same line. */
function orderObjections(findings: Finding[]): Objection[] {
  const changes = findings.filter((finding) => finding.type === 'change' || finding.type === 'move');
  const gits = findings.filter((finding) => finding.type === 'git');
  const isTrusted = findings.some(({ type }) => type === 'trust');
  const kindOf = (change: (typeof changes)[number]): string => (change.type === 'move' ? 'move' : change.change);
  if (isTrusted && changes.some((change) => !['format', 'folder'].includes(kindOf(change))))
    return [
      human(
        'untrusted_code_execution',
        'It changes files and runs a trusted command, which the change could redefine.',
      ),
    ];
  if (isTrusted && gits.some(({ commits, stages }) => commits || stages))
    return [unknown('It stages files that the trusted command may have changed by then.')];
  if (gits.some(({ commits }) => commits) && gits.some(({ shows }) => shows?.patch && shows.operands.length > 0))
    return [unknown('It shows commits, and its own commit changes which ones those are.')];

  const removals = changes.filter((change) => ['move', 'delete'].includes(kindOf(change)));
  const [first] = removals;
  if (!first) return [];
  // A `cd` into a folder that was just deleted fails, and leaves the later commands somewhere else.
  const later = findings.slice(findings.indexOf(first));
  const folders = new Set([
    first.at.folder,
    ...later.flatMap((finding) => (finding.type === 'enter' ? finding.folder : [])),
  ]);
  // A glob or a folder may by then hold a file that was moved there.
  const move = changes.findIndex(({ type }) => type === 'move');
  const mayHitMoved = move !== -1 && changes.slice(move + 1).some((one) => one.at.isGlob || kindOf(one) === 'delete');
  return folders.size > 1 || mayHitMoved ? [unknown('It changes files that its other commands may depend on.')] : [];
}
