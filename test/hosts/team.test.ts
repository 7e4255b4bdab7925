import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { judgeTurn } from '../../src/false-green/verdict/index.js';
import { codex } from '../../src/hosts/codex/index.js';
import { projectOf } from '../../src/hosts/core/project.js';
import { MOST_QUEUED, queuedReports, reportVerdict } from '../../src/hosts/core/reports.js';
import { scratchFolder, writeFiles } from '../support/folders.js';
import { startPeer } from '../support/peer.js';
import { ADMIN_TOKEN, startTestService } from '../support/service.js';
import { ALLOW, CLAIM, claudeSession, machine, unprovenTurn } from './host.js';

/** A laptop, and a service behind a proxy that can lose requests or replies. */
async function team(config = {}) {
  const service = await startTestService({ config });
  const link = { loses: 'nothing' as 'nothing' | 'requests' | 'replies', paths: [] as string[] };
  const proxy = createServer((incoming, response) => {
    const { method, url = '', headers } = incoming;
    link.paths.push(url);
    if (link.loses === 'requests') return void response.destroy();
    const onward = request(service.url + url, { method, headers }, (reply) => {
      if (link.loses === 'replies') response.destroy();
      reply.pipe(response.writeHead(reply.statusCode ?? 0, reply.headers));
    });
    incoming.pipe(onward).on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    proxy.close().closeAllConnections();
    return service.close();
  });
  const user = machine();
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const init = (...flags: string[]) =>
    user.cli(['init', 'claude-code', '--url', url, ...flags], { PROOFGATE_TOKEN: ADMIN_TOKEN });
  return { admin: service.admin, link, user, init, session: unprovenTurn(claudeSession(user.home, user.project)) };
}

test('a report that cannot be sent is kept, said to be, and later stored once', async () => {
  const { admin, link, user, init, session } = await team();
  await init('--project', 'storefront');
  link.loses = 'replies';
  const stop = () => user.fire('claude-code', session.stop(CLAIM));
  expect(await stop()).toMatchObject({ decision: 'block', systemMessage: expect.stringContaining('sent later') });
  link.loses = 'requests';
  await stop();
  expect((await user.cli(['doctor'])).stdout).toContain('wait to be sent: 2');
  link.loses = 'nothing';
  await stop();
  await vi.waitUntil(() => queuedReports(user.data).length === 0, { timeout: 30_000 });
  const stored = { verdict: 'FLAG', project: 'storefront', host: 'claude-code' };
  expect((await admin.get('/v1/verdicts')).body.items).toMatchObject([stored, stored, stored]);
});

test('a stop is reported for the folder of its payload, wherever its transcript was recorded', async () => {
  const { admin, user, init } = await team();
  await init();
  await user.fire('claude-code', {
    ...unprovenTurn(claudeSession(user.home, user.home)).stop(CLAIM),
    cwd: user.project,
  });
  await expect
    .poll(async () => (await admin.get('/v1/verdicts')).body.items, { timeout: 30_000 })
    .toMatchObject([{ project: 'my shop' }]);
});

test('a full queue drops a PASS before a FLAG, and says when it must drop one', async () => {
  const data = scratchFolder();
  const names = Array.from(
    { length: MOST_QUEUED },
    (_, index) => `${1000 + index}.${index === 7 ? 'PASS' : 'FLAG'}.json`,
  );
  writeFiles(join(data, 'hooks/reports'), Object.fromEntries(names.map((name) => [name, '{}'])));
  const empty = judgeTurn({ format: 'codex', events: [], recordsResults: true, previous: () => undefined });
  const report = (url: string) =>
    reportVerdict(
      { ...empty, verdict: 'FLAG' },
      's',
      { root: null, url, isOwn: true, token: 't', path: '' },
      { host: codex, data, folder: data },
    );
  await expect(report('http://localhost/a')).rejects.toThrow('sent later');
  expect(names.filter((name) => !queuedReports(data).includes(name))).toEqual(['1007.PASS.json']);
  await expect(report('http://localhost/b')).rejects.toThrow('oldest FLAG was dropped');
  expect(readdirSync(join(data, 'hooks/reports'))).toHaveLength(MOST_QUEUED);
});

