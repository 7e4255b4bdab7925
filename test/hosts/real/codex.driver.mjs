import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

/** The one bundled model that calls tools directly. The others write JavaScript that calls them. */
export const DIRECT_MODEL = 'gpt-5.5';

function patchFor({ write: path, content }, cwd) {
  const lines = (text, sign) =>
    text
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => sign + line);
  const file = resolve(cwd, path);
  const head = existsSync(file)
    ? [`*** Update File: ${path}`, '@@', ...lines(readFileSync(file, 'utf8'), '-')]
    : [`*** Add File: ${path}`];
  return ['*** Begin Patch', ...head, ...lines(content, '+'), '*** End Patch'].join('\n');
}

function toolCall(action, isDirect, cwd) {
  if ('tool' in action) return action;
  const escalated = action.ask && { sandbox_permissions: 'require_escalated', justification: 'It needs to.' };
  const [tool, input] =
    'write' in action
      ? ['apply_patch', patchFor(action, cwd)]
      : ['exec_command', { cmd: action.shell, workdir: action.workdir, yield_time_ms: 30_000, ...escalated }];
  if (isDirect) return { tool, input };
  return {
    tool: 'exec',
    input: `// @exec: {"yield_time_ms": 120000}\ntext(await tools.${tool}(${JSON.stringify(input)}));`,
  };
}

function configure(home, url, folders) {
  mkdirSync(join(home, '.codex'), { recursive: true });
  const trusted = [...new Set(folders)].map(
    (folder) => `[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`,
  );
  const config = `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
${trusted.join('')}`;
  writeFileSync(join(home, '.codex/config.toml'), config);
}

/** A JSON-RPC client of `codex app-server`. */
async function appServer(start, args, onMessage = () => {}) {
  const child = start('codex', [...args, 'app-server']);
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const waiting = [];
  createInterface(child.stdout).on('line', async (line) => {
    const message = JSON.parse(line);
    if (!message.method) return waiting[message.id](message);
    const result = await onMessage(message);
    if ('id' in message) send({ id: message.id, result });
  });
  async function call(method, params) {
    const { result, error } = await new Promise((done) => send({ id: waiting.push(done) - 1, method, params }));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  await call('initialize', { clientInfo: { name: 'scenario', version: '1' } });
  send({ method: 'initialized' });
  function end() {
    child.stdin.end();
    return child.ended;
  }
  return { call, end };
}

/** Does what a user does in `/hooks`. */
async function trustHooks({ call }, home, cwd) {
  const { data } = await call('hooks/list', { cwds: [cwd] });
  const entry = ({ key, currentHash }) => `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
  appendFileSync(join(home, '.codex/config.toml'), data[0].hooks.map(entry).join(''));
}

async function interactive({ home, cwd, prompt, model, sandbox = 'workspace-write', args = [], start, prompted }) {
  let finish;
  const finished = new Promise((done) => (finish = done));
  const server = await appServer(start, args, async ({ method, params }) => {
    if (method === 'turn/completed' && params.threadId === thread.id) finish();
    if (!method.endsWith('/requestApproval')) return undefined;
    return { decision: (await prompted(params.command ?? method)) ? 'accept' : 'decline' };
  });
  await trustHooks(server, home, cwd);
  const { thread } = await server.call('thread/start', { cwd, model, sandbox, approvalPolicy: 'on-request' });
  await server.call('turn/start', { threadId: thread.id, input: [{ type: 'text', text: prompt }] });
  await finished;
  return server.end();
}

export default {
  name: 'codex',
  package: '@openai/codex@0.177.3',

  promptOf({ input = [] }) {
    const messages = input.filter(({ role, type }) => role === 'user' || type === 'agent_message');
    return JSON.stringify(messages);
  },

  reply(action, { id, request, cwd }) {
    let item = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: action.say }] };
    if (!('say' in action)) {
      const { tool: name, input, namespace } = toolCall(action, request.model === DIRECT_MODEL, cwd);
      const call = { call_id: `call_${id}`, name, namespace };
      item =
        typeof input === 'string'
          ? { type: 'custom_tool_call', ...call, input }
          : { type: 'function_call', ...call, arguments: JSON.stringify(input) };
    }
    return [
      { type: 'response.created', response: { id: `resp_${id}` } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: `resp_${id}` } },
    ];
  },

  /** Its own options are `model`, `sandbox`, and `trusted`: more folders that the user trusts. */
  launch(launch) {
    const { home, url, cwd, prompt, model, approvals, trusted = [], args = [], start } = launch;
    configure(home, url, [cwd, join(home, '../shop'), ...trusted]);
    if (approvals) return interactive(launch);
    const flags = ['--dangerously-bypass-hook-trust', '--dangerously-bypass-approvals-and-sandbox'];
    const child = start('codex', ['exec', ...flags, ...(model ? ['--model', model] : []), ...args, prompt]);
    child.stdin.end();
    return child.ended;
  },
};
