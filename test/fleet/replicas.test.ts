import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { onPostgresToCrash } from '../support/databases.js';
import { assessmentOf } from '../support/held.js';
import { gateBody } from '../support/service.js';
import { type Fleet, type Replica, startFleet } from './fleet.js';

const READING = {
  adapters: ['reader'],
  securityCeiling: 'workspace',
  evidence: { access: 'builtin', containment: 'builtin', allowedKinds: ['fs.read'] },
  observations: 'builtin',
};

onPostgresToCrash('two replicas', (postgres) => {
  let fleet: Fleet;
  let a: Replica;
  let b: Replica;

  beforeAll(async () => {
    fleet = await startFleet(await postgres.createDatabase(), { PROOFGATE_LIMITS_EVIDENCE_REQUESTS: '2' });
    [a, b] = fleet.replicas;
    writeFileSync(join(fleet.root, 'notes.txt'), 'one');
    await a.admin.put('/v1/adapters/reader', { ...fleet.held.adapter, evidenceKinds: ['fs.read'] });
    await a.admin.put('/v1/verifiers/held', fleet.held.verifier);
    await b.admin.put('/v1/profiles/reading', READING);
    await b.admin.put('/v1/profiles/slow', { ...READING, observations: 'held' });
  });
  afterAll(() => fleet?.close());

  async function review(on: Replica, profile = 'reading', token = fleet.agent) {
    const session = await fleet.session({ profile, readRoot: fleet.root }, token);
    const { id } = (await on.as(token).post(`/v1/sessions/${session}/gates`, gateBody())).body;
    const call = await fleet.held.reviewOf(id);
    const post = (to: Replica, route: string, body: object) =>
      to.as(call.evidence.token).post(`/v1/reviews/${call.reviewId}/${route}`, body);
    return {
      session,
      read: (to: Replica) => post(to, 'evidence', { kind: 'fs.read', args: { path: 'notes.txt' } }),
      allow: (to: Replica) => post(to, 'assessment', assessmentOf(call)),
      recheck: () => fleet.held.recheckOf(call.reviewId),
      outcome: async (to: Replica) => (await to.admin.get(`/v1/gates/${id}?wait=60&until=reviewed`)).body,
    };
  }

  const leftOpen = (status: string, reason: RegExp) => ({
    state: 'open',
    needsHuman: true,
    reviews: [{ status, reason: expect.stringMatching(reason) }],
  });

  test("either serves the other's review, and a wait on one is woken by the other", async () => {
    const gate = await review(a);
    const waiting = gate.outcome(a);
    expect((await gate.read(b)).status).toBe(200);
    expect([(await gate.allow(b)).status, (await gate.allow(a)).status]).toEqual([200, 409]);
    expect(await waiting).toMatchObject({ state: 'approved', reviews: [{ status: 'allowed' }] });
  });

  test('what one observed, the other rechecks', async () => {
    const gate = await review(a);
    await gate.read(a);
    writeFileSync(join(fleet.root, 'notes.txt'), 'two');
    await gate.allow(b);
    expect(await gate.outcome(a)).toMatchObject(leftOpen('stale', /notes\.txt/));
  });

  test('a review has one budget between them', async () => {
    const gate = await review(a);
    const replies = await Promise.all([a, b, a].map(gate.read));
    expect(replies.map(({ body }) => body.code).sort()).toEqual(['budget_exceeded', undefined, undefined]);
    await gate.allow(b);
    expect(await gate.outcome(b)).toMatchObject(leftOpen('needs_human', /budget_exceeded/));
  });

  test('a profile or context changed on one stops a claim that is already on its way on the other', async () => {
    const changes = {
      contextRevision: (session: string) => b.admin.patch(`/v1/sessions/${session}`, { contextRevision: 'next' }),
      policyRevision: () =>
        b.admin.put('/v1/profiles/slow', { ...READING, observations: 'held', gateTimeoutMs: 600_000 }),
    };
    for (const [field, change] of Object.entries(changes)) {
      const gate = await review(a, 'slow');
      await gate.read(a);
      await gate.allow(a);
      const release = await gate.recheck();
      await change(gate.session);
      release();
      expect(await gate.outcome(a)).toMatchObject(leftOpen('stale', new RegExp(field)));
    }
  });

  test('a token revoked on one is refused at once by the other, and its review approves nothing', async () => {
    const { id, token } = (await a.admin.post('/v1/tokens', { role: 'agent', name: 'leaver' })).body;
    const gate = await review(a, 'slow', token);
    await gate.read(a);
    await gate.allow(a);
    const release = await gate.recheck();
    await b.admin.delete(`/v1/tokens/${id}`);
    release();
    expect((await a.as(token).get('/v1/gates')).status).toBe(401);
    expect(await gate.outcome(a)).toMatchObject({ state: 'cancelled', reviews: [{ status: 'cancelled' }] });
  });

  test("one that stops cancels its own reviews; stopping and starting, it leaves the other's alone", async () => {
    const [kept, interrupted] = [await review(a), await review(b)];
    await b.stop('SIGTERM');
    await b.start();
    expect(await interrupted.outcome(a)).toMatchObject(leftOpen('cancelled', /stopped/));
    await kept.allow(b);
    expect((await kept.outcome(b)).state).toBe('approved');
  });

  test('without the database both give 503, and both recover by themselves', async () => {
    const session = await fleet.session({ profile: 'default' });
    const open = async (on: Replica) =>
      (await on.as(fleet.agent).post(`/v1/sessions/${session}/gates`, gateBody())).body;
    await postgres.crash();
    const refused = { status: 503, code: 'store_unavailable' };
    expect([await open(a), await open(b), (await a.admin.get('/readyz')).status]).toMatchObject([
      refused,
      refused,
      503,
    ]);
    await postgres.start();
    expect([(await open(a)).state, (await open(b)).state]).toEqual(['open', 'open']);
  });

  test("a dead replica's review can be finished on the other, or else times out there", async () => {
    const finished = await review(b);
    await a.admin.put('/v1/adapters/hasty', { ...fleet.held.adapter, timeoutMs: 2000 });
    await a.admin.put('/v1/profiles/hasty', { adapters: ['hasty'], securityCeiling: 'workspace' });
    const abandoned = await review(b, 'hasty');
    await b.stop();
    await finished.allow(a);
    expect((await finished.outcome(a)).state).toBe('approved');
    expect(await abandoned.outcome(a)).toMatchObject(leftOpen('timed_out', /deadline/));
  });
});
