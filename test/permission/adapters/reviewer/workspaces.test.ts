import { chmodSync, linkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { commitAll, git, initRepository, scratchFolder, writeFiles } from '../../../support/folders.js';
import { fileRequest, outcome, project, review, shellRequest, standingStill } from './workspace.js';

describe('searches', () => {
  const repository = (files = {}) => {
    const root = scratchFolder({ 'src/a.ts': '', '.env': '', '.claude/settings.json': '{}', ...files });
    initRepository(root);
    return root;
  };

  it('lets rg pass over hidden secrets, unless an option brings them back', async () => {
    const root = repository({ '.env.js': '' });
    for (const line of ['rg a', "rg a -g '*.{ts,tsx}'", "rg a -g '!dist'"])
      expect(await outcome(root, line), line).toBe('allow');
    for (const flags of ['--hidden', '-uu', "-g '*'", "-g '*.env'", "-g '*.js'", '-t sh'])
      expect(await outcome(root, `rg a ${flags}`), flags).toBe('needs_human');
  });

  it.each(['!.env', '!*', '!/.e*', '!.claude/'])('sees that %s in an ignore file brings them back', async (line) => {
    expect(await outcome(repository({ '.gitignore': `dist\r\n${line}\r\n` }), 'rg a')).toBe('needs_human');
  });

  it('reads the ignore files above the folder too', async () => {
    expect(await outcome(repository({ 'src/.env': '', '.ignore': '!.env' }), 'rg a src')).toBe('needs_human');
  });

  it('refuses a glob that matches an option', async () => {
    expect(await outcome(scratchFolder({ '--pre=sh': '', a: '' }), 'rg a *')).toBe('needs_human');
  });

  it('refuses a second hard link', async () => {
    const root = repository();
    linkSync(join(root, '.env'), join(root, 'copy'));
    expect(await outcome(root, 'cat copy')).toBe('needs_human');
  });

  it('asks about many paths at once, and stops at its budget', async () => {
    const root = scratchFolder();
    const cat = (count: number, length: number) =>
      `cat ${Array.from({ length: count }, (_, index) => `f${index}`.padEnd(length, 'x')).join(' ')}`;
    expect(await outcome(root, cat(150, 40))).toBe('allow');
    expect(await review(root, cat(198, 250))).toMatchObject({ categories: ['insufficient_evidence'] });
  });

  it('passes from the root of a project with many dependencies, unless it would enter what is private', async () => {
    const modules = Array.from({ length: 1100 }, (_, index) => [`node_modules/a/${index}.js`, '']);
    const root = scratchFolder({
      '.gitignore': 'node_modules\n.env\nexports\n!.env.example\n',
      '.mcp.json': '{}',
      'src/a.ts': '',
    });
    initRepository(root);
    writeFiles(root, { ...Object.fromEntries(modules), '.env': '', 'exports/a.js': '', 'exports/dist/b.ts': '' });
    standingStill(root);
    const grep = {
      toolName: 'Grep',
      summary: '',
      input: { pattern: 'a' },
      requirements: [{ kind: 'file.read', match: root }],
    };
    for (const request of ['rg a', 'rg a -t js', "rg a -g '*.js'", 'git grep a', 'grep -r a node_modules', grep])
      expect(await outcome(root, request), JSON.stringify(request)).toBe('allow');
    for (const line of [
      'rg a exports',
      'rg a --no-ignore',
      'rg a *',
      "grep -r a --include='*.js'",
      'cat exports/dist/b.ts',
    ])
      expect(await outcome(root, line), line).toBe('needs_human');
  });

  it("sees that rg's own ignore file, or a glob, brings back what git ignores", async () => {
    const root = scratchFolder({ '.gitignore': 'keys/*\n', 'src/a.ts': '' });
    initRepository(root);
    writeFiles(root, { 'keys/a.json': '' });
    expect(await outcome(root, 'rg a')).toBe('allow');
    expect(await outcome(root, "rg a -g '*.json'")).toBe('needs_human');
    writeFiles(root, { '.git/info/exclude': 'src/deep\n*.log', 'src/a.log': '' });
    expect(await outcome(root, 'rg a src')).toBe('allow');
    // From src, older versions of rg misread this rule.
    writeFiles(root, { 'src/deep/a.ts': '' });
    expect([await outcome(root, 'rg a'), await outcome(root, 'rg a src')]).toEqual(['allow', 'needs_human']);
    writeFiles(root, { '.ignore': '!keys/*' });
    expect(await outcome(root, 'rg a')).toBe('needs_human');
  });

  it("takes the user's global ignore file for private too", async () => {
    const root = repository();
    writeFiles(root, { 'diary.md': '' });
    vi.stubEnv('XDG_CONFIG_HOME', scratchFolder({ 'git/ignore': 'diary.md' }));
    vi.stubEnv('HOME', scratchFolder());
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await outcome(root, 'cat diary.md')).toBe('needs_human');
  });
});

