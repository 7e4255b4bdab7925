import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Api } from '../../src/client/api.js';
import { httpApi } from '../../src/client/node-transport.js';
import { subjectOf } from '../../src/hosts/core/gate-request.js';
import { askGate } from '../../src/hosts/core/permission.js';
import { provision } from '../../src/hosts/install/provision.js';
import { initRepository, writeFiles } from '../support/folders.js';
import { ADMIN_TOKEN, startTestService } from '../support/service.js';

const ALLOW = { decision: { behavior: 'allow' } };

/** Asks as the hook does, and lets the test act just before a chosen call. */
async function setUp() {
  const service = await startTestService();
  onTestFinished(() => service.close());
  const { root, url, folder } = service;
  writeFiles(root, { 'cart.js': 'one' });
  initRepository(root);
  const approvals = { profile: 'shop', waitSeconds: 0, trusted: [] };
  const { token } = await provision(join(folder, 'hooks'), { root, url, approvals }, undefined, ADMIN_TOKEN);
  function ask(command: string, before: Record<string, (gate: string) => unknown> = {}, waitSeconds = 0) {
    const api: Api = async (method, path, options) => {
      const [, , , gate = '', step = ''] = path.split('/');
      await before[step]?.(gate);
      return httpApi(url, token)(method, path, options);
    };
    return askGate(subjectOf({ tool: 'Bash', input: { command }, folder: root }), {
      api,
      session: { host: 'claude-code', id: 's', profile: 'shop', readRoot: root },
      waitSeconds,
      signal: new AbortController().signal,
    });
  }
  return { ...service, ask };
}

test("a classifier's approval counts only if the last recheck holds", async () => {
  const { ask, root, admin } = await setUp();
  expect(await ask('rm cart.js')).toEqual(ALLOW);
  await expect(ask('rm cart.js', { recheck: () => Promise.reject(new Error('cut off')) })).rejects.toThrow('cut off');
  expect(await ask('rm cart.js', { recheck: () => writeFiles(root, { 'cart.js': 'two' }) })).toEqual({
    notice: expect.stringContaining('cart.js'),
  });
  const { items } = (await admin.get('/v1/gates?state=approved')).body;
  expect(new Set(items.map((gate: any) => gate.basis.toolExecutionId)).size).toBe(3);
});

test('an answer that beats the cancellation stands, and a stored rule approves the next call', async () => {
  const { ask, admin } = await setUp();
  const answer = (action: string) => ({
    cancel: (gate: string) => admin.post(`/v1/gates/${gate}/response`, { action }),
  });
  expect(await ask('git push', answer('deny'))).toMatchObject({ decision: { behavior: 'deny' } });
  expect(await ask('git push', answer('approve_always'))).toEqual(ALLOW);
  expect(await ask('git push')).toEqual(ALLOW);
});

test('a wait that nobody answers decides nothing, and leaves no gate open', async () => {
  const { ask, admin } = await setUp();
  expect(await ask('git push', {}, 1)).toEqual({});
  expect((await admin.get('/v1/gates')).body.items).toMatchObject([{ state: 'cancelled' }]);
});
