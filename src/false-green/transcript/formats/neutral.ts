import { isRecord } from '../../../lib/record.js';
import type { Format } from '../format.js';
import { resultOf } from '../results.js';
import type { Result } from '../turn.js';
import { type Fields, items, textOf } from '../values.js';

const ROLES = new Set<unknown>(['user', 'assistant', 'tool', 'system']);
const STATUSES: readonly Result['status'][] = ['ok', 'error', 'refused', 'running', 'unknown'];

function flaw({ role, text, tools, exitCode, status }: Fields): string | undefined {
  if (role === undefined) return 'has no "role"';
  if (!ROLES.has(role)) return 'has a "role" other than user, assistant, tool or system';
  if (text != null && typeof text !== 'string') return 'has a "text" that is not a string';
  if (exitCode != null && !Number.isInteger(exitCode)) return 'has an "exitCode" that is not a whole number';
  if (role === 'tool' && status != null && !STATUSES.some((known) => known === status))
    return `has a "status" other than ${STATUSES.join(', ')}`;
  const named = (tool: unknown): boolean => isRecord(tool) && typeof tool.name === 'string';
  if (tools != null && !(Array.isArray(tools) && tools.every(named)))
    return 'has "tools" that are not a list of calls, each with a "name"';
  return undefined;
}

/** The original gate's shape, to which any harness may add call ids and exit codes. */
export const neutral: Format = {
  name: 'neutral',
  matches: (record) => ROLES.has(record.role) && !('content' in record) && ('text' in record || 'tools' in record),
  cwd: (record) => record.cwd,
  opens: (record) => (record.role === 'user' ? { prompt: textOf(record.text ?? record.content) } : undefined),
  flaw,
  resultsOptional: true,
  history: (record) => record,
  reader: (turn) => (record) => {
    const text = textOf(record.text ?? record.content);
    if (record.role === 'tool') {
      const status = STATUSES.find((known) => known === record.status);
      turn.answer(record.id, () => resultOf(text, record.exitCode, status));
    } else if (record.role === 'assistant') {
      turn.say(text);
      for (const { id, name, input } of items(record.tools)) turn.call({ id, tool: name, input, time: record.time });
    }
  },
};
