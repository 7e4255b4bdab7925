import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { ConfigError } from '../../../src/config/file.js';
import { loadConfig } from '../../../src/config/load.js';
import { findRegistration } from '../../../src/store/registrations.js';
import { onBothDatabases } from '../../support/databases.js';
import { scratchFolder } from '../../support/folders.js';
import { problem, startWorld } from '../gates/world.js';

const SECRET = `whsec_${Buffer.alloc(32, 1).toString('base64')}`;

const BROKEN = `adapters:
  reader:
    revision: 1
    url: builtin:reviewer
    evidenceKinds: [fs.read]
  unsigned:
    revision: 1
    url: https://review.example
    secretEnv: UNSET
  misspelt: {revision: 1, ulr: x}
verifiers:
  paths: {seam: access, module: ./missing.mjs}
profiles:
  first:
    adapters: [reader, misspelt, gone]
  second:
    securityCeiling: a
    securityCeiling: b
    observations: paths
  third:
    adapters: [reader]
    securityCeiling: ' '
    evidence:
      access: paths
      allowedKinds: [fs.stat]
    policy: {minAuthorization: {low: high}}
`;

test.each([
  ['plainly', BROKEN],
  ['with a BOM and CRLF', `\uFEFF${BROKEN.replaceAll('\n', '\r\n')}`],
])('every definition error of a config file saved %s is told at once, with its place', (_name, text) => {
  const data = scratchFolder();
  const config = join(data, 'proofgate.yaml');
  writeFileSync(config, text);
  let faults: ConfigError['faults'] = [];
  try {
    loadConfig({ config, data }, {});
  } catch (error) {
    faults = (error as ConfigError).faults;
  }
  expect(faults.map(({ place, code }) => `${place.replace(`${config}:`, '')} ${code}`).sort()).toEqual(
    [
      '9:5 invalid_option',
      '10:3 invalid_option',
      '10:27 invalid_option',
      '12:25 invalid_option',
      '15:5 unknown_reference',
      '15:5 missing_evidence',
      '15:5 missing_security_ceiling',
      '18:5 duplicate_option',
      '18:5 unused_security_ceiling',
      '19:5 unknown_reference',
      '19:5 unused_observations',
      '22:5 invalid_security_ceiling',
      '23:5 invalid_evidence',
      '25:7 invalid_evidence',
      '26:5 invalid_policy',
    ].sort(),
  );
});

onBothDatabases('declarations', (database) => {
  const profiles = { declared: { adapters: ['team'], securityCeiling: 'workspace' } };
  const declare = (revision: number) => ({
    adapters: { team: { revision, url: 'https://review.example', secretEnv: 'TEAM_SECRET' } },
    profiles,
  });
  const start = () => startWorld(database, { config: declare(1), env: { TEAM_SECRET: SECRET } });

  test('only the file changes what it declares, and what it drops is gone at the next start', async () => {
    const { service, admin } = await start();
    const read = async () => (await admin.get('/v1/profiles/declared')).body;
    const first = await read();
    expect(first).toMatchObject({ ...profiles.declared, source: 'config' });
    expect((await findRegistration(service.service.store.read, 'adapter', 'team'))?.secret).toBe(SECRET);
    expect((await admin.get('/v1/adapters/team')).text).not.toContain(SECRET);
    expect(await admin.put('/v1/profiles/declared', {})).toMatchObject(problem(409, 'declared_in_config'));
    expect(await admin.delete('/v1/adapters/team')).toMatchObject(problem(409, 'declared_in_config'));

    await service.restart(declare(1));
    expect(await read()).toEqual(first);
    await service.restart(declare(2));
    expect((await read()).policyRevision).not.toBe(first.policyRevision);
    await service.restart({});
    const names = async (kind: string) => (await admin.get(`/v1/${kind}`)).body.items.map(({ name }) => name);
    expect([await names('adapters'), await names('profiles')]).toEqual([['judge'], ['default', 'reviewed']]);
  });

  test('a file that would break a profile made over HTTP stops the start, and changes nothing', async () => {
    const { service, admin } = await start();
    await admin.put('/v1/profiles/borrower', profiles.declared);
    const before = (await admin.get('/v1/profiles')).body;
    await expect(service.restart({})).rejects.toThrow(/profile "borrower".*no adapter named "team"/);
    await service.restart(declare(1));
    expect((await admin.get('/v1/profiles')).body).toEqual(before);
  });
});
