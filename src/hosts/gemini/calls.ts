// The tools of Gemini CLI, and of Qwen Code, which began as a fork of it.

import { resolve } from 'node:path';
import { isRecord } from '../../lib/record.js';
import { planModeExtras } from '../core/gate-request.js';
import type { CallEvent, HostCall } from '../core/host.js';

export const SHELL_MATCHER = '^run_shell_command$';

/** The `--event` of a Gemini CLI hook line that also puts each call to a gate. */
export const WITH_GATES = 'gates';

const CORE_NAMES = new Map([
  ['run_shell_command', 'Bash'],
  ['write_file', 'Write'],
  ['replace', 'Edit'],
  ['edit', 'Edit'],
  ['read_file', 'Read'],
]);

export function inCoreNames(event: CallEvent): CallEvent {
  return { ...event, tool: CORE_NAMES.get(event.tool) ?? event.tool };
}

/** A command's folder is in its input: `dir_path` for Gemini CLI, and `directory` for Qwen Code. */
export function callOf(event: CallEvent): HostCall {
  const { tool, input, cwd } = event;
  const extras = planModeExtras(event);
  if (tool !== 'Bash' || !isRecord(input)) return { tool, input, folder: cwd, extras };
  const { dir_path: path, directory, is_background: inBackground, ...rest } = input;
  const named = [path, directory].filter(Boolean);
  return {
    tool,
    input: { ...rest, ...(inBackground === true && { run_in_background: true }) },
    folder: named.length > 1 ? undefined : folderNamed(cwd, named[0] ?? ''),
    extras,
  };
}

/** Unknown where hosts could differ over it: some expand `~`, and some follow a link before they apply `..`. */
export function folderNamed(cwd: string | undefined, named: unknown): string | undefined {
  const isPlain = typeof named === 'string' && named === named.trim() && !/^~|\.\./.test(named);
  return cwd !== undefined && isPlain ? resolve(cwd, named) : undefined;
}
