import type { Format } from '../format.js';
import { parseJson } from '../json.js';
import { type Fields, fields, items, string } from '../values.js';
import { isCallBlock, isResultBlock } from './blocks.js';
import { chat, exchangeOf } from './chat.js';

/** Puts a streamed answer together again from its server-sent events. */
function streamedAnswer(stream: string): Fields {
  const blocks = new Map<unknown, { start: Fields; pieces: string[] }>();
  for (const [, data = ''] of stream.matchAll(/^data: ?(.*)$/gm)) {
    const { type, index, content_block: start, delta } = fields(parseJson(data));
    const piece = string(fields(delta).text ?? fields(delta).partial_json);
    if (type === 'content_block_start') blocks.set(index, { start: fields(start), pieces: [] });
    else if (piece) blocks.get(index)?.pieces.push(piece);
  }
  const content = [...blocks.values()].map(({ start, pieces }) => ({
    ...start,
    [isCallBlock(start) ? 'input' : 'text']: pieces.join(''),
  }));
  return { role: 'assistant', content };
}

export const anthropic: Format = {
  ...chat,
  name: 'anthropic-messages',
  matches: ({ role, content }) =>
    typeof role === 'string' && items(content).some((block) => isCallBlock(block) || isResultBlock(block)),
  unwrap(value) {
    const exchange = exchangeOf(value);
    if (!exchange) return undefined;
    const { messages, response } = exchange;
    if (fields(response).role === 'assistant') return [...messages, response];
    return typeof response === 'string' && response.includes('content_block_start')
      ? [...messages, streamedAnswer(response)]
      : undefined;
  },
};
