import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { daysOf } from '../../src/permission/gates/days.js';
import { countSelected, type Match, selectPage } from '../../src/store/pages.js';
import { idsOf, problem, startWorld } from '../permission/gates/world.js';
import { type Database, onBothDatabases, openTestStore, sqlite } from '../support/databases.js';
import { scratchFolder } from '../support/folders.js';
import { gateBody } from '../support/service.js';
import { EARNED, turn, UNEARNED } from './transcripts.js';

const HOUR = 3_600_000;
const iso = (time: number) => new Date(time).toISOString();
const queryOf = (fields: object) => new URLSearchParams(JSON.parse(JSON.stringify(fields))).toString();

/** Thirty gates and verdicts, five hours apart, from three places. */
async function startHistory(database: Database) {
  const world = await startWorld(database, { config: { limits: { sessionIdleMs: 1000 * HOUR } } });
  const { service, clock, operator } = world;
  const other = await service.issue('agent', { name: 'laptop-2' });
  const places = [
    { caller: world.agent, reporter: 'agent', project: 'shop', host: 'codex', labels: ['ci'] },
    { caller: world.agent, reporter: 'agent', project: 'a:b', host: 'claude-code', labels: [] },
    { caller: other, reporter: 'laptop-2', project: 'shop', host: 'claude-code', labels: ['ci'] },
  ];
  const sessions = await Promise.all(places.map(({ caller, reporter: _, ...stated }) => world.session(stated, caller)));
  const start = clock.now;
  const known = { gates: [] as any[], verdicts: [] as any[] };
  for (let n = 0; n < 30; n++) {
    clock.now += 5 * HOUR;
    const [place, session] = [places[n % 3], sessions[n % 3]];
    const text = ['make 100%', 'Grüße_senden', 'make all', 'npm test'][n % 4];
    const gate = await world.open(
      session,
      gateBody(text, { timeoutMs: 160 * HOUR - n * (5 * HOUR + 1) }),
      place.caller,
    );
    if (n % 5 < 3) await world.answer(gate, n % 5 ? 'approve' : 'deny');
    const posted = await place.caller.post(
      `/false-green?session=${session.id}`,
      n % 7 ? turn(`All tests pass for ${text}.`) : EARNED,
    );
    if (n % 2) await operator.put(`/v1/verdicts/${posted.body.id}/feedback`, { wrong: true });
    const facts = { ...place, session: session.id, at: clock.now };
    known.gates.unshift({ ...facts, id: gate.id, text, expiresAt: gate.expiresAt, isOpen: n % 5 >= 3 });
    known.verdicts.unshift({ ...facts, id: posted.body.id, text: n % 7 ? text : '' });
  }
  const filters = {
    project: fc.constantFrom('shop', 'a:b', 'none'),
    host: fc.constantFrom('codex', 'claude-code'),
    reporter: fc.constantFrom('agent', 'laptop-2'),
    label: fc.constant('ci'),
    since: fc.integer({ min: 0, max: 80 }).map((hours) => iso(start + hours * HOUR)),
    until: fc.integer({ min: 70, max: 160 }).map((hours) => iso(start + hours * HOUR)),
  };
  return { ...world, sessions, known, filters };
}

