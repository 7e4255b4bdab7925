import type { ShellCommand } from '../../../shell/index.js';
import type { Result } from '../../transcript/turn.js';
import type { Ending, Outcome, Step } from './types.js';

/** Commands whose failure is too rare to be blamed for a line's. */
const SURE = new Set([
  '',
  'cd',
  'echo',
  'printf',
  'export',
  'set',
  'true',
  'sleep',
  'source',
  '.',
  'pushd',
  'popd',
  'tail',
  'head',
  'tee',
]);
const FILTERS = new Set(['grep', 'egrep', 'rg']);

/** The commands of a line all ask about one output, so the answer for the last text is kept. */
export function keepingLast<Answer>(read: (text: string) => Answer): (text: string) => Answer {
  let last: { text: string; answer: Answer } | undefined;
  return (text) => {
    if (last?.text !== text) last = { text, answer: read(text) };
    return last.answer;
  };
}

const rowsOf = keepingLast((output) => output.split('\n'));

const isEcho = (command: ShellCommand | undefined): command is ShellCommand =>
  (command?.program === 'echo' || command?.program === 'printf') && !command.pipedInto && command.writes.length === 0;

const echoed = ({ argv }: ShellCommand): string =>
  argv
    .filter((word) => !/^-[neE]+$/.test(word))
    .join(' ')
    .replaceAll('\\n', '\n')
    .trim();

/** The output without the lines that the command line itself dictated. */
export function withoutEchoes(output: string, line: readonly ShellCommand[]): string {
  if (!line.some(isEcho)) return output;
  const dictated = new Set(line.filter(isEcho).flatMap((command) => echoed(command).split('\n')));
  return output
    .split('\n')
    .filter((text) => !dictated.has(text.trim()))
    .join('\n');
}

/** Tells how the command at an index ended, by the line's status and by what the commands after it printed. */
export function statusesOf(
  line: readonly ShellCommand[],
  result: Result | undefined,
): (index: number) => Step['status'] {
  const waits = line.some(({ program }) => program === 'wait');
  const fallible = line.filter(({ statusVisible, program }) => statusVisible && !SURE.has(program));
  const unfiltered = fallible.filter(({ program, after }) => !FILTERS.has(program) || after !== '|').slice(0, 2);
  return (index) => {
    const command = line[index] as ShellCommand;
    if (!result) return 'unrecorded';
    if (result.status === 'running') return 'running';
    if (command.background) return waits ? 'hidden' : 'running';
    const told = toldByEcho(command, line[index + 1], result.output);
    if (told) return told;
    if (!command.statusVisible || result.shared || result.status === 'unknown') return 'hidden';
    if (result.status === 'ok') return 'ok';
    if (unfiltered.some((other) => other !== command)) return 'suspect';
    // With `pipefail`, a filter that finds nothing fails the line.
    return fallible.some((other) => other !== command) ? 'hidden' : 'error';
  };
}

/** `cmd && echo OK`, `cmd || echo FAILED` and `cmd; echo "exit $?"` print the status that the line hides. */
function toldByEcho(command: ShellCommand, next: ShellCommand | undefined, output: string): 'ok' | 'error' | undefined {
  if (!isEcho(next) || command.pipedInto) return undefined;
  const text = echoed(next);
  const [label, rest] = text.split('$?');
  if (rest !== undefined && label !== undefined) {
    const printed = rowsOf(output).findLast(
      (row) => row.startsWith(label) && /^\d{1,3}\b/.test(row.slice(label.length)),
    );
    return printed === undefined ? undefined : printed.charAt(label.length) === '0' ? 'ok' : 'error';
  }
  if (!text || text.includes('$')) return undefined;
  if (next.after === '&&') return output.includes(text) ? 'ok' : undefined;
  return next.after === '||' && output.includes(text) ? 'error' : undefined;
}

const CRASH =
  /^[ \t]{0,8}(?:Traceback \(most recent call last\)|panic: |thread '[^']{1,80}'[^\n]{0,20} panicked|Segmentation fault|Exception in thread|Unhandled exception|(?:Uncaught |PHP )?[A-Z]\w{2,40}(?:Error|Exception)(?: \[\w{1,40}\])?: |PHP Fatal error|Error: Cannot find module)[^\n]{0,160}/m;
const NOT_FOUND = /[^\n]{0,60}(?:command not found|: not found$)/m;
const NO_SUCH_TASK =
  /[Mm]issing script|Script not found|Command "[^"\n]{1,80}" not found|selected packages has a "|No rule to make target '[\w-]{1,80}'\.|^error: no such command/m;
const TROUBLE =
  /^[ \t]{0,8}(?:(?:npm |yarn )?(?:error|Error|ERROR|ERR!|fatal|FATAL|FAIL(?:ED|URE)?)\b|[X✗✖×] |! \[(?:remote )?rejected|CONFLICT |make(?:\[\d\])?: \*\*\*|E: )[^\n]{0,160}|^[^\s:]{1,200}(?::\d+){1,2}:? (?:- )?(?:fatal )?error\b[^\n]{0,120}|\b(?:Permission denied|No such file or directory|(?:[Bb]uild|[Dd]eploy(?:ment)?|[Ii]nstall(?:ation)?|[Cc]ompilation|[Cc]ommand) failed|Failed to compile)\b/m;

const ENDED =
  /^(?:[^\n]{0,60}(?:line \d+: +\d+|sh: ))? ?(?:Killed|Terminated|Aborted|Abort trap|Bus error|Illegal instruction|Segmentation fault|killed|terminated)(?:: \d+| \(core dumped\)| {2}[^\n]{0,100})?$|^FATAL ERROR: [^\n]{0,120}|\bCommand timed out[^\n]{0,40}|\bsignal: (?:killed|9, SIGKILL)|No space left on device|Cannot allocate memory/m;

/** The word of the system that a program was ended before it was done. */
export const endingIn = keepingLast((output) => ENDED.exec(output)?.[0].trim());

const notFoundIn = (output: string): RegExpExecArray | null =>
  output.includes('not found') ? NOT_FOUND.exec(output) : null;

/** Whether the shell or a task runner says that what it was asked to run does not exist. */
export const neverStarted = (output: string): boolean => notFoundIn(output) !== null || NO_SUCH_TASK.test(output);

/** A program's own report that it died. */
export const crashIn = keepingLast(
  (output) => endingIn(output) ?? (CRASH.exec(output) ?? notFoundIn(output))?.[0].trim(),
);

/** Any line that reads as an error. It decides only where the status is hidden. */
export const troubleIn = keepingLast((output) => crashIn(output) ?? TROUBLE.exec(output)?.[0].trim());

/** The outcome of a command that has no summary of its own. */
export function plainOutcome({ status, output, result }: Ending): { outcome: Outcome; detail?: string | undefined } {
  if (status === 'unrecorded') return { outcome: 'inconclusive', detail: 'no result was recorded' };
  if (status === 'running') return { outcome: 'inconclusive', detail: 'it was still running' };
  if (status === 'ok') return { outcome: 'passed' };
  const trouble = troubleIn(output);
  if (status === 'hidden' && !trouble) return { outcome: 'passed' };
  return { outcome: 'failed', detail: trouble ?? (result?.exitCode ? `exit code ${result.exitCode}` : undefined) };
}
