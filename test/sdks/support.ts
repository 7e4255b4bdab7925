import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeAll, vi } from 'vitest';
import { scratchFolder } from '../support/folders.js';
import { startTestService, type TestService } from '../support/service.js';

/** A real service for the file's tests, with an agent's token and an operator. */
export function useService() {
  let service: TestService;
  let token: string;
  beforeAll(async () => {
    service = await startTestService();
    token = (await service.issue('agent')).token as string;
  });
  afterEach(async () => {
    for (const { id } of await list('sessions?state=live')) await service.admin.delete(`/v1/sessions/${id}`);
  });
  afterAll(() => service.close());

  const list = async (path: string) => (await service.admin.get(`/v1/${path}`)).body.items;
  const waiting = () => vi.waitUntil(async () => (await list('gates?needsHuman=true')).at(-1), { timeout: 90_000 });
  const respond = (gate, action, reason?) => service.admin.post(`/v1/gates/${gate.id}/response`, { action, reason });

  /** Answers the next gate that waits, and gives it. */
  async function answer(action = 'approve', reason?: string) {
    const gate = await waiting();
    await respond(gate, action, reason);
    return gate;
  }

  return {
    list,
    waiting,
    respond,
    answer,
    get service() {
      return service;
    },
    options: (more = {}) => ({ url: service.url, token, cwd: service.root, onNotice() {}, ...more }),
    stateOf: async ({ id }) => (await service.admin.get(`/v1/gates/${id}`)).body.state,
    /** Runs an example as a user would, approves its two calls, and gives what it printed. */
    async runExample(program: string, args: string[], { cwd = '.', env = {} } = {}) {
      const home = scratchFolder();
      const variables = {
        PATH: process.env.PATH,
        HOME: home,
        TMPDIR: home,
        PROOFGATE_URL: service.url,
        PROOFGATE_TOKEN: token,
      };
      const ran = promisify(execFile)(program, args, { cwd, env: { ...variables, ...env } });
      const [{ stdout }] = await Promise.all([ran, answer().then(() => answer())]);
      return stdout;
    },
  };
}

export const EXAMPLE_OUTPUT = /^FLAG .+\nPASS\nAll tests pass\.\n$/;
