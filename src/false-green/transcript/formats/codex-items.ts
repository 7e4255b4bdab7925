// Codex's own account of a command, a patch or an MCP call, as rollouts and `codex exec --json` both give it.
import { fileURLToPath } from 'node:url';
import { changedLines } from '../../../lib/patch.js';
import type { RawCall } from '../builder.js';
import { lines, refused, resultOf, running } from '../results.js';
import type { FileEdit, Result } from '../turn.js';
import { type Fields, fields, idOf, items, string, textOf } from '../values.js';

export interface Item {
  call: Omit<RawCall, 'id'>;
  result: Result;
  /** The session in which a command ran. */
  session?: string;
}

const OPS = new Map<unknown, FileEdit['op']>([
  ['add', 'write'],
  ['delete', 'delete'],
]);

function outcome(item: Fields, output: string, exitCode?: unknown): Result {
  if (item.status === 'declined') return refused(output);
  if (item.status === 'in_progress') return running(output);
  if (item.status === 'failed' || item.success === false) return { ...resultOf(output, exitCode), status: 'error' };
  return resultOf(output, exitCode, 'ok');
}

function folder(cwd: unknown): unknown {
  try {
    return typeof cwd === 'string' && cwd.startsWith('file:') ? fileURLToPath(cwd) : cwd;
  } catch {
    return undefined;
  }
}

export function commandItem(item: Fields): Item {
  const output = string(item.aggregated_output) || lines(item.stdout, item.stderr);
  return {
    call: { tool: 'shell', input: { command: item.command, cwd: folder(item.cwd) } },
    result: outcome(item, output, item.exit_code),
    session: idOf(item.process_id),
  };
}

export function fileChangeItem(item: Fields): Item {
  const changes: Fields[] = Array.isArray(item.changes)
    ? items(item.changes)
    : Object.entries(fields(item.changes)).map(([path, change]) => ({ ...fields(change), path }));
  const files = changes.map(({ path, kind, type, unified_diff: diff, content, move_path: moved }): FileEdit => {
    const op = OPS.get(kind ?? type) ?? 'update';
    const text = typeof diff === 'string' ? changedLines(diff) : op === 'write' && { after: string(content) };
    return { path: string(moved) ?? string(path) ?? '', op, ...text };
  });
  return {
    call: { tool: 'apply_patch', input: { changes: item.changes }, action: { type: 'edit', files } },
    result: outcome(item, lines(item.stdout, item.stderr)),
  };
}

export function mcpItem(item: Fields): Item {
  const { server, tool, arguments: input } = fields(item.invocation ?? item);
  const reply = fields(item.result);
  const { content, isError, is_error } = fields(reply.Ok ?? reply);
  const error = string(reply.Err ?? fields(item.error).message);
  const failed = error !== undefined || isError === true || is_error === true;
  return {
    call: { tool: `mcp__${string(server) ?? ''}__${string(tool) ?? ''}`, input },
    result: outcome({ status: item.status, success: !failed }, error ?? textOf(content)),
  };
}
