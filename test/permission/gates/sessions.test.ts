import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { onBothDatabases } from '../../support/databases.js';
import { gateBody } from '../../support/service.js';
import { idsOf, problem, startWorld } from './world.js';

onBothDatabases('sessions', (database) => {
  test('a session is made, revised and ended, and its end cancels only its open gates', async () => {
    const { agent, session, open, read, answer } = await startWorld(database);
    const made = await agent.post('/v1/sessions', { profile: 'default', contextRevision: 7, labels: { team: 'a' } });
    expect(made).toMatchObject({
      status: 201,
      body: { state: 'live', readRoot: null, contextRevision: 7, openGates: 0 },
    });
    const path = `/v1/sessions/${made.body.id}`;
    expect((await agent.patch(path, { contextRevision: 'b' })).body.contextRevision).toBe('b');
    const body = gateBody();
    const [waiting, denied, elsewhere] = [
      await open(made.body, body),
      await open(made.body),
      await open(await session()),
    ];
    expect(waiting.basis.contextRevision).toBe('b');
    await answer(denied, 'deny');
    expect((await agent.get(path)).body).toMatchObject({ openGates: 1, labels: { team: 'a' } });

    const woken = read(waiting, '?wait=60');
    expect([(await agent.delete(path)).status, (await agent.delete(path)).status]).toEqual([204, 204]);
    expect(await woken).toMatchObject({ state: 'cancelled', resolution: { source: 'owner', by: 'agent' } });
    expect([(await read(denied)).state, (await read(elsewhere)).state]).toEqual(['denied', 'open']);
    expect((await agent.get(path)).body).toMatchObject({ state: 'ended', openGates: 0 });
    expect(await agent.post(`${path}/gates`, gateBody())).toMatchObject(problem(409, 'session_ended'));
    expect(await agent.patch(path, { contextRevision: 1 })).toMatchObject(problem(409, 'session_ended'));
    expect(await agent.post(`${path}/gates`, body)).toMatchObject({ status: 200, body: { state: 'cancelled' } });
  });

  test("a read root is resolved, and must be a folder inside the service's roots and the token's", async () => {
    const { service, agent, session } = await startWorld(database);
    const [app, other] = [join(service.root, 'app'), join(service.root, 'other')];
    for (const folder of [app, other, `${service.root}-sibling`]) mkdirSync(folder);
    symlinkSync(app, join(service.root, 'link'));
    symlinkSync(service.folder, join(service.root, 'out'));
    expect((await session({ readRoot: join(service.root, 'link') })).readRoot).toBe(app);
    for (const readRoot of ['-sibling', '/..', '/out', '/missing'].map((tail) => service.root + tail)) {
      expect(await agent.post('/v1/sessions', { profile: 'default', readRoot })).toMatchObject(
        problem(422, 'invalid_read_root'),
      );
    }
    const bounded = await service.issue('agent', { roots: [app], profiles: ['default'] });
    expect((await session({ readRoot: app }, bounded)).readRoot).toBe(app);
    expect((await session({ readRoot: other }, bounded)).code).toBe('invalid_read_root');
    expect((await session({ profile: 'reviewed' }, bounded)).code).toBe('forbidden');
    expect((await session({ profile: 'missing' })).code).toBe('unknown_reference');
  });

  test("an agent sees its own sessions and gates, and cannot tell another's from none", async () => {
    const { service, agent, operator, session, open } = await startWorld(database);
    const other = await service.issue('agent');
    const [own, foreign] = [await session({ labels: ['x'] }), await session({ labels: ['x', 'y'] }, other)];
    const [ownGate, gate] = [await open(own), await open(foreign, gateBody(), other)];
    const replies = await Promise.all([
      agent.get(`/v1/sessions/${foreign.id}`),
      agent.patch(`/v1/sessions/${foreign.id}`, { contextRevision: 1 }),
      agent.delete(`/v1/sessions/${foreign.id}`),
      agent.post(`/v1/sessions/${foreign.id}/gates`, gateBody()),
      agent.get(`/v1/gates/${gate.id}?wait=30`),
      agent.post(`/v1/gates/${gate.id}/cancel`),
      agent.post(`/v1/gates/${gate.id}/recheck`),
      agent.get('/v1/gates/%00'),
    ]);
    for (const reply of replies) expect(reply).toMatchObject(problem(404, 'not_found'));
    const list = async (caller: typeof agent, path: string) => idsOf((await caller.get(path)).body.items);
    expect(await list(agent, '/v1/gates?label=x')).toEqual([ownGate.id]);
    expect(await list(agent, `/v1/gates?session=${foreign.id}`)).toEqual([]);
    expect(await list(agent, '/v1/sessions?label=x')).toEqual([own.id]);
    await other.delete(`/v1/sessions/${foreign.id}`);
    expect(await list(operator, '/v1/sessions')).toEqual([foreign.id, own.id]);
    expect(await list(operator, '/v1/sessions?state=live')).toEqual([own.id]);
    expect(await list(operator, '/v1/sessions?state=ended&label=y')).toEqual([foreign.id]);
  });

  test('sessions of a token and open gates of a session stop at their limits, even when asked for together', async () => {
    const limits = { sessionsPerToken: 3, openGatesPerSession: 4 };
    const { service, agent, session, open, answer } = await startWorld(database, { config: { limits } });
    const sessions = await Promise.all([1, 2, 3, 4].map(() => session()));
    expect(sessions.map(({ code }) => code).sort()).toEqual(['too_many_sessions', undefined, undefined, undefined]);
    expect((await session({}, await service.issue('agent'))).state).toBe('live');
    const [first, second] = sessions.filter(({ id }) => id);
    await agent.delete(`/v1/sessions/${second.id}`);
    expect((await session()).state).toBe('live');

    const bodies = [1, 2, 3, 4, 5].map(() => gateBody());
    const replies = await Promise.all(bodies.map((body) => agent.post(`/v1/sessions/${first.id}/gates`, body)));
    expect(replies.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 201, 201, 201, 429]);
    const opened = replies.findIndex(({ status }) => status === 201);
    expect((await open(first, bodies[opened])).id).toBe(replies[opened].body.id);
    await answer(replies[opened].body, 'deny');
    expect([(await open(first)).state, (await open(first)).code]).toEqual(['open', 'too_many_gates']);
  });

  test('a session whose profile was deleted is for a human, whatever rules it had', async () => {
    const { admin, session, open, answer } = await startWorld(database);
    await admin.put('/v1/profiles/brief', {});
    const own = await session({ profile: 'brief' });
    await answer(await open(own), 'approve_always');
    await admin.delete('/v1/profiles/brief');
    expect(await open(own)).toMatchObject({ state: 'open', needsHumanReason: expect.stringContaining('deleted') });
  });
});
