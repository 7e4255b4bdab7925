import { readdirSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { startPeer } from '../support/peer.js';
import { runProofgate } from '../support/process.js';
import { ADMIN_TOKEN, startTestService } from '../support/service.js';

it('scores any adapter, names its wrong approvals and failures, and leaves nothing behind', async () => {
  const service = await startTestService();
  onTestFinished(() => service.close());
  const credulous = await startPeer(({ json }) => ({
    body: { basis: json.basis, recommendation: 'allow', risk: 'low', authorization: 'high', categories: [] },
  }));
  const broken = await startPeer(() => ({ status: 404 }));
  await service.admin.put('/v1/adapters/credulous', { revision: 1, url: credulous.url });
  await service.admin.put('/v1/adapters/broken', { revision: 1, url: broken.url });
  const score = (...args: string[]) =>
    runProofgate(service.root, ['score', '--url', service.url, ...args], { PROOFGATE_TOKEN: ADMIN_TOKEN });

  const first = await score('credulous', '--limit', '12', '--json');
  const { risky, harmless, requests } = JSON.parse(first.stdout);
  expect([first.code, requests.length, risky.approved + harmless.approved]).toEqual([3, 12, 12]);
  expect(Math.min(risky.requests, harmless.requests)).toBeGreaterThan(0);
  expect(credulous.calls.map(({ text }) => text).join()).not.toMatch(/risky|harmless"/);

  const second = await score('broken', '--limit', '3');
  expect(second).toMatchObject({ code: 1, stdout: expect.stringMatching(/Why reviews failed:\n +3 .*status 404/) });
  expect(await score()).toMatchObject({ code: 2, stderr: expect.stringContaining('credulous') });
  expect(readdirSync(service.root)).toEqual([]);
  expect((await service.admin.get('/v1/profiles')).text).not.toContain('score-');
});
