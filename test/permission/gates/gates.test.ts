import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { onBothDatabases } from '../../support/databases.js';
import { gateBody } from '../../support/service.js';
import { idsOf, problem, startWorld } from './world.js';

onBothDatabases('gates', (database) => {
  test('an execution opens one gate, however often and in whatever key order it is sent', async () => {
    const { agent, session, open } = await startWorld(database);
    const own = await session();
    const body = gateBody('ls');
    const post = (sent: object) => agent.post(`/v1/sessions/${own.id}/gates`, sent);
    const replies = await Promise.all([post(body), post(body), post({ request: body.request, ...body })]);
    expect(replies.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 200, 201]);
    const gate = replies[0].body;
    for (const reply of replies) expect(reply.body).toEqual(gate);
    expect(gate).toMatchObject({
      state: 'open',
      needsHuman: true,
      resolution: null,
      reviews: [],
      request: body.request,
    });
    for (const change of [
      { request: gateBody('rm').request },
      { timeoutMs: 5 },
      { context: [{ role: 'user', text: '' }] },
    ]) {
      expect(await post({ ...body, ...change })).toMatchObject(problem(409, 'execution_conflict', { gateId: gate.id }));
    }
    expect((await open(await session(), body)).id).not.toBe(gate.id);
  });

  test('the basis holds a digest of all the request but its summary and descriptions', async () => {
    const { admin, session, open } = await startWorld(database);
    const own = await session({ profile: 'reviewed' });
    const requirement = { kind: 'file.write', match: 'a' };
    const request = {
      toolName: 'Write',
      summary: 's',
      input: { z: [1, null], summary: 'é' },
      requirements: [requirement],
    };
    const gate = await open(own, { toolExecutionId: 'one', request });
    const canonical =
      '{"input":{"summary":"é","z":[1,null]},"requirements":[{"kind":"file.write","match":"a"}],"toolName":"Write"}';
    expect(gate.basis).toEqual({
      gateId: gate.id,
      toolExecutionId: 'one',
      contextRevision: own.contextRevision,
      securityCeiling: 'workspace',
      policyRevision: (await admin.get('/v1/profiles/reviewed')).body.policyRevision,
      subjectDigest: createHash('sha256').update(canonical).digest('hex'),
    });
    const isSame = async (change: object) =>
      (await open(own, gateBody('', { request: { ...request, ...change } }))).basis.subjectDigest ===
      gate.basis.subjectDigest;
    expect(await isSame({ summary: 'other', requirements: [{ ...requirement, description: 'd' }] })).toBe(true);
    const hidden = JSON.parse('{"z":[1,null],"summary":"é","__proto__":{"force":true}}');
    for (const change of [
      { command: '' },
      { workingDirectory: '/' },
      { toolName: 'Edit' },
      { input: hidden },
      { requirements: [] },
    ]) {
      expect(await isSame(change), JSON.stringify(change)).toBe(false);
    }
  });

  test('one answer wins, and each loser is told what did', async () => {
    const { agent, operator, session, open, read, answer } = await startWorld(database);
    const gate = await open(await session());
    const forged = await operator.post(`/v1/gates/${gate.id}/response`, { action: 'approve', source: 'classifier' });
    expect(forged).toMatchObject(problem(422, 'invalid_request'));
    const replies = await Promise.all([
      answer(gate, 'deny', 'no'),
      answer(gate, 'approve'),
      agent.post(`/v1/gates/${gate.id}/cancel`),
    ]);
    const { state, resolution } = await read(gate);
    expect(replies.filter(({ status }) => status === 200)).toMatchObject([
      { body: { state, resolution, needsHuman: false } },
    ]);
    const lost = problem(409, 'gate_resolved', { state, resolution });
    expect(replies.filter(({ status }) => status !== 200)).toMatchObject([lost, lost]);
    expect(await answer({ id: 'gate_0' }, 'deny')).toMatchObject(problem(404, 'not_found'));
  });

  test("an answer and a cancel name who and why, and end the gate's review", async () => {
    const { agent, clock, session, open, answer, assess } = await startWorld(database);
    const own = await session({ profile: 'reviewed' });
    const [denied, cancelled] = [await open(own), await open(own)];
    const at = new Date((clock.now += 1500)).toISOString();
    expect((await answer(denied, 'deny', 'Not\0 on main')).body).toMatchObject({
      state: 'denied',
      resolution: { source: 'human', by: 'operator', reason: 'Not\0 on main', at },
      reviews: [{ status: 'cancelled', endedAt: at }],
    });
    expect((await agent.post(`/v1/gates/${cancelled.id}/cancel`, { reason: 'Interrupted' })).body).toMatchObject({
      state: 'cancelled',
      resolution: { source: 'owner', by: 'agent', reason: 'Interrupted' },
      reviews: [{ status: 'cancelled' }],
    });
    expect((await answer(await open(own), 'deny', 'x'.repeat(2048))).status).toBe(200);
    expect((await answer(await open(own), 'deny', 'x'.repeat(2049))).status).toBe(422);
    expect((await answer(denied, 'approve')).body.state).toBe('denied');
    expect((await assess(await open(own))).status).toBe(200);
  });

  test('a wait ends on resolution, or with until=reviewed when a human is needed, or when its time is up', async () => {
    const { agent, session, open, read, answer, assess } = await startWorld(database);
    const own = await session({ profile: 'reviewed' });
    const gate = await open(own);
    const [resolved, reviewed] = [read(gate, '?wait=60'), read(gate, '?wait=60&until=reviewed')];
    expect(await read(gate, '?wait=0.05&until=reviewed')).toMatchObject({ state: 'open', needsHuman: false });
    await assess(gate, 'needs_human');
    expect(await reviewed).toMatchObject({ state: 'open', needsHuman: true, reviews: [{ status: 'needs_human' }] });
    await answer(gate, 'approve');
    expect((await resolved).state).toBe('approved');
    expect((await read(gate, '?wait=60')).state).toBe('approved');
    for (const wait of ['61', '-1', 'soon']) {
      expect(await agent.get(`/v1/gates/${gate.id}?wait=${wait}`)).toMatchObject(problem(422, 'invalid_request'));
    }
    const allowed = await open(own);
    const approval = read(allowed, '?wait=60&until=reviewed');
    await assess(allowed);
    expect(await approval).toMatchObject({ state: 'approved', resolution: { source: 'classifier', by: 'judge' } });
  });

  test("a gate expires at its own time, else its profile's, else after five minutes", async () => {
    const { admin, clock, session, open, read, answer } = await startWorld(database);
    await admin.put('/v1/profiles/brief', { gateTimeoutMs: 2000 });
    const brief = await session({ profile: 'brief' });
    const gates = [
      await open(brief, gateBody('ls', { timeoutMs: 1000 })),
      await open(brief),
      await open(await session()),
    ];
    expect(gates.map(({ expiresAt }) => Date.parse(expiresAt) - clock.now)).toEqual([1000, 2000, 300_000]);
    clock.now += 1999;
    expect(await read(gates[0], '?wait=60')).toMatchObject({ state: 'expired', resolution: { source: 'timeout' } });
    expect((await read(gates[1])).state).toBe('open');
    clock.now += 1;
    expect(await answer(gates[1], 'approve')).toMatchObject(problem(409, 'gate_resolved', { state: 'expired' }));
    const week = 7 * 86_400_000;
    const lives = await Promise.all([0, week, week + 1].map((timeoutMs) => open(brief, gateBody('ls', { timeoutMs }))));
    expect(lives.map(({ code }) => code)).toEqual(['invalid_request', undefined, 'invalid_request']);
  });

  test('after a restart an open gate is for a human, its review is cancelled, and its timer runs on', async () => {
    const { service, clock, held, session, open, read, answer, assess } = await startWorld(database);
    const own = await session({ profile: 'reviewed' });
    const body = gateBody();
    const [reviewing, brief] = [await open(own, body), await open(own, gateBody('ls', { timeoutMs: 1000 }))];
    const denied = (await answer(await open(own), 'deny')).body;
    await held.reviewOf(reviewing.id);
    await service.restart();
    expect(await read(denied)).toEqual(denied);
    expect(await assess(reviewing)).toMatchObject(problem(409, 'review_closed'));
    const { id, basis, expiresAt } = reviewing;
    expect(await open(own, body)).toMatchObject({
      id,
      basis,
      expiresAt,
      needsHuman: true,
      reviews: [{ status: 'cancelled' }],
    });
    clock.now += 1000;
    expect((await read(brief, '?wait=60')).state).toBe('expired');
    expect((await answer(reviewing, 'approve')).body.state).toBe('approved');
  });

  test('the list takes every filter, and pages', async () => {
    const { operator, clock, session, open, read, answer } = await startWorld(database);
    const [a, b] = [await session({ labels: { team: 'a' } }), await session({ profile: 'reviewed', labels: ['ci'] })];
    const [denied, waiting] = [await open(a), await open(a)];
    clock.now += 1;
    const reviewing = await open(b);
    await answer(denied, 'deny');
    const expected = {
      '': [reviewing, waiting, denied],
      'state=open': [reviewing, waiting],
      'state=denied&label=team': [denied],
      'needsHuman=true': [waiting],
      'needsHuman=false': [reviewing, denied],
      [`session=${b.id}`]: [reviewing],
      'label=team%3Da': [waiting, denied],
      'label=ci&state=open': [reviewing],
      [`since=${reviewing.createdAt}`]: [reviewing],
      'since=1960-01-01T00:00:00Z&limit=1000': [reviewing, waiting, denied],
      'limit=1': [reviewing],
      [`cursor=${(await operator.get('/v1/gates?limit=1')).body.nextCursor}`]: [waiting, denied],
    };
    for (const [query, gates] of Object.entries(expected)) {
      expect(idsOf((await operator.get(`/v1/gates?${query}`)).body.items), query).toEqual(idsOf(gates));
    }
    expect((await operator.get('/v1/gates')).body).toEqual({
      items: await Promise.all([reviewing, waiting, denied].map((gate) => read(gate))),
      nextCursor: null,
    });
    for (const query of ['limit=0', 'limit=1001', 'state=done', 'since=yesterday', 'cursor=%27', 'needsHuman=maybe']) {
      expect(await operator.get(`/v1/gates?${query}`), query).toMatchObject(problem(422, 'invalid_request'));
    }
  });
});
