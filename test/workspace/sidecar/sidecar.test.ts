import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { newSecret } from '../../../src/lib/signature.js';
import { startSidecar } from '../../../src/workspace/sidecar/server.js';
import { expectApproved, expectHuman, useStage } from '../../permission/review/stage.js';
import { scratchFolder, writeFiles } from '../../support/folders.js';
import { never, type PeerReply, startPeer } from '../../support/peer.js';
import { startProgram } from '../../support/programs.js';

const { service, register, underReview } = useStage();

/** A registered sidecar whose root lies outside the service's. Calls pass through a relay that a test can break. */
async function remote() {
  const root = scratchFolder({ 'a.txt': 'remote' });
  const link: { fault?: () => PeerReply | Promise<PeerReply> } = {};
  const relay = await startPeer(async ({ path, headers, text }) => {
    if (link.fault) return link.fault();
    const passed = Object.entries(headers).filter(([name]) => /^(webhook-|content-type)/.test(name));
    const reply = await fetch(sidecar.url + path, { method: 'POST', headers: passed, body: text });
    return { status: reply.status, body: await reply.text() };
  });
  const { name, secret } = await register('sidecar', { url: relay.url, timeoutMs: 30_000 });
  const sidecar = await startSidecar({ root, host: '127.0.0.1', port: 0, secret });
  onTestFinished(() => sidecar.close());
  const session = { sidecar: name, readRoot: root };
  return { root, name, secret, link, relay, url: sidecar.url, session };
}

test('a gate is approved on evidence from behind a sidecar, which is sent no credential', async () => {
  const { session, relay, secret } = await remote();
  const { gate, review } = await underReview({ session });
  expect((await review.ask('fs.read', { path: 'a.txt' })).body.result.content).toBe('remote');
  expect((await service().as(secret).post(`/v1/gates/${gate.id}/response`, { action: 'approve' })).status).toBe(401);
  await review.assess();
  await expectApproved(gate);
  expect(JSON.stringify(relay.calls)).not.toMatch(/authorization|pgr_/i);
});

test('a file changed behind a sidecar makes the review stale', async () => {
  const { session, root } = await remote();
  const { gate, review } = await underReview({ session });
  await review.ask('fs.read', { path: 'a.txt' });
  writeFiles(root, { 'a.txt': 'edited' });
  await review.assess();
  await expectHuman(gate, 'stale', `fs.read ${root}/a.txt`);
});

test.each<[string, () => PeerReply, string]>([
  ['down', () => 'hang up', 'could not be reached'],
  ['broken', () => ({ status: 500 }), 'status 500'],
  ['another program', () => ({ body: { ok: true } }), 'another shape'],
])('a sidecar that is %s leaves the gate to a human, at each step', async (_name, fault, cause) => {
  const { session, link } = await remote();
  const [reading, rechecking] = [await underReview({ session }), await underReview({ session })];
  await rechecking.review.ask('fs.read', { path: 'a.txt' });
  link.fault = fault;
  expect((await reading.review.ask('fs.read', { path: 'a.txt' })).body.code).toBe('evidence_failed');
  await Promise.all([reading.review.assess(), rechecking.review.assess()]);
  await expectHuman(reading.gate, 'needs_human', cause);
  await expectHuman(rechecking.gate, 'stale', cause);
  await expectHuman(await reading.session.open({ workingDirectory: '.' }), 'failed', cause);
  expect((await service().admin.post('/v1/sessions', { profile: 'default', ...session })).body.code).toBe(
    'sidecar_unavailable',
  );
});

test('a slow sidecar leaves the gate to a human', async () => {
  const { session, link, name, relay } = await remote();
  const { gate, review } = await underReview({ session });
  await review.ask('fs.read', { path: 'a.txt' });
  await register('sidecar', { url: relay.url, timeoutMs: 100 }, name);
  link.fault = never;
  await review.assess();
  await expectHuman(gate, 'stale', 'did not answer in time');
});

test("a read root must lie inside the sidecar's root and the token's", async () => {
  const { name, root } = await remote();
  writeFiles(root, { 'app/a.txt': '' });
  const agent = await service().issue('agent', { roots: [join(root, 'app')] });
  const create = (readRoot: string, caller = service().admin) =>
    caller.post('/v1/sessions', { profile: 'default', sidecar: name, readRoot });
  expect((await create(service().root)).body.code).toBe('invalid_read_root');
  expect((await create(root, agent)).body.code).toBe('invalid_read_root');
  expect((await create(join(root, 'app'), agent)).status).toBe(201);
});

test('a sidecar answers only a fresh call that is signed with its secret, about its own root', async () => {
  const { url, secret, root } = await remote();
  async function status(key: string | undefined, { at = new Date(), about = root, extra = '' } = {}) {
    const body = JSON.stringify({ root: about, path: 'a.txt' });
    const headers = {
      'content-type': 'application/json',
      'webhook-id': 'msg_1',
      'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
      ...(key && { 'webhook-signature': new Webhook(key).sign('msg_1', at, body) }),
    };
    return (await fetch(`${url}/v1/contains`, { method: 'POST', headers, body: body + extra })).status;
  }
  expect(await status(secret)).toBe(200);
  expect(await status(undefined)).toBe(401);
  expect(await status(newSecret())).toBe(401);
  expect(await status(secret, { extra: ' ' })).toBe(401);
  expect(await status(secret, { at: new Date(Date.now() - 360_000) })).toBe(401);
  expect(await status(secret, { about: service().root })).toBe(403);
});

test('`proofgate sidecar` serves a root, and stops cleanly', async () => {
  const root = scratchFolder({ 'a.txt': 'remote' });
  const { name, secret } = await register('sidecar', { url: (await startPeer(never)).url });
  const command = ['dist/proofgate.cjs', 'sidecar', '--root', root, '--port', '0'];
  const { url, stop } = await startProgram([process.execPath, ...command], { PROOFGATE_SIDECAR_SECRET: secret });
  await register('sidecar', { url, timeoutMs: 30_000 }, name);
  const { review } = await underReview({ session: { sidecar: name, readRoot: root } });
  expect((await review.ask('fs.read', { path: 'a.txt' })).body.result.content).toBe('remote');
  expect(await stop()).toEqual([0, null]);
});

test.each([
  ['no secret', '.', '', /Set PROOFGATE_SIDECAR_SECRET/],
  ['a root that is no folder', 'missing', newSecret(), /is not a folder/],
])('`proofgate sidecar` with %s says so', (_name, folder, secret, message) => {
  const command = ['dist/proofgate.cjs', 'sidecar', '--root', join(scratchFolder(), folder), '--port', '0'];
  const ended = spawnSync(process.execPath, command, { env: { PROOFGATE_SIDECAR_SECRET: secret }, encoding: 'utf8' });
  expect(ended).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});
