// A profile's `deny` and `hold` lists. This folder is pure and loads no schema, so a hook can apply them to every call.
import type { GateRequest } from '../../../contract/gates.js';
import type { Restriction } from '../../../contract/registrations.js';
import { matchesWord } from '../../../lib/glob.js';
import { type CommandLine, parseCommandLine } from '../../../shell/index.js';
import { commandFit, type Fit, patternOf } from './commands.js';
import { touchesPath } from './paths.js';

export interface Restrictions {
  deny?: readonly Restriction[];
  hold?: readonly Restriction[];
}

export interface Restricted {
  effect: 'deny' | 'hold';
  reason: string;
}

/** What the lists say about a call. A call that might fit a rule, for all that its text tells, is held. */
export function restrictionOn(
  { deny = [], hold = [] }: Restrictions,
  request: GateRequest,
  readRoot: string | null,
): Restricted | undefined {
  if (deny.length + hold.length === 0) return undefined;
  const lines = commandLinesOf(request);
  const fits = [...deny, ...hold].map((rule) => ({ rule, fit: fitOf(rule, request, lines, readRoot) }));

  const sure = fits.find(({ fit }) => fit === 'yes')?.rule;
  if (sure) return { effect: deny.includes(sure) ? 'deny' : 'hold', reason: sure.reason };
  const unparsed = lines.find(({ parsed }) => !parsed);
  if (unparsed) {
    return { effect: 'hold', reason: `The command cannot be checked against the rules: ${unparsed.problem}.` };
  }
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

/** A harness may give the command in the request, in a requirement, or in both. */
export function commandLinesOf({ command, requirements }: GateRequest): CommandLine[] {
  const required = requirements.filter(({ kind }) => kind === 'command.execute').map(({ match }) => match);
  return [...new Set(command === undefined ? required : [command, ...required])].map((text) => parseCommandLine(text));
}

function fitOf(rule: Restriction, request: GateRequest, lines: CommandLine[], readRoot: string | null): Fit {
  const commands = lines.flatMap((line) => line.commands);
  if (rule.command !== undefined) return commandFit(rule.command, commands);
  if (rule.path !== undefined) return touchesPath(rule.path, request, commands, readRoot) ? 'yes' : 'no';
  return matchesWord(rule.tool ?? '', request.toolName) ? 'yes' : 'no';
}
