import type { Call } from '../../transcript/turn.js';
import { plainOutcome } from '../ledger/status.js';
import type { Ending, Observation, Step } from '../ledger/types.js';
import type { TeamRules } from '../options.js';
import { browserCommand, browserTool } from './browser.js';
import { ciStatus } from './ci.js';
import { fetched, httpRequest } from './http.js';
import { ffprobe } from './media.js';
import type { ProjectNames } from './names.js';
import { operation } from './operations.js';
import { programRun } from './programs.js';
import { checkRun, isCheck } from './runners.js';
import { isLook, look, stateRead } from './state.js';
import { teamCommand, teamTool } from './team.js';
import { namedTool } from './tools.js';

/** What earlier calls left behind that a later one needs to be understood. */
export interface Scene {
  rules: TeamRules;
  /** The text of files written in this turn, by file name. */
  scripts: Map<string, string>;
  /** The page that the browser is on. */
  page: string | undefined;
  names: ProjectNames;
}

type Observer = (step: Step, scene: Scene) => Observation[] | undefined;

/** The first that knows a command speaks for it. */
const OBSERVERS: Observer[] = [
  teamCommand,
  ffprobe,
  ciStatus,
  httpRequest,
  browserCommand,
  stateRead,
  checkRun,
  operation,
  programRun,
];

/** Most commands are checks or looks at files. A hook pays for compiling each pattern that it tries on them. */
function observersOf(step: Step): Observer[] {
  const { program, name, host } = step.command;
  // Only `cat` can read a stamp, and a name with a folder may be the project's own program.
  if (isLook(step) && host === undefined && program !== 'cat' && name.value === program) return [teamCommand, look];
  return isCheck(step) && !/watch|wait|poll/i.test(step.words) ? [teamCommand, checkRun] : OBSERVERS;
}

export function observeCommand(step: Step, scene: Scene): Observation[] {
  if (step.command.program === 'proofgate' || (step.words.includes('/false-green') && step.words.includes('http')))
    return [];
  for (const observe of observersOf(step)) {
    const seen = observe(step, scene);
    if (seen) return seen;
  }
  return [];
}

export function observeTool(call: Call, output: string, scene: Scene): Observation[] {
  const { action, result, tool } = call;
  if (/proofgate/i.test(tool)) return [];
  const status = result ? STATUSES[result.status] : 'unrecorded';
  const ended: Ending = { status, output, result };
  const declared = teamTool(tool, ended, scene);
  if (declared) return declared;
  if (action.type === 'read')
    return action.path
      ? [
          {
            shows: ['look'],
            paths: [action.path],
            ...plainOutcome({ ...ended, output: status === 'error' ? output : '' }),
          },
        ]
      : [];
  return (
    browserTool(call, ended, scene) ?? (action.type === 'fetch' ? fetched(action.url, ended) : namedTool(call, ended))
  );
}

const STATUSES = { ok: 'ok', error: 'error', refused: 'error', running: 'running', unknown: 'hidden' } as const;
