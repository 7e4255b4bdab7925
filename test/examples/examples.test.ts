import { execFile, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { newSecret } from '../../src/lib/signature.js';
import { expectApproved, expectHuman, useStage } from '../permission/review/stage.js';
import { writeFiles } from '../support/folders.js';
import { never, startPeer } from '../support/peer.js';
import { startProgram } from '../support/programs.js';
import { gateBody, startTestService } from '../support/service.js';

type Command = [string, ...string[]];

const node = (...args: string[]): Command => [process.execPath, ...args];
// Without site packages, so that only the standard library is there.
const python = (file: string): Command => ['python3', '-S', '-B', file];
const hasPython = spawnSync('python3', ['--version']).status === 0;
const FILES = { 'made.js': '// @generated\n', 'mine.js': '// mine\n', 'customers/made.js': '// @generated\n' };

const { register, session, underReview } = useStage();

/** The secret comes from the registration and the port from the program, so it is registered twice. */
async function deploy(kind: string, command: Command, definition: object) {
  const { name, secret } = await register(kind, { ...definition, url: (await startPeer(never)).url });
  const { url } = await startProgram(command, { [`${kind.toUpperCase()}_SECRET`]: secret });
  expect((await fetch(url, { method: 'POST', body: '{}' })).status).toBe(401);
  return register(kind, { ...definition, url, timeoutMs: 30_000 }, name);
}

const deployVerifier = (seam: string, command = node('examples/verifiers/server.mjs', seam)) =>
  deploy('verifier', command, { seam });

async function checkAdapter(command: Command) {
  const adapter = await deploy('adapter', command, { revision: 1, evidenceKinds: ['fs.read'] });
  const { open, root } = await session([adapter], { files: { ...FILES, 'app/made.js': '// mine\n' } });
  await expectApproved(await open({ command: 'rm made.js' }));
  await expectHuman(await open({ command: 'rm mine.js' }), 'needs_human', 'not marked @generated');
  await expectHuman(await open({ command: 'rm made.js', workingDirectory: join(root, 'app') }), 'needs_human');
  await expectHuman(await open({ command: 'rm made.js mine.js' }), 'not_applicable');
}

async function checkAccess(command?: Command) {
  const { name } = await deployVerifier('access', command);
  const { review } = await underReview({ evidence: { access: name }, files: FILES });
  const { result } = (await review.ask('fs.grep', { pattern: '@generated' })).body;
  expect(result).toMatchObject({ matches: [{ path: 'made.js' }], omitted: 1 });
  expect((await review.ask('fs.read', { path: 'customers/made.js' })).body.code).toBe('access_refused');
}

test('the demo approves one gate, and leaves to a human the one whose file changed', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['examples/demo.mjs']);
  expect(stdout).toMatch(/rm schema\.js[^]*APPROVED[^]*rm routes\.js[^]*LEFT TO A HUMAN.*stale.*routes\.js/);
});

test('the adapter', () => checkAdapter(node('examples/adapter.mjs')));

describe('over HTTP', () => {
  test('the access verifier', () => checkAccess());

  test('the containment verifier', async () => {
    const { name } = await deployVerifier('containment');
    const { review } = await underReview({
      evidence: { containment: name },
      profile: { securityCeiling: 'names-only' },
    });
    expect((await review.ask('fs.stat', { path: 'a.txt' })).status).toBe(200);
    expect((await review.ask('fs.read', { path: 'a.txt' })).body.code).toBe('containment_refused');
  });

  test('the observation verifier', async () => {
    const { name } = await deployVerifier('observation');
    async function reviewSeeing(content: string, scheme = 'sha256') {
      const { gate, review, root } = await underReview({ profile: { observations: name } });
      await review.ask('fs.list', { path: '.' });
      await review.assess({ observations: [{ target: `${scheme}:${root}/a.txt`, token: hash('sha256', content) }] });
      return gate;
    }
    await expectApproved(await reviewSeeing('one'));
    await expectHuman(await reviewSeeing('older'), 'stale', 'a.txt changed');
    await expectHuman(await reviewSeeing('one', 'row'), 'stale', 'not a target that I know');
  });
});

describe.runIf(hasPython)('in Python', () => {
  test('the adapter', () => checkAdapter(python('examples/python/adapter.py')));
  test('the adapter asks for a human when evidence is refused', async () => {
    const definition = { revision: 1, evidenceKinds: ['fs.read'] };
    const adapter = await deploy('adapter', python('examples/python/adapter.py'), definition);
    const { open } = await session([adapter], { files: { 'made.key': '// @generated\n' } });
    await expectHuman(await open({ command: 'rm made.key' }), 'needs_human', 'could not be read (status 403)');
  });
  test('the verifier', () => checkAccess(python('examples/python/verifier.py')));
});

test('the config file, with its three modules', async () => {
  const env = { ADAPTER_SECRET: newSecret() };
  const config = parse(readFileSync('examples/proofgate.yaml', 'utf8'));
  config.adapters['generated-files'].url = (await startProgram(node('examples/adapter.mjs'), env)).url;
  for (const verifier of Object.values<any>(config.verifiers)) verifier.module = resolve('examples', verifier.module);
  const service = await startTestService({ config, env });
  onTestFinished(() => service.close());
  const { admin, root } = service;
  writeFiles(root, FILES);
  const { id } = (await admin.post('/v1/sessions', { profile: 'coding', readRoot: root })).body;
  async function outcome(command: string) {
    const gate = (await admin.post(`/v1/sessions/${id}/gates`, gateBody(command))).body;
    return (await admin.get(`/v1/gates/${gate.id}?wait=50&until=reviewed`)).body;
  }
  expect((await outcome('rm made.js')).state).toBe('approved');
  const refused = await outcome('rm customers/made.js');
  expect(refused).toMatchObject({ state: 'open', needsHumanReason: expect.stringContaining('no-customer-records') });
});
