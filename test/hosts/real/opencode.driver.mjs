import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chatCompletions } from './chat-completions.mjs';

/** It installs a package of types into each folder of settings, and without a network waits over a minute for that. */
function seemInstalled(folder) {
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  const lock = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } };
  writeFileSync(join(folder, 'package-lock.json'), JSON.stringify(lock));
}

/**
 * Uses `opencode serve` as its own screen does. Nothing tells when a plugin is done, so `until` says when the scenario
 * is: it gets the prompts that are open, and the session's messages as text.
 */
async function asScreen(child, { prompt, until }) {
  const url = await new Promise((found) =>
    createInterface(child.stdout).on('line', (line) => line.includes('listening on') && found(line.split(' ').at(-1))),
  );
  async function call(path, body) {
    const sent = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    return (await fetch(url + path, sent)).text();
  }
  const { id } = JSON.parse(await call('/session', {}));
  await call(`/session/${id}/prompt_async`, { parts: [{ type: 'text', text: prompt }] });
  while (!(await until({ prompts: await call('/permission'), messages: await call(`/session/${id}/message`) })))
    await sleep(250);
  process.kill(-child.pid, 'SIGKILL');
  return 0;
}

export default {
  name: 'opencode',
  package: 'opencode-ai@1.19.5',

  ...chatCompletions((action, cwd) =>
    'shell' in action
      ? { name: 'bash', input: { command: action.shell, description: 'Run a command', workdir: action.workdir } }
      : { name: 'write', input: { filePath: resolve(cwd, action.write), content: action.content } },
  ),

  /** Its own option is `served`, which `approvals` implies. */
  launch(launch) {
    const { url, home, cwd, prompt, approvals, served = approvals, args = [], start } = launch;
    for (const folder of [join(cwd, '.opencode'), join(home, '.config/opencode')]) seemInstalled(folder);
    const provider = { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1` }, models: { scripted: {} } };
    const permission = approvals ? { bash: 'ask', edit: 'ask' } : undefined;
    const variables = {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        provider: { local: provider },
        model: 'local/scripted',
        autoupdate: false,
        permission,
      }),
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    };
    if (served) return asScreen(start('opencode', ['serve', '--port', '0'], variables), launch);
    const child = start('opencode', ['run', ...args, prompt], variables);
    child.stdin.end();
    return child.ended;
  },
};
