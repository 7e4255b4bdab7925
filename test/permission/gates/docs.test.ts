import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { EventType } from '../../../src/contract/log.js';
import { sqlite } from '../../support/databases.js';
import { startWorld } from './world.js';

const page = readFileSync('docs/gates.md', 'utf8');
const block = (language: string) => page.split(`\`\`\`${language}\n`)[1].split('```')[0];

test('the walk in docs/gates.md prints what its comments say, and its profile is valid', async () => {
  const { service, admin, held } = await startWorld(sqlite);
  const env = { PATH: process.env.PATH, URL: service.url, ADMIN: admin.token };
  const { stdout } = await promisify(execFile)('sh', ['-ec', block('sh')], { env });
  expect(stdout.trim().split('\n')).toEqual(block('sh').match(/(?<= # )\w+$/gm));
  await admin.put('/v1/adapters/reviewer', { ...held.adapter, evidenceKinds: ['fs.read'] });
  expect((await admin.put('/v1/profiles/shown', block('json'))).status).toBe(200);
});

test('docs/gates.md lists every type of event', () => {
  const rows = [...page.matchAll(/^\| `(\w+\.)` \| (.*) \|$/gm)];
  const listed = rows.flatMap(([, prefix, names]) => names.match(/\w+/g).map((name) => prefix + name));
  expect(listed.sort()).toEqual(EventType.enum.toSorted());
});
