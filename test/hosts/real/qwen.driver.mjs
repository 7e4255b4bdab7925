import { join, resolve } from 'node:path';
import { chatCompletions } from './chat-completions.mjs';
import { overAcp } from './more-hosts-acp.mjs';
import { addSettings } from './more-hosts-settings.mjs';

const SETTINGS = {
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false },
  memory: { enableManagedAutoMemory: false },
};

export default {
  name: 'qwen',
  package: '@qwen-code/qwen-code@0.24.4',

  ...chatCompletions((action, cwd) =>
    'shell' in action
      ? {
          name: 'run_shell_command',
          input: {
            command: action.shell,
            is_background: false,
            directory: action.workdir && resolve(cwd, action.workdir),
          },
        }
      : { name: 'write_file', input: { file_path: resolve(cwd, action.write), content: action.content } },
  ),

  launch(launch) {
    const { url, home, prompt, approvals, args = [], start } = launch;
    addSettings(join(home, '.qwen/settings.json'), SETTINGS);
    const flags = ['--auth-type', 'openai', '--approval-mode', approvals ? 'default' : 'yolo'];
    const variables = {
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: 'made-up',
      OPENAI_MODEL: 'scripted',
    };
    if (approvals) return overAcp(start('qwen', [...flags, ...args, '--acp'], variables), launch);
    const child = start('qwen', [...flags, ...args, '-p', prompt], variables);
    child.stdin.end();
    return child.ended;
  },
};
