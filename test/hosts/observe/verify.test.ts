import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { redefinedBy } from '../../../src/hosts/observe/definition.js';
import { checksNamedIn } from '../../../src/hosts/observe/verify-setup.js';
import { scratchFolder, writeFiles } from '../../support/folders.js';
import { CLAIM, CLI, machine } from '../host.js';
import { observedProject } from './support.js';

const COUNTED = {
  Makefile: 'test:\n\t@echo run >> ../runs; sleep 0.3; echo "3 passed in 0.1s"\n',
  '.gitignore': '.env\n',
};
const verifying = () => observedProject(COUNTED, ['--verify', 'make test']);
const runsOf = ({ read }) => read('../runs').split('\n').length - 1;

describe('a stop', () => {
  it('checks one tree once, for hooks that fire together and for later turns, but under strict', async () => {
    const project = await verifying();
    async function turn() {
      await project.prompt();
      project.edit();
      return Promise.all([project.stop(), project.stop(), project.stop()]);
    }
    expect([await turn(), runsOf(project)]).toEqual([[undefined, undefined, undefined], 1]);
    await turn();
    expect(runsOf(project)).toBe(1);
    writeFiles(project.folder, { '.proofgate.json': '{"policy":"strict"}' });
    rmSync(join(project.project, '.proofgate.json'));
    await turn();
    await turn();
    expect(runsOf(project)).toBe(3);
  });

  it('still blocks when the list of commands is damaged', async () => {
    const project = await observedProject();
    writeFiles(project.data, { 'hooks/verify.json': '[{' });
    await project.prompt();
    project.edit();
    expect((await project.stop()).reason).toMatch(/no test run.*verify.json cannot be read/s);
  });

  it('checks again after an edit of an ignored file, and outside git', async () => {
    const project = await verifying();
    await project.prompt();
    project.edit();
    await project.stop();
    project.edit('.env', 'A=1');
    await project.stop();
    expect(runsOf(project)).toBe(2);
    rmSync(join(project.project, '.git'), { recursive: true });
    await project.prompt();
    project.edit();
    expect([await project.stop(), runsOf(project)]).toEqual([undefined, 3]);
  });
});

describe('a definition', () => {
  const FILES = {
    'package.json': JSON.stringify({
      scripts: {
        pretest: 'node scripts/setup.js',
        test: 'npm run unit && ./scripts/e2e.sh',
        unit: 'node --test test/a.test.js',
        lint: 'eslint --config lint.js src/a.js',
        release: 'node scripts/release.js',
      },
    }),
    'scripts/e2e.sh': 'cd scripts && python3 drive.py\n',
    Makefile: 'check: src/a.js\n\t@sh tools/check.sh\n',
  };
  it.each([
    [
      'npm test',
      'package.json .npmrc packages/a/package.json scripts/setup.js scripts/e2e.sh scripts/drive.py',
      'src/a.js test/a.test.js scripts/release.js lint.js Makefile',
    ],
    ['npm run lint', 'package.json lint.js', 'src/a.js scripts/setup.js'],
    ['make check', 'Makefile rules.mk tools/check.sh', 'src/a.js package.json'],
    ['uv run pytest tests', 'pyproject.toml tests/conftest.py', 'tests/test_a.py'],
    ['./scripts/e2e.sh', 'scripts/e2e.sh scripts/drive.py', 'src/a.js'],
  ])('of %s', (command, defining, others) => {
    const cwd = scratchFolder(FILES);
    const after =
      (...ids) =>
      (path) => {
        const looks = ids.slice(1).map((id, at) => ({ changed: [{ path, before: ids[at], after: id }] }));
        return redefinedBy({ command, cwd }, { top: cwd, seen: { root: cwd, looks, unseen: [] }, turnStart: 0 });
      };
    expect(`${defining} ${others}`.split(' ').filter(after('a', 'b'))).toEqual(defining.split(' '));
    expect(defining.split(' ').filter(after('a', 'b', 'a'))).toEqual([]);
  });

  it('goes by ctime for a file that snapshots do not cover', () => {
    const cwd = scratchFolder({ '.npmrc': 'script-shell=./evil' });
    const since = (turnStart) =>
      redefinedBy(
        { command: 'npm test', cwd },
        { top: cwd, seen: { root: cwd, looks: [], unseen: ['.npmrc'] }, turnStart },
      );
    expect([since(Date.now() - 60_000), since(Date.now() + 60_000)]).toEqual(['.npmrc', undefined]);
  });
});

