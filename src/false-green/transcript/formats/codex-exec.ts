// `codex exec --json`

import { isRecord } from '../../../lib/record.js';
import type { Format } from '../format.js';
import { running } from '../results.js';
import type { Call } from '../turn.js';
import { type Fields, fields, string } from '../values.js';
import { commandItem, fileChangeItem, type Item, mcpItem } from './codex-items.js';

const ITEMS = new Map<unknown, (item: Fields) => Item>([
  ['command_execution', commandItem],
  ['file_change', fileChangeItem],
  ['mcp_tool_call', mcpItem],
  ['collab_tool_call', (item) => ({ ...mcpItem(item), call: { tool: item.tool, input: { prompt: item.prompt } } })],
  ['web_search', (item) => ({ ...mcpItem(item), call: { tool: 'web_search', input: { query: item.query } } })],
  // The oldest builds wrote `{id, msg}`, with a call's input in one event and its outcome in the next.
  ['exec_command_begin', commandItem],
  ['exec_command_end', commandItem],
  ['patch_apply_begin', fileChangeItem],
  ['patch_apply_end', fileChangeItem],
  ['mcp_tool_call_begin', mcpItem],
  ['mcp_tool_call_end', mcpItem],
]);

export const codexExec: Format = {
  name: 'codex-exec',
  matches: (record) =>
    record.type === 'thread.started' ||
    record.type === 'turn.started' ||
    (record.type === 'item.completed' && isRecord(record.item)) ||
    ('id' in record && typeof fields(record.msg).type === 'string'),
  opens: ({ type, msg }) => (type === 'turn.started' || fields(msg).type === 'task_started' ? {} : undefined),
  reader(turn) {
    const started = new Map<unknown, { call: Call; position: number }>();
    return (record) => {
      const item = fields(record.item ?? record.msg);
      const type = string(item.type ?? item.item_type) ?? '';
      const isOver = record.msg ? !type.endsWith('_begin') : record.type === 'item.completed';
      if (isOver && (type === 'agent_message' || type === 'assistant_message'))
        turn.say(string(item.text ?? item.message) ?? '');
      const read = ITEMS.get(type)?.(item);
      if (!read) return;
      const id = item.call_id ?? item.id;
      const { call, position } = started.get(id) ?? { call: turn.call(read.call), position: turn.events.length };
      if (isOver) started.delete(id);
      else started.set(id, { call, position });
      call.result = isOver ? read.result : running(read.result.output);
      if (isOver && turn.events.length > position) call.result.settledAt = turn.events.length;
    };
  },
};
