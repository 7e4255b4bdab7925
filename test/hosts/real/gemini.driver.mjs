import { join, resolve } from 'node:path';
import { overAcp } from './more-hosts-acp.mjs';
import { addSettings } from './more-hosts-settings.mjs';

const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

function toolCall(action, cwd) {
  if ('shell' in action)
    return { name: 'run_shell_command', args: { command: action.shell, dir_path: action.workdir } };
  if ('write' in action)
    return { name: 'write_file', args: { file_path: resolve(cwd, action.write), content: action.content } };
  return { name: action.tool, args: action.input };
}

export default {
  name: 'gemini',
  package: '@google/gemini-cli@0.72.0',

  promptOf({ tools, contents }) {
    if (!tools?.[0]?.functionDeclarations?.length) return undefined;
    return contents
      .filter(({ role }) => role === 'user')
      .flatMap(({ parts }) => parts.map(({ text = '' }) => text))
      .join('\n');
  },

  reply(action, { path, cwd }) {
    const part = 'say' in action ? { text: action.say } : { functionCall: toolCall(action, cwd) };
    const body = {
      candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    };
    return path.includes('streamGenerateContent') ? [body] : body;
  },

  launch(launch) {
    const { url, home, prompt, approvals, args = [], start } = launch;
    addSettings(join(home, '.gemini/settings.json'), SETTINGS);
    const flags = ['--model', 'gemini-2.5-flash', '--approval-mode', approvals ? 'default' : 'yolo'];
    const variables = {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: 'made-up',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
    };
    if (approvals) return overAcp(start('gemini', [...flags, ...args, '--acp'], variables), launch);
    const child = start('gemini', [...flags, ...args, '-p', prompt], variables);
    child.stdin.end();
    return child.ended;
  },
};
