import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { requireUsable } from '../../src/access/tokens.js';
import { UNEARNED } from '../http/transcripts.js';
import { startWorld } from '../permission/gates/world.js';
import { type Database, onBothDatabases } from '../support/databases.js';
import { readEvents } from '../support/event-reader.js';
import { gateBody } from '../support/service.js';

const EVERYONE = 'none unknown admin operator viewer agent review';
const READERS = 'admin operator viewer';
const REGISTRY = '/v1/(adapters|verifiers|profiles|sidecars|webhooks|projects)';

/**
 * Who may call each route, and what a caller whose scope is another profile gets: `hidden` is a refusal, and `filtered`
 * is a reply that holds nothing of ours. It is written apart from the routes, so that a slip in one shows.
 */
const TABLE: Record<string, [roles: string, outside?: 'hidden' | 'filtered']> = {
  'GET /(healthz|readyz)': [EVERYONE],
  '(GET|POST) /v1/sign-in(/oidc(/callback)?)?': [EVERYONE],
  'GET /v1/me': [`${READERS} agent`, 'filtered'],
  'POST /false-green': ['none admin agent', 'hidden'],
  'POST /v1/hooks/verdicts': ['admin agent', 'hidden'],
  'POST /v1/hooks/claude-code': ['admin agent'],
  'POST /v1/sessions': ['admin agent', 'hidden'],
  'GET /v1/(sessions|gates)': [`${READERS} agent`, 'filtered'],
  'GET /v1/((sessions|gates)/{id}|profiles/{name}/rules)': [`${READERS} agent`, 'hidden'],
  '(POST|PATCH|DELETE) /v1/sessions/{id}(/gates)?': ['admin agent', 'hidden'],
  'POST /v1/sessions/{id}/relay': ['agent', 'hidden'],
  'POST /v1/gates/{id}/(cancel|recheck)': ['admin agent', 'hidden'],
  'POST /v1/(gates/{id}/response|sessions/{id}/resume)': ['admin operator', 'hidden'],
  '(DELETE /v1/rules/{id}|PUT /v1/verdicts/{id}/feedback)': ['admin operator', 'hidden'],
  'DELETE /v1/verdicts/{id}': ['admin'],
  'GET /v1/(rules|verdicts|stats|audit|events|(gates|verdicts)/facets)': [READERS, 'filtered'],
  'GET /(metrics|v1/(rules|verdicts)/{id})': [READERS, 'hidden'],
  [`GET ${REGISTRY}`]: [READERS, 'filtered'],
  [`GET ${REGISTRY}/{name}`]: [READERS, 'hidden'],
  [`((PUT|DELETE) ${REGISTRY}/{name}|POST ${REGISTRY}/{name}/rotate)`]: ['admin'],
  '.* /v1/tokens.*': ['admin'],
  'POST /v1/reviews/{id}/(evidence|assessment)': ['review'],
};

const ROUTES = Object.entries<object>(parse(readFileSync('openapi.yaml', 'utf8')).paths).flatMap(([path, item]) =>
  Object.keys(item).map((method) => [method.toUpperCase(), path] as const),
);

function rowOf(method: string, path: string) {
  const rows = Object.entries(TABLE).filter(([pattern]) => new RegExp(`^${pattern}$`).test(`${method} ${path}`));
  expect(rows, `${method} ${path} needs one row in the table`).toHaveLength(1);
  return rows[0][1];
}

/** One of everything under the profile `ours`. All of it has that word in it, so that a leak shows. */
async function startTeams(database: Database) {
  // Nobody releases the held verifier, so a recheck lasts until its timeout.
  const world = await startWorld(database, { config: { limits: { recheckTimeoutMs: 200 } } });
  const { admin, service, held } = world;
  await admin.put('/v1/adapters/ours', held.adapter);
  await admin.put('/v1/verifiers/ours', held.verifier);
  for (const kind of ['sidecars', 'webhooks']) await admin.put(`/v1/${kind}/ours`, { url: held.verifier.url });
  await admin.put('/v1/projects/ours', { policy: 'coding' });
  await admin.put('/v1/profiles/ours', { adapters: ['ours'], securityCeiling: 'ours', observations: 'ours' });
  await admin.put('/v1/profiles/theirs', {});
  const agent = await service.issue('agent', { name: 'ours-laptop', profiles: ['ours'] });
  const session = await world.session(
    { profile: 'ours', project: 'ours', host: 'ours', relay: true, readRoot: '/ours' },
    agent,
  );
  const { ruleId } = (await world.answer(await world.open(session, gateBody('make ours'), agent), 'approve_always'))
    .body;
  const gate = await world.open(session, gateBody('push ours'), agent);
  const review = await held.reviewOf(gate.id);
  const verdict = (await agent.post('/false-green?project=ours&session=ours', UNEARNED)).body;
  const ids = { sessions: session.id, gates: gate.id, rules: ruleId, verdicts: verdict.id, reviews: review.reviewId };
  const bodies = {
    'POST /false-green': UNEARNED,
    'POST /v1/hooks/verdicts': { profile: 'ours', verdict },
    'POST /v1/sessions': { profile: 'ours' },
    'PATCH /v1/sessions/{id}': { contextRevision: '0' },
    'POST /v1/sessions/{id}/gates': gateBody(),
    'POST /v1/sessions/{id}/relay': { toolExecutionId: 'one', waitMs: 0 },
    'POST /v1/gates/{id}/response': { action: 'deny' },
    'PUT /v1/verdicts/{id}/feedback': { wrong: true },
  };

  /** With a `target`, the route is called on that name or id in place of ours. */
  async function call(token: string | undefined, method: string, path: string, target?: string) {
    const noun = path.split('/')[2];
    const url = path.replace(/\{\w+\}/, (noun !== 'reviews' && target) || (ids[noun] ?? 'ours'));
    if (path !== '/v1/events') {
      const query = path === '/false-green' ? '?profile=ours' : '';
      return service.as(token).call(method, url + query, bodies[`${method} ${path}`]);
    }
    const reply = await fetch(service.url + url, { headers: token ? { authorization: `Bearer ${token}` } : {} });
    await reply.body?.cancel();
    return { status: reply.status, text: '' };
  }
  return { ...world, agent, review, call, ids };
}

