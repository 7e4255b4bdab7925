// The hook protocol that Claude Code began and other hosts follow.
import { isRecord } from '../../lib/record.js';
import type { Answer, Decision, HookEvent } from './host.js';
import { textAt } from './text.js';

const KINDS = new Map<string, HookEvent['kind']>([
  ['UserPromptSubmit', 'turn-start'],
  ['PreToolUse', 'before-call'],
  ['PermissionRequest', 'permission'],
  ['PostToolUse', 'after-call'],
  ['PostToolUseFailure', 'after-call'],
  ['Stop', 'stop'],
  ['SubagentStop', 'stop'],
  ['SessionEnd', 'session-end'],
]);

/** Ignores unknown events and fields: the hosts add both often. */
export function readPayload(payload: unknown): HookEvent | undefined {
  const text = (key: string): string | undefined => textAt(payload, key);
  const name = text('hook_event_name');
  if (!isRecord(payload) || name === undefined) throw new Error('The payload has no hook_event_name.');
  const kind = KINDS.get(name);
  const common = { session: text('session_id') ?? '', cwd: text('cwd'), transcript: text('transcript_path') };
  if (kind === undefined) return undefined;
  if (kind === 'turn-start' || kind === 'session-end') return { ...common, kind };
  if (kind === 'stop') {
    const agent = { id: text('agent_id'), type: text('agent_type'), transcript: text('agent_transcript_path') };
    const subagent = name === 'SubagentStop' ? agent : undefined;
    return {
      ...common,
      kind,
      isRepeat: payload.stop_hook_active === true,
      claim: text('last_assistant_message'),
      subagent,
    };
  }
  const tool = text('tool_name');
  if (tool === undefined) throw new Error(`The ${name} payload has no tool_name.`);
  return {
    ...common,
    kind,
    tool,
    input: payload.tool_input,
    callId: text('tool_use_id'),
    agent: text('agent_id'),
    mode: text('permission_mode'),
  };
}

/** Codex voids a reply that holds a key it does not know, so these are exact. */
export function replyOf({ block, decision, notice }: Answer, event?: HookEvent): object | undefined {
  if (!block && !decision && !notice) return undefined;
  return {
    ...(block && { decision: 'block', reason: block }),
    ...(decision && { hookSpecificOutput: outputOf(decision, event) }),
    ...(notice && { systemMessage: notice }),
  };
}

function outputOf(decision: Decision, event: HookEvent | undefined): object {
  if (event?.kind !== 'before-call') return { hookEventName: 'PermissionRequest', decision };
  const reason = decision.behavior === 'deny' ? decision.message : 'An operator approved this in Proofgate.';
  return { hookEventName: 'PreToolUse', permissionDecision: decision.behavior, permissionDecisionReason: reason };
}
