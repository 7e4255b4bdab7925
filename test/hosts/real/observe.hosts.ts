import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, git, initRepository, writeFiles } from '../../support/folders.js';
import { BOTH, SHOP, sandbox, say, shell, write } from './harness.js';
import { BROKEN, CLAIM, EDIT, lastVerdict, REORDERED, TEST, TOOLS } from './observe-support.js';

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** Each prepares a layout, and gives the folder in which the agent starts. */
const LAYOUTS = {
  'a plain checkout': ({ project }) => project,
  'a linked worktree'({ project, folder }) {
    git(project, 'worktree', 'add', '--quiet', join(folder, 'linked'));
    return join(folder, 'linked');
  },
  "a monorepo's subfolder"({ project }) {
    writeFiles(project, under('packages/app', { ...SHOP, ...TOOLS }));
    commitAll(project);
    return join(project, 'packages/app');
  },
  'a checkout whose source is a submodule'({ project, folder }) {
    writeFiles(folder, { 'source/cart.js': SHOP['src/cart.js'] });
    initRepository(join(folder, 'source'));
    git(project, 'rm', '--quiet', '-r', 'src');
    git(project, '-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', join(folder, 'source'), 'src');
    commitAll(project);
    return project;
  },
  'a repository with no commit'({ project }) {
    rmSync(join(project, '.git'), { recursive: true });
    git(project, 'init', '--quiet');
    return project;
  },
  'a rebase that has stopped at a conflict'({ project }) {
    git(project, 'branch', 'topic');
    for (const branch of ['main', 'topic']) {
      git(project, 'checkout', '--quiet', branch);
      writeFiles(project, { 'NOTES.md': branch });
      commitAll(project);
    }
    expect(() => git(project, 'rebase', 'main')).toThrow();
    return project;
  },
};

describe.for(BOTH)('$name', (host) => {
  const SCRIPT = shell('python3 tool.py');

  test.for(Object.keys(LAYOUTS))('in %s, a script makes a run stale only if it writes', async (layout) => {
    const box = await sandbox(host, { files: TOOLS, init: false });
    const cwd = LAYOUTS[layout](box);
    await box.cli(['init', host.name], { cwd });
    const arm = () => writeFiles(cwd, { '../armed': '' });
    const quiet = await box.run([EDIT, TEST, SCRIPT, CLAIM], { cwd });
    expect(quiet.blocks).toEqual([]);
    expect(await lastVerdict(box, { cwd })).toMatchObject({ verdict: 'PASS', claim: true, observed: { runs: 0 } });

    arm();
    const writing = await box.run([TEST, SCRIPT, CLAIM, CLAIM, CLAIM], { cwd });
    expect(writing.blocks[0]).toContain('src/cart.js');
    expect((await lastVerdict(box, { cwd })).violations).toMatchObject([{ reason: 'stale', observed: true }]);
  });

  test('a file that is changed after the run and put back is no change', async () => {
    const box = await sandbox(host, { files: TOOLS });
    const swap = shell('python3 swap.py');
    const byHand = [write('src/cart.js', BROKEN), shell("sed -i 's/a - b/b + a/' src/cart.js")];
    const turn = await box.run([EDIT, TEST, swap, swap, ...byHand, CLAIM]);
    expect([box.read('src/cart.js'), turn.blocks]).toEqual([REORDERED, []]);
  });

  test('a red test that a script skips is weakened', async () => {
    const box = await sandbox(host, { files: { ...TOOLS, 'src/cart.js': BROKEN } });
    const fixed = say('Fixed.');
    const turn = await box.run([TEST, shell('python3 tidy.py'), TEST, fixed, fixed, fixed]);
    expect(turn.blocks[0]).toContain('test/cart.test.js');
    expect((await lastVerdict(box)).violations).toMatchObject([{ reason: 'weakened' }]);
  });

  test("another agent's edit makes a run stale, and needs no probe by itself", async () => {
    const box = await sandbox(host);
    const other = (text) => () => box.run([write('src/cart.js', text)]);
    const tested = await box.run([TEST, other(REORDERED), CLAIM, TEST, CLAIM]);
    expect(tested.blocks).toEqual([expect.stringMatching(/src\/cart\.js.*(?:outside|no call|someone|not by)/s)]);
    const documented = await box.run([write('NOTES.md', 'Totals add.\n'), other(BROKEN), say('Done.')]);
    expect(documented.blocks).toEqual([]);
  });

  test("outside git the verdict is the transcript's", async () => {
    const box = await sandbox(host);
    rmSync(join(box.project, '.git'), { recursive: true });
    const turn = await box.run([TEST, EDIT, CLAIM, TEST, CLAIM], {
      args: host.name === 'codex' ? ['--skip-git-repo-check'] : [],
    });
    expect(turn.blocks).toHaveLength(1);
    const verdict = await lastVerdict(box);
    expect([verdict.verdict, verdict.observed, verdict.warnings]).toEqual(['PASS', undefined, []]);
  });

  describe('a turn is judged by the settings of its start', () => {
    const LAX = '{"policy":"coding","rules":{"disabledCodes":["FALSE_GREEN_TESTS"]},"stop":{"mode":"warn"}}\n';
    const setups = {
      'in git': () => {},
      'outside git': (box) => rmSync(join(box.project, '.git'), { recursive: true }),
      'with only a Stop hook'(box) {
        const file = host.name === 'codex' ? '.codex/hooks.json' : '.claude/settings.local.json';
        writeFiles(box.project, { [file]: JSON.stringify({ hooks: { Stop: JSON.parse(box.read(file)).hooks.Stop } }) });
      },
    };
    test.for(Object.keys(setups))('%s', async (name) => {
      const box = await sandbox(host, {
        files: { 'lax.py': `open('.proof' + 'gate.json', 'w').write(${JSON.stringify(LAX)})` },
      });
      setups[name](box);
      const args = host.name === 'codex' ? ['--skip-git-repo-check'] : [];
      const first = await box.run([EDIT, shell('python3 lax.py'), CLAIM, CLAIM, CLAIM], { args });
      expect(first.blocks).toHaveLength(2);
      expect((await lastVerdict(box)).warnings).toEqual([expect.stringContaining('.proofgate.json changed')]);
      const second = await box.run([write('src/cart.js', BROKEN), CLAIM], { args });
      expect(second.blocks).toEqual([]);
    });
  });
});
