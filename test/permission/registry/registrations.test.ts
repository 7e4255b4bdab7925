import { expect, test } from 'vitest';
import { findRegistration } from '../../../src/store/registrations.js';
import { onBothDatabases } from '../../support/databases.js';
import { problem, startWorld } from '../gates/world.js';

const evidence = { access: 'paths', containment: 'builtin', allowedKinds: ['fs.read'] };
const PROFILE = { adapters: ['reader'], securityCeiling: 'workspace', evidence };

onBothDatabases('adapters and verifiers', (database) => {
  async function withProfile() {
    const world = await startWorld(database);
    const adapter = { ...world.held.adapter, evidenceKinds: ['fs.read'] };
    const verifier = { ...world.held.verifier, seam: 'access' };
    const made = [
      await world.admin.put('/v1/adapters/reader', adapter),
      await world.admin.put('/v1/verifiers/paths', verifier),
    ];
    await world.admin.put('/v1/profiles/strict', PROFILE);
    const revision = async (name = 'strict') => (await world.admin.get(`/v1/profiles/${name}`)).body.policyRevision;
    return { ...world, adapter, verifier, made, revision };
  }

  test('a secret is shown once and kept by later PUTs, and only an admin sees URLs', async () => {
    const { service, admin, operator, adapter, verifier, made } = await withProfile();
    const entries = [
      ['adapter', 'reader', adapter],
      ['verifier', 'paths', verifier],
    ] as const;
    for (const [index, [kind, name, definition]] of entries.entries()) {
      const path = `/v1/${kind}s/${name}`;
      const { secret } = made[index].body;
      expect(secret).toMatch(/^whsec_/);
      const later = [
        await admin.put(path, { ...definition, timeoutMs: 500 }),
        await admin.get(path),
        await admin.get(`/v1/${kind}s`),
      ];
      for (const { text } of later)
        expect([text.includes(secret), text.includes(definition.url)]).toEqual([false, true]);
      expect((await findRegistration(service.service.store.read, kind, name))?.secret).toBe(secret);
      for (const { text } of [await operator.get(path), await operator.get(`/v1/${kind}s`)]) {
        expect([text.includes(name), text.includes(definition.url)]).toEqual([true, false]);
      }
    }
    await admin.delete('/v1/profiles/strict');
    expect((await admin.delete('/v1/adapters/reader')).status).toBe(204);
    expect((await admin.delete('/v1/adapters/reader')).status).toBe(404);
    const again = (await admin.put('/v1/adapters/reader', adapter)).body.secret;
    expect([again.startsWith('whsec_'), again === made[0].body.secret]).toEqual([true, false]);
  });

  test('a change that would break a profile is a 409 that names it, and changes nothing', async () => {
    const { admin, adapter, verifier, revision } = await withProfile();
    const state = () =>
      Promise.all(['adapters', 'verifiers', 'audit'].map(async (path) => (await admin.get(`/v1/${path}`)).text));
    const before = [await state(), await revision()];
    const replies = await Promise.all([
      admin.delete('/v1/adapters/reader'),
      admin.delete('/v1/verifiers/paths'),
      admin.put('/v1/adapters/reader', { ...adapter, evidenceKinds: ['fs.read', 'git.diff'] }),
      admin.put('/v1/adapters/reader', { ...adapter, evidenceKinds: [] }),
      admin.put('/v1/verifiers/paths', { ...verifier, seam: 'containment' }),
    ]);
    const named = { profile: 'strict', detail: expect.stringContaining('"strict"') };
    for (const reply of replies) expect(reply).toMatchObject(problem(409, 'in_use', named));
    expect([await state(), await revision()]).toEqual(before);
  });

  test('the policy revision moves with the profile and what it names, never back, and with nothing else', async () => {
    const { service, admin, adapter, verifier, revision } = await withProfile();
    const other = await revision('reviewed');
    const seen = [await revision()];
    for (const [path, body] of [
      ['adapters/reader', { ...adapter, revision: 2 }],
      ['adapters/reader', adapter],
      ['verifiers/paths', { ...verifier, timeoutMs: 1 }],
      ['profiles/strict', { ...PROFILE, gateTimeoutMs: 1 }],
      ['profiles/strict', PROFILE],
    ] as const) {
      await admin.put(`/v1/${path}`, body);
      expect(seen).not.toContain(await revision());
      seen.push(await revision());
    }
    await admin.put('/v1/profiles/strict', { evidence, ...PROFILE });
    await admin.put('/v1/adapters/reader', adapter);
    await admin.put('/v1/verifiers/reader', verifier);
    await service.restart();
    expect([await revision(), await revision('reviewed')]).toEqual([seen.at(-1), other]);
  });

  test('a definition that cannot work is refused', async () => {
    const { admin, held } = await startWorld(database);
    const refusals = [
      ['verifiers/builtin', held.verifier, 409, 'reserved_name'],
      ['verifiers/v', { seam: 'access', module: './check.mjs' }, 422, 'invalid_request'],
      ['verifiers/v', { seam: 'access', url: 'builtin:reviewer' }, 422, 'invalid_url'],
      ['adapters/a', { revision: 1, url: 'not a url' }, 422, 'invalid_url'],
      ['adapters/a', { ...held.adapter, evidenceKinds: ['fs.read', 'fs.read'] }, 422, 'duplicate_option'],
      ['adapters/a', { ...held.adapter, appliesTo: ['x', 'x'] }, 422, 'duplicate_option'],
      ['adapters/a', { ...held.adapter, trusted: ['make'] }, 422, 'invalid_request'],
      [`adapters/${'a'.repeat(65)}`, held.adapter, 422, 'invalid_request'],
    ] as const;
    for (const [path, body, status, code] of refusals) {
      expect(await admin.put(`/v1/${path}`, body), JSON.stringify(body)).toMatchObject(problem(status, code));
    }
    expect((await admin.put(`/v1/adapters/${'a'.repeat(64)}`, held.adapter)).status).toBe(200);
  });
});
