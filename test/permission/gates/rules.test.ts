import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { onBothDatabases } from '../../support/databases.js';
import { gateBody } from '../../support/service.js';
import { problem, startWorld } from './world.js';

onBothDatabases('stored rules', (database) => {
  test('a rule approves the same subject, root, profile and ceiling, until it is revoked', async () => {
    const { service, admin, operator, session, open, answer } = await startWorld(database);
    const place = { profile: 'reviewed', readRoot: service.root };
    const setCeiling = (securityCeiling: string) =>
      admin.put('/v1/profiles/reviewed', { adapters: ['judge'], securityCeiling });
    const stateOf = async (change = {}, command = 'make') =>
      (await open(await session({ ...place, ...change }), gateBody(command))).state;
    const first = await open(await session(place), gateBody('make'));
    const twin = await open(await session(place), gateBody('make'));
    expect((await answer(first, 'approve_always')).body.alsoApproved).toEqual([twin.id]);
    const rules = (await operator.get('/v1/rules')).body.items;
    expect(rules).toMatchObject([
      {
        ...place,
        command: 'make',
        securityCeiling: 'workspace',
        sessionId: null,
        gateId: first.id,
        createdBy: 'operator',
      },
    ]);

    await service.restart();
    const reworded = gateBody('make');
    reworded.request.summary = 'Build it';
    expect(await open(await session(place), reworded)).toMatchObject({
      state: 'approved',
      resolution: { source: 'rule', by: rules[0].id },
      reviews: [],
    });
    mkdirSync(join(service.root, 'inner'));
    expect(await stateOf({}, 'make ')).toBe('open');
    for (const change of [{ readRoot: join(service.root, 'inner') }, { readRoot: undefined }, { profile: 'default' }]) {
      expect(await stateOf(change), JSON.stringify(change)).toBe('open');
    }
    await setCeiling('open');
    expect(await stateOf()).toBe('open');
    await setCeiling('workspace');
    expect(await stateOf()).toBe('approved');
    expect((await operator.delete(`/v1/rules/${rules[0].id}`)).status).toBe(204);
    expect(await stateOf()).toBe('open');
    expect(await operator.delete(`/v1/rules/${rules[0].id}`)).toMatchObject(problem(404, 'not_found'));
  });

  test('without a read root a rule is for its session alone, and only a winning approve_always writes one', async () => {
    const { operator, session, open, read, answer, assess } = await startWorld(database);
    const own = await session({ profile: 'reviewed' });
    const [once, reviewed] = [await open(own), await open(own)];
    await answer(once, 'approve');
    expect((await answer(once, 'approve_always')).status).toBe(409);
    await assess(reviewed);
    expect((await read(reviewed, '?wait=60')).state).toBe('approved');
    expect((await operator.get('/v1/rules')).body.items).toEqual([]);
    await answer(await open(own), 'approve_always');
    expect([(await open(own)).state, (await open(await session({ profile: 'reviewed' }))).state]).toEqual([
      'approved',
      'open',
    ]);
  });
});
