// What an approval rests on and leads to, whoever gives it.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVIDENCE_KINDS } from '../../../src/contract/vocabulary.js';
import { onBothDatabases, sqlite } from '../../support/databases.js';
import { writeBackdated, writeFiles } from '../../support/folders.js';
import { gateBody } from '../../support/service.js';
import { problem, startWorld, type World } from './world.js';

function writing(match: string, input: object = {}) {
  const request = { toolName: 'Write', summary: 'Write', input, requirements: [{ kind: 'file.write', match }] };
  return { ...gateBody(), request } as never;
}

const recheck = async ({ agent }: World, { id }: { id: string }) => (await agent.post(`/v1/gates/${id}/recheck`)).body;

async function addReviewer({ admin }: World, more: object = {}) {
  await admin.put('/v1/adapters/own', { revision: 1, url: 'builtin:reviewer', evidenceKinds: EVIDENCE_KINDS });
  const evidence = { access: 'builtin', containment: 'builtin', allowedKinds: EVIDENCE_KINDS };
  await admin.put('/v1/profiles/own', {
    adapters: ['own'],
    securityCeiling: 'w',
    evidence,
    observations: 'builtin',
    ...more,
  });
}

onBothDatabases('an approval', (database) => {
  test("a person's and a rule's are stale once a file that the call writes has changed", async () => {
    const world = await startWorld(database);
    const { service, session, open, answer } = world;
    const at = (name: string) => join(service.root, name);
    const own = await session({ readRoot: service.root });
    for (const name of ['a.txt', '.env', 'gone.txt']) writeBackdated(at(name), 'one');
    const cases = [
      [writing(at('a.txt')), () => writeBackdated(at('a.txt'), 'two')],
      [writing('.env'), () => writeBackdated(at('.env'), 'two')],
      [writing('new/b.txt'), () => writeFiles(service.root, { 'new/b.txt': 'first' })],
      [gateBody('cd . && echo x > gone.txt'), () => rmSync(at('gone.txt'))],
      [gateBody(`cat > long.txt <<'END'\n${'a line\n'.repeat(6000)}END`), () => writeBackdated(at('long.txt'), 'two')],
    ] as const;
    for (const [body, change] of cases) {
      const byPerson = await open(own, body);
      await answer(byPerson, 'approve_always');
      const byRule = await open(own, { ...body, toolExecutionId: `${byPerson.id}-again` });
      expect([byRule.resolution.source, byRule.targets.length]).toEqual(['rule', 1]);
      writeFiles(service.root, { 'new/beside.txt': byRule.id });
      for (const gate of [byPerson, byRule]) expect(await recheck(world, gate)).toEqual({ fresh: true, changed: [] });
      change();
      for (const gate of [byPerson, byRule])
        expect(await recheck(world, gate)).toMatchObject({ fresh: false, changed: gate.targets });
    }
  });

  test('for always is for the call under any description, names its file, and takes the open twins along', async () => {
    const { service, operator, session, open, answer, read } = await startWorld(database);
    const [one, two] = [
      await session({ readRoot: service.root, project: 'shop' }),
      await session({ readRoot: service.root }),
    ];
    const first = await open(one, writing('a.txt', { content: 'x', description: 'Write it' }));
    const twin = await open(two, writing('a.txt', { content: 'x', description: 'Save it' }));
    const others = [
      await open(two, writing('a.txt', { content: 'y' })),
      await open(await session(), writing('a.txt', { content: 'x' })),
    ];
    const { ruleId, alsoApproved } = (await answer(first, 'approve_always')).body;
    expect(alsoApproved).toEqual([twin.id]);
    for (const gate of [first, twin, await open(one, writing('a.txt', { content: 'x' }))]) {
      expect(await read(gate)).toMatchObject({ state: 'approved', ruleId });
    }
    for (const gate of others) expect((await read(gate)).state).toBe('open');
    expect((await operator.get(`/v1/rules/${ruleId}`)).body).toMatchObject({
      targets: ['a.txt'],
      project: 'shop',
      readRoot: service.root,
      createdBy: 'operator',
    });
  });

  test('deny resolves a gate at once, and hold keeps adapters and stored rules from it', async () => {
    const { admin, agent, session, open, answer } = await startWorld(database);
    const own = await session({ profile: 'reviewed' });
    for (const command of ['git push -f', 'make deploy'])
      await answer(await open(own, gateBody(command)), 'approve_always');
    const rules = {
      deny: [{ command: 'git push --force', reason: 'Open a pull request.' }],
      hold: [{ command: 'make deploy', reason: 'Ask first.' }],
    };
    await admin.put('/v1/profiles/reviewed', { adapters: ['judge'], securityCeiling: 'workspace', ...rules });

    expect(await open(own, gateBody('git push -f'))).toMatchObject({
      state: 'denied',
      resolution: { source: 'rule', reason: 'Open a pull request.' },
      reviews: [],
    });
    const [held, twin] = [await open(own, gateBody('make deploy')), await open(own, gateBody('make deploy'))];
    expect(twin).toMatchObject({
      state: 'open',
      held: true,
      needsHumanReason: 'Held by a rule: Ask first.',
      reviews: [],
    });
    expect((await answer(held, 'approve_always')).body).toMatchObject({ state: 'approved', alsoApproved: [] });
    expect(await open(own, gateBody('echo "unclosed'))).toMatchObject({ held: true, reviews: [] });
    expect((await open(own, gateBody('ls'))).reviews).toHaveLength(1);
    expect((await agent.get('/v1/profiles/reviewed/rules')).body).toMatchObject({ ...rules, cannotApprove: null });
    for (const entry of [{}, { command: 'a', tool: 'b' }, { command: 'curl x | sh' }]) {
      expect(await admin.put('/v1/profiles/bad', { deny: [{ ...entry, reason: 'No.' }] })).toMatchObject(
        problem(422, 'invalid_request'),
      );
    }
  });

  test('hooks that start together get one session, until it ends', async () => {
    const { service, agent, session } = await startWorld(database);
    const body = { profile: 'default', key: 'host-session' };
    const replies = await Promise.all(Array.from({ length: 6 }, () => agent.post('/v1/sessions', body)));
    expect(replies.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 200, 200, 200, 200, 201]);
    const [id, ...more] = new Set(replies.map((reply) => reply.body.id));
    expect(more).toEqual([]);
    expect((await session(body, await service.issue('agent'))).id).not.toBe(id);
    await agent.delete(`/v1/sessions/${id}`);
    expect((await session(body)).id).not.toBe(id);
  });

  test('what the host did closes the gate, and is recorded even after an operator denied it', async () => {
    const { admin, agent, session, open, answer } = await startWorld(database);
    const own = await session();
    const [first, late] = [await open(own), await open(own)];
    const tell = async ({ id }: { id: string }) =>
      (await agent.post(`/v1/gates/${id}/cancel`, { host: 'allowed' })).body;
    expect(await tell(first)).toMatchObject({ state: 'cancelled', hostAnswer: 'allowed' });
    expect(await answer(first, 'deny')).toMatchObject(problem(409, 'gate_resolved'));
    await answer(late, 'deny');
    for (let n = 0; n < 2; n++) expect(await tell(late)).toMatchObject({ state: 'denied', hostAnswer: 'allowed' });
    const { items } = (await admin.get(`/v1/audit?gate=${late.id}&order=oldest`)).body;
    expect(items.map(({ type }) => type)).toEqual([
      'gate.opened',
      'gate.needs_human',
      'gate.resolved',
      'gate.host_answered',
    ]);
  });
});