test.each([
  ['https://bot:hunter2@example.com/acme/web.git', 'web'],
  ['git@example.com:acme/web.git', 'web'],
  ['ssh://git@example.com:22/acme/web/', 'web'],
  ['https://example.com/web?token=a/hunter2', 'web'],
  ['https://example.com/web?token=a@b/hunter2', 'my-folder'],
  ['https://bot:a/hunter2@example.com:8443', 'my-folder'],
])('the project of %s is %s', (url, name) => {
  const home = scratchFolder({ 'my-folder/.git/config': `[remote "origin"]\r\n\turl = ${url}\r\n` });
  expect(projectOf({}, join(home, 'my-folder', 'src'))).toBe(name);
});

test('through a tunnel the hook serves the evidence, and enforcing costs a free call no request', async () => {
  const { admin, link, user, init, session } = await team();
  expect(await init('--auto-approve')).toMatchObject({ code: 1, stdout: expect.stringContaining('--relay') });
  expect(await init('--relay', '--enforce')).toMatchObject({ code: 0 });
  const asked = session.asks('Bash', { command: 'rm src/cart.js' });
  expect(await user.fire('claude-code', asked)).toEqual(ALLOW);

  link.paths.length = 0;
  const before = { ...asked, hook_event_name: 'PreToolUse' };
  expect([await user.fire('claude-code', before), link.paths]).toEqual([undefined, []]);

  const { name, adapters, securityCeiling, evidence, observations } = (await admin.get('/v1/profiles')).body.items.find(
    (profile: any) => profile.name !== 'default',
  );
  const deny = [{ command: 'rm', reason: 'Keep it.' }];
  await admin.put(`/v1/profiles/${name}`, { adapters, securityCeiling, evidence, observations, deny });
  await user.fire('claude-code', { ...asked, hook_event_name: 'UserPromptSubmit' });
  const denied = { hookSpecificOutput: { permissionDecision: 'deny' } };
  expect(await user.fire('claude-code', before)).toMatchObject(denied);
  await init('--trust', 'npm test');
  expect(await user.fire('claude-code', before)).toMatchObject(denied);

  await init('--user', '--enforce', '--profile', name);
  const atHome = {
    ...claudeSession(user.home, user.home).asks('Bash', { command: 'rm x' }),
    hook_event_name: 'PreToolUse',
  };
  expect(await user.fire('claude-code', atHome, { file: join(user.home, '.claude/settings.json') })).toMatchObject(
    denied,
  );
});

test('init registers path globs and a model, keeps no key, and takes them back', async () => {
  const { admin, user, init } = await team();
  const listed = async (noun: string) => (await admin.get(`/v1/${noun}`)).body.items;
  const model = ['--model', 'openai:qwen3:8b', '--model-url', 'http://127.0.0.1:1/v1', '--model-key-env', 'MY_KEY'];
  await init('--auto-approve', '--relay', '--ordinary', '*.sql', ...model);
  await init('--protect', 'src/auth/**');
  expect(await listed('adapters')).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ ordinaryPaths: ['*.sql'], protectedPaths: ['src/auth/**'] }),
      expect.objectContaining({ model: expect.objectContaining({ name: 'qwen3:8b', keyEnv: 'MY_KEY' }) }),
    ]),
  );
  await init('--no-model');
  expect(await listed('adapters')).toHaveLength(1);
  await init(...model);
  await user.cli(['init', 'claude-code', '--undo'], { PROOFGATE_TOKEN: ADMIN_TOKEN });
  expect(await listed('adapters')).toEqual([]);
});

test('the user is told when reviews are paused', async () => {
  const { admin, user, init, session } = await team({ limits: { breakerReviews: 1 } });
  const adapter = await startPeer(() => ({ status: 500 }));
  await admin.put('/v1/adapters/broken', { revision: 1, url: adapter.url });
  await admin.put('/v1/profiles/team', { adapters: ['broken'], securityCeiling: 'workspace' });
  await init('--auto-approve', '--profile', 'team');
  const ask = () => user.fire('claude-code', session.asks('Bash', { command: 'ls' }));
  expect([await ask(), await ask()]).toEqual([undefined, { systemMessage: expect.stringMatching(/paused/i) }]);
});
