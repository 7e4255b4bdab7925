import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { httpApi } from '../../../src/client/node-transport.js';
import { EVIDENCE_KINDS } from '../../../src/contract/vocabulary.js';
import { serveEvidence } from '../../../src/workspace/relay/serve.js';
import { problem, startWorld } from '../../permission/gates/world.js';
import { type Database, onBothDatabases, sqlite } from '../../support/databases.js';
import { scratchFolder, writeFiles } from '../../support/folders.js';
import { gateBody, startTestService } from '../../support/service.js';

/** A reverse proxy that sends each request to the next replica. */
async function startProxy(replicas: string[]) {
  let turn = 0;
  const server = createServer((request, reply) => {
    const { method, headers, url } = request;
    const upstream = forward(`${replicas[turn++ % replicas.length]}${url}`, { method, headers }, (answer) =>
      answer.pipe(reply.writeHead(answer.statusCode!, answer.headers)),
    );
    request.pipe(upstream.on('error', () => reply.destroy()));
    reply.on('close', () => upstream.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** The laptop's folder is outside the service's roots, so nothing but the relay can read it. */
async function startLaptop(database: Database, limits = {}) {
  const location = await database.create();
  const world = await startWorld({ ...database, create: async () => location }, { config: { limits } });
  const { admin, agent, held, service, clock } = world;
  const replicas = [service];
  if ('url' in location) {
    replicas.push(await startTestService({ config: { databaseUrl: location.url }, clock: () => clock.now }));
    onTestFinished(replicas[1].close);
  }
  const api = httpApi(await startProxy(replicas.map(({ url }) => url)), agent.token);
  await admin.put('/v1/adapters/reader', { ...held.adapter, evidenceKinds: EVIDENCE_KINDS });
  const evidence = { access: 'builtin', containment: 'builtin', allowedKinds: EVIDENCE_KINDS };
  await admin.put('/v1/profiles/team', {
    adapters: ['reader'],
    securityCeiling: 'w',
    evidence,
    observations: 'builtin',
  });
  const home = scratchFolder({
    'shop/a.txt': 'one',
    'shop/b.txt': 'one',
    'shop/.env': 'KEY=1',
    'diary.txt': 'private',
  });
  const root = join(home, 'shop');

  async function underReview(readRoot = root) {
    const session = await world.session({ profile: 'team', relay: true, readRoot });
    const body = gateBody('rm b.txt');
    const hook = new AbortController();
    const { toolExecutionId } = body;
    const serving = serveEvidence({ api, sessionId: session.id, toolExecutionId, readRoot: root, signal: hook.signal });
    const leave = () => (hook.abort(), serving);
    onTestFinished(leave);
    const gate = await world.open(session, body);
    const { reviewId, evidence } = await held.reviewOf(gate.id);
    const ask = (path: string) =>
      service.as(evidence.token).post(`/v1/reviews/${reviewId}/evidence`, { kind: 'fs.read', args: { path } });
    return { session, gate, ask, leave, reviewed: () => world.read(gate, '?wait=50&until=reviewed') };
  }
  return { ...world, home, root, underReview };
}

onBothDatabases('evidence from a laptop', (database) => {
  test('approves a gate, is rechecked there, and stays in no table', async () => {
    const { service, agent, root, assess, underReview } = await startLaptop(database);
    const { gate, ask, reviewed } = await underReview();
    for (const reply of await Promise.all([ask('a.txt'), ask('a.txt'), ask('b.txt')]))
      expect(reply.body.result.content).toBe('one');
    await assess(gate);
    expect(await reviewed()).toMatchObject({ state: 'approved', relay: true, targets: ['b.txt'] });
    expect((await agent.post(`/v1/gates/${gate.id}/recheck`)).body.fresh).toBe(true);

    const changing = await underReview();
    await changing.ask('a.txt');
    writeFiles(root, { 'a.txt': 'two' });
    await assess(changing.gate);
    expect(await changing.reviewed()).toMatchObject({ state: 'open', reviews: [{ status: 'stale' }] });
    await expect.poll(() => service.service.store.read.all('SELECT * FROM relay_calls')).toEqual([]);
  });
});

test("the laptop's own root and secret rules hold, whatever the service believes", async () => {
  const { home, underReview } = await startLaptop(sqlite);
  const { ask } = await underReview(home);
  expect(await ask(join(home, 'diary.txt'))).toMatchObject(problem(403, 'containment_refused'));
  expect(await ask('.env')).toMatchObject(problem(403, 'access_refused'));
});

test('a hook that goes away fails the review, and its gate is not fresh', async () => {
  const { agent, assess, underReview } = await startLaptop(sqlite, { relayTimeoutMs: 1500 });
  const [asking, assessed] = [await underReview(), await underReview()];
  await Promise.all([asking.leave(), assessed.leave()]);
  const [refusal, recheck] = await Promise.all([
    asking.ask('a.txt'),
    agent.post(`/v1/gates/${asking.gate.id}/recheck`),
    assess(assessed.gate),
  ]);
  expect(refusal).toMatchObject(problem(403, 'evidence_failed'));
  expect(recheck.body.fresh).toBe(false);
  const gone = expect.stringContaining('did not answer');
  expect(await asking.reviewed()).toMatchObject({ state: 'open', reviews: [{ status: 'failed', reason: gone }] });
  expect(await assessed.reviewed()).toMatchObject({ state: 'open', reviews: [{ status: 'stale', reason: gone }] });
});

test("a token's roots bound a relayed session, and its stored rules are for that token alone", async () => {
  const { service, agent, session, open, answer } = await startWorld(sqlite);
  const bound = await service.issue('agent', { roots: ['/home/dev/shop'] });
  const place = { profile: 'default', relay: true, readRoot: '/home/dev/shop' };
  for (const readRoot of ['/home/dev/shop/../other', 'shop', undefined]) {
    expect(await bound.post('/v1/sessions', { ...place, readRoot })).toMatchObject(problem(422, 'invalid_read_root'));
  }
  await answer(await open(await session(place)), 'approve_always');
  const states = [];
  for (const caller of [agent, bound])
    states.push((await open(await session(place, caller), gateBody(), caller)).state);
  expect(states).toEqual(['approved', 'open']);
});
