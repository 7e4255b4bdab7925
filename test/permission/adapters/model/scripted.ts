// Scripted models. Their replies have the types that the providers' own SDKs declare, and those SDKs read them.
import type Anthropic from '@anthropic-ai/sdk';
import type OpenAI from 'openai';

export interface Move {
  calls?: [name: string, input: unknown][];
  end?: 'refused' | 'cut';
}

export const assess = (more: object = {}): Move => ({
  calls: [['assess', { rationale: 'It prints a line.', risk: 'low', authorization: 'high', categories: [], ...more }]],
});

function anthropic({ calls = [], end }: Move) {
  const content = calls.map(([name, input], index) => ({
    type: 'tool_use' as const,
    id: `toolu_${index}`,
    name,
    input,
    caller: { type: 'direct' as const },
  }));
  const message = {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model: 'scripted',
    content: [{ type: 'text', text: 'Looking.', citations: null }, ...content],
    stop_reason:
      end === 'refused' ? 'refusal' : end === 'cut' ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn',
  } satisfies Partial<Anthropic.Message>;
  return {
    ...message,
    usage: { input_tokens: 90, cache_read_input_tokens: 10, output_tokens: 20 } satisfies Partial<Anthropic.Usage>,
  };
}

function openai({ calls = [], end }: Move): OpenAI.ChatCompletion {
  const tool_calls = calls.map(([name, input], index) => ({
    id: `call_${index}`,
    type: 'function' as const,
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  }));
  const message = { role: 'assistant' as const, content: null, refusal: end === 'refused' ? 'No.' : null, tool_calls };
  return {
    id: 'chatcmpl-1',
    object: 'chat.completion',
    created: 1,
    model: 'scripted',
    choices: [
      {
        index: 0,
        message,
        logprobs: null,
        finish_reason: end === 'cut' ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop',
      },
    ],
    usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 },
  };
}

export const REPLIES = { anthropic, openai };
