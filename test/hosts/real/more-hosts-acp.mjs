import { createInterface } from 'node:readline';

/** Runs one turn as an editor does, over the Agent Client Protocol, where the host's prompt is a request to us. */
export async function overAcp(child, { cwd, prompt, prompted }) {
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const waiting = [];
  createInterface(child.stdout).on('line', async (line) => {
    const { id, method, params, ...answer } = line.startsWith('{') ? JSON.parse(line) : { method: 'log' };
    if (!method) return waiting[id](answer);
    if (method !== 'session/request_permission')
      return id !== undefined && send({ id, error: { code: -32601, message: method } });
    const kind = (await prompted(JSON.stringify(params.toolCall))) ? 'allow_once' : 'reject_once';
    const { optionId } = params.options.find((option) => option.kind === kind);
    send({ id, result: { outcome: { outcome: 'selected', optionId } } });
  });
  async function call(method, params) {
    const { result, error } = await new Promise((done) => send({ id: waiting.push(done) - 1, method, params }));
    if (error) throw new Error(`${method}: ${JSON.stringify(error)}`);
    return result;
  }
  await call('initialize', { protocolVersion: 1, clientCapabilities: {} });
  const { sessionId } = await call('session/new', { cwd, mcpServers: [] });
  await call('session/prompt', { sessionId, prompt: [{ type: 'text', text: prompt }] });
  process.kill(-child.pid, 'SIGKILL');
  return 0;
}
