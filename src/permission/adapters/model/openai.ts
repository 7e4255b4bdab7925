import OpenAI from 'openai';
import type { Dialogue, ModelReply, Opening } from './protocol.js';

const ENDS: Record<string, ModelReply['end']> = { tool_calls: 'complete', stop: 'complete', content_filter: 'refused' };

export function openDialogue({ name, baseUrl, key, maxOutputTokens, fetch, system, prompt, tools }: Opening): Dialogue {
  const client = new OpenAI({ baseURL: baseUrl, apiKey: key, fetch, maxRetries: 0, logLevel: 'off' });
  const messages: OpenAI.ChatCompletionMessageParam[] = [
    { role: 'system', content: system },
    { role: 'user', content: prompt },
  ];
  const offered = tools.map((tool) => ({ type: 'function' as const, function: tool }));
  // OpenAI's own models refuse the older name, and many other servers know only that.
  const isOpenAi = /\.(?:openai|azure)\.com$/.test(new URL(baseUrl).hostname);
  const limit = isOpenAi ? { max_completion_tokens: maxOutputTokens } : { max_tokens: maxOutputTokens };
  return {
    async send(signal) {
      const { choices, usage } = await client.chat.completions.create(
        { model: name, ...limit, messages, tools: offered, tool_choice: 'required' },
        { signal },
      );
      const [{ message, finish_reason }] = choices as [OpenAI.ChatCompletion.Choice];
      const calls = message.tool_calls?.filter((call) => 'function' in call) ?? [];
      messages.push({ role: 'assistant', content: message.content, tool_calls: calls });
      return {
        end: message.refusal ? 'refused' : (ENDS[finish_reason] ?? 'cut'),
        uses: calls.map(({ id, function: called }) => ({ id, name: called.name, input: parsed(called.arguments) })),
        tokens: usage && { input: usage.prompt_tokens, output: usage.completion_tokens },
      };
    },
    answer(results) {
      messages.push(...results.map(({ id, text }) => ({ role: 'tool' as const, tool_call_id: id, content: text })));
    },
  };
}

/** A tool without arguments may get an empty text. */
function parsed(json: string): unknown {
  try {
    return JSON.parse(json || '{}');
  } catch {
    return undefined;
  }
}
