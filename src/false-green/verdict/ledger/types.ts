import type { ShellCommand } from '../../../shell/index.js';
import type { Result } from '../../transcript/turn.js';
import type { FileKind } from '../paths.js';
import type { Check, Run, Summary } from '../runners/index.js';

/** Something done to a repository or a running system. Its success shows that it happened, and no more. */
export type Operation =
  'commit' | 'push' | 'propose' | 'rebase' | 'merge' | 'deploy' | 'install' | 'publish' | 'migrate';

/**
 * What a probe can show. `run` is a program exercised, `request` an answer from a server, `process` a service seen
 * running, `page` an HTTP 200, `visit` a page in a browser, and `look` a file seen to exist. `unknown` is a program
 * or a tool that nothing ties to the project.
 */
export type Shows =
  | Check
  | Operation
  | 'ci'
  | 'run'
  | 'request'
  | 'process'
  | 'page'
  | 'visit'
  | 'click'
  | 'stamp'
  | 'media'
  | 'git'
  | 'look'
  | 'unknown';

export type Outcome = 'passed' | 'failed' | 'inconclusive';

export interface Moment {
  /** The index of its event. */
  event: number;
  /** The same, with a fraction that orders the commands of one line. */
  at: number;
}

/** What one command or tool call showed. */
export interface Observation {
  shows: Shows[];
  outcome: Outcome;
  /** The words of the output that decided the outcome, or why none did. */
  detail?: string | undefined;
  /** The addresses or paths that it looked at. Absent when it does not say. */
  urls?: string[];
  paths?: string[];
  httpStatus?: number | undefined;
  run?: Run;
  /** Checks that a catch-all task may have held. */
  mayShow?: Shows[];
  /** How many tests passed, where the whole summary was printed. */
  passed?: number | undefined;
  skipped?: number | undefined;
  /** The language whose sources alone it reads, where its summary tells. */
  family?: string | undefined;
  /** It shows no failure, but its status is hidden and its output is in a form that we do not know. */
  unread?: boolean | undefined;
  /** All that was read of it is a search for some names, which says nothing of the other files. */
  sifted?: boolean;
  /** It ran inside another command: a commit's hook, or a deploy script. */
  relayed?: boolean;
  /** The operation is a script or a task of the project's own. */
  scripted?: boolean;
  /** The `unknown` program is a known tool that is doing something other than running the project. */
  aside?: boolean;
  /** The runner itself reported failures, so this is more than a mistyped command. */
  reported?: boolean;
  size?: number | undefined;
  duration?: number | undefined;
  /** The team declared it, so its output is not read further. */
  declared?: boolean;
}

export interface Probe extends Observation, Moment {
  /** The command, or the tool's name. */
  label: string;
  output: string;
  command?: ShellCommand;
  /** Where the command ran, from the project's folder. */
  folder?: string;
  /** Proofgate itself ran it, after the turn's last event. */
  own?: boolean;
  /** The index of the event before which its outcome was known. */
  settled: number;
  time?: number | undefined;
}

export interface Change extends Moment {
  /** A path from the project's folder, or what made a `vague` change, such as "git rebase". */
  path: string;
  /** It names no file. */
  vague?: true;
  /** `tree` is a git operation that brings in other code, and `cosmetic` an edit of comments, spacing or a version. */
  kind: FileKind | 'tree' | 'cosmetic';
  action: 'write' | 'edit' | 'delete';
  failed: boolean;
  before?: string | undefined;
  after?: string | undefined;
  /** The whole text that a write or a removal did away with, where an earlier call showed it. */
  replaced?: string;
  /** The source of a copy or a move. */
  from?: string;
  /** Git put back a file that the turn is not known to have changed. */
  discards?: true;
  /** It is the difference of two snapshots. */
  observed?: true;
  /** By the turn's end the file was again as it was before this change. */
  restored?: boolean;
  /** It fell in no call of the agent or its children. */
  foreign?: true;
}

/** All that a turn's calls changed and showed, in order. */
export interface Ledger {
  changes: Change[];
  /** Changes that are not the agent's work, or were put back. They make a probe stale, but need none. */
  others: Change[];
  probes: Probe[];
  /** What sub-agents said, when their own calls are not in the input. */
  reports: Probe[];
  /** The worktrees that the turn added. */
  checkouts: string[];
  /** What was cut or skipped. */
  warnings: string[];
  /** Worked out when a rule first asks: the changes that a probe can depend on, and the checkouts that were edited. */
  weighty?: { all: Change[]; local: Change[] };
  editedCheckouts?: string[];
}

/** The checks of a line, and the summaries in its output. */
export interface LineReport {
  output: string;
  runs: Map<ShellCommand, Run>;
  summaries: Summary[] | undefined;
}

/** A command with what is known of how it ended. */
export interface Step {
  command: ShellCommand;
  /** Its program and arguments, separated by single spaces. */
  words: string;
  /** `hidden` ended, but the line's status says nothing of it. `suspect` is one of several that may have failed the line. */
  status: 'ok' | 'error' | 'suspect' | 'hidden' | 'running' | 'unrecorded';
  /** The whole line's output, less what `echo` printed. */
  output: string;
  result: Result | undefined;
  /** The line's other commands, itself included. */
  line: readonly ShellCommand[];
  /** A line's commands share one output, which is read once. */
  shared: { report?: LineReport };
  /** Those of them that print a log which this turn did not write. */
  oldLogs: readonly ShellCommand[];
  /** The output is that of a later look at the file which the command wrote to. */
  logRead?: boolean;
}

/** How a command or a tool call ended. */
export type Ending = Pick<Step, 'status' | 'output' | 'result'>;