onBothDatabases('lists', (database) => {
  test('find what fits any filters, and each count of the statistics is the total of a list', async () => {
    const { admin, sessions, known, filters } = await startHistory(database);
    const get = async (path: string, query: object) => (await admin.get(`/v1/${path}?${queryOf(query)}`)).body;
    const session = fc.constantFrom(...sessions.flatMap(({ id }) => [id, id.slice(-8)]));
    const q = fc.constantFrom('MAKE', '0%', 'GRÜßE_', 'e_a');
    const finds = fc.asyncProperty(
      fc.constantFrom('gates', 'verdicts'),
      fc.record({ ...filters, session, q }, { requiredKeys: [] }),
      async (list, filter) => {
        const fitting = known[list].filter(
          (row) =>
            (['project', 'host', 'reporter'] as const).every((key) => (filter[key] ?? row[key]) === row[key]) &&
            (!filter.label || row.labels.includes(filter.label)) &&
            row.session.endsWith(filter.session ?? '') &&
            row.text.toLowerCase().includes(filter.q?.toLowerCase() ?? '') &&
            iso(row.at) >= (filter.since ?? '') &&
            iso(row.at) < (filter.until ?? '9'),
        );
        const { items, total } = await get(list, { ...filter, total: true, limit: 4 });
        expect([idsOf(items), total]).toEqual([idsOf(fitting).slice(0, 4), fitting.length]);
      },
    );
    await fc.assert(finds, { seed: 18, numRuns: 60 });

    const zones = fc.constantFrom('Asia/Kathmandu', 'America/Los_Angeles', 'UTC');
    const counts = fc.asyncProperty(
      fc.record(filters, { requiredKeys: ['since'] }),
      zones,
      async (filter, timeZone) => {
        const { gates, verdicts, days } = await get('stats', { ...filter, timeZone });
        const flags = { verdict: 'FLAG' };
        const each = (list: string, key: string, found: object, more = {}) =>
          Object.entries(found).map(
            ([value, count]) => [list, { ...more, [key]: value }, count.wrong ?? count] as const,
          );
        const links = [
          ...each('gates', 'state', gates.byState),
          ...each('gates', 'source', gates.bySource),
          ...each('verdicts', 'verdict', verdicts.byVerdict),
          ...each('verdicts', 'code', verdicts.byCode),
          ...each('verdicts', 'code', verdicts.wrong.byCode, { wrong: true }),
          ...each('verdicts', 'project', verdicts.wrong.byProject, { ...flags, wrong: true }),
          ['verdicts', { ...flags, wrong: true }, verdicts.wrong.wrong] as const,
          ...days.map(({ since, until, verdicts }) => ['verdicts', { ...flags, since, until }, verdicts.FLAG ?? 0]),
        ];
        for (const [list, link, count] of links) {
          expect((await get(list, { ...filter, ...link, total: true, limit: 1 })).total, queryOf(link)).toBe(count);
        }
      },
    );
    await fc.assert(counts, { seed: 18, numRuns: 5 });
    expect((await get('stats', { timeZone: 'UTC' })).verdicts).toEqual((await get('stats', {})).verdicts);

    for (const list of ['gates', 'verdicts']) {
      expect(await get(`${list}/facets`, {})).toMatchObject({
        projects: ['a:b', 'shop'],
        hosts: ['claude-code', 'codex'],
        reporters: ['agent', 'laptop-2'],
        sessions: sessions.toReversed().map(({ id }) => ({ id })),
      });
    }
    const first = await get('gates', { state: 'open', order: 'expiry', limit: 5 });
    const rest = await get('gates', { state: 'open', order: 'expiry', cursor: first.nextCursor });
    expect(idsOf([...first.items, ...rest.items])).toEqual(idsOf(known.gates.filter(({ isOpen }) => isOpen)));
  });

  test('miss and repeat no row where the narrower of two filters changes along the history', async () => {
    const store = await openTestStore(await database.create());
    await store.write((tx) =>
      tx.run(`WITH RECURSIVE series (n) AS (SELECT 10000 UNION ALL SELECT n + 1 FROM series WHERE n < 15999)
        INSERT INTO verdicts (id, posted_by, outcome, created_at, verdict_json) SELECT 'v_' || n,
          CASE WHEN n < 13000 OR n % 7 = 0 THEN 'a' ELSE 'b' END, CASE WHEN n >= 13000 OR n % 5 = 0 THEN 'x' ELSE 'y' END, n, '{}'
        FROM series`),
    );
    const conditions: Match[] = [
      { column: 'posted_by', value: 'a' },
      { column: 'outcome', value: 'x' },
    ];
    const selection = { table: 'verdicts', conditions };
    const expected = Array.from({ length: 6000 }, (_, at) => 15_999 - at).filter((n) => n % (n < 13_000 ? 5 : 7) === 0);
    const first = await selectPage<{ id: string }>(store.read, selection, { limit: 700 });
    const rest = await selectPage<{ id: string }>(store.read, selection, { limit: 700, cursor: first.nextCursor! });
    expect(idsOf([...first.items, ...rest.items])).toEqual(expected.map((n) => `v_${n}`));
    expect(await countSelected(store.read, selection)).toBe(expected.length);
  });

  test('a report is stored once and at its own time, takes feedback, and leaves no quote when it is deleted', async () => {
    const { service, clock, admin, agent, operator } = await startWorld(database);
    const { body: verdict } = await agent.post('/false-green?store=false', turn('All tests pass on zebra.'));
    const report = { verdict, key: 'one', project: 'shop', host: 'codex', at: iso(clock.now - 30 * HOUR) };
    const replies = await Promise.all([1, 2, 3].map(() => agent.post('/v1/hooks/verdicts', report)));
    expect(replies.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 200, 201]);
    const path = `/v1/verdicts/${replies[0].body.id}`;
    expect((await operator.put(`${path}/feedback`, { wrong: true, note: 'zebra runs them' })).status).toBe(200);
    expect((await admin.get('/v1/verdicts')).body.items).toMatchObject([
      {
        project: 'shop',
        host: 'codex',
        reporter: 'agent',
        createdAt: report.at,
        feedback: { wrong: true, by: 'operator' },
      },
    ]);
    const stats = async () => (await admin.get('/v1/stats')).body.verdicts;
    const all = { flags: 1, wrong: 1, share: 1 };
    expect((await stats()).wrong).toEqual({ ...all, byCode: { FALSE_GREEN_TESTS: all }, byProject: { shop: all } });

    expect([(await admin.delete(path)).status, (await admin.get(path)).status]).toEqual([204, 404]);
    expect(await stats()).toEqual({
      byVerdict: {},
      byCode: {},
      wrong: { flags: 0, wrong: 0, share: null, byCode: {}, byProject: {} },
    });
    const events = await service.service.store.read.all<{ type: string }>('SELECT * FROM events ORDER BY id');
    expect([events.at(-1)?.type, JSON.stringify(events).includes('zebra')]).toEqual(['verdict.deleted', false]);
  });
});

