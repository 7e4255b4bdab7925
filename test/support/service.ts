import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { request } from 'undici';
import { loadConfig } from '../../src/config/load.js';
import { startServer } from '../../src/server.js';

export const ADMIN_TOKEN = 'admin-token-for-tests';

export interface TestServiceOptions {
  /** The config file's content: settings, limits and declarations. */
  config?: Record<string, unknown>;
  env?: Record<string, string>;
  clock?: () => number;
  send?: Send;
}

type Send = (url: string, init: RequestInit) => Promise<Pick<Response, 'status' | 'headers' | 'text'>>;

/** For tests of very many calls, in which `fetch` would take more time than the service. */
export const sendPlainly: Send = async (url, init) => {
  const { statusCode, headers, body } = await request(url, init as Parameters<typeof request>[1]);
  return {
    status: statusCode,
    headers: new Headers({ 'content-type': `${headers['content-type']}` }),
    text: () => body.text(),
  };
};

/** Calls a service with one token, or none. `body` is the parsed reply. */
export function callerAt(url: () => string, token?: string, send: Send = fetch) {
  async function call(method: string, path: string, body?: unknown, headers = {}) {
    const isRaw = typeof body === 'string' || body instanceof Uint8Array;
    const reply = await send(url() + path, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      ...(body !== undefined && { body: isRaw ? body : JSON.stringify(body) }),
    } as RequestInit);
    const text = await reply.text();
    const isJson = reply.headers.get('content-type')?.includes('json');
    return { status: reply.status, headers: reply.headers, text, body: (isJson ? JSON.parse(text) : undefined) as any };
  }
  return {
    token,
    call,
    get: (path: string, headers?: object) => call('GET', path, undefined, headers),
    post: (path: string, body?: unknown, headers?: object) => call('POST', path, body, headers),
    put: (path: string, body?: unknown) => call('PUT', path, body),
    patch: (path: string, body?: unknown) => call('PATCH', path, body),
    delete: (path: string) => call('DELETE', path),
  };
}
export type TestCaller = ReturnType<typeof callerAt>;

let executions = 0;

/** The body that opens a gate for a shell command, under an execution id of its own. */
export function gateBody(command = 'npm test', more: object = {}) {
  const request = {
    toolName: 'Bash',
    summary: 'Run a command',
    command,
    requirements: [{ kind: 'command.execute', match: command }],
  };
  return { toolExecutionId: `execution-${++executions}`, request, ...more };
}

/** A real service in this process, on a free port, with a scratch data folder and a scratch workspace as its root. */
export async function startTestService({ config = {}, env = {}, clock, send }: TestServiceOptions = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'proofgate-test-')));
  const [root, data, file] = ['workspace', 'data', 'proofgate.yaml'].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  mkdirSync(root);
  const logLines: string[] = [];

  function start(settings: Record<string, unknown>) {
    // A busy test machine must not look like an overloaded service.
    const limits = { eventLoopDelayMs: 0, ...(settings.limits as object) };
    writeFileSync(file, JSON.stringify({ roots: [root], logLevel: 'debug', ...settings, limits }));
    const loaded = loadConfig({ config: file, data, port: '0' }, { PROOFGATE_ADMIN_TOKEN: ADMIN_TOKEN, ...env });
    return startServer(loaded, { clock, logTo: { write: (line) => void logLines.push(line) } });
  }

  let server = await start(config);
  const as = (token?: string) => callerAt(() => server.url, token, send);
  const admin = as(ADMIN_TOKEN);
  return {
    folder,
    root,
    data,
    logLines,
    admin,
    as,
    get url() {
      return server.url;
    },
    get service() {
      return server.service;
    },
    /** A caller with a new token of this role. */
    async issue(role: string, more: object = {}) {
      const { body } = await admin.post('/v1/tokens', { role, name: role, ...more });
      return { ...as(body.token), id: body.id as string };
    },
    /** Stops and starts again on the same data, on a new port. Callers follow. */
    async restart(settings = config) {
      await server.close();
      server = await start(settings);
    },
    async close() {
      await server.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
export type TestService = Awaited<ReturnType<typeof startTestService>>;