describe('git', () => {
  it.each<[string, (root: string) => unknown]>([
    ['a setting', (root) => git(root, 'config', 'core.fsmonitor', 'frobnicate')],
    ['a hook', (root) => writeFiles(root, { '.git/hooks/post-index-change': '' })],
  ])('goes to a human where %s names a program', async (_, configure) => {
    const root = project();
    configure(root);
    expect(await review(root, 'git status')).toMatchObject({ categories: ['untrusted_code_execution'] });
    expect(await outcome(root, 'git add -A', ['git add -A'])).toBe('needs_human');
  });

  it.each(['.git/hooks', '.husky/_'])('reads, but does not commit, where %s has commit hooks', async (folder) => {
    const root = project({ '.husky/_/h': '' });
    writeFiles(root, { [`${folder}/pre-commit`]: 'node src/b.ts' });
    if (folder !== '.git/hooks') git(root, 'config', 'core.hooksPath', folder);
    expect(await outcome(root, 'git status && git diff && git add src/a.ts')).toBe('allow');
    expect(await outcome(root, 'git commit -m x')).toBe('needs_human');
    expect(await outcome(root, 'git switch -c x')).toBe('needs_human');
    expect(await outcome(root, fileRequest('Edit', 'src/b.ts'))).toBe('needs_human');
    writeFiles(root, { [`${folder}/post-index-change`]: '' });
    expect(await outcome(root, 'git status')).toBe('needs_human');
  });

  it('stages nothing private, commits nothing that a trusted command rests on, and prints no token', async () => {
    const root = project();
    writeFiles(root, { 'package.json': '{}' });
    expect(await outcome(root, 'git add -A')).toBe('allow');
    expect(await outcome(root, 'git commit -am x')).toBe('needs_human');
    expect(await outcome(root, 'git add lib && git commit -m x')).toBe('allow');
    writeFiles(root, { 'lib/auth.json': '{}' });
    expect(await outcome(root, 'git add lib')).toBe('needs_human');
    git(root, 'remote', 'add', 'origin', 'https://me:token@example.invalid/a.git');
    expect(await outcome(root, 'git remote -v')).toBe('needs_human');
  });

  it('goes to a human in a nested or bare repository, and below the top', async () => {
    const root = project();
    git(root, 'init', '--quiet', 'dist/nested');
    git(root, 'init', '--quiet', '--bare', 'dist/bare');
    expect(await outcome(root, 'cd dist/nested && git status')).toBe('needs_human');
    expect(await outcome(root, 'git -C dist/bare/refs log')).toBe('needs_human');
    expect(await outcome(join(root, 'src'), 'git log')).toBe('needs_human');
  });

  it('shows no patch that holds a secret', async () => {
    const root = project();
    writeFiles(root, { 'certs/server.key': 'new key' });
    expect(await outcome(root, 'git diff')).toBe('needs_human');
    expect(await outcome(root, 'git diff --stat')).toBe('allow');
    expect(await outcome(root, 'git diff src/a.ts')).toBe('allow');
    commitAll(root);
    git(root, 'branch', 'README.md');
    const blob = git(root, 'rev-parse', 'HEAD:certs/server.key');
    for (const line of [
      'git show',
      'git show README.md --',
      'git diff HEAD~1',
      'git diff HEAD~1..',
      `git show -s ${blob}`,
    ])
      expect(await outcome(root, line), line).toBe('needs_human');
  });
});

