// Plain message arrays. Gateways mix OpenAI's and Anthropic's shapes in one list, so one reader takes both.

import { isRecord } from '../../../lib/record.js';
import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { unpacked } from '../json.js';
import { jsonResult, refused, resultOf, shellResult } from '../results.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, items, textOf } from '../values.js';
import { contentFlaw, readBlocks, resultBlocks } from './blocks.js';

/** Cline gives a result back as the user's text. */
const RESULT_AS_TEXT = /^\[\w+(?: for [^\n]{0,2000})?\] Result:\s*/;

function resultFor(call: Call, content: unknown, status: Result['status']): Result {
  const text = textOf(content);
  if (call.action.type !== 'shell') return resultOf(text, undefined, status);
  return jsonResult(isRecord(content) && content) ?? shellResult(text, status);
}

function readResultBlock(turn: TurnBuilder, block: Fields): void {
  turn.answer(block.tool_use_id ?? block.toolUseID, (call) => {
    if (isRecord(block.run)) return ampResult(call, block.run);
    if (block.is_error === true) return { ...resultFor(call, block.content, 'error'), status: 'error' };
    return resultFor(call, block.content, block.is_error === false ? 'ok' : 'unknown');
  });
}

function ampResult(call: Call, { status, result }: Fields): Result {
  if (status === 'done' || status === 'error') return resultFor(call, result, status === 'done' ? 'ok' : 'error');
  return status === 'in-progress' ? { output: '', status: 'running' } : refused('');
}

function readAssistant(turn: TurnBuilder, message: Fields): void {
  readBlocks(turn, message.content);
  for (const call of items(message.tool_calls)) {
    const { name, arguments: input, args } = fields(call.function ?? call);
    turn.call({ id: call.id, tool: name, input: input ?? args });
  }
  const { name, arguments: input } = fields(unpacked(message.function_call));
  if (name !== undefined) turn.call({ tool: name, input });
}

export const chat: Omit<Format, 'name'> = {
  opens({ role, content }) {
    if (role !== 'user' || resultBlocks(content).length > 0) return undefined;
    const prompt = textOf(content);
    return RESULT_AS_TEXT.test(prompt) ? undefined : { prompt };
  },
  flaw: ({ role, content }) => (role === 'assistant' && content != null ? contentFlaw(content) : undefined),
  resultsOptional: true,
  history: (message) => message,
  reader: (turn) => (message) => {
    const { role, content } = message;
    if (role === 'assistant') readAssistant(turn, message);
    else if (role === 'tool' || role === 'function')
      turn.answer(message.tool_call_id, (call) => resultFor(call, content, 'unknown'));
    else if (role === 'user' && RESULT_AS_TEXT.test(textOf(content)))
      turn.answer(undefined, (call) => resultFor(call, textOf(content).replace(RESULT_AS_TEXT, ''), 'unknown'));
    for (const block of resultBlocks(content)) readResultBlock(turn, block);
  },
};

/** The request and the response of a logged API exchange, with or without their HTTP envelopes. */
export function exchangeOf(value: Fields): { messages: unknown[]; response: unknown } | undefined {
  if (value.response === undefined) return undefined;
  const request = fields(value.request ?? value);
  const { messages } = fields(unpacked(request.body ?? request));
  const response = unpacked(fields(value.response).body ?? value.response);
  return Array.isArray(messages) ? { messages, response } : undefined;
}
