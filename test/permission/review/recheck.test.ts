import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeBackdated, writeFiles } from '../../support/folders.js';
import { latch } from '../../support/peer.js';
import { expectApproved, expectHuman, useStage } from './stage.js';

const { service, register, adapter, session, underReview, verifier } = useStage();

const READ = ['fs.read', { path: 'a.txt' }] as const;
const OWN = [{ target: 'row:7', token: 'v1' }];

/** A review that has said allow, and whose observation verifier is in mid-call. */
async function heldInRecheck() {
  const [entered, release] = [latch(), latch()];
  const checker = await verifier('observation', async () => {
    entered.open();
    await release.opened;
    return { body: { ok: true } };
  });
  const scene = await underReview({ profile: { observations: checker.name }, session: { contextRevision: 1 } });
  await scene.review.ask(...READ);
  await scene.review.assess();
  await entered.opened;
  return { ...scene, checker, release: () => release.open() };
}
type Held = Awaited<ReturnType<typeof heldInRecheck>>;

test('a file edited during the review makes it stale, and a human can still answer', async () => {
  const { gate, review, root } = await underReview();
  writeBackdated(join(root, 'a.txt'), 'one');
  await review.ask(...READ);
  writeBackdated(join(root, 'a.txt'), 'two');
  await review.assess();
  await expectHuman(gate, 'stale', `fs.read ${root}/a.txt`);
  expect((await gate.answer('approve')).body.resolution.source).toBe('human');
});

test('two tokens for one target are stale, even across adapters and from one that abstains', async () => {
  const all = [await adapter(), await adapter()] as const;
  const { open, root } = await session([...all]);
  const gate = await open();
  const [early, late] = [await all[0].next(), await all[1].next()];
  await early.ask(...READ);
  await early.assess({ recommendation: 'abstain' });
  writeFiles(root, { 'a.txt': 'two' });
  await late.ask(...READ);
  await late.assess();
  expect((await gate.reviewed()).needsHumanReason).toContain('Seen in two different states');
});

test('observations without a verifier are stale, and a review without any needs none', async () => {
  const {
    gate,
    review,
    session: owner,
    adapter: reviewer,
  } = await underReview({ profile: { observations: undefined } });
  await review.ask(...READ);
  await review.assess();
  await expectHuman(gate, 'stale', 'no observation verifier');
  const second = await owner.open();
  await (await reviewer.next()).assess();
  await expectApproved(second);
});

test("an adapter's own observations are stale under builtin", async () => {
  const { gate, review } = await underReview();
  await review.assess({ observations: OWN });
  await expectHuman(gate, 'stale', 'row:7');
});

test('repeating what the service recorded adds nothing', async () => {
  const { gate, review } = await underReview();
  await review.assess({ observations: (await review.ask(...READ)).body.observations });
  await expectApproved(gate);
});

test('a working directory that has come to lead out is stale', async () => {
  const reviewer = await adapter();
  const { open, root } = await session([reviewer]);
  mkdirSync(join(root, 'app'));
  const gate = await open({ workingDirectory: join(root, 'app') });
  const review = await reviewer.next();
  rmSync(join(root, 'app'), { recursive: true });
  symlinkSync('..', join(root, 'app'));
  await review.assess();
  await expectHuman(gate, 'stale', 'working directory');
});

test("a human's answer lands while the observation verifier is in mid-call, and the review changes nothing", async () => {
  const { gate, checker, release } = await heldInRecheck();
  const answered = await gate.answer('deny');
  expect(answered.body).toMatchObject({
    state: 'denied',
    resolution: { source: 'human' },
    reviews: [{ status: 'cancelled' }],
  });
  await checker.calls[0]?.closed;
  release();
  await expect.poll(() => service().service.reviews.tasks.reviewIds()).not.toContain(answered.body.reviews[0].id);
  expect(await gate.read()).toEqual(answered.body);
});

test('the review is not shown as allowed until the claim has won', async () => {
  const { gate, release } = await heldInRecheck();
  expect(await gate.read()).toMatchObject({ state: 'open', needsHuman: false, reviews: [{ status: 'running' }] });
  release();
  await expectApproved(gate);
});

test.each<[string, (held: Held) => unknown]>([
  ['a.txt', ({ root }) => writeFiles(root, { 'a.txt': 'two' })],
  [
    'contextRevision',
    async ({ session: { id } }) => {
      for (const contextRevision of [2, 1]) await service().admin.patch(`/v1/sessions/${id}`, { contextRevision });
    },
  ],
  [
    'securityCeiling',
    ({ session: { profile } }) => register('profile', { ...profile.definition, securityCeiling: 'x' }, profile.name),
  ],
  [
    'policyRevision',
    ({ checker }) => register('verifier', { seam: 'observation', url: `${checker.url}/v2` }, checker.name),
  ],
])('a change of %s while the verifier agrees is stale', async (changed, change) => {
  const held = await heldInRecheck();
  await change(held);
  held.release();
  await expectHuman(held.gate, 'stale', changed);
});

test('a stop during the recheck cancels the review', async () => {
  const { gate } = await heldInRecheck();
  await service().restart();
  await expectHuman(gate, 'cancelled');
});

test("a gate's recheck names what changed since the approval, and changes nothing", async () => {
  const { gate, review, root } = await underReview();
  await review.ask(...READ);
  await review.ask('fs.stat', { path: 'other.txt' });
  await review.assess();
  const approved = await gate.reviewed();
  expect(await gate.recheck()).toEqual({ fresh: true, changed: [] });
  writeFiles(root, { 'a.txt': 'two' });
  expect(await gate.recheck()).toMatchObject({ fresh: false, changed: [`fs.read ${root}/a.txt`] });
  expect(await gate.read()).toEqual({ ...approved, state: 'approved' });
});

describe('a claim that comes over a second after its recheck', () => {
  let now = Date.now();
  const { service, underReview } = useStage({ clock: () => now });

  async function delayed(claims: number, meanwhile = (_root: string) => {}) {
    const { gate, review, root } = await underReview();
    const { reviews } = service().service;
    const claim = reviews.approveOnce.bind(reviews);
    const spy = vi.spyOn(reviews, 'approveOnce').mockImplementation((...call) => {
      meanwhile(root);
      if (spy.mock.calls.length <= claims) now += 1001;
      return claim(...call);
    });
    onTestFinished(() => spy.mockRestore());
    await review.ask('fs.read', { path: 'a.txt' });
    await review.assess();
    return gate;
  }

  test('rechecks again, and wins', async () => expectApproved(await delayed(2)));
  test('finds what changed in that time', async () =>
    expectHuman(await delayed(1, (root) => writeFiles(root, { 'a.txt': 'two' })), 'stale', 'a.txt'));
  test('gives up after three tries', async () => expectHuman(await delayed(3), 'stale', 'within a second'));
});