onBothDatabases('every route', (database) => {
  test('admits exactly the credentials that it should', async () => {
    const { service, agent, review, call } = await startTeams(database);
    const tokens = { none: undefined, unknown: 'pg_not-a-token', review: review.evidence.token, agent: agent.token };
    for (const role of READERS.split(' ')) tokens[role] = (await service.issue(role)).token;
    expect(ROUTES.length).toBeGreaterThan(60);
    for (const [method, path] of ROUTES) {
      const allowed = rowOf(method, path)[0].split(' ');
      for (const [role, token] of Object.entries(tokens)) {
        const { status } = await call(token, method, path, /\/(relay|rules)$/.test(path) ? undefined : 'nothing');
        const label = `${method} ${path} as ${role}`;
        if (allowed.includes(role))
          expect([200, 201, 204, 400, 404, 409, 422, ...(path === '/v1/sign-in' ? [401] : [])], label).toContain(
            status,
          );
        else expect(status, label).toBe(role === 'none' || role === 'unknown' ? 401 : 403);
      }
    }
    expect((await service.as(tokens.review).post('/v1/reviews/review_0/evidence', { kind: 'fs.stat' })).status).toBe(
      403,
    );
  });

  test('shows and changes nothing outside the scope, and works inside it', async () => {
    const { service, agent, call } = await startTeams(database);
    const bound = async (role: string, profile: string) => (await service.issue(role, { profiles: [profile] })).token;
    const outside = {
      operator: await bound('operator', 'theirs'),
      viewer: await bound('viewer', 'theirs'),
      agent: await bound('agent', 'theirs'),
    };
    const inside = {
      viewer: await bound('viewer', 'ours'),
      operator: await bound('operator', 'ours'),
      agent: agent.token,
    };
    const tried = (tokens: object) =>
      ROUTES.flatMap(([method, path]) => {
        const [roles, effect] = rowOf(method, path);
        const callers = Object.entries(tokens).filter(([role]) => effect && roles.split(' ').includes(role));
        return callers.map(([role, token]) => ({ method, path, effect, token, label: `${method} ${path} as ${role}` }));
      });

    for (const { method, path, effect, token, label } of tried(outside)) {
      const { status, text } = await call(token, method, path);
      expect(effect === 'hidden' ? [403, 404] : [200], label).toContain(status);
      if (effect === 'filtered')
        expect(text, label).not.toMatch(/ours|gate_|session_|verdict_|"(?:open|approved|FLAG)":[1-9]/);
    }
    // What belongs to no profile is for callers without a scope.
    const ofNoProfile = /metrics|sidecars|webhooks|projects/;
    const lastOfAll = ({ method }: { method: string }) => Number(method === 'DELETE');
    for (const { method, path, effect, token, label } of tried(inside).sort((a, b) => lastOfAll(a) - lastOfAll(b))) {
      if (ofNoProfile.test(path)) continue;
      const { status, text } = await call(token, method, path);
      expect([200, 201, 204, 409], label).toContain(status);
      if (effect === 'filtered' && path !== '/v1/events') expect(text, label).toContain('ours');
    }
  });

  test('streams and pages through only the events of the scope', async () => {
    const { service, admin, session, open, ids } = await startTeams(database);
    const viewer = await service.issue('viewer', { profiles: ['theirs', 'default'] });
    const stream = await readEvents(service.url, viewer.token!, '0');
    await admin.delete(`/v1/rules/${ids.rules}`);
    await admin.delete(`/v1/verdicts/${ids.verdicts}`);
    const last = await open(await session({ profile: 'theirs' }));
    await expect
      .poll(() => stream.events.at(-1), { timeout: 30_000 })
      .toMatchObject({ type: 'gate.needs_human', gateId: last.id });
    stream.close();
    expect(stream.events.map(({ type }) => type)).toEqual([
      'registration.saved',
      'registration.saved',
      'session.created',
      'gate.opened',
      'gate.needs_human',
    ]);

    const first = (await viewer.get('/v1/audit?order=oldest&limit=3')).body;
    const second = (await viewer.get(`/v1/audit?order=oldest&limit=3&cursor=${first.nextCursor}`)).body;
    expect([[...first.items, ...second.items], second.nextCursor]).toEqual([stream.events, null]);
    for (const list of ['gates', 'verdicts']) {
      expect((await viewer.get(`/v1/${list}?profile=ours&total=true`)).body).toMatchObject({ items: [], total: 0 });
    }
  });
});

test.each([
  ['viewer', { roots: ['/work'] }, 'roots'],
  ['operator', { sidecars: ['laptop'] }, 'sidecars'],
  ['operator', { profiles: [] }, 'profiles is empty'],
  ['admin', { profiles: ['default'] }, 'profiles'],
])('a bound that the role %s cannot use is an error: %j', (role, bounds, named) => {
  expect(() => requireUsable(role as never, bounds)).toThrow(named);
});
