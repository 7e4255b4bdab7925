/** OpenAI's chat completions, for a host whose `toolCall(action, cwd)` gives `{ name, input }`. */
export function chatCompletions(toolCall) {
  return {
    promptOf({ tools, messages }) {
      if (!tools?.length) return undefined;
      const parts = messages.filter(({ role }) => role === 'user').flatMap(({ content }) => content);
      return parts.map((part) => (typeof part === 'string' ? part : (part.text ?? ''))).join('\n');
    },

    reply(action, { id, request, cwd }) {
      const call =
        'say' in action
          ? undefined
          : 'tool' in action
            ? { name: action.tool, input: action.input }
            : toolCall(action, cwd);
      const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
      const message = call
        ? { role: 'assistant', tool_calls: [{ index: 0, id: `call_${id}`, type: 'function', function: called }] }
        : { role: 'assistant', content: action.say };
      const finish = { index: 0, finish_reason: call ? 'tool_calls' : 'stop' };
      const common = { id: `chat_${id}`, created: 1, model: request.model };
      const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
      if (!request.stream) return { ...common, object: 'chat.completion', choices: [{ ...finish, message }], usage };
      const chunk = { ...common, object: 'chat.completion.chunk' };
      return [
        { ...chunk, choices: [{ index: 0, delta: message }] },
        { ...chunk, choices: [{ ...finish, delta: {} }], usage },
        '[DONE]',
      ];
    },
  };
}
