import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { git, writeFiles } from '../support/folders.js';
import { callerAt } from '../support/service.js';
import {
  ALLOW,
  CLAIM,
  claudeSession,
  type Machine,
  machine,
  PASSING_RUN,
  SESSION,
  SESSIONS,
  unprovenTurn,
} from './host.js';

const patiently = { timeout: 30_000 };

function adminOf({ read, data }: Machine) {
  return callerAt(() => read(join(data, 'service-url')).trim(), read(join(data, 'admin-token')).trim());
}

function waitingGate(user: Machine) {
  return vi.waitUntil(
    async () => (await adminOf(user).get('/v1/gates?state=open&needsHuman=true')).body.items[0],
    patiently,
  );
}

describe.each(['claude-code', 'codex'] as const)('%s', (host) => {
  test('one command blocks an unearned claim, approves a safe command and puts a risky one to an operator', async () => {
    const user = machine();
    expect(await user.cli(['init', host, '--auto-approve', '--trust', 'npm test'])).toMatchObject({
      code: 0,
      stderr: '',
    });
    const admin = adminOf(user);
    const session = unprovenTurn(SESSIONS[host](user.home, user.project));

    const block = await user.fire(host, session.stop(CLAIM));
    expect(block).toEqual({ decision: 'block', reason: expect.stringContaining(CLAIM) });
    session.blocked(CLAIM, block.reason);
    const finish = session.shell('npm test');
    expect(await user.fire(host, session.asks('Bash', { command: 'npm test' }))).toEqual(ALLOW);
    finish(PASSING_RUN);
    expect(await user.fire(host, session.stop(CLAIM, true))).toBeUndefined();
    expect((await admin.get(`/v1/verdicts?session=${SESSION}`)).body.items).toMatchObject([
      { verdict: 'PASS' },
      { verdict: 'FLAG' },
    ]);

    session.shell('cat src/cart.js');
    expect(await user.fire(host, session.asks('Bash', { command: 'cat src/cart.js' }))).toEqual(ALLOW);
    expect((await admin.get('/v1/gates')).body.items[0]).toMatchObject({ resolution: { source: 'classifier' } });

    const command = 'git push --force';
    session.shell(command);
    const risky = session.asks('Bash', { command });
    expect(await user.fire(host, risky)).toBeUndefined();
    expect((await admin.get('/v1/gates')).body.items[0]).toMatchObject({ state: 'cancelled', request: { command } });

    await user.cli(['init', host, '--wait', '60']);
    const approved = user.fire(host, risky);
    await admin.post(`/v1/gates/${(await waitingGate(user)).id}/response`, { action: 'approve' });
    expect(await approved).toEqual(ALLOW);
    const denied = user.fire(host, risky);
    await admin.post(`/v1/gates/${(await waitingGate(user)).id}/response`, { action: 'deny', reason: 'Not on main.' });
    expect((await denied).hookSpecificOutput.decision).toEqual({
      behavior: 'deny',
      message: expect.stringContaining('Not on main.'),
    });
    expect((await admin.get('/v1/sessions?state=live')).body.items).toMatchObject([
      { readRoot: user.project, labels: { host } },
    ]);

    const faults = (await user.cli(['doctor'])).stdout.match(/^wrong.*/gm);
    expect(faults).toEqual(host === 'codex' ? [expect.stringContaining('trust')] : null);
    expect((await user.cli(['init', host, '--undo'])).stdout).toContain('The local service is stopped');
    expect(git(user.project, 'status', '--porcelain', '--ignored')).toBe('');
    expect(existsSync(join(user.data, 'service-url'))).toBe(false);
  });
});

test('the token is scoped and private, and hooks that race restart a killed service', async () => {
  const user = machine();
  const { stdout } = await user.cli(['init', 'claude-code', '--auto-approve']);
  const file = join(user.data, 'hooks/connections.json');
  const [{ token, approvals }] = JSON.parse(user.read(file));
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(stdout + user.read('.claude/settings.local.json') + user.read('.proofgate.json')).not.toContain(token);
  expect((await user.cli(['init', 'claude-code', '--auto-approve'])).stdout).toContain('Nothing to change');
  expect((await adminOf(user).get('/v1/tokens')).body.items).toMatchObject([
    { role: 'agent', profiles: [approvals.profile], roots: [user.project] },
    { role: 'admin' },
  ]);

  const killed = user.servicePid();
  process.kill(killed, 'SIGKILL');
  await vi.waitFor(() => expect(adminOf(user).get('/healthz')).rejects.toThrow(), patiently);
  const session = unprovenTurn(claudeSession(user.home, user.project));
  const edit = session.asks('Edit', {
    file_path: join(user.project, 'src/cart.js'),
    old_string: '{}',
    new_string: '{ a }',
  });
  expect(await Promise.all([1, 2, 3].map(() => user.fire('claude-code', edit)))).toEqual([ALLOW, ALLOW, ALLOW]);
  expect(user.servicePid()).not.toBe(killed);

  for (const payload of [
    { ...edit, permission_mode: 'plan' },
    session.asks('Bash', { command: 'ls', dangerouslyDisableSandbox: true }),
    session.asks('Bash', { command: 'npm test' }),
    session.asks('Write', { file_path: join(user.project, '.proofgate.json'), content: '{}' }),
    session.asks('Write', { file_path: file, content: '[]' }),
  ]) {
    expect(await user.fire('claude-code', payload), JSON.stringify(payload)).toBeUndefined();
  }
});

