import { resolve } from 'node:path';
import type { Turn } from '../../false-green/transcript/turn.js';
import { isRecord } from '../../lib/record.js';
import { planModeExtras } from '../core/gate-request.js';
import type { CallEvent, HostCall } from '../core/host.js';
import { textAt } from '../core/text.js';

const NETWORK_PREFIX = 'network-access ';
const PLAIN_ARGUMENTS = new Set(
  'cmd command workdir login tty timeout_ms yield_time_ms max_output_tokens sandbox_permissions justification prefix_rule'.split(
    ' ',
  ),
);

export function callOf(event: CallEvent, turn?: Turn): HostCall {
  const { tool, input } = event;
  const description = textAt(input, 'description') ?? '';
  const hosts =
    tool === 'Bash' && description.startsWith(NETWORK_PREFIX) ? [description.slice(NETWORK_PREFIX.length)] : [];
  const extras = [...hosts.map((match) => ({ kind: 'network.fetch', match })), ...planModeExtras(event)];
  return { tool, input, folder: event.kind === 'permission' ? workingDirectoryOf(event, turn) : event.cwd, extras };
}

/**
 * For a command, the payload's `cwd` is the folder that it runs in. The call's own record in the rollout must agree, and
 * shows whether it asks for more. A patch that is run through the shell comes with the session's folder in place of its own.
 */
function workingDirectoryOf({ cwd, tool, input }: CallEvent, turn: Turn | undefined): string | undefined {
  if (cwd === undefined || (tool !== 'Bash' && tool !== 'apply_patch')) return cwd;
  const pending = (turn?.events ?? [])
    .filter((event) => event.kind === 'call')
    .filter(({ result }) => !result || result.status === 'running');
  const folders = pending.flatMap((call) => {
    if (call.tool === 'apply_patch') return tool === 'apply_patch' ? [cwd] : [];
    const command = textAt(call.input, 'cmd') ?? textAt(call.input, 'command');
    if (tool === 'Bash' && command === textAt(input, 'command'))
      return [plainFolder(call.input, turn?.cwd ?? cwd) === resolve(cwd) ? cwd : undefined];
    // A call that has not started, and that could be this one in a form that cannot be read.
    return !call.result && (tool === 'apply_patch' || !command) ? [undefined] : [];
  });
  return new Set(folders).size === 1 ? folders[0] : undefined;
}

/** Unknown where a script computes the folder, or the call also picks its shell, machine or extra permissions. */
function plainFolder(input: unknown, started: string): string | undefined {
  if (!isRecord(input) || !Object.keys(input).every((key) => PLAIN_ARGUMENTS.has(key))) return undefined;
  const workdir = 'workdir' in input ? input.workdir : '';
  return typeof workdir === 'string' && !workdir.includes('..') ? resolve(started, workdir) : undefined;
}
