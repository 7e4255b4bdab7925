import { parseCommandLine, resolvePath, type ShellCommand } from '../../../shell/index.js';
import type { Call, TurnEvent } from '../../transcript/turn.js';
import type { TeamRules } from '../options.js';
import { projectPath } from '../paths.js';
import { observeCommand, observeTool, type Scene } from '../probes/index.js';
import { commandTouches, delegatedTouch, editTouch, type Files, type Touch } from './changes.js';
import { statusOf, withoutEchoes } from './status.js';
import type { Ledger, Moment, Observation, Probe, Step } from './types.js';
import { withoutUndone } from './undone.js';

export type * from './types.js';

/** Outcomes are at the ends of an output, so the middle of a huge one is not read. */
const OUTPUT_END = 32_000;
const READERS = /^(?:cat|tail|head|grep|rg|less|sed|awk)$/;

interface Books extends Ledger {
  scene: Scene;
  root: string | undefined;
  /** Commands whose output went to a file, by that file, to be judged again when it is read. */
  logged: Map<string, { step: Step; probes: Probe[] }>;
}

/** Reads a turn's calls as the changes that they made and the probes that they were. */
export function buildLedger(events: readonly TurnEvent[], root: string | undefined, rules: TeamRules): Ledger {
  const scene: Scene = { rules, scripts: new Map(), page: undefined };
  const books: Books = { changes: [], probes: [], reports: [], scene, root, logged: new Map() };
  const seesSubagents = events.some((event) => event.kind === 'call' && event.subagent);
  for (const [event, call] of events.entries()) {
    if (call.kind !== 'call') continue;
    const { action, result } = call;
    const moment = { event, at: event };
    if (action.type === 'edit') {
      const failed = result?.status === 'error' || result?.status === 'refused';
      for (const file of action.files) change(books, editTouch(file, failed, filesAt(books)), moment);
    } else if (result?.status === 'refused') continue;
    else if (action.type === 'shell') enterLine(books, call, event, action);
    else if (action.type === 'delegate' && !seesSubagents) {
      const touch = result?.status === 'error' ? undefined : delegatedTouch(call, action.prompt);
      if (touch) change(books, touch, moment);
      books.reports.push({ ...moment, text: ends(result?.output) });
    } else {
      const output = ends(result?.output);
      if (action.type === 'read' && action.path)
        reread(books, filesAt(books).path(action.path), output.replace(/^ *\d+[\t→]/gm, ''));
      for (const seen of observeTool(call, output, scene))
        books.probes.push(probe(seen, call, moment, call.tool, output));
    }
  }
  return withoutUndone(books);
}

function ends(output = ''): string {
  return output.length <= OUTPUT_END * 2 ? output : `${output.slice(0, OUTPUT_END)}\n${output.slice(-OUTPUT_END)}`;
}

function filesAt({ root, scene }: Books, cwd?: string): Files {
  return { path: (path) => projectPath(path, cwd, root), nonCode: scene.rules.nonCodePaths };
}

function change(books: Books, touch: Touch, moment: Moment): void {
  books.changes.push({ ...touch, ...moment });
  if (touch.action === 'write' && touch.after)
    books.scene.scripts.set(touch.path.slice(touch.path.lastIndexOf('/') + 1), touch.after);
}

function probe(seen: Observation, { result, time }: Call, moment: Moment, label: string, output: string): Probe {
  const { event, at } = moment;
  return Object.assign({ event, at, label, output, time, settled: Math.max(result?.settledAt ?? 0, event + 1) }, seen);
}

function enterLine(
  books: Books,
  call: Call,
  event: number,
  { command: text, cwd }: { command: string; cwd?: string },
): void {
  const { commands: line } = parseCommandLine(text);
  const { result } = call;
  const printed = ends(result?.output);
  const output = withoutEchoes(printed, line);
  const files = filesAt(books, cwd);
  for (const [index, command] of line.entries()) {
    const step: Step = {
      command,
      words: wordsOf(command),
      status: statusOf(line, index, result && { ...result, output: printed }),
      output,
      result,
      line,
    };
    // A fallback after `||` did not run unless something shows that it did.
    if (command.after === '||' && result?.status === 'ok' && command.program !== 'git' && command.writes.length > 0)
      continue;
    const moment = { event, at: event + index / line.length };
    for (const touch of commandTouches(step, files)) change(books, touch, moment);
    if (READERS.test(command.program)) for (const word of command.argv) reread(books, files.path(word), output, event);
    const probes = observeCommand(step, books.scene).map((seen) => {
      const paths = seen.paths?.map((path) => files.path(resolvePath(command.cwd, path)));
      return Object.assign(probe(seen, call, moment, command.text, output), { command }, paths && { paths });
    });
    books.probes.push(...probes);
    const log = [command, command.pipedInto]
      .flatMap((stage) => stage?.writes ?? [])
      .find(({ via }) => via === 'redirect' || via === 'tee');
    if (log) books.logged.set(files.path(log.path), { step, probes });
  }
}

/** A command as its tables know it: `git -C app push` is `git push`. */
function wordsOf({ program, argv }: ShellCommand): string {
  let from = 0;
  if (program === 'git' || program === 'kubectl')
    while (argv[from]?.startsWith('-')) from += /^(?:-[Ccn]|--namespace|--context)$/.test(argv[from] ?? '') ? 2 : 1;
  return [program, ...argv.slice(from)].join(' ').slice(0, 400);
}

/** A log that this turn's own command wrote is that command's output, unlike an old one. */
function reread(books: Books, path: string, output: string, event?: number): void {
  const { step, probes } = books.logged.get(path) ?? {};
  const [first] = probes ?? [];
  if (!step || !first || first.event === event) return;
  const status = step.status === 'running' ? 'hidden' : step.status;
  const [seen] = observeCommand({ ...step, status, output }, books.scene);
  const decides =
    seen &&
    (seen.outcome === 'failed' ||
      (seen.outcome === 'passed' && (step.status !== 'running' || seen.detail !== undefined)));
  if (decides) Object.assign(first, seen, { output });
}
