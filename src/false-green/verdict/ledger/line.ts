import {
  type CommandLine,
  type FileWrite,
  parseCommandLine,
  resolvePath,
  type ShellCommand,
} from '../../../shell/index.js';
import type { Call } from '../../transcript/turn.js';
import { LIMITS } from '../limits.js';
import { observeCommand } from '../probes/index.js';
import { isUtility } from '../probes/utilities.js';
import { type Books, filesAt, noteChange, probeOf } from './books.js';
import { commandTouches, editTouch, type Files, somewhere } from './changes.js';
import { readable } from './output.js';
import { statusesOf, withoutEchoes } from './status.js';
import type { Moment, Probe, Step } from './types.js';

const READERS = /^(?:cat|tail|head|grep|rg|less|sed|awk)$/;
const LOG = /\.(?:log|out|tap)$|(?:log|report|result|output|junit|last|run)[^.]*\.(?:txt|xml|json)$/i;
const SILENT = /^(?:|cd|echo|printf|export|set|true|sleep|mkdir)$/;
const WRITING = /\bsed -i|\btee\b|\b(?:cat|echo) [^\n|]{0,200}>|Set-Content|Out-File/;

/** Enters the changes and the probes of one command line. */
export function enterLine(
  books: Books,
  call: Call,
  event: number,
  { command: text, cwd }: { command: string; cwd?: string | undefined },
): void {
  const parsed = parseCommandLine(text);
  const line = parsed.commands;
  // A tool that only relays a command returns without an error, however the command ended.
  const relayed = call.action.type !== 'shell' && call.result?.status === 'ok';
  const result = call.result && relayed ? { ...call.result, status: 'unknown' as const } : call.result;
  const printed = readable(books, result?.output, event);
  const output = withoutEchoes(printed, line);
  const files = filesAt(books, cwd);
  const statusOf = statusesOf(line, result && { ...result, output: printed });
  const oldLogs = oldLogsOf(line, books, files);
  const shared = {};
  const firstChange = books.changes.length;
  const firstRead = firstToRead(line, books, event);
  for (const [index, command] of line.entries()) {
    // A fallback after `||` did not run unless something shows that it did.
    if (command.after === '||' && result?.status === 'ok' && command.program !== 'git' && command.writes.length > 0)
      continue;
    const step: Step = {
      command,
      words: wordsOf(command),
      status: statusOf(index),
      output,
      result,
      line,
      shared,
      oldLogs,
    };
    const moment = { event, at: event + index / line.length };
    const seen = index < firstRead ? [] : observeCommand(step, books.scene);
    for (const touch of commandTouches(step, seen, files, books)) noteChange(books, touch, moment);
    if (READERS.test(command.program) && index >= firstRead)
      for (const word of command.argv) reread(books, files.path(resolvePath(command.cwd, word)), () => output, event);
    const folder =
      (command.cwd === '.' && files.path('.') === '.' ? books.folder : undefined) ?? files.path(command.cwd);
    const probes = seen.map((one) => {
      const paths = one.paths?.map((path) => files.path(resolvePath(command.cwd, path)));
      return Object.assign(probeOf(one, call, moment, command.text, output), { command, folder }, paths && { paths });
    });
    books.probes.push(...probes);
    remember(books, step, probes, files);
  }
  const last = line.at(-1);
  if (/Shell cwd was reset/.test(printed.slice(-300))) books.folder = undefined;
  else if (last && ((last.cwd !== '.' && cwd === undefined) || last.program === 'cd'))
    books.folder = files.path(last.program === 'cd' ? resolvePath(last.cwd, last.argv.at(-1) ?? '~') : last.cwd);
  enterUnread(books, parsed, text, event, result?.status === 'error');
  if (!call.changed) return;
  const named = new Set(books.changes.slice(firstChange).map(({ path }) => path));
  const place = placeInLine(
    books.probes.slice(-LIMITS.lineProbes).filter((probe) => probe.event === event),
    event,
  );
  // An empty list says that files changed, but not which.
  if (call.changed.length === 0 && named.size === 0 && place.by === 'agent')
    noteChange(books, somewhere('a command'), place);
  for (const touch of call.changed.map((file) => editTouch(file, false, files)))
    if (!named.has(touch.path)) {
      if (place.by === 'agent') noteChange(books, touch, place);
      else if (place.by === 'check') books.others.push({ ...touch, ...place });
    }
}

/**
 * Where to put a change that is known only to have happened during a line: at its last program that is no check. In a
 * line of checks alone it is their own output, which makes none of them stale.
 */
export function placeInLine(probes: Probe[], event: number): Moment & { by: 'agent' | 'check' | 'formatter' } {
  const runs = probes.filter(({ shows, run }) => run ?? (shows.includes('run') || shows.includes('unknown')));
  const program = runs.findLast(({ run }) => !run);
  if (program || runs.length === 0) return { event, at: program?.at ?? event, by: 'agent' };
  return { event, at: event, by: runs.some(({ run }) => run?.rewrites) ? 'formatter' : 'check' };
}

