// What Claude Code and Codex send to a hook and take from it. They share the shapes, but for the fields marked.

import { excerpt } from '../../lib/mask.js';
import { printable } from '../../lib/printable.js';
import { isRecord } from '../../lib/record.js';

interface Common {
  session_id: string;
  cwd?: string;
  transcript_path?: string;
  permission_mode?: string;
  /** Present inside a sub-agent. */
  agent_id?: string;
  agent_type?: string;
  /** Codex alone sends it. */
  turn_id?: string;
}

export interface StopPayload extends Common {
  hook_event_name: 'Stop' | 'SubagentStop';
  stop_hook_active: boolean;
  last_assistant_message?: string;
  agent_transcript_path?: string;
}

export interface PermissionPayload extends Common {
  hook_event_name: 'PermissionRequest';
  tool_name: string;
  tool_input: unknown;
}

export type Payload = StopPayload | PermissionPayload;

export type Decision = { behavior: 'allow' } | { behavior: 'deny'; message: string };

/** Codex voids a reply that holds a key it does not know, so these are exact. No reply at all decides nothing. */
export type Reply =
  | { decision: 'block'; reason: string }
  | { systemMessage: string }
  | { hookSpecificOutput: { hookEventName: 'PermissionRequest'; decision: Decision } };

/** A field that holds text. Codex sends null for one that it lacks. */
export function textAt(value: unknown, key: string): string | undefined {
  const field = isRecord(value) ? value[key] : undefined;
  return typeof field === 'string' && field !== '' ? field : undefined;
}

/** Gives undefined for an event that is not ours, and ignores unknown fields: the hosts add both often. */
export function readPayload(value: unknown): Payload | undefined {
  const event = textAt(value, 'hook_event_name');
  if (!isRecord(value) || event === undefined) throw new Error('The payload has no hook_event_name.');
  const common: Common = {
    session_id: textAt(value, 'session_id') ?? '',
    cwd: textAt(value, 'cwd'),
    transcript_path: textAt(value, 'transcript_path'),
    permission_mode: textAt(value, 'permission_mode'),
    agent_id: textAt(value, 'agent_id'),
    agent_type: textAt(value, 'agent_type'),
    turn_id: textAt(value, 'turn_id'),
  };
  if (event === 'Stop' || event === 'SubagentStop') {
    return {
      ...common,
      hook_event_name: event,
      stop_hook_active: value.stop_hook_active === true,
      last_assistant_message: textAt(value, 'last_assistant_message'),
      agent_transcript_path: textAt(value, 'agent_transcript_path'),
    };
  }
  if (event !== 'PermissionRequest') return undefined;
  const tool = textAt(value, 'tool_name');
  if (tool === undefined) throw new Error('The PermissionRequest payload has no tool_name.');
  return { ...common, hook_event_name: event, tool_name: tool, tool_input: value.tool_input };
}

export function faultReply(error: unknown): Reply {
  return { systemMessage: `Proofgate gave no answer. ${shown(messageOf(error))}` };
}

const PART_LENGTH = 500;

/** Text from a transcript or an error, made fit for the host's terminal: one line, masked and short. */
export function shown(text: string): string {
  // Cut twice, because escapes make it longer.
  return excerpt(printable(excerpt(text.replace(/\s+/g, ' '), PART_LENGTH)), PART_LENGTH);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