test('a project cannot turn approvals on, by its files or by the variables that they set', async () => {
  const user = machine();
  await user.cli(['init', 'claude-code', '--auto-approve']);
  const url = user.read(join(user.data, 'service-url')).trim();
  const [connection] = JSON.parse(user.read(join(user.data, 'hooks/connections.json')));

  const other = machine({
    'state/proofgate/hooks/connections.json': JSON.stringify([{ ...connection, root: null, url }]),
  });
  const variables = {
    PROOFGATE_URL: url,
    PROOFGATE_TOKEN: connection.token,
    PROOFGATE_DATA: join(other.project, 'state/proofgate'),
    XDG_STATE_HOME: join(other.project, 'state'),
  };
  const asked = JSON.stringify(claudeSession(other.home, other.project).asks('Bash', { command: 'ls' }));
  for (const flags of [[], ['--data', 'state/proofgate'], ['--data', user.data]]) {
    expect(await other.cli(['hook', ...flags], variables, asked)).toEqual({ code: 0, stdout: '', stderr: '' });
  }
  expect((await adminOf(user).get('/v1/gates')).body.items).toEqual([]);

  // Nor can it move an installed hook to another service.
  writeFiles(user.project, { '.proofgate.json': '{"trusted":["npm test"]}' });
  const session = claudeSession(user.home, user.project);
  const env = {
    ...variables,
    PROOFGATE_URL: `${url}/elsewhere`,
    HOME: other.project,
    NODE_OPTIONS: '--require ./preload.js',
  };
  expect(await user.fire('claude-code', session.asks('Bash', { command: 'ls' }), { env })).toEqual(ALLOW);
  expect(await user.fire('claude-code', session.asks('Bash', { command: 'npm test' }), { env })).toBeUndefined();
});

test('for a user, each repository is its own read root, and an ended hook takes its gate back', async () => {
  const user = machine();
  await user.cli(['init', 'claude-code', '--user', '--auto-approve', '--wait', '60']);
  const session = claudeSession(user.home, join(user.project, 'src'));
  const file = join(user.home, '.claude/settings.json');
  expect(await user.fire('claude-code', session.asks('Bash', { command: 'cat ../package.json' }), { file })).toEqual(
    ALLOW,
  );

  const hook = user.cli(['hook'], {}, JSON.stringify(session.asks('Bash', { command: 'cat ../../other' })));
  const { id } = await waitingGate(user);
  hook.child.kill('SIGTERM');
  expect(await hook).toMatchObject({ stdout: '' });
  expect((await adminOf(user).get(`/v1/gates/${id}`)).body.state).toBe('cancelled');
});

test('a service with no socket, as in 0.1.0, is replaced, also from a data folder whose path is too long for one', async () => {
  const user = machine();
  const data = join(user.data, 'long'.repeat(30));
  onTestFinished(async () => {
    await user.cli(['init', 'claude-code', '--undo', '--data', data]);
  });
  await user.cli(['init', 'claude-code', '--auto-approve', '--data', data]);
  const service = () => user.read(join(data, 'hooks/service.pid'));
  const old = service();
  rmSync(join(data, 'service-socket'));
  expect(await user.cli(['gates', '--data', data])).toMatchObject({ code: 0 });
  const asked = claudeSession(user.home, user.project).asks('Bash', { command: 'ls' });
  expect(await Promise.all([1, 2].map(() => user.fire('claude-code', asked)))).toEqual([ALLOW, ALLOW]);
  expect(service()).not.toBe(old);
});

test("a folder that only points at a repository does not get that one's approvals", async () => {
  const user = machine();
  await user.cli(['init', 'claude-code', '--auto-approve']);
  git(user.project, 'worktree', 'add', '../tree');
  writeFiles(user.folder, { 'copy/.git': user.read('../tree/.git') });
  const askIn = (name: string) =>
    user.fire('claude-code', claudeSession(user.home, join(user.folder, name)).asks('Bash', { command: 'ls' }));
  expect([await askIn('tree'), await askIn('copy')]).toEqual([ALLOW, undefined]);
});
