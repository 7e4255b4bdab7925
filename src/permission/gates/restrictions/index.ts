// A profile's `deny` and `hold` lists. This folder is pure and loads no schema, so a hook can apply them to every call.
import type { GateRequest } from '../../../contract/gates.js';
import type { Restriction } from '../../../contract/registrations.js';
import { matchesWord } from '../../../lib/glob.js';
import type { ShellCommand } from '../../../shell/index.js';
import { commandFit, type Fit, patternOf } from './commands.js';
import { commandsOf } from './lines.js';
import { type CallPaths, pathsOf, touchesPath } from './paths.js';

export interface Restrictions {
  deny?: readonly Restriction[];
  hold?: readonly Restriction[];
}

export interface Restricted {
  effect: 'deny' | 'hold';
  reason: string;
}

const MAX_PATHS = 500;
const MAX_PATH_CHARACTERS = 64 * 1024;

/** What the lists say about a call. A call that might fit a rule, for all that its text tells, is held. */
export function restrictionOn(
  { deny = [], hold = [] }: Restrictions,
  request: GateRequest,
  readRoot: string | null,
): Restricted | undefined {
  if (deny.length + hold.length === 0) return undefined;
  const { commands, problem } = commandsOf(request);
  const paths = pathsOf(request, commands, readRoot);
  const hasManyPaths = paths.named.length > MAX_PATHS || paths.named.join('').length > MAX_PATH_CHARACTERS;
  const rules = [...deny, ...hold].filter(({ path }) => path === undefined || !hasManyPaths);
  const fits = rules.map((rule) => ({ rule, fit: fitOf(rule, request, commands, paths) }));

  const sure = fits.find(({ fit }) => fit === 'yes')?.rule;
  if (sure) return { effect: deny.includes(sure) ? 'deny' : 'hold', reason: sure.reason };
  const obstacle = rules.length < deny.length + hold.length ? 'it names too many paths' : problem;
  if (obstacle) return { effect: 'hold', reason: `The call cannot be checked against the rules: ${obstacle}.` };
  const possible = fits.find(({ fit }) => fit === 'maybe')?.rule;
  return (
    possible && {
      effect: 'hold',
      reason: `The command has a word that is known only when it runs, so it could be "${possible.command}". ${possible.reason}`,
    }
  );
}

/** Why an entry cannot be used, or undefined. */
export function restrictionFault({ command, path, tool }: Restriction): string | undefined {
  if ([command, path, tool].filter((target) => target !== undefined).length !== 1) {
    return 'must have exactly one of command, path and tool';
  }
  if (command === undefined || patternOf(command)) return undefined;
  return 'must have one simple command, without pipes, lists or redirects';
}

function fitOf(rule: Restriction, { toolName }: GateRequest, commands: ShellCommand[], paths: CallPaths): Fit {
  if (rule.command !== undefined) return commandFit(rule.command, commands);
  if (rule.path !== undefined) return touchesPath(rule.path, paths) ? 'yes' : 'no';
  return matchesWord(rule.tool ?? '', toolName) ? 'yes' : 'no';
}
