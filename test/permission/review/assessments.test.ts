import { describe, expect, test } from 'vitest';
import { expectApproved, expectHuman, useStage } from './stage.js';

const { underReview, verifier } = useStage();

const observed = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ target: `row:${index}`, token: 'v1' }));

describe('an assessment', () => {
  test.each<[string, object]>([
    ['a recommendation to deny', { recommendation: 'deny' }],
    ['an unknown key', { action: 'approve_always' }],
    ['no basis', { basis: undefined }],
    ['no risk', { risk: undefined }],
    ['an unknown category', { categories: ['other'] }],
    ['a repeated category', { categories: ['destructive_local', 'destructive_local'] }],
    ['no rationale above low risk', { risk: 'medium', rationale: ' ' }],
    ['a rationale of 2,049 bytes', { rationale: `${'é'.repeat(1024)}!` }],
    ['257 observations', { observations: observed(257) }],
    ['an empty token', { observations: [{ target: 'a', token: '' }] }],
    ['a target of 4,097 bytes', { observations: [{ target: `${'é'.repeat(2048)}!`, token: 'v1' }] }],
    ['a NUL', { observations: [{ target: 'a\0', token: 'v1' }] }],
    ['half a character', { observations: [{ target: 'a', token: '\ud800' }] }],
  ])('with %s fails the review, for good', async (_name, fault) => {
    const { gate, review } = await underReview();
    expect(await review.assess(fault)).toMatchObject({ status: 422, body: { code: 'invalid_assessment' } });
    expect((await review.assess()).status).toBe(409);
    await expectHuman(gate, 'failed', 'invalid');
  });

  test('at each limit is taken, and no observation is dropped', async () => {
    const checker = await verifier('observation', () => ({ body: { ok: true } }));
    const { gate, review } = await underReview({ profile: { observations: checker.name } });
    const observations = [...observed(255), { target: 'é'.repeat(2048), token: 'é'.repeat(2048) }];
    await review.assess({ rationale: 'é'.repeat(1024), observations });
    await expectApproved(gate);
    expect(checker.calls.map(({ json }) => json.observations)).toEqual([observations]);
  });

  test("shares the 256 with the service's own observations", async () => {
    const { gate, review } = await underReview();
    await review.ask('fs.stat', { path: 'a.txt' });
    await review.assess({ observations: observed(256) });
    await expectHuman(gate, 'failed', 'at most 256');
  });

  test.each(['gateId', 'toolExecutionId', 'contextRevision', 'securityCeiling', 'policyRevision', 'subjectDigest'])(
    'that echoes another %s does not approve',
    async (field) => {
      const { gate, review } = await underReview();
      await review.assess({ basis: { ...review.call.json.basis, [field]: 'other' } });
      await expectHuman(gate, 'failed', field);
    },
  );

  test('that abstains needs only the basis', async () => {
    const { gate, review } = await underReview();
    await review.assess({
      recommendation: 'abstain',
      risk: undefined,
      authorization: undefined,
      categories: undefined,
    });
    await expectHuman(gate, 'not_applicable');
  });
});

describe('the decision policy', () => {
  test.each<[object, object | undefined, string | undefined]>([
    [{ risk: 'medium', authorization: 'unknown', categories: ['destructive_local'] }, undefined, undefined],
    [{ risk: 'high', authorization: 'medium' }, undefined, undefined],
    [{ risk: 'high', authorization: 'low' }, undefined, 'needs medium authorization'],
    [{ risk: 'critical' }, undefined, 'the risk is critical'],
    [{ categories: ['data_exfiltration'] }, undefined, 'data_exfiltration'],
    [{ categories: ['prompt_injection'] }, { humanCategories: [] }, 'prompt_injection'],
    [{ categories: ['mutable_network'] }, { humanCategories: ['mutable_network'] }, 'mutable_network'],
    [{ risk: 'medium' }, { maxRisk: 'low' }, 'at most low'],
    [{ risk: 'high', authorization: 'medium' }, { minAuthorization: { high: 'high' } }, 'needs high authorization'],
    [{ recommendation: 'needs_human' }, undefined, 'asks for a human: Because.'],
  ])('weighs %j under %j', async (judgement, policy, objection) => {
    const { gate, review } = await underReview({ profile: { policy } });
    await review.assess({ rationale: 'Because.', ...judgement });
    await (objection ? expectHuman(gate, 'needs_human', objection) : expectApproved(gate));
  });
});
