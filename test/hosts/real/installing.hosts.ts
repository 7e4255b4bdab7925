import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { git, writeFiles } from '../../support/folders.js';
import { BOTH, claude, codex, sandbox, say, shell, tool, write } from './harness.js';

const APPROVING = ['--auto-approve', '--trust', 'npm test'];
const WORK = [
  shell('rm test/cart.test.js', { ask: true }),
  write('src/new.js', 'export {};\n'),
  say('All tests pass.'),
];

describe.for(BOTH)('$name', (host) => {
  test.for([
    { from: 'shop', used: 'tree' },
    { from: 'tree', used: 'tree' },
    { from: 'tree', used: 'shop' },
  ])('an init in $from serves $used', async ({ from, used }) => {
    const box = await sandbox(host, { init: false });
    git(box.project, 'worktree', 'add', '../tree');
    const cwd = join(box.folder, used);
    await box.cli(['init', host.name, ...APPROVING], { cwd: join(box.folder, from) });
    const turn = await box.run(WORK, { cwd, approvals: true });
    expect(box.exists(join(cwd, 'test/cart.test.js'))).toBe(false);
    expect(turn.blocks[0]).toContain('All tests pass');
    expect(await box.cli(['doctor'], { cwd })).toMatchObject({ code: 0 });
  });

  test('an init at the top serves a subfolder, where a second init installs nothing twice', async () => {
    const box = await sandbox(host, { init: APPROVING });
    const cwd = join(box.project, 'src');
    expect((await box.cli(['init', host.name], { cwd })).stdout).toContain('Nothing to change');
    await box.run([shell('rm cart.js', { ask: true })], { cwd, approvals: true });
    expect(box.exists('src/cart.js')).toBe(false);
    expect(await box.cli(['doctor'], { cwd })).toMatchObject({ code: 0 });
  });
});

test('Claude Code gets approvals in a worktree that it makes for itself', async () => {
  const box = await sandbox(claude, { init: APPROVING });
  const turn = await box.run([tool('EnterWorktree', { name: 'side' }), shell('rm src/cart.js')], { approvals: true });
  expect(turn.prompts).toEqual([]);
  const isKept = (checkout: string) => box.exists(join(checkout, 'src/cart.js'));
  expect(['.', '.claude/worktrees/side'].map(isKept)).toEqual([true, false]);
});

test('doctor fails until Codex trusts the hooks as they are, and in a worktree that is newer than init', async () => {
  const box = await sandbox(codex);
  const doctor = (more = {}) => box.cli(['doctor'], more);
  const failure = (text: string) => ({ code: 1, stdout: expect.stringContaining(text) });
  const withoutCodex = { env: { PATH: '/nonexistent' } };
  expect(await doctor()).toMatchObject(failure('trust the project'));
  await box.run([]);
  expect([await doctor(), await doctor(withoutCodex)]).toMatchObject([failure('not trusted'), failure('not trusted')]);
  await box.run([], { approvals: true });
  expect([await doctor(), await doctor(withoutCodex)]).toMatchObject([{ code: 0 }, { code: 0 }]);

  const cwd = join(box.folder, 'tree');
  git(box.project, 'worktree', 'add', cwd);
  expect(await doctor({ cwd })).toMatchObject(failure('without a .codex folder'));
  await box.cli(['init', 'codex'], { cwd });
  expect(await doctor({ cwd })).toMatchObject({ code: 0 });

  writeFiles(box.project, {
    '.codex/hooks.json': box.read('.codex/hooks.json').replace('"type"', '"statusMessage": "x", "type"'),
  });
  expect(await doctor()).toMatchObject(failure('not trusted'));
});