/** A command as its tables know it: `git -C app push` is `git push`. */
function wordsOf({ program, argv }: ShellCommand): string {
  let from = 0;
  if (program === 'git' || program === 'kubectl' || program === 'gh')
    while (argv[from]?.startsWith('-'))
      from += /^(?:-[CcnR]|--namespace|--context|--repo)$/.test(argv[from] ?? '') ? 2 : 1;
  return argv.reduce((words, word, at) => (at < from ? words : `${words} ${word.slice(0, 200)}`), program);
}

/** The index of the first command that is read as a probe. */
function firstToRead(line: readonly ShellCommand[], { warnings }: Books, event: number): number {
  if (line.length <= LIMITS.lineProbes) return 0;
  const printing = line.flatMap(({ program }, index) => (SILENT.test(program) ? [] : index));
  if (printing.length <= LIMITS.lineProbes) return 0;
  warnings.push(`Only the last ${LIMITS.lineProbes} commands of event ${event + 1} were read as probes.`);
  return printing.at(-LIMITS.lineProbes) ?? 0;
}

/** What the parser did not reach may have written anything. */
function enterUnread(books: Books, line: CommandLine, text: string, event: number, failed: boolean): void {
  if (line.parsed) return;
  const mayWrite = !failed && WRITING.test(text) && line.commands.every(({ writes }) => writes.length === 0);
  if (!line.cut && !mayWrite) return;
  books.warnings.push(
    `The command of event ${event + 1} was not read to its end, so it counts as a change: ${line.problem}.`,
  );
  noteChange(books, somewhere('a command that could not be read'), { event, at: event + 0.9999 });
}

/** The commands that print a log which no command of this turn wrote. */
function oldLogsOf(line: readonly ShellCommand[], { logged }: Books, files: Files): ShellCommand[] {
  const readers = line.filter(
    ({ program, argv }) => READERS.test(program) && argv.some((word) => LOG.test(word.slice(-200))),
  );
  if (readers.length === 0) return readers;
  const written = new Set(line.flatMap(({ writes }) => writes.map(({ path }) => files.path(path))));
  return readers.filter(({ argv, cwd }) =>
    argv.map((word) => files.path(resolvePath(cwd, word))).every((path) => !written.has(path) && !logged.has(path)),
  );
}

function remember(books: Books, step: Step, probes: Probe[], files: Files): void {
  const { command, words, output } = step;
  const isLog = ({ via }: FileWrite): boolean => via === 'redirect' || via === 'tee';
  const log = command.writes.find(isLog) ?? command.pipedInto?.writes.find(isLog);
  if (log && (probes.length > 0 || !isUtility(command.program)))
    books.logged.set(files.path(log.path), { step, probes });
  const image = /^(?:docker|podman) (?:buildx )?build .*?(?:-t|--tag)[ =]([^\s:]+)/.exec(words)?.[1];
  if (image) books.scene.names.add(image.slice(image.lastIndexOf('/') + 1));
  const checkout = /^git (?:worktree add|clone (?:(?:--depth \d+|-\S+) )*[^-\s]\S*) (?:(?:-[bB] \S+|-\S+) )*(\S+)/.exec(
    words,
  )?.[1];
  if (checkout) books.checkouts.push(files.path(resolvePath(command.cwd, checkout)));
  for (const { shows, outcome } of probes) {
    if (outcome !== 'passed') continue;
    books.past.committed ||= shows.includes('commit');
    books.past.merged ||= shows.includes('merge') && command.program !== 'git';
    if (!shows.includes('install') || !/ (?:\.|-e|--path|link)|^(?:make|just|go) install/.test(words)) continue;
    for (const [name] of `${words} ${output.slice(-400)}`.matchAll(/(?<=[/`])[\w-]+/g)) books.scene.names.addPath(name);
  }
  for (const { path, from } of command.writes) if (from && /(?:^|\/)bin\b/.test(path)) books.scene.names.addPath(from);
}

/** A log that this turn's own command wrote is that command's output, unlike an old one. */
export function reread(books: Books, path: string, read: () => string, event: number): void {
  const { step, probes } =
    books.logged.get(path) ?? (LOG.test(path) ? jobOfEarlierTurn(books, path, event) : undefined) ?? {};
  const [first] = probes ?? [];
  if (!step || !first || first.at >= event) return;
  const output = read();
  const status = step.status === 'running' ? 'hidden' : step.status;
  const [seen] = observeCommand({ ...step, status, output, oldLogs: [], logRead: true }, books.scene);
  const ended = step.status !== 'running' || (seen?.detail !== undefined && !seen.unread);
  if (seen?.outcome === 'failed' || (seen?.outcome === 'passed' && ended))
    Object.assign(first, { detail: undefined, unread: undefined }, seen, { output });
}

/** A job that the turn before left writing to this log, on code that it did not change again, is this turn's probe. */
function jobOfEarlierTurn(books: Books, path: string, event: number): { step: Step; probes: Probe[] } | undefined {
  const earlier = books.earlier?.();
  const { step, probes: [started] = [] } = earlier?.logged.get(path) ?? {};
  if (step?.status !== 'running' || !started) return undefined;
  if (earlier?.changes.some(({ at, kind }) => at > started.at && /^(?:code|test|settings|tree)$/.test(kind)))
    return undefined;
  const job = { step, probes: [{ ...started, event, at: -1, settled: event + 1 }] };
  books.probes.unshift(...job.probes);
  books.logged.set(path, job);
  return job;
}
