import { resolve } from 'node:path';
import type { Context, GateRequest } from '../../contract/gates.js';
import type { RequirementKind } from '../../contract/vocabulary.js';
import type { Turn } from '../../false-green/transcript/turn.js';
import { patchedFiles } from '../../lib/patch.js';
import { isRecord } from '../../lib/record.js';
import { type PermissionPayload, textAt } from './protocol.js';

type Requirement = GateRequest['requirements'][number] & { kind: RequirementKind };

/** The tools that touch one path or URL: the kind of requirement, and the input field that names its target. */
const TARGETS = new Map<string, [kind: RequirementKind, field: string]>([
  ['Edit', ['file.write', 'file_path']],
  ['MultiEdit', ['file.write', 'file_path']],
  ['Write', ['file.write', 'file_path']],
  ['NotebookEdit', ['file.write', 'notebook_path']],
  ['Read', ['file.read', 'file_path']],
  ['Glob', ['file.read', 'path']],
  ['Grep', ['file.read', 'path']],
  ['WebFetch', ['network.fetch', 'url']],
  ['WebSearch', ['network.fetch', 'query']],
]);

const CODEX_NETWORK_PREFIX = 'network-access ';
const PLAIN_ARGUMENTS = new Set(
  'cmd command workdir login tty timeout_ms yield_time_ms max_output_tokens sandbox_permissions justification prefix_rule'.split(
    ' ',
  ),
);
const SUMMARY_LENGTH = 200;
const RECENT_MESSAGES = 3;
const CONTEXT_LENGTH = 64 * 1024;

/** Their permission prompt is how they ask the user something, so there is nothing to approve. */
export function asksTheUser({ tool_name: tool }: PermissionPayload): boolean {
  return tool === 'AskUserQuestion' || tool === 'ExitPlanMode';
}

export interface GateSubject {
  request: GateRequest;
  context: Context;
}

/** A tool call in the gates' words. `turn` is the one in progress; without it a review can only be stricter. */
export function subjectOf(payload: PermissionPayload, turn?: Turn): GateSubject {
  return { request: requestOf(payload, turn), context: recentMessages(turn) };
}

function requestOf(payload: PermissionPayload, turn: Turn | undefined): GateRequest {
  const { tool_name: toolName, tool_input: input } = payload;
  const command = toolName === 'Bash' ? textAt(input, 'command') : undefined;
  const folder = workingDirectoryOf(payload, turn);
  const needs: Requirement[] =
    command === undefined ? targetsOf(payload, folder) : [{ kind: 'command.execute', match: command }];
  const subject = needs.map(({ match }) => match).join(', ');
  return {
    toolName,
    // Never the agent's own description, which could tell an operator one thing and do another.
    summary: (needs.length > 0 ? `${toolName}: ${subject}` : toolName).slice(0, SUMMARY_LENGTH).toWellFormed(),
    command,
    input,
    workingDirectory: folder,
    requirements: [
      ...(needs.length > 0 ? needs : [{ kind: 'tool.call' as const, match: toolName }]),
      ...extras(payload, folder),
    ],
  };
}

function targetsOf({ tool_name: tool, tool_input: input }: PermissionPayload, folder = ''): Requirement[] {
  // Joined, not resolved: `link/..` is not the folder that holds the link, and only the reviewer can see links.
  const located = (path: string): string => (/^(?:[/\\~]|\w:)/.test(path) || !folder ? path : `${folder}/${path}`);
  if (tool === 'apply_patch') {
    const paths = new Set(patchedFiles(textAt(input, 'command') ?? '').map(({ path }) => path));
    return [...paths].map((path) => ({ kind: 'file.write', match: located(path) }));
  }
  const [kind, field] = TARGETS.get(tool) ?? [];
  if (kind === undefined || field === undefined) return [];
  const target = textAt(input, field);
  if (target === undefined) return field === 'path' && folder ? [{ kind, match: folder }] : [];
  return [{ kind, match: kind === 'network.fetch' ? target : located(target) }];
}

/** What an approval would grant beyond the call itself. A review must cover each of these too. */
function extras(payload: PermissionPayload, folder: string | undefined): Requirement[] {
  const { tool_name: tool, tool_input: input } = payload;
  const description = textAt(input, 'description') ?? '';
  const cautions: [holds: boolean, description: string][] = [
    [isRecord(input) && Boolean(input.dangerouslyDisableSandbox), 'It asks to run outside the sandbox.'],
    [payload.permission_mode === 'plan', 'The session is in plan mode.'],
    [folder === undefined, 'The folder that it runs in is not known.'],
  ];
  return [
    ...(tool === 'Bash' && description.startsWith(CODEX_NETWORK_PREFIX)
      ? [{ kind: 'network.fetch' as const, match: description.slice(CODEX_NETWORK_PREFIX.length) }]
      : []),
    ...cautions
      .filter(([holds]) => holds)
      .map(([, why]) => ({ kind: 'tool.call' as const, match: tool, description: why })),
  ];
}

/**
 * Codex lets each command choose its folder, and leaves that out of the payload, whose `cwd` is the session's.
 * The call's own record in the rollout has it. A patch can be run through the shell, so the same holds for one.
 */
export function workingDirectoryOf(payload: PermissionPayload, turn: Turn | undefined): string | undefined {
  const { cwd, tool_name: tool, tool_input: input } = payload;
  if (cwd === undefined || payload.turn_id === undefined || (tool !== 'Bash' && tool !== 'apply_patch')) return cwd;
  const pending = (turn?.events ?? [])
    .filter((event) => event.kind === 'call')
    .filter(({ result }) => !result || result.status === 'running');
  const folders = pending.flatMap((call) => {
    if (call.tool === 'apply_patch') return tool === 'apply_patch' ? [cwd] : [];
    const command = textAt(call.input, 'cmd') ?? textAt(call.input, 'command');
    if (tool === 'Bash' && command === textAt(input, 'command')) return [plainFolder(call.input, cwd)];
    // A call that has not started, and that could be this one in a form that cannot be read.
    return !call.result && (tool === 'apply_patch' || !command) ? [undefined] : [];
  });
  return new Set(folders).size === 1 ? folders[0] : undefined;
}

/** Unknown where a script computes the folder, or the call also picks its shell, machine or extra permissions. */
function plainFolder(input: unknown, cwd: string): string | undefined {
  if (!isRecord(input) || !Object.keys(input).every((key) => PLAIN_ARGUMENTS.has(key))) return undefined;
  const workdir = 'workdir' in input ? input.workdir : '';
  return typeof workdir === 'string' && !workdir.includes('..') ? resolve(cwd, workdir) : undefined;
}

/** The user's last messages, oldest first. None is cut: an older one that does not fit is left out whole. */
function recentMessages(last: Turn | undefined): Context {
  const context: Context = [];
  let length = 0;
  for (let turn = last, read = 1; turn; turn = read++ < RECENT_MESSAGES ? turn.previous() : undefined) {
    if (!turn.prompt) continue;
    length += turn.prompt.length;
    if (context.length > 0 && length > CONTEXT_LENGTH) break;
    context.unshift({ role: 'user', text: turn.prompt });
  }
  return context;
}
