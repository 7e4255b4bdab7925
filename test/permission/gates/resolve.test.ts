import { expect, test } from 'vitest';
import { revokeToken } from '../../../src/access/tokens.js';
import type { Basis } from '../../../src/contract/basis.js';
import { answerGate } from '../../../src/permission/gates/answer.js';
import { readGate } from '../../../src/permission/gates/read.js';
import { type Claim, resolveGate } from '../../../src/permission/gates/resolve.js';
import { reviseContext } from '../../../src/permission/gates/sessions.js';
import { endIdleSessions, expireGates } from '../../../src/permission/gates/timers.js';
import { loadGateView } from '../../../src/permission/gates/views.js';
import { register, unregister } from '../../../src/permission/registry/registry.js';
import { listAudit } from '../../../src/store/audit.js';
import { countOpenGates, findGate } from '../../../src/store/gates.js';
import { findSession } from '../../../src/store/sessions.js';
import { type Database, onBothDatabases } from '../../support/databases.js';
import { ADAPTER, REVIEW_MS, REVIEWED, startGates } from '../../support/gates.js';
import { gateBody } from '../../support/service.js';

async function underReview(database: Database) {
  const world = await startGates(await database.create());
  const { gates, store, agent, operator } = world;
  const session = await world.session({ profile: 'reviewed', contextRevision: 1 });
  const gate = await world.open(session);
  const classifier = (basis: Partial<Basis> = {}): Claim => ({
    source: 'classifier',
    basis: { ...gate.basis, ...basis },
    reviewIds: gate.reviews.map(({ id }) => id),
    recheckedAt: world.clock.now,
  });
  return {
    ...world,
    gate,
    classifier,
    human: (action: 'approve' | 'deny'): Claim => ({ source: 'human', action, by: 'operator', tokenId: operator.id }),
    read: () => readGate(gates, agent, gate.id),
    setContext: (revision: string | number) => reviseContext(gates, agent, session.id, revision),
    setProfile: (more: object) => register(store, 'test', 'profile', 'reviewed', { ...REVIEWED, ...more }),
    setAdapter: (revision: number) => register(store, 'test', 'adapter', 'judge', { ...ADAPTER, revision }),
  };
}

type World = Awaited<ReturnType<typeof underReview>>;

const CHANGES: [name: string, changed: string, change: (world: World) => Promise<unknown>][] = [
  ['the context revision', 'contextRevision', (w) => w.setContext(2)],
  ['the type of the context revision', 'contextRevision', (w) => w.setContext('1')],
  ['the context revision, and back', 'contextRevision', (w) => w.setContext(2).then(() => w.setContext(1))],
  ['the ceiling', 'securityCeiling, policyRevision', (w) => w.setProfile({ securityCeiling: 'open' })],
  [
    'the ceiling, and back',
    'policyRevision',
    (w) => w.setProfile({ securityCeiling: 'open' }).then(() => w.setProfile({})),
  ],
  ['the policy', 'policyRevision', (w) => w.setProfile({ policy: { maxRisk: 'low' } })],
  ['the adapter', 'policyRevision', (w) => w.setAdapter(2)],
  ['the adapter, and back', 'policyRevision', (w) => w.setAdapter(2).then(() => w.setAdapter(1))],
  [
    'the profile, deleted and made again',
    'policyRevision',
    (w) => unregister(w.store, 'test', 'profile', 'reviewed').then(() => w.setProfile({})),
  ],
];

