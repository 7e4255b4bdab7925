import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { chatCompletions } from './chat-completions.mjs';

function toolCall(action, cwd) {
  if ('shell' in action) return { name: 'bash', input: { command: action.shell, description: 'Run a command' } };
  const path = resolve(cwd, action.write);
  return existsSync(path)
    ? { name: 'edit', input: { path, old_str: readFileSync(path, 'utf8'), new_str: action.content } }
    : { name: 'create', input: { path, file_text: action.content } };
}

export default {
  name: 'copilot',
  package: '@github/copilot@1.0.102',
  ...chatCompletions(toolCall),

  /** Without a terminal it refuses what it would have prompted for. */
  launch({ url, home, cwd, prompt, approvals, args = [], start, prompted }) {
    mkdirSync(join(home, '.copilot'), { recursive: true });
    writeFileSync(join(home, '.copilot/config.json'), JSON.stringify({ trustedFolders: [cwd, join(home, '../shop')] }));
    const flags = approvals ? ['--output-format', 'json'] : ['--allow-all-tools'];
    const variables = { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_MODEL: 'scripted' };
    const child = start('copilot', ['-p', prompt, ...flags, ...args], variables);
    child.stdin.end();
    const calls = new Map();
    createInterface(child.stdout).on('line', (line) => {
      const { type, data } = approvals ? JSON.parse(line) : {};
      if (type === 'tool.execution_start') calls.set(data.toolCallId, JSON.stringify(data.arguments));
      if (type === 'tool.execution_complete' && line.includes('no interactive user'))
        void prompted(calls.get(data.toolCallId));
    });
    return child.ended;
  },
};
