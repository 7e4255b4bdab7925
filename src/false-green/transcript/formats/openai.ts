import type { Format } from '../format.js';
import { fields, items } from '../values.js';
import { chat, exchangeOf } from './chat.js';

const ROLES = new Set<unknown>(['system', 'developer', 'user', 'assistant', 'tool', 'function']);

export const openai: Format = {
  ...chat,
  name: 'openai-chat',
  matches: (record) => ROLES.has(record.role) && ('tool_calls' in record || 'tool_call_id' in record),
  resembles: (record) => ROLES.has(record.role) && 'content' in record,
  // In a request log the last answer is outside the list.
  unwrap(value) {
    const exchange = exchangeOf(value);
    const answer = items(fields(exchange?.response).choices)[0]?.message;
    return exchange && (answer ? [...exchange.messages, answer] : exchange.messages);
  },
};
