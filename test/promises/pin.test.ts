// Pins a release: PIN_RELEASE=1 npx vitest run test/promises/pin
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { packageVersion } from '../../src/lib/package.js';
import { backup } from '../../src/operations/backup.js';
import { UNEARNED } from '../http/transcripts.js';
import { startRecorder } from '../operations/recorder.js';
import { scratchFolder } from '../support/folders.js';
import { gateBody, startTestService } from '../support/service.js';
import { publicNames } from './surface.js';

const LISTS = 'tokens adapters verifiers profiles sidecars webhooks sessions gates rules verdicts audit'.split(' ');

test('the story that a release is pinned with fills every table', async () => {
  const now = Date.UTC(2026, 11, 25, 12);
  const proofgate = await startTestService({ clock: () => now });
  onTestFinished(() => proofgate.close());
  const { admin } = proofgate;
  const [adapter, down] = [await startRecorder(() => 202), await startRecorder(() => 500)];
  await admin.put('/v1/adapters/reviewer', { revision: '1', url: adapter.url });
  await admin.put('/v1/verifiers/policy', { seam: 'access', url: down.url });
  await admin.put('/v1/sidecars/laptop', { url: down.url });
  await admin.put('/v1/webhooks/chat', { url: down.url, format: 'slack' });
  await admin.put('/v1/profiles/reviewed', { adapters: ['reviewer'], securityCeiling: 'workspace' });
  const agent = await proofgate.issue('agent', { profiles: ['reviewed', 'default'] });
  const open = async (profile: string, command: string) => {
    const session = (await agent.post('/v1/sessions', { profile, labels: { team: 'shop' } })).body;
    return (await agent.post(`/v1/sessions/${session.id}/gates`, gateBody(command))).body;
  };

  const reviewed = await open('reviewed', 'npm test');
  const { reviewId, basis, evidence } = (await adapter.next()).body;
  const assessment = { basis, recommendation: 'allow', risk: 'low', authorization: 'high', categories: [] };
  await proofgate.as(evidence.token).post(`/v1/reviews/${reviewId}/assessment`, assessment);
  expect((await agent.get(`/v1/gates/${reviewed.id}?wait=20`)).body.state).toBe('approved');
  await admin.post(`/v1/gates/${(await open('default', 'make lint')).id}/response`, { action: 'approve_always' });
  await open('default', 'git push');
  await agent.post('/false-green?session=shop-1&project=shop&label=ci', UNEARNED);

  const folder = process.env.PIN_RELEASE ? join('fixtures/releases', packageVersion()) : scratchFolder();
  mkdirSync(folder, { recursive: true });
  const replies = {};
  for (const list of LISTS) replies[`/v1/${list}?limit=1000`] = (await admin.get(`/v1/${list}?limit=1000`)).body;
  replies['/v1/stats?days=1'] = (await admin.get('/v1/stats?days=1')).body;
  backup(proofgate.data, join(folder, 'proofgate.db'));
  writeFileSync(join(folder, 'replies.json'), `${JSON.stringify({ now, replies }, null, 1)}\n`);
  copyFileSync('openapi.yaml', join(folder, 'openapi.yaml'));
  if (process.env.PIN_RELEASE)
    writeFileSync(join(folder, 'names.txt'), `${(await publicNames(scratchFolder())).join('\n')}\n`);

  const copy = new Database(join(folder, 'proofgate.db'), { readonly: true });
  // `relay_calls` holds only what is on its way to a laptop.
  const tables = copy
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'relay_calls'")
    .pluck()
    .all() as string[];
  expect(tables.filter((table) => !copy.prepare(`SELECT 1 FROM ${table}`).get())).toEqual([]);
  copy.close();
});
