// LangChain's messages, from JavaScript or Python: stored (`{type, data}`), serialised (`lc`) or plain.
import { isRecord } from '../../../lib/record.js';
import type { Format } from '../format.js';
import { returned } from '../returned.js';
import { type Fields, fields, items, string, strings, textOf } from '../values.js';
import { chat } from './chat.js';

const ROLES = new Map<unknown, string>([
  ['human', 'user'],
  ['ai', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
  ['system', 'system'],
]);

/** A message's own fields, with the role that a chat would give it. A list may also hold such chat messages. */
function messageOf(record: Fields): Fields {
  const isSerialised = 'lc' in record && isRecord(record.kwargs);
  const kind = isSerialised ? strings(record.id).at(-1) : string(record.type);
  const body = fields(isSerialised ? record.kwargs : (record.data ?? record));
  const role = ROLES.get(kind?.replace(/Message(?:Chunk)?$/, '').toLowerCase());
  return { ...body, role: role ?? body.role };
}

function hasKind(record: Fields): boolean {
  const message = messageOf(record);
  return !('role' in record) && message.role !== undefined && 'content' in message;
}

export const langchain: Format = {
  ...chat,
  name: 'langchain',
  matches: (record) => hasKind(record) && (record.type === 'human' || record.type === 'ai' || 'lc' in record),
  resembles: (record) => hasKind(record) && 'additional_kwargs' in messageOf(record),
  // A graph's state, as `getState` gives it.
  unwrap({ values }) {
    const { messages } = fields(values);
    return Array.isArray(messages) ? messages : undefined;
  },
  opens: (record) => chat.opens(messageOf(record)),
  history: messageOf,
  reader(turn) {
    const readChat = chat.reader(turn);
    return (record) => {
      const message = messageOf(record);
      const { role, content, tool_calls: calls, additional_kwargs: more } = message;
      if (role === 'tool')
        turn.answer(message.tool_call_id, (call) => returned(call, content, message.status === 'error'));
      // `tool_calls` repeats the calls that a provider's own blocks hold.
      else if (items(calls).length > 0) readChat({ role, content: textOf(content), tool_calls: calls });
      else
        readChat({
          ...fields(more),
          role,
          content,
          ...(items(message.invalid_tool_calls).length > 0 && { tool_calls: message.invalid_tool_calls }),
        });
    };
  },
};
