import { describe, expect, test } from 'vitest';
import { expectApproved, expectHuman, useStage } from './stage.js';

describe('time', () => {
  let now = Date.now();
  const { service, adapter, session, underReview } = useStage({ clock: () => now });

  test('an assessment counts until the 90th second, and not from then', async () => {
    const [inTime, late, silent] = [await underReview(), await underReview(), await underReview()];
    now += 89_999;
    await inTime.review.assess();
    await expectApproved(inTime.gate);
    now += 1;
    expect((await late.review.ask('git.status')).status).toBe(409);
    expect((await late.review.assess()).status).toBe(409);
    for (const { gate } of [late, silent]) await expectHuman(gate, 'timed_out');
  });

  async function breaker() {
    const reviewer = await adapter();
    const { id, open } = await session([reviewer]);
    const path = `/v1/sessions/${id}`;
    async function review(assessment: object) {
      const gate = await open();
      await (await reviewer.next()).assess(assessment);
      return gate.reviewed();
    }
    const unapproved = [
      { recommendation: 'needs_human' },
      { risk: 'none' },
      { observations: [{ target: 'a', token: 'b' }] },
    ];
    return {
      open,
      review,
      reviewer,
      resume: () => service().admin.post(`${path}/resume`),
      isPaused: async () => (await service().admin.get(path)).body.paused,
      /** Needs-human, failed and stale reviews in turn. */
      fail: async (count: number) => {
        for (let index = 0; index < count; index++) await review(unapproved[index % 3]!);
      },
    };
  }

  test('the 20th review in a row that does not approve pauses the session, until the cool-down ends', async () => {
    const { open, review, reviewer, fail, isPaused } = await breaker();
    await fail(19);
    const cancelled = await open();
    await reviewer.next();
    await cancelled.answer('deny');
    await review({ recommendation: 'abstain' });
    expect(await isPaused()).toBe(false);
    await fail(1);
    expect(await isPaused()).toBe(true);
    now += 5 * 60_000 - 1;
    expect(await (await open()).read()).toMatchObject({
      reviews: [],
      needsHumanReason: expect.stringContaining('paused'),
    });
    now += 1;
    expect((await review({})).state).toBe('approved');
  });

  test('an approval starts the count again, and an operator can end a pause', async () => {
    const { review, fail, isPaused, resume } = await breaker();
    await fail(19);
    await review({});
    await fail(19);
    expect(await isPaused()).toBe(false);
    await fail(1);
    expect(await isPaused()).toBe(true);
    await resume();
    expect((await review({})).state).toBe('approved');
  });
});

describe('with configured limits', () => {
  const { underReview } = useStage({ config: { limits: { runningReviews: 2, evidenceRequests: 300 } } });

  test('past the running reviews a gate opens for a human alone, until one ends', async () => {
    const { gate, session } = await underReview();
    const second = await session.open();
    expect((await second.read()).reviews).toHaveLength(1);
    expect(await (await session.open()).read()).toMatchObject({
      reviews: [],
      needsHumanReason: expect.stringContaining('limit of 2'),
    });
    await gate.answer('deny');
    const fourth = await session.open();
    expect((await fourth.read()).reviews).toHaveLength(1);
    await Promise.all([second.answer('deny'), fourth.answer('deny')]);
  });

  test('the 257th observation fails the review', async () => {
    const { gate, review } = await underReview();
    const replies = await Promise.all(
      Array.from({ length: 256 }, (_, index) => review.ask('fs.stat', { path: `${index}` })),
    );
    expect(replies.every(({ status }) => status === 200)).toBe(true);
    expect((await review.ask('fs.stat', { path: 'a.txt' })).status).toBe(403);
    await expectHuman(gate, 'failed', 'at most 256');
  });
});