onBothDatabases('the claim', (database) => {
  test('a classifier wins on an unchanged basis, though the same values were set again', async () => {
    const w = await underReview(database);
    await Promise.all([w.setContext(1), w.setProfile({}), w.setAdapter(1)]);
    await register(w.store, 'test', 'adapter', 'unrelated', ADAPTER);
    expect((await resolveGate(w.gates, w.gate, w.classifier())).won).toBe(true);
    expect(await w.read()).toMatchObject({
      state: 'approved',
      resolution: { source: 'classifier', by: 'judge' },
      reviews: [{ status: 'allowed' }],
    });
  });

  test.each(['toolExecutionId', 'contextRevision', 'securityCeiling', 'policyRevision', 'subjectDigest', 'gateId'])(
    'a basis that differs only in %s leaves the gate open',
    async (field) => {
      const w = await underReview(database);
      expect(await resolveGate(w.gates, w.gate, w.classifier({ [field]: 'another' }))).toMatchObject({
        won: false,
        objection: `The basis changed during the review: ${field}.`,
      });
      expect(await w.read()).toEqual(w.gate);
    },
  );

  test.each(CHANGES)('a change of %s leaves the gate open, for a human to win', async (_name, changed, change) => {
    const w = await underReview(database);
    await change(w);
    expect(await resolveGate(w.gates, w.gate, w.classifier())).toMatchObject({
      won: false,
      objection: `The basis changed during the review: ${changed}.`,
    });
    expect(await w.read()).toEqual(w.gate);
    expect((await resolveGate(w.gates, w.gate, w.human('approve'))).won).toBe(true);
  });

  test('of claims made together, exactly one wins and is logged', async () => {
    const w = await underReview(database);
    const claims: Claim[] = [w.human('deny'), w.classifier(), { source: 'owner', by: 'agent' }, w.human('approve')];
    const results = await Promise.all(claims.map((request) => resolveGate(w.gates, w.gate, request)));
    expect(results.map(({ won }) => won)).toEqual([true, false, false, false]);
    expect(await w.read()).toMatchObject({ state: 'denied', reviews: [{ status: 'cancelled' }] });
    expect((await listAudit(w.store.read, { type: 'gate.resolved' })).items).toHaveLength(1);
  });

  test("at a gate's last millisecond a human wins and the timer does not; one later, only the timer", async () => {
    const w = await underReview(database);
    const late = await w.open({ id: w.gate.sessionId });
    w.clock.now = Date.parse(w.gate.expiresAt) - 1;
    expect((await resolveGate(w.gates, w.gate, { source: 'timeout' })).won).toBe(false);
    expect((await resolveGate(w.gates, w.gate, w.human('approve'))).won).toBe(true);
    w.clock.now += 1;
    expect(await resolveGate(w.gates, late, w.human('approve'))).toMatchObject({
      won: false,
      gate: { state: 'expired' },
    });
  });

  test('a classifier needs a review that still runs', async () => {
    const w = await underReview(database);
    for (const reviewIds of [[], ['review_0']]) {
      expect((await resolveGate(w.gates, w.gate, { ...w.classifier(), reviewIds } as Claim)).won).toBe(false);
    }
    w.clock.now += REVIEW_MS;
    expect((await resolveGate(w.gates, w.gate, w.classifier())).objection).toMatch(/ran out of time/);
  });

  test.each([
    [1000, true],
    [1001, false],
  ])('a recheck that is %i ms old wins: %s', async (age, won) => {
    const w = await underReview(database);
    const bid = w.classifier();
    w.clock.now += age;
    expect(await resolveGate(w.gates, w.gate, bid)).toMatchObject(won ? { won } : { won, isLate: true });
  });

  test('a token that is revoked after it was let in wins nothing, by hand, by review or by rule', async () => {
    const w = await underReview(database);
    const session = { id: w.gate.sessionId };
    await answerGate(w.gates, w.operator, (await w.open(session, gateBody('make'))).id, { action: 'approve_always' });
    expect((await w.open(session, gateBody('make'))).resolution?.source).toBe('rule');
    for (const { id } of [w.agent, w.operator]) await w.store.write((tx) => revokeToken(tx, 'test', id));
    expect((await resolveGate(w.gates, w.gate, w.human('approve'))).objection).toMatch(/revoked/);
    expect((await resolveGate(w.gates, w.gate, w.classifier())).objection).toMatch(/revoked/);
    await expect(w.open(session, gateBody('make'))).rejects.toMatchObject({ code: 'unauthorized' });
  });

  test('a view never shows an open gate with the review that approved it', async () => {
    const w = await underReview(database);
    const readEarlier = await findGate(w.store.read, w.gate.id);
    await resolveGate(w.gates, w.gate, w.classifier());
    expect(await loadGateView(w.store.read, readEarlier)).toEqual(await w.read());
  });

  test('one pass of the timers expires every overdue gate, and ends only idle sessions', async () => {
    const { gates, store, clock, session, open } = await startGates(await database.create());
    const [idle, busy] = [await session(), await session()];
    await Promise.all(Array.from({ length: 150 }, (_, at) => open(at % 3 ? idle : busy)));
    const lasting = await open(busy, gateBody('ls', { timeoutMs: 7 * 86_400_000 }));
    clock.now += 300_000;
    await expireGates(gates);
    expect(await countOpenGates(store.read)).toEqual({
      open: 1,
      needsHuman: 1,
      oldestAt: Date.parse(lasting.createdAt),
    });
    const ends = async (after: number) => {
      clock.now += after;
      await endIdleSessions(gates);
      return Promise.all([idle, busy].map(async ({ id }) => (await findSession(store.read, id))?.endedAt !== null));
    };
    expect(await ends(86_400_000 - 1)).toEqual([false, false]);
    expect(await ends(1)).toEqual([true, false]);
  });
});
