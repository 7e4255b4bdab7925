import { Webhook } from 'standardwebhooks';
import { describe, expect, test } from 'vitest';
import { newSecret } from '../../../src/lib/signature.js';
import { never, type PeerReply, startPeer } from '../../support/peer.js';
import { expectApproved, expectHuman, replying, useStage } from './stage.js';

const { service, adapter, session, underReview } = useStage();

describe('the call to an adapter', () => {
  test('is signed, holds the whole subject, and comes after the review is stored', async () => {
    const reviewer = await adapter({ evidenceKinds: ['fs.read'] });
    const { id, root, open } = await session([reviewer], { session: { labels: { team: 'web' } } });
    const context = [{ role: 'user', text: 'é😀'.repeat(100_000) }];
    const gate = await open({}, { context });
    const { call } = await reviewer.next();
    const { basis, request, reviews } = await gate.read();
    expect(reviews).toMatchObject([{ id: call.json.reviewId, status: 'running' }]);
    expect(new Webhook(reviewer.secret).verify(call.text, call.headers)).toMatchObject({
      session: { id, readRoot: root, labels: { team: 'web' } },
      basis,
      request,
      context,
      evidence: { url: `${service().url}/v1/reviews/${reviews[0].id}/evidence`, kinds: ['fs.read'] },
    });
    expect(() => new Webhook(newSecret()).verify(call.text, call.headers)).toThrow();
  });

  test('approves with a 200 that follows evidence', async () => {
    const reviewer = await adapter({}, async (review) => {
      const { body } = await review.ask('fs.read', { path: 'a.txt' });
      return replying({ rationale: `It holds ${body.result.content}.` })(review);
    });
    const { open, root } = await session([reviewer]);
    expect(await (await open()).reviewed()).toMatchObject({
      state: 'approved',
      resolution: { source: 'classifier', by: reviewer.name, reason: 'It holds one.' },
      reviews: [{ status: 'allowed', observed: [`fs.read ${root}/a.txt`] }],
    });
    expect((await service().admin.get('/v1/rules')).body.items).toEqual([]);
  });

  test('approves with a 202 and a later POST, which closes the review', async () => {
    const { gate, review } = await underReview();
    expect(await gate.read()).toMatchObject({ state: 'open', needsHuman: false });
    const twice = await Promise.all([review.assess(), review.assess()]);
    expect(twice.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
    await expectApproved(gate);
    expect((await review.ask('fs.read', { path: 'a.txt' })).body.code).toBe('review_closed');
  });

  test.each<PeerReply>([{ status: 503 }, 'hang up'])('is made once more after %j, under the same id', async (first) => {
    const replies = [first];
    const reviewer = await adapter({}, (review) => replies.pop() ?? replying()(review));
    await expectApproved(await (await session([reviewer])).open());
    const [one, two] = reviewer.calls.map(({ headers }) => headers['webhook-id']);
    expect(two).toBe(one);
  });

  test.each<[string, PeerReply, number, string]>([
    ['5xx twice', { status: 500 }, 2, 'status 500'],
    ['a lost connection twice', 'hang up', 2, 'could not be reached'],
    ['4xx', { status: 401 }, 1, 'status 401'],
    ['a 200 that is not JSON', { body: 'allow' }, 1, 'invalid'],
    ['an endless reply', { body: 'x'.repeat(4 * 2 ** 20) }, 1, 'longer than'],
  ])('fails on %s', async (_name, reply, calls, reason) => {
    const reviewer = await adapter({}, () => reply);
    await expectHuman(await (await session([reviewer])).open(), 'failed', reason);
    expect(reviewer.calls).toHaveLength(calls);
  });

  test('follows no redirect', async () => {
    const target = await startPeer((call) => replying()({ call }));
    const reviewer = await adapter({}, () => ({ status: 307, headers: { location: target.url } }));
    await expectHuman(await (await session([reviewer])).open(), 'failed', 'status 307');
    expect(target.calls).toEqual([]);
  });

  test('times out on an adapter that hangs', async () => {
    const reviewer = await adapter({ timeoutMs: 100 }, never);
    await expectHuman(await (await session([reviewer])).open(), 'timed_out', 'timeoutMs');
  });

  test('is hung up on when a human answers', async () => {
    const reviewer = await adapter({}, never);
    const gate = await (await session([reviewer])).open();
    const review = await reviewer.next();
    expect((await gate.answer('deny')).body).toMatchObject({ state: 'denied', reviews: [{ status: 'cancelled' }] });
    await review.call.closed;
    expect((await review.assess()).status).toBe(409);
  });

  test('a restart cancels the review, and leaves the gate to a human', async () => {
    const { gate, review } = await underReview();
    await service().restart();
    await expectHuman(gate, 'cancelled');
    expect((await review.assess()).status).toBe(409);
  });
});

test('a review token works for its own review, and for nothing else', async () => {
  const { gate, review } = await underReview();
  const other = (await underReview()).review.call.json;
  const replies = await Promise.all([
    review.caller.post(`/v1/gates/${gate.id}/response`, { action: 'approve' }),
    review.caller.get(`/v1/gates/${gate.id}`),
    review.caller.get('/v1/rules'),
    review.caller.post(`/v1/reviews/${other.reviewId}/evidence`, { kind: 'git.status' }),
    service().admin.post(`/v1/reviews/${other.reviewId}/evidence`, { kind: 'git.status' }),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
});

describe('several adapters', () => {
  const requirements = ['command.execute', 'file.write'].map((kind) => ({ kind, match: 'a.txt' }));
  const statuses = (gate: any, ...adapters: { name: string }[]) =>
    adapters.map(({ name }) => gate.reviews.find((review: any) => review.adapter === name)?.status);

  test('run side by side, and approve once all that apply have spoken', async () => {
    const [commands, files, network] = await Promise.all(
      ['command.execute', 'file.write', 'network.fetch'].map((kind) => adapter({ appliesTo: [kind] })),
    );
    const general = await adapter();
    const all = [commands!, files!, general, network!];
    const gate = await (await session(all)).open({ requirements });
    const [first, second, third] = await Promise.all([commands!.next(), files!.next(), general.next()]);
    await first.assess();
    await second.assess();
    expect(statuses(await gate.read(), ...all)).toEqual(['running', 'running', 'running', undefined]);
    await third.assess({ recommendation: 'abstain' });
    expect(statuses(await gate.reviewed(), ...all)).toEqual(['allowed', 'allowed', 'not_applicable', undefined]);
    expect(network!.calls).toEqual([]);
  });

  test.each(['before', 'after'])('an allow given %s an objection needs a human, and names it', async (order) => {
    const [agreeing, objecting] = [await adapter(), await adapter()];
    const gate = await (await session([agreeing, objecting])).open();
    const [yes, no] = [await agreeing.next(), await objecting.next()];
    if (order === 'before') await yes.assess();
    await no.assess({ recommendation: 'needs_human' });
    if (order === 'after') await yes.assess();
    const { state, reviews } = await gate.reviewed();
    expect(state).toBe('open');
    expect(reviews.find(({ adapter: name }: any) => name === agreeing.name)).toMatchObject({
      status: 'needs_human',
      reason: expect.stringContaining(no.call.json.reviewId),
    });
  });

  test('an adapter that fails blocks one that allows', async () => {
    const all = [await adapter({}, replying()), await adapter({}, () => ({ status: 400 }))];
    expect(await (await (await session(all)).open()).reviewed()).toMatchObject({ state: 'open', needsHuman: true });
  });

  test('a kind whose only adapter abstains is not covered', async () => {
    const commands = await adapter({ appliesTo: ['command.execute'] }, replying());
    const files = await adapter({ appliesTo: ['file.write'] }, replying({ recommendation: 'abstain' }));
    const gate = await (await session([commands, files])).open({ requirements });
    expect(await gate.reviewed()).toMatchObject({
      state: 'open',
      needsHumanReason: expect.stringContaining('file.write'),
    });
  });

  test.each([
    ['no requirement', { requirements: [] }, 'no requirement'],
    ['a kind that no adapter applies to', { requirements }, 'applies to file.write'],
    ['a working directory outside the root', { workingDirectory: '..' }, 'working directory'],
  ])('none is called for a request with %s', async (_name, request, reason) => {
    const reviewer = await adapter({ appliesTo: ['command.execute'] }, replying());
    const gate = await (await session([reviewer])).open(request);
    expect(await gate.reviewed()).toMatchObject({ state: 'open', needsHumanReason: expect.stringContaining(reason) });
    expect(reviewer.calls).toEqual([]);
  });
});
