/** A transcript's calls, as the requests that a hook would have made of them. */
import { resolve } from 'node:path';
import type { GateRequest } from '../../contract/gates.js';
import type { Call } from '../../false-green/transcript/index.js';
import { requestOf } from '../../hosts/core/gate-request.js';
import { isRecord } from '../../lib/record.js';

export const CALL_KINDS = ['commands', 'edits', 'reads'] as const;

export interface PastCall {
  kind: (typeof CALL_KINDS)[number];
  request: GateRequest;
}

const HEADERS = { write: 'Add', update: 'Update', delete: 'Delete' };
const READ_TOOLS = ['Read', 'Grep', 'Glob'];

/** Undefined for a call that is no command, edit or read. `cwd` is the session's folder. */
export function pastCallOf({ tool, input, action }: Call, cwd: string): PastCall | undefined {
  const fields = isRecord(input) ? input : {};
  if (action.type === 'shell') {
    const leavesSandbox =
      fields.dangerouslyDisableSandbox === true || fields.sandbox_permissions === 'require_escalated';
    const call = { command: action.command, dangerouslyDisableSandbox: leavesSandbox };
    return {
      kind: 'commands',
      request: requestOf({ tool: 'Bash', input: call, folder: resolve(cwd, action.cwd ?? '.') }),
    };
  }
  if (action.type === 'edit') {
    // Every host's edit tool comes down to the files that it adds, updates and deletes.
    const headers = action.files.map(({ op, path }) => `*** ${HEADERS[op]} File: ${path}\n`);
    const command = `*** Begin Patch\n${headers.join('')}*** End Patch`;
    const request = requestOf({ tool: 'apply_patch', input: { command }, folder: cwd });
    return { kind: 'edits', request: { ...request, summary: request.summary.replace('apply_patch', tool) } };
  }
  if (READ_TOOLS.includes(tool)) return { kind: 'reads', request: requestOf({ tool, input, folder: cwd }) };
  return action.type === 'read' && action.path !== undefined
    ? { kind: 'reads', request: requestOf({ tool: 'Read', input: { file_path: action.path }, folder: cwd }) }
    : undefined;
}

/** The same call, had its session run in another folder. */
export function movedTo(call: PastCall, from: string, to: string): PastCall {
  if (from === to || from === '/') return call;
  const folder = new RegExp(`(?<![\\w./-])${from.replace(/[^\w/]/g, '\\$&')}(?![\\w.-])`, 'g');
  const move = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replace(folder, () => to) : value;
  return JSON.parse(JSON.stringify(call), move) as PastCall;
}
