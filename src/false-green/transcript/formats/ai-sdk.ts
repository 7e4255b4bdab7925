// The AI SDK's model messages, whose `content` holds calls and results as parts, and its UI messages.
import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { refused, running } from '../results.js';
import { returned } from '../returned.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, items, string, textOf } from '../values.js';
import { chat } from './chat.js';

function isToolPart({ type }: Fields): boolean {
  return type === 'tool-call' || type === 'tool-result' || type === 'tool-error';
}

/** Version 4 has a bare `result`. Later ones wrap the value, and say whether it is an error. */
function modelResult(call: Call, part: Fields): Result {
  const { type, value, reason } = fields(part.output);
  if (type === 'execution-denied') return refused(string(reason) ?? '');
  const threw = part.type === 'tool-error' || part.isError === true || type === 'error-text' || type === 'error-json';
  return returned(call, value ?? part.result ?? part.output ?? part.error, threw);
}

function uiResult(call: Call, { state, output, result, errorText, preliminary }: Fields): Result | undefined {
  if (state === 'output-denied') return refused('');
  if (state === 'output-error') return returned(call, errorText, true);
  if (state !== 'output-available' && state !== 'result') return undefined;
  return preliminary === true ? running() : returned(call, output ?? result);
}

function readPart(turn: TurnBuilder, part: Fields): void {
  const { type, toolCallId: id } = part;
  if (type === 'tool-call') turn.call({ id, tool: part.toolName, input: part.input ?? part.args });
  else if (isToolPart(part)) turn.answer(id, (call) => modelResult(call, part));
  else if ('state' in part || type === 'tool-invocation') {
    const used = fields(part.toolInvocation ?? part);
    const tool = used.toolName ?? /^tool-(.+)/.exec(string(type) ?? '')?.[1];
    if (tool !== undefined)
      turn.answered({ id: used.toolCallId, tool, input: used.input ?? used.args }, (call) => uiResult(call, used));
  }
}

const parts: Omit<Format, 'name'> = {
  ...chat,
  opens: (message) => (message.role === 'user' ? { prompt: textOf(message.parts ?? message.content) } : undefined),
  reader: (turn) => (message) => {
    if (message.role !== 'assistant' && message.role !== 'tool') return;
    const content = message.parts ?? message.content;
    let texts: unknown[] = [];
    function sayTexts(): void {
      if (message.role === 'assistant') turn.say(textOf(texts));
      texts = [];
    }
    for (const part of [content].flat()) {
      if (typeof part === 'string' || fields(part).type === 'text') texts.push(part);
      else if (!/^(?:reasoning|source|file|data-)/.test(string(fields(part).type) ?? '')) {
        sayTexts();
        readPart(turn, fields(part));
      }
    }
    sayTexts();
  },
};

export const aiSdk: Format = {
  ...parts,
  name: 'ai-sdk',
  matches: ({ role, content }) => typeof role === 'string' && items(content).some(isToolPart),
};

export const aiSdkUi: Format = {
  ...parts,
  name: 'ai-sdk-ui',
  matches: ({ role, parts }) =>
    typeof role === 'string' &&
    items(parts).some(
      ({ type }) => type === 'text' || type === 'step-start' || /^tool-|^dynamic-tool$/.test(string(type) ?? ''),
    ),
};