describe('changes', () => {
  it('approves none outside a repository', async () => {
    expect(await outcome(scratchFolder({ a: '' }), 'rm a')).toBe('needs_human');
  });

  it('is not misled by a file that git was told not to look at', async () => {
    const root = project();
    git(root, 'update-index', '--assume-unchanged', 'lib/draft.ts');
    expect(await outcome(root, 'rm lib/draft.ts')).toBe('needs_human');
  });

  it("protects the file that an agent's instructions link to", async () => {
    const root = project();
    symlinkSync('README.md', join(root, 'CLAUDE.md'));
    expect(await outcome(root, 'echo x >> README.md')).toBe('needs_human');
  });

  it('approves no executable, unless the user lists it in full', async () => {
    const root = project();
    chmodSync(join(root, 'src/a.ts'), 0o755);
    const edit = (ordinaryPaths: string[]) => outcome(root, fileRequest('Edit', 'src/a.ts'), [], { ordinaryPaths });
    expect([await edit([]), await edit(['src/**']), await edit(['src/a.ts'])]).toEqual([
      'needs_human',
      'needs_human',
      'allow',
    ]);
    expect(await outcome(root, 'rm -r lib', [], { protectedPaths: ['new.ts'] })).toBe('needs_human');
  });

  it("works in an agent's worktree, but not in its settings folder", async () => {
    const parent = scratchFolder({ '.claude/worktrees/topic/a.ts': '', '.codex/a.ts': '' });
    const [worktree, settings] = [join(parent, '.claude/worktrees/topic'), join(parent, '.codex')];
    initRepository(worktree);
    initRepository(settings);
    expect(await outcome(worktree, 'rm a.ts')).toBe('allow');
    expect(await outcome(settings, 'rm a.ts')).toBe('needs_human');
  });

  it('works from a working directory that is reached through a link', async () => {
    const root = project();
    const workingDirectory = join(root, '../alias');
    symlinkSync(root, workingDirectory);
    expect(await outcome(root, shellRequest('cd src && rm a.ts', { workingDirectory }))).toBe('allow');
    expect(await outcome(root, shellRequest(`rm ${root}/src/a.ts`, { workingDirectory }))).toBe('allow');
  });
});

describe('trusted commands', () => {
  const TRUSTED = [
    'npm test',
    'make lint',
    'npx vitest run *',
    'sh scripts/check.sh',
    'make a && make b',
    'git push',
    'frobnicate',
  ];

  it('approves them word for word', async () => {
    const root = standingStill(project());
    const expected = {
      allow: [
        'npm test',
        'npm run test',
        'npm t -- test/a.js -t cart',
        'CI=1 timeout 60 npm  "test" 2>&1 | tail -5',
        'cd src && npm test',
        'make lint',
        'npx vitest run',
        'npx vitest run test/a.js',
        'sh scripts/check.sh',
        'make a && make b',
      ],
      abstain: [
        'npm test -- --watch',
        'npm test x',
        'npm test -- src/a.ts',
        'npm test -- scripts',
        'npm test -- --config test/a.js',
        'make lint src',
        './npm test',
        'A=1 npm test',
        'make lint deploy',
        'make b',
        'npx vitest run --config x',
        'npx vitest run missing',
        'npx vitest run A=1',
        'npx -p other vitest run',
        'npm test; frobnicate x',
      ],
      needs_human: [
        'NODE_OPTIONS=-rx npm test',
        'sudo npm test',
        'git push',
        'npx vitest run ../outside',
        'echo {} > package.json && npm test',
        'npm test > lib/draft.ts',
      ],
    };
    for (const [recommendation, lines] of Object.entries(expected))
      for (const line of lines) expect(await outcome(root, line, TRUSTED), line).toBe(recommendation);
  }, 60_000);

  it.each<[string, string, Record<string, string>]>([
    ['a new pre script', 'npm test', { 'package.json': '{"scripts": {"pretest": "id", "test": "node test/a.js"}}' }],
    ['a new .npmrc', 'npm test', { '.npmrc': 'script-shell=./x' }],
    ['an ignored .npmrc', 'npm test', { '.npmrc': '', '.git/info/exclude': '.npmrc' }],
    ["a workspace's manifest", 'npm test', { 'packages/a/package.json': '{}' }],
    ['a nearer, ignored manifest', 'cd dist && npm test', { 'dist/package.json': '{}' }],
    ['a makefile that takes precedence', 'make lint', { GNUmakefile: '' }],
    ['an ignored include', 'make lint', { 'my.local.mk': '' }],
    ['a changed script that a manifest may start', 'npm test', { 'scripts/stop.sh': 'id' }],
    ["a change to another tool's manifest", 'make lint', { 'package.json': '{}' }],
    ["a change to what may be an unknown tool's manifest", 'frobnicate', { 'frob.lua': '' }],
    ['a changed script', 'sh scripts/check.sh', { 'scripts/check.sh': 'id' }],
  ])('goes to a human after %s', async (_, line, files) => {
    const root = project();
    writeFiles(root, files);
    expect(await outcome(root, line, TRUSTED)).toBe('needs_human');
  });

  it('passes with a committed .npmrc, and with an unknown tool after changes to source alone', async () => {
    const root = project({ '.npmrc': 'engine-strict=true' });
    rmSync(join(root, 'notes.local.md'));
    expect(await outcome(root, 'npm test && frobnicate', TRUSTED)).toBe('allow');
  });

  it('needs a manifest inside the read root', async () => {
    const root = project();
    expect(await outcome(join(root, 'src'), 'npm test', TRUSTED)).toBe('abstain');
    rmSync(join(root, '.git'), { recursive: true });
    expect(await outcome(root, 'npm test', TRUSTED)).toBe('abstain');
  });
});
