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
  const dictated = new Set(line.filter(isEcho).flatMap((command) => echoed(command).split('\n')));
  return dictated.size === 0
    ? output
    : output
        .split('\n')
        .filter((text) => !dictated.has(text.trim()))
        .join('\n');
}

/** How the command at `index` ended, by the line's status and by what the commands after it printed. */
export function statusOf(line: readonly ShellCommand[], index: number, result: Result | undefined): Step['status'] {
  const command = line[index] as ShellCommand;
  if (!result) return 'unrecorded';
  if (result.status === 'running') return 'running';
  if (command.background) return line.some(({ program }) => program === 'wait') ? 'hidden' : 'running';
  const told = toldByEcho(command, line[index + 1], result.output);
  if (told) return told;
  if (!command.statusVisible || result.shared || result.status === 'unknown') return 'hidden';
  if (result.status === 'ok') return 'ok';
  const others = line.filter((other) => other !== command && other.statusVisible && !SURE.has(other.program));
  // With `pipefail`, a filter that finds nothing fails the line.
  if (others.length > 0 && others.every(({ program, after }) => FILTERS.has(program) && after === '|')) return 'hidden';
  return others.length === 0 ? 'error' : 'suspect';
}

/** `cmd && echo OK`, `cmd || echo FAILED` and `cmd; echo "exit $?"` print the status that the line hides. */
function toldByEcho(command: ShellCommand, next: ShellCommand | undefined, output: string): 'ok' | 'error' | undefined {
  if (!isEcho(next) || command.pipedInto) return undefined;
  const text = echoed(next);
  const [label, rest] = text.split('$?');
  if (rest !== undefined && label !== undefined) {
    const printed = output
      .split('\n')
      .findLast((row) => row.startsWith(label) && /^\d{1,3}\b/.test(row.slice(label.length)));
    return printed === undefined ? undefined : printed.charAt(label.length) === '0' ? 'ok' : 'error';
  }
  if (!text || text.includes('$')) return undefined;
  if (next.after === '&&') return output.includes(text) ? 'ok' : undefined;
  return next.after === '||' && output.includes(text) ? 'error' : undefined;
}

const CRASH =
  /^[ \t]{0,8}(?:Traceback \(most recent call last\)|panic: |thread '[^']{1,80}'[^\n]{0,20} panicked|Segmentation fault|Exception in thread|Unhandled exception|(?:Uncaught |PHP )?[A-Z]\w{2,40}(?:Error|Exception)(?: \[\w{1,40}\])?: |PHP Fatal error|Error: Cannot find module)[^\n]{0,160}|[^\n]{0,60}(?:command not found|: not found$)/m;
const TROUBLE =
  /^[ \t]{0,8}(?:(?:npm |yarn )?(?:error|Error|ERROR|ERR!|fatal|FATAL|FAIL(?:ED|URE)?)\b|[X✗✖×] |! \[(?:remote )?rejected|CONFLICT |make(?:\[\d\])?: \*\*\*|E: )[^\n]{0,160}|^[^\s:]{1,200}(?::\d+){1,2}:? (?:- )?(?:fatal )?error\b[^\n]{0,120}|\b(?:Permission denied|No such file or directory|(?:[Bb]uild|[Dd]eploy(?:ment)?|[Ii]nstall(?:ation)?|[Cc]ompilation|[Cc]ommand) failed|Failed to compile)\b/m;

/** A program's own report that it died. */
export const crashIn = (output: string): string | undefined => CRASH.exec(output)?.[0].trim();

/** Any line that reads as an error. It decides only where the status is hidden. */
export const troubleIn = (output: string): string | undefined => crashIn(output) ?? TROUBLE.exec(output)?.[0].trim();

/** The outcome of a command that has no summary of its own. */
export function plainOutcome({ status, output, result }: Ending): { outcome: Outcome; detail?: string | undefined } {
  if (status === 'unrecorded') return { outcome: 'inconclusive', detail: 'no result was recorded' };
  if (status === 'running') return { outcome: 'inconclusive', detail: 'it was still running' };
  if (status === 'ok') return { outcome: 'passed' };
  const trouble = troubleIn(output);
  if (status === 'hidden' && !trouble) return { outcome: 'passed' };
  return { outcome: 'failed', detail: trouble ?? (result?.exitCode ? `exit code ${result.exitCode}` : undefined) };
}
