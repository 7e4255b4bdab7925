import { resolve } from 'node:path';
import { createInterface } from 'node:readline';

function toolCall(action, cwd) {
  if ('shell' in action) return { name: 'Bash', input: { command: action.shell } };
  if ('write' in action)
    return { name: 'Write', input: { file_path: resolve(cwd, action.write), content: action.content } };
  return { name: action.tool, input: action.input };
}

export const variables = (url) => ({
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: 'made-up',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  IS_SANDBOX: '1',
});

export default {
  name: 'claude-code',
  package: '@anthropic-ai/claude-code@2.1.358',
  echo: /hook blocking error from command/,

  promptOf({ tools, messages }, path) {
    if (!tools?.length || path.includes('count_tokens')) return undefined;
    const parts = messages.filter(({ role }) => role === 'user').flatMap(({ content }) => content);
    return parts.map((part) => (typeof part === 'string' ? part : (part.text ?? ''))).join('\n');
  },

  reply(action, { id, request, path, cwd }) {
    if (path.includes('count_tokens')) return { input_tokens: 1 };
    const call = 'say' in action ? undefined : toolCall(action, cwd);
    const block = call
      ? { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} }
      : { type: 'text', text: '' };
    const delta = call
      ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
      : { type: 'text_delta', text: action.say };
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: request.model, content: [], usage };
    return [
      { type: 'message_start', message },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },

  /** Its own option is `mode`, the permission mode. Without a terminal it refuses what it would have prompted for. */
  launch({ url, prompt, approvals, mode = approvals ? 'default' : 'bypassPermissions', args = [], start, prompted }) {
    const flags = ['--permission-mode', mode, '--output-format', 'stream-json', '--verbose'];
    const child = start('claude', ['-p', prompt, ...flags, ...args], variables(url));
    child.stdin.end();
    createInterface(child.stdout).on('line', (line) => {
      for (const denial of JSON.parse(line).permission_denials ?? []) void prompted(JSON.stringify(denial.tool_input));
    });
    return child.ended;
  },
};