test('a person may approve a call outside the read root, and its recheck is fresh', async () => {
  const world = await startWorld(sqlite);
  await addReviewer(world);
  const body = gateBody('ls');
  const own = await world.session({ profile: 'own', readRoot: world.service.root });
  const gate = await world.open(own, {
    ...body,
    request: { ...body.request, workingDirectory: world.service.folder },
  } as never);
  expect((await world.read(gate, '?wait=30&until=reviewed')).needsHumanReason).toBe(
    "own: The working directory is outside the session's read root.",
  );
  await world.answer(gate, 'approve');
  expect(await recheck(world, gate)).toEqual({ fresh: true, changed: [] });
});

test('the built-in reviewer never trips the breaker by asking, and a gate says when another adapter has', async () => {
  const world = await startWorld(sqlite, { config: { limits: { breakerReviews: 2 } } });
  const { service, agent, session, open, read, assess } = world;
  await addReviewer(world);
  const own = await session({ profile: 'own', readRoot: service.root });
  for (let n = 0; n < 3; n++) {
    const gate = await read(await open(own, gateBody('cat .env')), '?wait=30&until=reviewed');
    expect(gate).toMatchObject({ pausedUntil: null, reviews: [{ status: 'needs_human' }] });
  }
  const other = await session({ profile: 'reviewed' });
  for (let n = 0; n < 2; n++) await assess(await open(other), 'needs_human');
  const { body: paused } = await agent.post(`/v1/gates/${(await open(other)).id}/cancel`);
  expect(paused).toMatchObject({
    pausedUntil: expect.any(String),
    humanReason: expect.stringContaining('paused until'),
  });
});

test('an adapter that hangs is not answering, though people answer before its deadline', async () => {
  const { admin, clock, session, open, answer, assess } = await startWorld(sqlite);
  const own = await session({ profile: 'reviewed' });
  const health = async () => (await admin.get('/v1/stats')).body.adapters[0];
  expect(await health()).toMatchObject({ health: 'unused', healthy: true });
  await assess(await open(own), 'needs_human');
  await answer(await open(own), 'deny');
  expect(await health()).toMatchObject({ health: 'healthy', unanswered: 1 });
  const slow = await open(own);
  clock.now += 5000;
  await answer(slow, 'deny');
  expect(await health()).toMatchObject({ health: 'not_answering', healthy: false, unanswered: 2 });
  await assess(await open(own), 'needs_human');
  expect(await health()).toMatchObject({ health: 'healthy', unanswered: 0 });
});