test("a verdict is judged by its project's settings as they are now, and names them", async () => {
  const rules = { disabledCodes: ['FALSE_GREEN_TESTS'] };
  const folder = scratchFolder({ '.proofgate.json': '{}' });
  const file = join(folder, '.proofgate.json');
  const { service, admin, agent } = await startWorld(sqlite, { config: { projects: { shop: { folder } } } });
  const judge = async (project: string) => (await agent.post(`/false-green?project=${project}`, UNEARNED)).body;
  expect(await judge('shop')).toMatchObject({ verdict: 'FLAG', settings: { source: file } });
  writeFileSync(file, JSON.stringify({ rules }));
  expect(await judge('shop')).toMatchObject({ verdict: 'PASS', settings: { rules } });
  writeFileSync(file, '{');
  expect(await judge('shop')).toMatchObject({
    verdict: 'PASS',
    warnings: [expect.stringContaining('last valid settings')],
  });
  expect((await judge('other')).verdict).toBe('FLAG');
  await admin.put('/v1/projects/other', { rules });
  expect(await judge('other')).toMatchObject({ verdict: 'PASS', settings: { source: 'project other' } });
  const scoped = await service.issue('viewer', { profiles: ['default'] });
  expect((await scoped.post('/false-green?store=false&project=other', UNEARNED)).body).not.toHaveProperty('settings');
  expect(await admin.put('/v1/projects/other', { rules: { typo: 1 } })).toMatchObject(problem(422, 'invalid_request'));
});

test('a page of large gates ends early, and the next one carries on', async () => {
  const { admin, session, open } = await startWorld(sqlite);
  const own = await session();
  const body = gateBody();
  for (let n = 0; n < 7; n++)
    await open(own, { toolExecutionId: `large-${n}`, request: { ...body.request, input: 'x'.repeat(1e6) } } as never);
  const first = (await admin.get('/v1/gates')).body;
  const rest = (await admin.get(`/v1/gates?cursor=${first.nextCursor}`)).body;
  expect([first.items.length, rest.items.length, rest.nextCursor]).toEqual([5, 2, null]);
});

test('days begin at midnight in their zone, across a change of the clocks', () => {
  const days = daysOf({ days: 3, timeZone: 'Europe/Paris' }, Date.parse('2026-10-26T10:00:00Z'));
  expect(days.map(({ day, since, until }) => [day, iso(since), (until - since) / HOUR])).toEqual([
    ['2026-10-24', '2026-10-23T22:00:00.000Z', 24],
    ['2026-10-25', '2026-10-24T22:00:00.000Z', 25],
    ['2026-10-26', '2026-10-25T23:00:00.000Z', 24],
  ]);
  expect(() => daysOf({ timeZone: 'Mars/Olympus' }, 0)).toThrow('timeZone');
  expect(() => daysOf({ since: 0 }, Date.now())).toThrow('a year');
});
