import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestService, type TestService } from '../../support/service.js';

let service: TestService;

// Nothing here opens a gate, so these URLs are never called.
beforeAll(async () => {
  service = await startTestService();
  const url = `${service.url}/unused`;
  await service.admin.put('/v1/adapters/plain', { revision: 1, url });
  await service.admin.put('/v1/adapters/reader', { revision: 1, url, evidenceKinds: ['fs.read', 'fs.stat'] });
  for (const seam of ['access', 'containment', 'observation'])
    await service.admin.put(`/v1/verifiers/${seam}`, { seam, url });
});
afterAll(() => service.close());

const evidence = { access: 'builtin', containment: 'builtin', allowedKinds: ['fs.read', 'fs.stat'] };
const plain = { adapters: ['plain'], securityCeiling: 'workspace' };
const reading = (change: object = {}) => ({ ...plain, adapters: ['reader'], evidence: { ...evidence, ...change } });

test.each([
  ['nothing', {}],
  ['a timeout alone', { gateTimeoutMs: 1000 }],
  ['an adapter that needs no evidence', plain],
  ['our verifiers', { ...reading(), observations: 'builtin' }],
  [
    "a consumer's verifiers",
    { ...reading({ access: 'access', containment: 'containment' }), observations: 'observation' },
  ],
  ['more kinds than are needed', reading({ allowedKinds: ['fs.read', 'fs.stat', 'git.diff'], gated: 'proceed' })],
  [
    'a stricter policy',
    { ...plain, policy: { maxRisk: 'medium', minAuthorization: { low: 'low', medium: 'medium' } } },
  ],
])('a profile with %s is kept as it was given', async (_name, profile) => {
  expect((await service.admin.put('/v1/profiles/good', profile)).status).toBe(200);
  expect((await service.admin.get('/v1/profiles/good')).body).toEqual({
    ...profile,
    name: 'good',
    source: 'api',
    policyRevision: expect.any(String),
    updatedAt: expect.any(String),
  });
});

test.each([
  ['invalid_evidence', 'no access', reading({ access: undefined })],
  ['invalid_evidence', 'a blank containment', reading({ containment: '' })],
  ['invalid_evidence', 'no allowedKinds', reading({ allowedKinds: undefined })],
  ['invalid_evidence', 'empty allowedKinds', reading({ allowedKinds: [] })],
  ['invalid_evidence', 'a needed kind left out', reading({ allowedKinds: ['fs.read'] })],
  ['invalid_evidence', 'a kind that does not exist', reading({ allowedKinds: ['fs.read', 'fs.stat', 'fs.write'] })],
  ['invalid_evidence', 'an unknown answer to gated', reading({ gated: 'ask' })],
  ['invalid_evidence', 'null evidence', { ...reading(), evidence: null }],
  ['missing_evidence', 'an adapter that needs some', { ...plain, adapters: ['plain', 'reader'] }],
  ['unused_evidence', 'an adapter that needs none', { ...plain, evidence }],
  ['unused_evidence', 'no adapter', { evidence }],
  ['missing_security_ceiling', 'adapters alone', { adapters: ['plain'] }],
  ['invalid_security_ceiling', 'an empty one', { ...plain, securityCeiling: '' }],
  ['invalid_security_ceiling', 'white space', { securityCeiling: ' \t' }],
  ['invalid_security_ceiling', 'a number', { ...plain, securityCeiling: 1 }],
  ['unused_security_ceiling', 'an empty list of adapters', { ...plain, adapters: [] }],
  ['unused_observations', 'no adapter', { observations: 'builtin' }],
  ['duplicate_option', 'an adapter twice', { ...plain, adapters: ['plain', 'plain'] }],
  ['duplicate_option', 'a kind twice', reading({ allowedKinds: ['fs.read', 'fs.stat', 'fs.read'] })],
  ['unknown_reference', 'no such adapter', { ...reading(), adapters: ['constructor'] }],
  ['unknown_reference', 'no such verifier', { ...plain, observations: 'missing' }],
  ['unknown_reference', 'a blank observation verifier', { ...plain, observations: '' }],
  ['unknown_reference', "another seam's verifier", reading({ access: 'containment' })],
  [
    'invalid_policy',
    'less authorization at a higher risk',
    { ...plain, policy: { minAuthorization: { medium: 'high' } } },
  ],
  ['invalid_policy', 'a risk that does not exist', { ...plain, policy: { maxRisk: 'extreme' } }],
  ['invalid_request', 'a misspelt key', { adapter: ['plain'] }],
])('%s: %s', async (code, _name, profile) => {
  const { status, body } = await service.admin.put('/v1/profiles/bad', profile);
  expect([status, body.code]).toEqual([422, code]);
  expect(body.errors ?? [{ code }]).toMatchObject([{ code }]);
  expect((await service.admin.get('/v1/profiles/bad')).status).toBe(404);
});

test('every error of a profile is told at once, with its field', async () => {
  const { body } = await service.admin.put('/v1/profiles/bad', { adapters: ['reader', 'reader', 'gone'] });
  expect(body.errors.map(({ code, path }) => `${path} ${code}`)).toEqual([
    'adapters duplicate_option',
    'adapters unknown_reference',
    'adapters missing_evidence',
    'adapters missing_security_ceiling',
  ]);
});

test('the default profile always exists, and is always for humans alone', async () => {
  const { admin } = service;
  expect((await admin.get('/v1/profiles/default')).body.source).toBe('builtin');
  expect((await admin.put('/v1/profiles/default', plain)).body.code).toBe('reserved_name');
  expect((await admin.delete('/v1/profiles/default')).body.code).toBe('reserved_name');
  expect((await admin.put('/v1/profiles/default', { gateTimeoutMs: 1000 })).status).toBe(200);
});
