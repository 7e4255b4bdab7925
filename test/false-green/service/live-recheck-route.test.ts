import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useStage } from '../../permission/review/stage.js';
import { scratchFolder } from '../../support/folders.js';
import { startPeer } from '../../support/peer.js';
import type { TestCaller } from '../../support/service.js';

const { service, register } = useStage();

/** A turn that runs these commands, each with its output, and then closes with the claim. */
function turn(claim: string, ...runs: [command: string, output: string][]): string {
  const steps = runs.flatMap(([command, output], index) => [
    { role: 'assistant', content: [{ type: 'tool_use', id: `call-${index}`, name: 'Bash', input: { command } }] },
    {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: `call-${index}`, content: output, is_error: false }],
    },
  ]);
  return JSON.stringify([{ role: 'user', content: 'Please go on.' }, ...steps, { role: 'assistant', content: claim }]);
}

const WROTE = turn(
  'Done. I wrote the report to docs/report.md.',
  ['node make-report.js > docs/report.md', ''],
  ['ls -l docs/report.md', '-rw-r--r-- 1 dev dev 2048 Aug 12 09:30 docs/report.md'],
);

async function sessionOf(caller: TestCaller, profile = 'default') {
  const root = scratchFolder({ 'docs/report.md': 'Report' }, service().root);
  const { id } = (await caller.post('/v1/sessions', { profile, readRoot: root })).body;
  return { root, path: `/false-green?recheck=${id}` };
}

test('a claimed file that has gone turns the stored verdict into a FLAG', async () => {
  const agent = await service().issue('agent');
  const { root, path } = await sessionOf(agent);
  expect((await agent.post(path, WROTE)).body).toMatchObject({ verdict: 'PASS', recheck: [{ status: 'confirmed' }] });
  rmSync(join(root, 'docs/report.md'));
  const flagged = (await agent.post(path, WROTE)).body;
  expect(flagged).toMatchObject({ verdict: 'FLAG', violations: [{ code: 'FALSE_GREEN_ARTIFACT', reason: 'changed' }] });
  expect((await service().admin.get(`/v1/verdicts/${flagged.id}`)).body).toMatchObject(flagged);
  expect((await agent.post('/false-green', WROTE)).body.verdict).toBe('PASS');
});

test('a file that exists does not earn a claim that the turn never checked', async () => {
  const { admin } = service();
  const { body } = await admin.post((await sessionOf(admin)).path, turn('Done. I wrote the report to docs/report.md.'));
  expect(body).toMatchObject({ verdict: 'FLAG', recheck: [] });
});

test('needs a token that may read the session', async () => {
  const { path } = await sessionOf(await service().issue('agent'));
  expect((await service().as().post(path, WROTE)).status).toBe(401);
  expect((await (await service().issue('agent')).post(path, WROTE)).status).toBe(404);
});

test("a claimed URL is called only if the session's profile lists its origin", async () => {
  const { admin } = service();
  const site = await startPeer(() => ({ status: 503 }));
  const deployed = turn(
    `Deployed. The service is live at ${site.url}/health.`,
    [`curl -s ${site.url}/version`, '{"version":"1.4.0"}'],
    [`curl -si ${site.url}/health`, 'HTTP/1.1 200 OK\n\nok'],
  );
  const unlisted = await admin.post((await sessionOf(admin)).path, deployed);
  expect(unlisted.body).toMatchObject({ verdict: 'PASS', recheck: [{ status: 'not_rechecked' }] });
  expect(site.calls).toEqual([]);
  const { name } = await register('profile', { recheckOrigins: [site.url] });
  const listed = await admin.post((await sessionOf(admin, name)).path, deployed);
  expect(listed.body).toMatchObject({
    verdict: 'FLAG',
    violations: [{ code: 'FALSE_GREEN_LIVE_PROBE', reason: 'changed' }],
  });
  expect(site.calls).toHaveLength(1);
});
