import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/folders.js';
import { startPeer } from '../support/peer.js';
import { runProofgate, serveProofgate } from '../support/process.js';
import { callerAt, gateBody } from '../support/service.js';

async function start() {
  const home = scratchFolder();
  const data = join(home, '.local/state/proofgate');
  const server = await serveProofgate(home);
  const admin = callerAt(() => server.url, readFileSync(join(data, 'admin-token'), 'utf8').trim());
  const session = (await admin.post('/v1/sessions', { profile: 'default' })).body;
  const open = async (command?: string) =>
    (await admin.post(`/v1/sessions/${session.id}/gates`, gateBody(command))).body;
  return { home, data, server, admin, open, run: (...args: string[]) => runProofgate(home, args) };
}

test('the first start keeps its admin token in a private file, and out of its output', async () => {
  const { data, server, admin } = await start();
  for (const name of ['admin-token', 'proofgate.db', 'proofgate.db-wal'])
    expect(statSync(join(data, name)).mode & 0o777).toBe(0o600);
  expect(server.output()).not.toMatch(/pgc?_/);
  expect((await admin.get('/v1/me')).body.role).toBe('admin');
});

test('SIGTERM answers waiting callers, ends streams and exits with 0', async () => {
  const { data, server, admin, open } = await start();
  const waiting = admin.get(`/v1/gates/${(await open()).id}?wait=60`);
  await open();
  const stream = await fetch(`${server.url}/v1/events`, { headers: { authorization: `Bearer ${admin.token}` } });
  server.child.kill('SIGTERM');
  expect((await waiting).body.state).toBe('open');
  expect(await stream.text()).toContain('connected');
  expect(await server.exited).toEqual([0, null]);
  expect(existsSync(join(data, 'service-url'))).toBe(false);
});

test('a second serve is refused while the first lives, and starts once it is killed', async () => {
  const { home, server, admin, open, run } = await start();
  const gate = await open();
  expect(await run('serve')).toMatchObject({ code: 1, stderr: expect.stringContaining('already serving') });
  expect((await run('gates')).stdout).toContain(gate.id);
  server.child.kill('SIGKILL');
  await server.exited;
  const { url } = await serveProofgate(home);
  expect((await callerAt(() => url, admin.token).get(`/v1/gates/${gate.id}`)).body).toEqual(gate);
});

test('token and backup work beside the service, and the backup restores', async () => {
  const { home, server, open, run } = await start();
  const gate = await open();
  const token = (await run('token', '--role', 'viewer', '--name', 'wall')).stdout.trim();
  expect((await callerAt(() => server.url, token).get('/v1/me')).body).toMatchObject({ role: 'viewer', name: 'wall' });
  const [page, code] = (await run('token', '--link', '--name', 'on-call', '--profile', 'web')).stdout
    .trim()
    .split('?code=');
  expect(page).toBe(`${server.url}/#/sign-in`);
  const { body: person } = await callerAt(() => server.url).post('/v1/sign-in', { code });
  expect(person).toMatchObject({ role: 'operator', name: 'on-call', profiles: ['web'] });

  expect((await run('backup', 'copy.db')).code).toBe(0);
  expect(await run('backup', 'copy.db')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('never overwritten'),
  });
  expect((await run('restore', 'copy.db')).code).toBe(1);
  expect((await run('restore', 'copy.db', '--data', 'restored')).code).toBe(0);
  const { url } = await serveProofgate(home, ['--data', 'restored']);
  expect((await callerAt(() => url, token).get(`/v1/gates/${gate.id}`)).body).toEqual(gate);
});

test('an operator lists and answers gates, and sees control characters as escapes', async () => {
  const { admin, open, run } = await start();
  const [first, second] = [await open('rm -rf ~\r\u001b[2Kls \u202e'), await open('make')];
  const { stdout } = await run('gates');
  expect(stdout).toContain(String.raw`command: rm -rf ~\r\x1b[2Kls \u202e`);
  expect(stdout.indexOf(first.id)).toBeLessThan(stdout.indexOf(second.id));
  const json = (await run('gates', first.id, '--json')).stdout;
  expect(json).not.toContain('\u202e');
  expect(JSON.parse(json)).toEqual(first);

  expect((await run('deny', first.id, '--reason', 'No.')).stdout).toContain('denied by admin');
  expect(await run('approve', first.id)).toMatchObject({ code: 1, stderr: expect.stringContaining('denied already') });
  expect((await run('approve', second.id, '--always')).code).toBe(0);
  expect((await admin.get('/v1/rules')).body.items).toMatchObject([{ command: 'make' }]);
});

test.each([
  [{ items: [] }, 0],
  [{ items: [], nextCursor: 'gate_1' }, 1],
  [{}, 1],
])('gates ends on the reply %j, with %i', async (body, code) => {
  const { url } = await startPeer(() => ({ body }));
  const result = await runProofgate(scratchFolder(), ['gates', '--url', url], { PROOFGATE_TOKEN: 'any' });
  expect(result.code).toBe(code);
});

test.each([
  [['frobnicate'], /unknown command/],
  [['serve', '--prot', '1'], /unknown option/],
  [['serve', '--port', 'http'], /--port: invalid_option/],
  [['serve', '--root', 'missing'], /missing, which is not a folder/],
  [['serve', '--config', 'typo.yaml'], /typo.yaml:2.*limits.waitSecs is not a known key/],
  [['approve'], /missing required argument/],
])('%j is bad usage', async (args, message) => {
  const home = scratchFolder();
  writeFileSync(join(home, 'typo.yaml'), 'limits:\n  waitSecs: 5\n');
  expect(await runProofgate(home, args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});
