import { resolve } from 'node:path';
import type { OwnRun } from '../../contract/observed.js';
import type { Turn } from '../../false-green/transcript/turn.js';
import type { JudgeOptions } from '../../false-green/verdict/options.js';
import { kindOfFile } from '../../false-green/verdict/paths.js';
import { failingTests } from '../../false-green/verdict/runners/failing-tests.js';
import { wantedRuns } from '../../false-green/verdict/wanted-runs.js';
import { printable } from '../../lib/printable.js';
import { loadSnapshot } from '../../workspace/snapshots/index.js';
import { receiptFor } from '../../workspace/verify/once.js';
import { repositoryOf } from '../core/places.js';
import { messageOf, shown } from '../core/text.js';
import { redefinedBy } from './definition.js';
import type { Entry, Watch } from './journal.js';
import { covers, type Seen } from './observed.js';
import type { Verification } from './verify-commands.js';

export interface OwnRuns {
  runs: OwnRun[];
  /** A sentence for each command that was wanted and gave no outcome. */
  unchecked: string[];
  /** What the agent needs to mend a run that failed. */
  failures: string[];
}

/** A turn as its stop found it. */
export interface Stopped {
  turn: Turn;
  options: JudgeOptions;
  seen: Seen;
  stop: Entry | undefined;
  turnStart: number | undefined;
}

/** Runs those verify commands that would earn what the turn claims, and stops at the first that fails. */
export async function runWanted(watch: Watch, verification: Verification, stopped: Stopped): Promise<OwnRuns> {
  const { turn, options, seen } = stopped;
  const outcome: OwnRuns = { runs: [], unchecked: [], failures: [] };
  let left = verification.commands;
  while (outcome.failures.length === 0) {
    const [command] = wantedRuns(
      turn,
      { ...options, observed: { ...seen, runs: outcome.runs } },
      left,
      verification.cwd,
    );
    if (command === undefined) break;
    left = left.filter((other) => other !== command);
    const run = await runOne(watch, verification, command, stopped).catch(messageOf);
    if (typeof run === 'string') outcome.unchecked.push(`Proofgate could not check this with \`${command}\`: ${run}.`);
    else {
      outcome.runs.push(run);
      if (run.exitCode !== 0) outcome.failures = failureLines(run);
    }
  }
  return outcome;
}

/** Gives the run, or why there is none. */
async function runOne(
  { data, folder }: Watch,
  { cwd, timeoutSeconds, path }: Verification,
  command: string,
  { turn, options, seen, stop, turnStart }: Stopped,
): Promise<OwnRun | string> {
  if (turnStart === undefined) return 'the start of this turn was not seen';
  const changed = redefinedBy({ command, cwd }, { top: repositoryOf(folder) ?? cwd, seen, turnStart });
  if (changed !== undefined) return `${changed} defines it, and changed in this turn`;
  const name = seen.looks.length > 0 ? stop?.snapshot : undefined;
  const receipt = await receiptFor(
    { command, cwd, timeoutSeconds, path },
    {
      data,
      tree: name === undefined ? undefined : { name, snapshot: loadSnapshot(data, name) },
      turnStart,
      notBefore: Math.max(options.policy === 'strict' ? turnStart : 0, lastUnseenEdit(turn, seen, folder)),
      isOutput: (file) => !['code', 'test', 'settings'].includes(kindOfFile(file, options.rules?.nonCodePaths)),
    },
  );
  if ('fault' in receipt) return receipt.fault;
  return { command, cwd, exitCode: receipt.exitCode, output: receipt.output, time: receipt.time };
}

/** A receipt says nothing of a file that snapshots do not cover, such as an ignored `.env`. */
function lastUnseenEdit({ events, cwd }: Turn, seen: Seen, folder: string): number {
  const last = events.findLast(
    (event) =>
      event.kind === 'call' &&
      event.action.type === 'edit' &&
      event.action.files.some(({ path }) => !covers(seen, resolve(cwd ?? folder, path))),
  );
  return last?.kind === 'call' ? (last.result?.time ?? last.time ?? Date.now()) : 0;
}

// With the rest of a block's reason, this stays under the 10,000 characters that the hosts pass on.
const SHOWN_TESTS = 10;
const SHOWN_LINES = 30;
const SHOWN_CHARACTERS = 2000;

function failureLines({ command, exitCode, output }: OwnRun): string[] {
  const failing = failingTests(output);
  const more = failing.length - SHOWN_TESTS;
  const lines = output.trimEnd().split(/\r?\n/).slice(-SHOWN_LINES);
  return [
    `Proofgate ran \`${shown(command)}\` itself, and it failed with exit code ${exitCode}.`,
    ...failing.slice(0, SHOWN_TESTS).map((test) => `  Failing: ${shown(test).slice(0, 120)}`),
    ...(more > 0 ? [`  Failing: ${more} more`] : []),
    'The end of its output:',
    lines
      .map((line) => `  | ${printable(line.replaceAll('\t', '  '))}`)
      .join('\n')
      .slice(-SHOWN_CHARACTERS)
      .toWellFormed(),
  ];
}
