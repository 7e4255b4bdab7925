import { expect, test } from 'vitest';
import { onBothDatabases } from '../../support/databases.js';
import { readEvents } from '../../support/event-reader.js';
import { gateBody } from '../../support/service.js';
import { idsOf, startWorld } from './world.js';

const PATIENTLY = { timeout: 20_000 };

onBothDatabases('the log', (database) => {
  test('the audit log says who, what and why, and holds no secret and no context', async () => {
    const { admin, agent, operator, held, session, open, answer, assess } = await startWorld(database);
    const own = await session({ profile: 'reviewed' });
    const context = [{ role: 'user', text: 'planted-context' }];
    const gate = await open(own, gateBody('deploy --token planted-secret', { context }));
    await assess(gate, 'needs_human');
    await answer(gate, 'approve_always', 'Fine with password=planted-reason');
    const { secret } = (await admin.put('/v1/adapters/second', held.adapter)).body;

    const trail = async (query: string) => (await operator.get(`/v1/audit?${query}`)).body.items.toReversed();
    expect(await trail(`gate=${gate.id}`)).toMatchObject([
      { type: 'gate.opened', actor: 'agent', sessionId: own.id, data: { command: 'deploy --token [masked]' } },
      { type: 'review.started', actor: 'judge' },
      { type: 'review.assessed', data: { recommendation: 'needs_human' } },
      { type: 'review.ended', data: { status: 'needs_human' } },
      { type: 'gate.needs_human' },
      { type: 'gate.resolved', actor: 'operator', data: { source: 'human', reason: 'Fine with password=[masked]' } },
      { type: 'rule.created', actor: 'operator' },
    ]);
    expect(await trail(`session=${own.id}&type=session.created`)).toHaveLength(1);
    const all = (await operator.get('/v1/audit?limit=1000')).text + (await operator.get('/v1/rules')).text;
    const reviewToken = (await held.reviewOf(gate.id)).evidence.token;
    for (const hidden of ['planted', secret, agent.token, reviewToken, held.adapter.url])
      expect(all).not.toContain(hidden);
  });

  test('a resumed stream starts with its place, so a second break loses nothing', async () => {
    const { service, operator } = await startWorld(database);
    const reader = await readEvents(service.url, operator.token);
    await expect.poll(() => reader.lastId, PATIENTLY).toBeDefined();
    reader.close();
    const headers = { authorization: `Bearer ${operator.token}`, 'last-event-id': String(reader.lastId) };
    const stream = (await fetch(`${service.url}/v1/events`, { headers })).body?.getReader();
    expect(new TextDecoder().decode((await stream?.read())?.value)).toBe(
      `: connected at ${reader.lastId}\nid: ${reader.lastId}\n\n`,
    );
    await stream?.cancel();
  });

  test('a reader that resumes misses nothing and repeats nothing, across a reconnect and a restart', async () => {
    const { service, operator, session, open, answer } = await startWorld(database);
    const connect = (lastId?: string) => readEvents(service.url, operator.token, lastId);
    const idle = await connect();
    await expect.poll(() => idle.lastId, PATIENTLY).toBeDefined();
    idle.close();
    const own = await session({ profile: 'reviewed' });

    const first = await connect(idle.lastId);
    const gates = await Promise.all(Array.from({ length: 10 }, () => open(own)));
    await expect.poll(() => first.events.length, PATIENTLY).toBeGreaterThan(1);
    first.close();
    await first.ended;
    await answer(gates[0], 'approve');

    const second = await connect(first.lastId);
    await service.restart();
    await second.ended;
    await answer(gates[1], 'deny');

    const third = await connect(second.lastId);
    await answer(gates[2], 'deny');
    const log = (await operator.get(`/v1/audit?session=${own.id}&limit=1000`)).body.items.toReversed();
    await expect.poll(() => [first, second, third].flatMap(({ events }) => events), PATIENTLY).toEqual(log);
    const resolved = log.filter(({ type }) => type === 'gate.resolved');
    expect(resolved.map(({ gateId }) => gateId)).toEqual(idsOf(gates.slice(0, 3)));
  });

  test('stats count by state, source, wait, adapter and day', async () => {
    const { agent, operator, clock, session, open, read, answer, assess } = await startWorld(database);
    const [plain, reviewed] = [await session(), await session({ profile: 'reviewed' })];
    await agent.post(`/v1/gates/${(await open(plain)).id}/cancel`);
    clock.now += 86_400_000 - 1;
    await agent.patch(`/v1/sessions/${reviewed.id}`, { contextRevision: 1 });
    clock.now += 1;
    const [quick, slow, allowed, doubted] = [
      await open(plain),
      await open(plain),
      await open(reviewed),
      await open(reviewed),
    ];
    clock.now += 1000;
    await open(reviewed);
    await Promise.all([answer(quick, 'deny'), assess(allowed), assess(doubted, 'needs_human')]);
    await read(allowed, '?wait=60');
    clock.now += 2;
    await answer(slow, 'approve_always');
    await open(plain);

    const stats = (await operator.get('/v1/stats?days=2')).body;
    expect(stats.gates).toEqual({
      open: 2,
      needsHuman: 1,
      oldestOpenAt: doubted.createdAt,
      byState: { open: 2, approved: 3, denied: 1, cancelled: 1 },
      bySource: { human: 2, classifier: 1, rule: 1, owner: 1 },
    });
    expect(stats.timeToAnswer).toMatchObject({
      human: { count: 2, meanMs: 1001 },
      classifier: { count: 1, meanMs: 1000 },
    });
    expect(stats.timeToAnswer.human.buckets.map(({ count }) => count)).toEqual([1, 1, 0, 0, 0, 0, 0, 0]);
    expect(stats.adapters).toMatchObject([{ name: 'judge', healthy: true, byStatus: { allowed: 1, needs_human: 1 } }]);
    expect(stats.days.map(({ day, gates }) => [day, gates])).toEqual([
      ['2026-01-15', { cancelled: 1 }],
      ['2026-01-16', { approved: 3, denied: 1 }],
    ]);
    expect((await operator.get('/v1/stats?days=1')).body.gates.bySource.owner).toBeUndefined();

    clock.now += 90_000;
    await expect
      .poll(async () => (await operator.get('/v1/stats')).body, PATIENTLY)
      .toMatchObject({ gates: { needsHuman: 2 }, adapters: [{ healthy: false, latest: { status: 'timed_out' } }] });
  });
});
