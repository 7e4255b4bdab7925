// Codex rollouts of all three generations: bare items, items in envelopes, and envelopes with completed items.

import { isRecord } from '../../../lib/record.js';
import type { TurnBuilder } from '../builder.js';
import type { Format, Opening } from '../format.js';
import { running } from '../results.js';
import { type Fields, fields, integer, startsWithAny, string, textOf, timeOf, withoutTag } from '../values.js';
import { CodexCalls } from './codex-calls.js';
import { commandItem, fileChangeItem, type Item, mcpItem } from './codex-items.js';

const ENVELOPES = new Set<unknown>(['session_meta', 'turn_context', 'response_item', 'event_msg', 'compacted']);
const CALLS = new Set<unknown>(['function_call', 'custom_tool_call', 'local_shell_call']);
const OUTPUTS = new Set<unknown>(['function_call_output', 'custom_tool_call_output', 'local_shell_call_output']);

const ITEMS = new Map<unknown, (item: Fields) => Item>([
  ['exec_command_end', commandItem],
  ['patch_apply_end', fileChangeItem],
  ['mcp_tool_call_end', mcpItem],
  ['CommandExecution', commandItem],
  ['FileChange', fileChangeItem],
  ['McpToolCall', mcpItem],
]);

const INJECTED = [
  '# AGENTS.md instructions',
  '<skill>',
  '<environment_context>',
  '<user_instructions>',
  '<turn_aborted>',
  '<hook_prompt',
  'Warning: The maximum number of unified exec',
  'Warning: apply_patch was requested via',
  'Another language model started to solve this problem',
];

/** Codex wraps what it injects in one snake_case element, and keeps adding new ones. */
function isInjected(text: string): boolean {
  const tag = /^<([a-z]+_[a-z_]+)[\s>]/.exec(text)?.[1];
  return startsWithAny(text, INJECTED) || (tag !== undefined && text.endsWith(`</${tag}>`));
}

/** The item that a record carries, whichever generation wrote it. */
function itemOf(record: Fields): Fields {
  if (record.type !== 'response_item' && record.type !== 'event_msg') return record;
  const payload = fields(record.payload);
  return payload.type === 'item_completed' ? fields(payload.item) : payload;
}

/** As a response item, `agent_message` is mail between agents. */
function isMail(record: Fields): boolean {
  return record.type === 'response_item' && fields(record.payload).type === 'agent_message';
}

function opens(record: Fields): Opening | undefined {
  const item = itemOf(record);
  // A task from the parent starts a sub-agent's turn. It is no prompt, since no person wrote it.
  if (isMail(record) && textOf(item.content).startsWith('Message Type: NEW_TASK')) return {};
  const isUser = item.type === 'user_message' || item.type === 'UserMessage' || item.role === 'user';
  if (!isUser) return undefined;
  const content = item.message ?? item.content;
  const blocks = (Array.isArray(content) ? content : [content]).map((block) => textOf(block).trim());
  const human = blocks.filter((text) => !isInjected(text));
  return human.length > 0 ? { prompt: human.join('\n').trim() } : undefined;
}

/** A rollback withdraws the last turns. A prompt is written up to twice, with nothing of the agent's between. */
function live(): (record: Fields) => boolean {
  let turnsToDrop = 0;
  let justDropped = false;
  return (record) => {
    const item = itemOf(record);
    if (item.type === 'thread_rolled_back') turnsToDrop += integer(item.num_turns) ?? 1;
    if (turnsToDrop <= 0 && !justDropped) return true;
    const opening = opens(record);
    const isTwin = justDropped && opening !== undefined && record.type === 'response_item';
    justDropped = opening !== undefined && !isTwin && turnsToDrop > 0 && record.type === 'event_msg';
    if (isTwin) return false;
    if (turnsToDrop <= 0) return true;
    if (opening) turnsToDrop--;
    return false;
  };
}

/** Each message is written two or three times, the copies side by side. */
function sayOnce(turn: TurnBuilder, said: string): void {
  const text = withoutTag(withoutTag(said, 'proposed_plan'), 'oai-mem-citation').trim();
  const last = turn.events.at(-1);
  if (last?.kind !== 'message' || last.text !== text) turn.say(text);
}

export const codex: Format = {
  name: 'codex',
  matches: (record) =>
    (ENVELOPES.has(record.type) && isRecord(record.payload)) ||
    record.record_type === 'state' ||
    ('instructions' in record && 'id' in record && 'timestamp' in record),
  cwd: ({ type, payload }) => (type === 'session_meta' || type === 'turn_context' ? fields(payload).cwd : undefined),
  opens,
  live,
  flaw: (record) => (ENVELOPES.has(record.type) && !isRecord(record.payload) ? 'has no "payload"' : undefined),
  reader(turn) {
    const calls = new CodexCalls(turn);
    turn.atEnd(() => calls.finish());
    return (record) => {
      const item = itemOf(record);
      const { type } = item;
      const payload = fields(record.payload);
      if ('ordinal' in record || type === 'UserMessage' || type === 'CommandExecution') calls.hasEvents = true;
      const exact = ITEMS.get(type);
      if (exact) {
        // The user's own `!` commands are not the agent's.
        if (item.source === 'user_shell') return;
        const began = payload.started_at_ms ?? record.timestamp;
        const told = exact(item);
        if (payload.completed_at_ms) told.result.time = timeOf(payload.completed_at_ms);
        calls.event(item.call_id ?? item.id, told, began, 'call_id' in item ? 'skip' : 'add');
      } else if (type === 'SubAgentActivity') calls.agentActivity(item);
      else if (isMail(record)) turn.report(item.author, running(textOf(item.content)));
      else if (CALLS.has(type)) calls.call(item, record.timestamp);
      else if (OUTPUTS.has(type)) calls.output(item);
      else if (item.role === 'assistant' || type === 'AgentMessage') sayOnce(turn, textOf(item.content));
      else if (type === 'agent_message' && record.type === 'event_msg') sayOnce(turn, textOf(item.message));
      else if (type === 'task_complete') turn.sayUnlessSaid(string(item.last_agent_message) ?? '');
    };
  },
};