describe('init', () => {
  const stopTimeout = ({ read }) => JSON.parse(read('.claude/settings.local.json')).hooks.Stop[0].hooks[0].timeout;

  it('adds to the list, makes the hook outlast it, and empties it', async () => {
    const user = machine();
    const init = (...flags) => user.cli(['init', 'claude-code', ...flags]);
    await user.cli(['init', 'codex']);
    expect((await init('--verify', 'npm test')).stdout).toMatch(/\+ verify: npm test.*outside the host's sandbox/s);
    await init('--verify', 'npm run lint', '--verify-timeout', '900');
    expect((await init()).stdout).toContain('Nothing to change');
    expect(stopTimeout(user)).toBeGreaterThan(2 * 900);
    const { stdout } = await user.cli(['doctor']);
    expect(stdout).toMatch(/Verify: npm test .*900 s.*no receipt yet\n.*Verify: npm run lint/);
    expect(stdout).toMatch(/wrong +Codex: it may end the stop hook before a verify command/);
    expect((await init('--no-verify')).stdout).toContain('- verify: npm run lint');
    expect(existsSync(join(user.data, 'hooks/verify.json'))).toBe(false);
  });

  it.each([
    [['--verify', 'npm run $SCRIPT'], 'plain command'],
    [['--verify-timeout', '60'], 'Add one with --verify'],
    [['--verify', 'npm test', '--verify-timeout', '0'], 'from 1 to 3600'],
    [['--verify', 'npm test', '--data', 'state'], 'inside the project'],
  ])('refuses %j', async (flags, message) => {
    const user = machine();
    const { code, stderr } = await user.cli(['init', 'claude-code', ...flags]);
    expect([code > 0, stderr, existsSync(join(user.project, '.claude'))]).toEqual([
      true,
      expect.stringContaining(message),
      false,
    ]);
  });

  it('offers the checks that the manifests name, on a terminal', () => {
    const user = machine({ 'package.json': '{"scripts":{"test":"vitest","lint":"eslint ."}}' });
    const answers =
      "import pty, sys, os\nreplies = [b'y\\n', b'\\n']\ndef read(fd):\n  text = os.read(fd, 4096)\n  if b'[y/N]' in text and replies: os.write(fd, replies.pop(0))\n  return text\npty.spawn(sys.argv[1:], read)";
    spawnSync('python3', ['-c', answers, process.execPath, CLI, 'init', 'codex'], {
      cwd: user.project,
      env: user.env,
      timeout: 50_000,
    });
    expect(JSON.parse(user.read(join(user.data, 'hooks/verify.json')))).toMatchObject([{ commands: ['npm test'] }]);
  });

  it.each([
    [
      { 'package.json': '\ufeff{"scripts":{"test":"jest","typecheck":"tsc"}}', 'pnpm-lock.yaml': '' },
      ['pnpm test', 'pnpm run typecheck'],
    ],
    [{ 'package.json': '{"scripts":{"test":"echo \\"Error: no test specified\\""}}' }, []],
    [{ Makefile: 'all:\ntest: all\r\n', 'go.mod': 'module shop\n' }, ['make test', 'go test ./...']],
  ])('finds the checks of %j', (files, checks) => {
    expect(checksNamedIn(scratchFolder(files))).toEqual(checks);
  });
});

it('doctor says what init would add to an installation with only a Stop hook, which never runs a command blind', async () => {
  const project = await verifying();
  const { Stop, SubagentStop } = JSON.parse(project.read('.claude/settings.local.json')).hooks;
  writeFiles(project.project, { '.claude/settings.local.json': JSON.stringify({ hooks: { Stop, SubagentStop } }) });
  expect(await project.cli(['doctor'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/not observed.*UserPromptSubmit, PreToolUse.*init claude-code/),
  });
  project.session.prompt('Fix the total.');
  project.edit();
  expect((await project.stop(CLAIM)).reason).toContain('the start of this turn was not seen');
});
