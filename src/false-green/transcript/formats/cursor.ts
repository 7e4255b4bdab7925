import { isRecord } from '../../../lib/record.js';
import type { Format } from '../format.js';
import { type Fields, fields, items, tagged, textOf } from '../values.js';
import { readBlocks } from './blocks.js';

const REDACTED = '[REDACTED]';

function withoutRedaction(block: Fields): Fields {
  const text = textOf(block).trimEnd();
  return text.endsWith(REDACTED) ? { ...block, text: text.slice(0, -REDACTED.length).trimEnd() } : block;
}

/** Cursor's saved transcripts hold no results: a probe can be seen to start, never to pass. */
export const cursor: Format = {
  name: 'cursor',
  matches: ({ type, role, message }) =>
    type === undefined && (role === 'user' || role === 'assistant') && isRecord(message) && 'content' in message,
  opens({ role, message }) {
    if (role !== 'user') return undefined;
    const text = textOf(fields(message).content);
    return { prompt: (tagged(text, 'user_query') ?? text).trim() };
  },
  resultsOptional: true,
  reader: (turn) => (record) => {
    const { content } = fields(record.message);
    if (record.role === 'assistant')
      readBlocks(turn, Array.isArray(content) ? items(content).map(withoutRedaction) : content);
  },
};

/** Turns the older plain-text transcript into the records of the newer one. */
export function parseCursorText(text: string): Fields[] {
  const [, ...sections] = text.replaceAll('\r\n', '\n').split(/^(user|assistant|A):[ \t]*$/m);
  return sections.flatMap((role, index) => {
    const body = sections[index + 1] ?? '';
    if (index % 2 === 1) return [];
    const content =
      role === 'user' ? body : body.split(/^(?=\[(?:Thinking|Tool call|Tool result)\])/m).flatMap(textBlocks);
    return { role: role === 'user' ? role : 'assistant', message: { content } };
  });
}

function textBlocks(part: string): Fields[] {
  const [marker, kind, name] = /^\[(Thinking|Tool call|Tool result)\] ?(.*)/.exec(part) ?? [];
  if (marker === undefined) return part.trim() ? [{ type: 'text', text: part.trim() }] : [];
  const rest = part.slice(marker.length);
  if (kind !== 'Tool call') {
    const gap = rest.indexOf('\n\n');
    return gap < 0 ? [] : [{ type: 'text', text: rest.slice(gap).trim() }];
  }
  const [, ...pairs] = rest.split(/^ {2}(\w+): ?/m);
  const input = pairs.flatMap((key, index) => (index % 2 === 0 ? [[key, pairs[index + 1]?.trim()] as const] : []));
  return [{ type: 'tool_use', name: name?.trim(), input: Object.fromEntries(input) }];
}
