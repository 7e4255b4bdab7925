import type { Context, GateRequest } from '../../contract/gates.js';
import type { RequirementKind } from '../../contract/vocabulary.js';
import { promptsBefore } from '../../false-green/transcript/prompts.js';
import type { Turn } from '../../false-green/transcript/turn.js';
import { patchedFiles } from '../../lib/patch.js';
import type { CallEvent, HostCall } from './host.js';
import { textAt } from './text.js';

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

const SUMMARY_LENGTH = 200;
export const RECENT_MESSAGES = 3;
const CONTEXT_LENGTH = 64 * 1024;

export interface GateSubject {
  request: GateRequest;
  context: Context;
}

/** A tool call in the gates' words. `turn` is the one in progress; without it a review can only be stricter. */
export function subjectOf(call: HostCall, turn?: Turn): GateSubject {
  return { request: requestOf(call), context: recentMessages(turn) };
}

export function requestOf(call: HostCall): GateRequest {
  const { tool: toolName, input, folder, extras = [] } = call;
  const command = toolName === 'Bash' ? textAt(input, 'command') : undefined;
  const needs: Requirement[] = command === undefined ? targetsOf(call) : [{ kind: 'command.execute', match: command }];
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
      ...extras,
      ...(folder === undefined ? [caution(toolName, 'The folder that it runs in is not known.')] : []),
    ],
  };
}

function targetsOf({ tool, input, folder }: HostCall): Requirement[] {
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

/** A requirement that no built-in review covers, so that a human sees the call. */
export function caution(tool: string, description: string): Requirement {
  return { kind: 'tool.call', match: tool, description };
}

export function planModeExtras({ tool, mode }: CallEvent): Requirement[] {
  return mode === 'plan' ? [caution(tool, 'The session is in plan mode.')] : [];
}

export const recentMessages = (last: Turn | undefined): Context =>
  promptsAsContext(promptsBefore(last, RECENT_MESSAGES));

/** The user's last messages, given newest first, as a gate's context. None is cut: an older one that does not fit is left out. */
export function promptsAsContext(prompts: Iterable<string>): Context {
  const context: Context = [];
  let length = 0;
  for (const text of prompts) {
    length += text.length;
    if (context.length > 0 && length > CONTEXT_LENGTH) break;
    context.unshift({ role: 'user', text });
  }
  return context;
}
