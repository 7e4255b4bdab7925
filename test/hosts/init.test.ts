import { chmodSync, existsSync, lstatSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { commandLine, isOurCommand, readCommandLine } from '../../src/hosts/install/command-line.js';
import { commitAll, git, writeFiles } from '../support/folders.js';
import { ADMIN_TOKEN, startTestService } from '../support/service.js';
import { CLAIM, CLI, claudeSession, machine, run, unprovenTurn } from './host.js';

const LOCAL = '.claude/settings.local.json';
const THEIRS = {
  env: { API_KEY: 'hunter2' },
  hooks: { Stop: [{ hooks: [{ type: 'command', command: 'proofgate hook | tee log' }] }], Notification: [] },
  permissions: { allow: ['Bash(ls)'] },
};

test('a plain init needs no service, and check then agrees with the hook', async () => {
  const user = machine();
  const { stdout } = await user.cli(['init', 'claude-code']);
  expect(stdout).toMatch(
    /\+ hooks\.Stop\n {2}\+ hooks\.SubagentStop\n.*\n {4}each runs: .*\n.*\n {2}\+ policy: coding/,
  );
  expect(git(user.project, 'status', '--porcelain')).toBe('?? .proofgate.json');
  expect(existsSync(user.data)).toBe(false);

  const session = unprovenTurn(claudeSession(user.home, user.project));
  expect(await user.fire('claude-code', session.stop(CLAIM))).toMatchObject({ decision: 'block' });
  const checked = await user.cli(['check', session.path, '--claim', CLAIM, '--json']);
  expect(JSON.parse(checked.stdout)).toMatchObject({ verdict: 'FLAG', policy: 'coding' });
});

test("it keeps a file's other settings, layout, mode and link, and undo gives back its bytes", async () => {
  const original = JSON.stringify(THEIRS, null, '\t').replaceAll('\n', '\r\n');
  const user = machine();
  const real = join(user.home, 'dotfiles/claude.json');
  const link = join(user.home, 'claude/settings.json');
  writeFiles(user.home, { 'dotfiles/claude.json': original });
  chmodSync(real, 0o600);
  mkdirSync(join(user.home, 'claude'));
  symlinkSync(real, link);
  const init = (...flags: string[]) =>
    user.cli(['init', 'claude-code', '--user', ...flags], { CLAUDE_CONFIG_DIR: join(user.home, 'claude') });

  expect((await init('--dry-run', '--auto-approve')).stdout).toContain('+ hooks.PermissionRequest');
  expect([user.read(real), existsSync(user.data)]).toEqual([original, false]);
  expect((await init()).stdout).not.toContain('hunter2');
  const installed = user.read(real);
  expect(JSON.parse(installed)).toMatchObject({
    ...THEIRS,
    hooks: { Stop: [THEIRS.hooks.Stop[0], {}], SubagentStop: [{}] },
  });
  expect((await init()).stdout).toContain('Nothing to change');
  expect(user.read(real)).toBe(installed);
  await init('--undo');
  expect([user.read(real), statSync(real).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([
    original,
    0o600,
    true,
  ]);
  expect((await init('--undo')).stdout).toContain('Nothing to undo');
});

test("it keeps the project's own policy, and reads a file with a byte order mark", async () => {
  const user = machine({ '.proofgate.json': '{"policy":"strict"}', [LOCAL]: '\uFEFF{"model":"opus"}' });
  expect((await user.cli(['init', 'claude-code'])).stdout).toContain('tracked by git');
  await user.cli(['init', 'claude-code', '--undo']);
  expect([user.read('.proofgate.json'), JSON.parse(user.read(LOCAL))]).toEqual([
    '{"policy":"strict"}',
    { model: 'opus' },
  ]);
});

test('undo leaves the policy to the other host, and to a project that has committed it', async () => {
  const user = machine();
  const exclude = user.read('.git/info/exclude');
  await user.cli(['init', 'claude-code']);
  await user.cli(['init', 'codex']);
  await user.cli(['init', 'codex', '--undo']);
  expect(user.read('.proofgate.json')).toContain('coding');
  commitAll(user.project);
  await user.cli(['init', 'claude-code', '--undo']);
  expect([user.read('.proofgate.json'), user.read('.git/info/exclude')]).toEqual([
    expect.stringContaining('coding'),
    exclude,
  ]);
});

test.each([
  [{ [LOCAL]: '{"env":{"KEY":"hunter2"},}' }, [], 'is not valid JSON'],
  [{ [LOCAL]: '{"hooks":{"Stop":"x"}}' }, [], 'must map each event to a list'],
  [{ '.proofgate.json': '[' }, [], '.proofgate.json'],
  [{}, ['--trust', 'npm test'], 'Add --auto-approve'],
  [{}, ['--auto-approve', '--trust', 'npm $(x)'], 'takes a plain command'],
  [{}, ['--auto-approve', '--data', 'state'], 'is inside the project'],
  [{}, ['--dry-run', '--url', 'http://gate.example.invalid'], 'must be https'],
  [{}, ['--auto-approve', '--model', 'haiku'], 'anthropic:NAME or openai:NAME'],
  [{}, ['--auto-approve', '--profile', 'team', '--protect', 'x'], 'Leave out --profile'],
])('with %j and %j it changes nothing, and says why', async (files, flags, cause) => {
  const user = machine(files);
  const { code, stderr } = await user.cli(['init', 'claude-code', ...flags]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(stderr).not.toContain('hunter2');
  expect(git(user.project, 'status', '--porcelain', '--ignored')).toBe('');
});

describe('the command line', () => {
  const installed = { node: '/opt/my node/bin/node', program: `/o'neil/"$(x)"/dist/proofgate.cjs`, data: '/state/a b' };

  test('is read back, on each platform', () => {
    expect(readCommandLine(commandLine(installed, 'linux'))).toEqual(installed);
    const windows = commandLine(
      { node: 'C:\\Program Files\\node.exe', program: 'C:\\pg\\proofgate.cjs', data: 'C:\\d' },
      'win32',
    );
    expect(windows).toBe('"C:/Program Files/node.exe" "C:/pg/proofgate.cjs" hook --data "C:/d"');
    expect([windows, 'proofgate hook', `${windows} && notify`, 'other hook'].map(isOurCommand)).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test.each([{ program: CLI }, { node: process.execPath }])(
    'tells the user and blocks nothing when only %j is left',
    async (left) => {
      const user = machine();
      const command = commandLine({ ...installed, data: user.data, ...left });
      const hooks = [{ hooks: [{ type: 'command', command }] }];
      writeFiles(user.project, { [LOCAL]: JSON.stringify({ hooks: { Stop: hooks, SubagentStop: hooks } }) });
      const stop = unprovenTurn(claudeSession(user.home, user.project)).stop(CLAIM);
      expect(await user.fire('claude-code', stop)).toEqual({
        systemMessage: expect.stringContaining('could not start'),
      });
      expect(await user.cli(['doctor'])).toMatchObject({ code: 1, stdout: expect.stringContaining('which is gone') });

      expect((await user.cli(['init', 'claude-code'])).stdout).toContain('~ hooks.Stop');
      expect(await user.fire('claude-code', stop)).toMatchObject({ decision: 'block' });
      expect(await user.cli(['doctor'])).toMatchObject({ code: 0 });
    },
  );
});

test('doctor names what is wrong', async () => {
  const user = machine();
  expect(await user.cli(['doctor'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('No hooks are installed'),
  });
  await user.cli(['init', 'codex']);
  await user.cli(['init', 'codex', '--user']);
  await user.cli(['init', 'claude-code']);
  writeFiles(user.home, {
    '.claude/settings.json': '{"disableAllHooks":true}',
    '.codex/config.toml': '[features]\nhooks = false\n',
  });
  writeFiles(user.project, { '.proofgate.json': '{"stop":{"mode":"nag"}}' });
  const { stdout } = await run(process.execPath, [CLI, 'doctor'], join(user.project, 'src'), user.env);
  expect(stdout.split('\n').filter((line) => line.startsWith('wrong'))).toEqual(
    [
      'settings.json switches all hooks off',
      'config.toml switches all hooks off',
      'Stop hook runs 2 times',
      'SubagentStop hook runs 2 times',
      '.proofgate.json',
    ].map((text) => expect.stringContaining(text)),
  );
});

test("with a team's service it stores an agent token, survives that token's end, and decides nothing without the service", async () => {
  const service = await startTestService();
  onTestFinished(() => service.close());
  const user = machine();
  const init = (token: string, ...flags: string[]) =>
    user.cli(['init', 'claude-code', ...flags], { PROOFGATE_TOKEN: token });
  const flags = ['--url', service.url, '--auto-approve', '--profile', 'default'];
  expect((await init((await service.issue('operator')).token ?? '', ...flags)).stderr).toContain(
    'has the role operator',
  );
  expect(await init(ADMIN_TOKEN, ...flags)).toMatchObject({ code: 0 });
  const stored = user.read(join(user.data, 'hooks/connections.json'));
  expect(stored).not.toContain(ADMIN_TOKEN);

  const session = unprovenTurn(claudeSession(user.home, user.project));
  const asked = session.asks('Bash', { command: 'ls' });
  expect(await user.fire('claude-code', asked)).toBeUndefined();
  expect((await service.admin.get('/v1/gates')).body.items).toMatchObject([{ state: 'cancelled' }]);

  await service.admin.delete(`/v1/tokens/${JSON.parse(stored)[0].tokenId}`);
  expect(await user.cli(['doctor'])).toMatchObject({ code: 1, stdout: expect.stringContaining('revoked') });
  expect(await user.fire('claude-code', asked)).toEqual({ systemMessage: expect.stringContaining('revoked') });
  expect(await init((await service.issue('agent')).token ?? '')).toMatchObject({ code: 0 });
  expect(await user.cli(['doctor'])).toMatchObject({ code: 1, stdout: expect.stringContaining('has no adapters') });

  await service.close();
  expect(await user.fire('claude-code', asked)).toEqual({
    systemMessage: expect.stringContaining('cannot be reached'),
  });
  expect(await user.fire('claude-code', session.stop(CLAIM))).toMatchObject({
    decision: 'block',
    systemMessage: expect.stringContaining('could not store'),
  });
});

test('trusted commands add up until they are emptied, and undo takes back all that was registered', async () => {
  const service = await startTestService();
  onTestFinished(() => service.close());
  const user = machine();
  const variables = { PROOFGATE_URL: service.url, PROOFGATE_TOKEN: ADMIN_TOKEN };
  const init = (...flags: string[]) => user.cli(['init', 'codex', ...flags], variables);
  const listed = async (noun: string) => (await service.admin.get(`/v1/${noun}`)).body.items;

  // The project is outside this service's roots.
  expect(await init('--auto-approve', '--trust', 'npm test')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('--root'),
  });
  await service.restart({ roots: [user.folder] });
  await init('--url', (variables.PROOFGATE_URL = service.url), '--trust', 'make lint');
  expect(await listed('adapters')).toMatchObject([{ trusted: ['npm test', 'make lint'] }]);
  const elsewhere = await user.cli(['init', 'codex', '--no-trust'], {
    ...variables,
    PROOFGATE_URL: 'https://other.example.invalid',
  });
  expect(elsewhere.stderr).toContain('needs an admin token');
  expect(await init('--no-trust')).toMatchObject({ code: 0 });
  expect(await listed('adapters')).toMatchObject([{ trusted: [] }]);

  const { tokenId } = JSON.parse(user.read(join(user.data, 'hooks/connections.json')))[0];
  await init('--undo');
  expect([await listed('adapters'), await listed('profiles')]).toMatchObject([[], [{ name: 'default' }]]);
  expect((await listed('tokens')).map(({ id }: { id: string }) => id)).not.toContain(tokenId);
});

test("undo in a worktree leaves the main checkout's hooks, unless they were installed from there", async () => {
  const user = machine();
  const tree = join(user.folder, 'tree');
  git(user.project, 'worktree', 'add', tree);
  const exclude = user.read('.git/info/exclude');
  const inTree = (...flags: string[]) => run(process.execPath, [CLI, 'init', 'codex', ...flags], tree, user.env);
  await inTree();
  await inTree('--undo');
  expect([user.project, tree].map((checkout) => existsSync(join(checkout, '.codex')))).toEqual([false, false]);
  expect([user.read('.git/info/exclude'), git(tree, 'status', '--porcelain')]).toEqual([exclude, '']);

  await user.cli(['init', 'codex']);
  const installed = user.read('.codex/hooks.json');
  // As 0.1.0 left it in a worktree.
  writeFiles(tree, { '.codex/hooks.json': installed });
  await inTree('--undo');
  expect(existsSync(join(tree, '.codex/hooks.json'))).toBe(false);
  expect((await inTree('--undo')).stdout).toContain(`installed in ${user.project}`);
  expect([user.read('.codex/hooks.json'), git(user.project, 'status', '--porcelain')]).toEqual([
    installed,
    '?? .proofgate.json',
  ]);
});

test("after a user's installation moves, doctor's advice mends that one", async () => {
  const user = machine();
  await user.cli(['init', 'claude-code', '--user']);
  const file = join(user.home, '.claude/settings.json');
  writeFiles('/', { [file]: user.read(file).replaceAll(CLI, '/gone/proofgate.cjs') });
  const advice = /Run: proofgate (.*)/.exec((await user.cli(['doctor'])).stdout)?.[1] ?? '';
  await user.cli(advice.split(' '));
  expect([(await user.cli(['doctor'])).code, existsSync(join(user.project, LOCAL))]).toEqual([0, false]);
});
