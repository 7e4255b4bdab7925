import Anthropic from '@anthropic-ai/sdk';
import type { Dialogue, ModelReply, Opening } from './protocol.js';
import { PROVIDERS } from './settings.js';

const ENDS: Record<string, ModelReply['end']> = { tool_use: 'complete', end_turn: 'complete', refusal: 'refused' };

export function openDialogue({ name, baseUrl, key, maxOutputTokens, fetch, system, prompt, tools }: Opening): Dialogue {
  // Each is given, so that none is taken from the environment. The timeout is past any review's own.
  const client = new Anthropic({
    baseURL: baseUrl,
    apiKey: key,
    authToken: null,
    // The SDK sends a bearer token. Gateways that were built for earlier versions of the API look here.
    defaultHeaders: baseUrl === PROVIDERS.anthropic.baseUrl ? {} : { 'x-api-key': key },
    fetch,
    maxRetries: 0,
    timeout: 3_600_000,
    logLevel: 'off',
    openTelemetry: false,
  });
  const messages: Anthropic.MessageParam[] = [{ role: 'user', content: prompt }];
  const offered = tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters }));
  return {
    async send(signal) {
      // A model that thinks first cannot be forced to call a tool, so the choice is left to it.
      const { content, stop_reason, usage } = await client.messages.create(
        { model: name, max_tokens: maxOutputTokens, system, messages, tools: offered },
        { signal },
      );
      const uses = content.filter((block) => block.type === 'tool_use');
      messages.push({ role: 'assistant', content });
      const cached = (usage?.cache_creation_input_tokens ?? 0) + (usage?.cache_read_input_tokens ?? 0);
      return {
        end: ENDS[stop_reason ?? ''] ?? 'cut',
        uses,
        tokens: usage && { input: usage.input_tokens + cached, output: usage.output_tokens },
      };
    },
    answer(results) {
      messages.push({
        role: 'user',
        content: results.map(({ id, text }) => ({ type: 'tool_result', tool_use_id: id, content: text })),
      });
    },
  };
}
