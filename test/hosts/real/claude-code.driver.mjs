import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

function toolCall(action, cwd) {
  if ('shell' in action) return { name: 'Bash', input: { command: action.shell } };
  if ('write' in action)
    return { name: 'Write', input: { file_path: resolve(cwd, action.write), content: action.content } };
  return { name: action.tool, input: action.input };
}

const variables = (url) => ({
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: 'made-up',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  IS_SANDBOX: '1',
});

/** Its own screen, in tmux, for a turn with one prompt. The session ends once `answer` and then `afterAnswer` have. */
async function onTerminal({ home, cwd, url, prompt, start, prompted, afterAnswer }) {
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ['made-up'] },
    projects: { [cwd]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(home, '.claude.json'), JSON.stringify(state));
  const socket = ['-S', join(home, 'tmux')];
  const tmux = (...args) => text(start('tmux', [...socket, ...args], variables(url)).stdout);
  const claude = ['claude', '--permission-mode', 'default', prompt];
  const pid = Number(await tmux('new-session', '-d', '-P', '-F', '#{pane_pid}', '-x', '150', ...claude));
  try {
    let screen = '';
    for (const deadline = Date.now() + 45_000; !/Do you want to/.test(screen); await sleep(200)) {
      if (Date.now() > deadline) throw new Error(`No prompt was shown:\n${screen}`);
      screen = await tmux('capture-pane', '-p');
    }
    const key = (await prompted(screen)) ? 'Enter' : 'Escape';
    // It ignores a key that comes just after the prompt.
    do await tmux('send-keys', key).then(() => sleep(1000));
    while (/Do you want to/.test(await tmux('capture-pane', '-p')));
    await afterAnswer();
    return 0;
  } finally {
    process.kill(-pid, 'SIGKILL');
    await tmux('kill-server');
  }
}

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

  /** Its own options are `mode`, the permission mode, and `terminal`. Without one it refuses what it would prompt for. */
  launch(launch) {
    if (launch.terminal) return onTerminal(launch);
    const { url, prompt, approvals, args = [], start, prompted } = launch;
    const { mode = approvals ? 'default' : 'bypassPermissions' } = launch;
    const flags = ['--permission-mode', mode, '--output-format', 'stream-json', '--verbose'];
    const child = start('claude', ['-p', prompt, ...flags, ...args], variables(url));
    child.stdin.end();
    createInterface(child.stdout).on('line', (line) => {
      for (const denial of JSON.parse(line).permission_denials ?? []) void prompted(JSON.stringify(denial.tool_input));
    });
    return child.ended;
  },
};
