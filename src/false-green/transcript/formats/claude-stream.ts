// `claude -p --output-format stream-json`
import type { Format } from '../format.js';
import { type Fields, string } from '../values.js';
import { humanOpening, messageFlaw, readMessage } from './claude-code.js';
import { reportJob } from './claude-results.js';

const TYPES = new Set<unknown>(['system', 'user', 'assistant', 'result']);

export function isInit({ type, subtype }: Fields): boolean {
  return type === 'system' && subtype === 'init';
}

export const claudeStream: Format = {
  name: 'claude-stream',
  matches: (record) => 'parent_tool_use_id' in record || (isInit(record) && 'tools' in record),
  resembles: (record) => TYPES.has(record.type) && 'session_id' in record,
  cwd: (record) => record.cwd,
  opens(record) {
    if (isInit(record)) return { ifAnswered: true };
    return record.parent_tool_use_id || record.isSynthetic === true ? undefined : humanOpening(record);
  },
  closes: (record) => record.type === 'result',
  flaw: messageFlaw,
  reader: (turn) => (record) => {
    if (record.parent_tool_use_id && record.type === 'assistant') turn.inlineAgents.add(record.parent_tool_use_id);
    if (record.subtype === 'task_notification')
      reportJob(turn, [record.task_id, record.tool_use_id], record.status, string(record.summary) ?? '');
    else if (record.type !== 'result') readMessage(turn, record, Boolean(record.parent_tool_use_id));
    else if (record.is_error !== true) turn.sayUnlessSaid(string(record.result) ?? '');
  },
};
