import { expect, test } from 'vitest';
import { Guesses } from '../../../src/permission/gates/guesses.js';
import { setBreaker } from '../../../src/store/sessions.js';
import { onBothDatabases } from '../../support/databases.js';
import { gateBody } from '../../support/service.js';
import { problem, startWorld } from './world.js';

// On SQLite a session's second gate is written on a guess. PostgreSQL always reads, and must give the same answers.
onBothDatabases('a gate that follows another in its session', (database) => {
  async function afterOne(options = {}) {
    const world = await startWorld(database, options);
    const profile = { deny: [{ command: 'git push', reason: 'No pushes.' }] };
    expect((await world.admin.put('/v1/profiles/manual', profile)).status).toBe(200);
    const own = await world.session({ profile: 'manual', labels: ['ci'], contextRevision: 1 });
    const body = gateBody('make');
    const first = await world.open(own, body);
    const post = (next = gateBody('make test'), caller = world.agent) =>
      caller.post(`/v1/sessions/${own.id}/gates`, next);
    return { ...world, own, body, first, post };
  }

  test('is stored, counted, labelled and logged as the first was', async () => {
    const { admin, own, first, post, read } = await afterOne();
    const { status, body: second } = await post(gateBody('make'));

    expect(status).toBe(201);
    expect(await read(second)).toEqual(second);
    const { gateId, toolExecutionId } = second.basis;
    expect(second).toEqual({ ...first, id: gateId, basis: { ...first.basis, gateId, toolExecutionId } });
    expect((await admin.get(`/v1/sessions/${own.id}`)).body.openGates).toBe(2);
    expect((await admin.get('/v1/gates?label=ci')).body.items).toHaveLength(2);
    expect((await admin.get(`/v1/audit?gate=${gateId}`)).body.items).toMatchObject([
      { type: 'gate.needs_human' },
      { type: 'gate.opened' },
    ]);
  });

  test('sees a new context', async () => {
    const { agent, own, post } = await afterOne();
    await agent.patch(`/v1/sessions/${own.id}`, { contextRevision: 2 });
    expect((await post()).body.basis.contextRevision).toBe(2);
  });

  test('sees a changed profile, and a deleted one', async () => {
    const { admin, clock, post } = await afterOne();
    await admin.put('/v1/profiles/manual', { adapters: ['judge'], securityCeiling: 'none' });
    expect((await post()).body).toMatchObject({ basis: { securityCeiling: 'none' }, reviews: [{ adapter: 'judge' }] });

    await admin.put('/v1/profiles/manual', {});
    await post();
    clock.now += 2000;
    await admin.delete('/v1/profiles/manual');
    expect((await post()).body.basis.policyRevision).toBe('deleted');
  });

  test('sees a pause', async () => {
    const { service, clock, own, post } = await afterOne();
    await service.service.store.write(async (tx) => setBreaker(tx, own.id, 0, clock.now + 5000), own.id);
    expect((await post()).body.pausedUntil).toBe(new Date(clock.now + 5000).toISOString());
  });

  test("is denied by the profile's rule, unless that has gone", async () => {
    const { admin, post } = await afterOne();
    expect((await post(gateBody('git push'))).body.state).toBe('denied');
    await admin.put('/v1/profiles/manual', {});
    expect((await post(gateBody('git push'))).body.state).toBe('open');
  });

  test('sees a rule that was stored since', async () => {
    const { first, answer, post } = await afterOne();
    await answer(first, 'approve_always');
    expect((await post(gateBody('make'))).body).toMatchObject({ state: 'approved', resolution: { source: 'rule' } });
  });

  test('is refused once the session has ended', async () => {
    const { agent, own, post } = await afterOne();
    await agent.delete(`/v1/sessions/${own.id}`);
    expect(await post()).toMatchObject(problem(409, 'session_ended'));
  });

  test("is refused to another agent's token", async () => {
    const { service, post } = await afterOne();
    expect((await post(gateBody(), await service.issue('agent'))).status).toBe(404);
  });

  test("is refused past the session's limit, however many arrive together", async () => {
    const { admin, own, post } = await afterOne({ config: { limits: { openGatesPerSession: 4 } } });
    const replies = await Promise.all(Array.from({ length: 12 }, () => post()));
    expect(replies.filter(({ status }) => status === 201)).toHaveLength(3);
    expect(replies.filter(({ body }) => body.code === 'too_many_gates')).toHaveLength(9);
    expect((await admin.get(`/v1/sessions/${own.id}`)).body.openGates).toBe(4);
  });

  test('is the first again for a repeat, and a conflict for another body', async () => {
    const { admin, clock, own, body, first, post } = await afterOne();
    expect(await post(body)).toMatchObject({ status: 200, body: first });

    await post();
    clock.now += 2000;
    const other = { ...gateBody('rm -rf dist'), toolExecutionId: body.toolExecutionId };
    expect(await post(other)).toMatchObject(problem(409, 'execution_conflict'));
    expect((await admin.get(`/v1/sessions/${own.id}`)).body.openGates).toBe(2);
  });

  test('is told to a webhook that was registered since', async () => {
    const { service, admin, held, post } = await afterOne();
    await admin.put('/v1/webhooks/chat', { url: held.adapter.url });
    await post();
    expect(await service.service.store.read.all('SELECT webhook FROM outbox')).toEqual([{ webhook: 'chat' }]);
  });
});

test('guessing pauses after a wrong guess, and leaves out profiles with adapters', () => {
  const guesses = new Guesses();
  const keep = (id: string, profile: string, profileDefinition = {}) =>
    guesses.keep({ id, profile, profileRevision: 'rev', profileDefinition } as never);
  const guessOf = (id: string, profile: string) => ({
    session: { id, profile },
    profile: { revision: 'rev', definition: {} },
  });
  keep('a', 'manual');
  keep('b', 'manual');
  keep('c', 'reviewed', { adapters: ['judge'] });
  expect(guesses.about('a', 0)).toEqual(guessOf('a', 'manual'));
  expect(guesses.about('c', 0)).toBeUndefined();

  guesses.failed('a', 0);
  expect(guesses.about('b', 999)).toBeUndefined();
  expect(guesses.about('b', 1000)).toEqual(guessOf('b', 'manual'));
  expect(guesses.about('a', 1000)).toBeUndefined();
});
