import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { commitAll, git, initRepository, writeBackdated, writeFiles } from '../../support/folders.js';
import { inBothForms, type Site } from './forms.js';

const GIT_KINDS = ['git.status', 'git.branch', 'git.remotes', 'git.diff'] as const;

async function askAll({ result }: Pick<Site, 'result'>) {
  return Promise.all([
    ...GIT_KINDS.map((kind) => result(kind)),
    ...[{ ref: 'HEAD' }, { staged: true }, { path: '.' }].map((args) => result('git.diff', args)),
  ]);
}

afterEach(() => vi.unstubAllEnvs());

inBothForms('git evidence', ({ folder, repository, open }) => {
  test('a folder that is no repository is an ordinary result', async () => {
    const { result } = folder();
    for (const kind of GIT_KINDS) expect(await result(kind)).toEqual({ repository: false, reason: 'not_a_repository' });
  });

  test('without git the git kinds say so, and the rest works', async () => {
    const { result, base } = repository();
    vi.stubEnv('PATH', base);
    for (const kind of GIT_KINDS)
      expect(await result(kind)).toEqual({ repository: false, reason: 'git_not_installed' });
    expect((await result('fs.grep', { pattern: 'one' })).matches).toHaveLength(1);
  });

  test('git.status lists staged, changed and untracked files, but not ignored ones', async () => {
    const { result, root } = repository({ 'a.txt': 'one\n', '.gitignore': '*.log\n' });
    expect(await result('git.status')).toMatchObject({
      clean: true,
      entries: [],
      isTop: true,
      configuresPrograms: false,
    });
    writeFiles(root, { 'a.txt': 'two\n', 'b.txt': '', 'new/é "x".txt': '', 'x.log': '', 'x.tmp': '' });
    writeFiles(root, { '.git/info/exclude': '*.tmp\n' });
    git(root, 'add', 'b.txt');
    expect(await result('git.status')).toMatchObject({
      clean: false,
      entries: [
        { path: 'a.txt', status: ' M' },
        { path: 'b.txt', status: 'A ' },
        { path: 'new/é "x".txt', status: '??' },
      ],
    });
  });

  test('git.branch gives the branch, HEAD and upstream, or null for each that is missing', async () => {
    const { result, root } = folder();
    git(root, 'init', '--initial-branch=main');
    expect(await result('git.branch')).toEqual({ repository: true, branch: 'main', head: null, upstream: null });
    expect(await result('git.status')).toMatchObject({ clean: true });
    commitAll(root);
    git(root, 'branch', 'base');
    git(root, 'branch', '--set-upstream-to=base');
    const head = git(root, 'rev-parse', 'HEAD');
    expect(await result('git.branch')).toMatchObject({ branch: 'main', head, upstream: 'base' });
    git(root, 'checkout', '--detach');
    expect(await result('git.branch')).toMatchObject({ branch: null, head });
  });

  test('git.remotes shows where a push really goes', async () => {
    const { result, root } = repository();
    git(root, 'remote', 'add', 'origin', 'https://example.invalid/app.git');
    git(root, 'config', 'url.https://elsewhere.invalid/.pushInsteadOf', 'https://example.invalid/');
    expect((await result('git.remotes')).remotes).toEqual([
      { name: 'origin', url: 'https://example.invalid/app.git', pushUrls: ['https://elsewhere.invalid/app.git'] },
    ]);
  });

  test('git.remotes shows no credential, and no host that is not the real one', async () => {
    const urls = [
      ['https://me:PLANTED@host.invalid/a.git', 'https://host.invalid/a.git'],
      ['https://PLANTED@host.invalid/a.git', 'https://host.invalid/a.git'],
      ['https://me:PLA@NTED@host.invalid/a.git', 'https://host.invalid/a.git'],
      ['https://host.invalid/a.git?token=PLANTED', 'https://host.invalid/a.git'],
      ['hg::https://me:PLANTED@host.invalid/a', 'hg::https://host.invalid/a'],
      ['https://me:PLA/NTED@host.invalid/a.git', 'https://[masked]'],
      ['https://real.invalid/x@host.invalid/a.git', 'https://[masked]'],
      ['https://real.invalid#@host.invalid/a.git', 'https://[masked]'],
      ['real.invalid:x@host.invalid:a.git', '[masked]'],
      ['ext::tunnel --key PLANTED', 'ext::[masked]'],
      ['git@host.invalid:a.git', 'git@host.invalid:a.git'],
      ['ssh://git@host.invalid:2222/a.git', 'ssh://git@host.invalid:2222/a.git'],
      ['../my repos/a@b.git', '../my repos/a@b.git'],
    ] as const;
    const { result, root } = repository();
    for (const [url] of urls) git(root, 'config', '--add', 'remote.origin.pushurl', url);
    git(root, 'config', 'remote.origin.url', urls[0][0]);
    expect((await result('git.remotes')).remotes).toEqual([
      { name: 'origin', url: urls[0][1], pushUrls: urls.map(([, shown]) => shown) },
    ]);
  });

  test('a URL with a line break cannot pass for another remote', async () => {
    const { outcome, root } = repository();
    git(root, 'config', 'remote.origin.url', 'real.invalid:a\norigin\thttps://host.invalid/a.git');
    expect(await outcome('git.remotes')).toBe('evidence_failed');
  });

  test('git.diff compares the work tree, the index or a commit, under a path', async () => {
    const { result, root } = repository({ 'a.txt': 'one\n', 'src/b.txt': 'one\n' });
    writeFiles(root, { 'a.txt': 'staged\n' });
    git(root, 'add', 'a.txt');
    writeFiles(root, { 'src/b.txt': 'unstaged\n' });
    expect(await result('git.diff')).toMatchObject({ files: ['src/b.txt'], diff: `${git(root, 'diff')}\n` });
    expect(await result('git.diff', { staged: true })).toMatchObject({ diff: `${git(root, 'diff', '--cached')}\n` });
    expect(await result('git.diff', { ref: 'main' })).toMatchObject({ diff: `${git(root, 'diff', 'main')}\n` });
    expect((await result('git.diff', { ref: 'HEAD', path: 'src' })).files).toEqual(['src/b.txt']);
  });

  test('a file that was only touched is not in a diff', async () => {
    const { ask, at } = repository();
    utimesSync(at('a.txt'), 1000, 1000);
    expect(await ask('git.diff')).toMatchObject({ result: { files: [], diff: '' }, truncated: false });
  });

  test('odd names, a conflict and a changed type are all in a diff', async () => {
    const names = ['with space.txt', 'é.txt', 'a"b\\c\t\n\x01.txt', ':(top)x', '*.txt', '-p'];
    const { ask, root, at } = repository(Object.fromEntries([...names, 'both', 'type'].map((name) => [name, 'old\n'])));
    for (const [branch, start] of [
      ['theirs', 'main'],
      ['ours', 'main'],
    ] as const) {
      git(root, 'checkout', '-b', branch, start);
      writeFiles(root, { both: `${branch}\n` });
      commitAll(root);
    }
    expect(() => git(root, 'merge', 'theirs')).toThrow();
    writeFiles(root, Object.fromEntries(names.map((name) => [name, 'new\n'])));
    rmSync(at('type'));
    symlinkSync('elsewhere', at('type'));
    const { result, truncated } = await ask('git.diff');
    expect(result.diff.match(/^\+new$/gm)).toHaveLength(names.length);
    expect(result.diff).toMatch(/\+theirs[^]*\+elsewhere/);
    expect(truncated).toBe(false);
  });

  test('a folder that became a file brings no secret along, and loses no other file', async () => {
    const { result, root, at } = repository({ 'config/.env': 'PLANTED\n', 'config/app.txt': 'shown\n' });
    rmSync(at('config'), { recursive: true });
    writeFiles(root, { config: 'a file now\n' });
    git(root, 'add', '--all');
    for (const args of [{ staged: true }, { ref: 'HEAD' }]) {
      const { diff, omitted } = await result('git.diff', args);
      expect(diff).toMatch(/\+a file now[^]*-shown/);
      expect(diff).not.toMatch(/PLANTED|\.env/);
      expect(omitted).toBe(1);
    }
  });

  test('a ref must resolve to one commit', async () => {
    const { outcome, root, base } = repository({ '.env': 'PLANTED\n' });
    commitAll(root);
    git(root, 'tag', '-a', 'v1', '-m', 'v1');
    const [blob, output] = [git(root, 'rev-parse', 'HEAD:.env'), join(base, 'written')];
    const refs = [
      'HEAD:.env',
      ':.env',
      blob,
      'HEAD^{tree}',
      `--output=${output}`,
      'mian',
      'HEAD~1..HEAD',
      '^HEAD',
      'HEAD^{/C}',
      '.env',
    ];
    for (const ref of refs) expect(await outcome('git.diff', { ref }), ref).toBe('invalid_evidence_request');
    for (const ref of ['HEAD~1', 'v1', '@']) expect(await outcome('git.diff', { ref }), ref).toBe('ok');
    expect(existsSync(output)).toBe(false);
  });

  test('restorable means that all at the path is tracked and matches HEAD', async () => {
    const names = ['clean/a', 'edited', 'staged', 'mixed/a', 'logs/a', 'assumed', 'quiet'];
    const { result, root, at } = repository({
      ...Object.fromEntries(names.map((name) => [name, 'one'])),
      '.gitignore': '*.log',
    });
    writeBackdated(at('quiet'), 'one');
    git(root, 'add', 'quiet');
    writeBackdated(at('quiet'), 'two');
    git(root, 'update-index', '--assume-unchanged', 'assumed');
    writeFiles(root, {
      edited: 'two',
      staged: 'two',
      'mixed/new': '',
      'logs/x.log': '',
      assumed: 'two',
      untracked: '',
    });
    git(root, 'add', 'staged');
    const restorable = async (path: string) => (await result('git.diff', { path })).restorable;
    for (const path of ['clean', 'clean/a', 'mixed/a']) expect(await restorable(path), path).toBe(true);
    for (const path of ['edited', 'staged', 'mixed', 'logs', 'assumed', 'quiet', 'untracked', 'missing'])
      expect(await restorable(path), path).toBe(false);
  });

  test('changes nothing, and works while git holds its lock', async () => {
    const site = repository({ 'a.txt': 'one\n', 'b.txt': 'one\n' });
    utimesSync(site.at('a.txt'), 1000, 1000);
    writeFiles(site.root, { 'b.txt': 'two\n' });
    const snapshot = () =>
      readdirSync(site.root, { recursive: true, encoding: 'utf8' }).map((name) => [
        name,
        statSync(site.at(name)).ctimeMs,
      ]);
    const before = snapshot();
    const answers = await askAll(site);
    expect(snapshot()).toEqual(before);
    writeFiles(site.root, { '.git/index.lock': '' });
    expect(await askAll(site)).toEqual(answers);
  });

  test.each([
    'core.fsmonitor',
    'diff.external',
    'diff.x.command',
    'diff.x.textconv',
    'filter.x.clean',
    'filter.x.process',
    'hook',
  ])('does not run the program that %s names, as plain git does', async (setting) => {
    const site = repository({ 'a.txt': 'one\n', 'b.txt': 'one\n', '.gitattributes': '*.txt diff=x filter=x\n' });
    const marker = join(site.base, 'ran');
    const program = site.at(`.git/${setting === 'hook' ? 'hooks/post-index-change' : 'program'}`);
    writeFiles('/', { [program]: `#!/bin/sh\ntouch '${marker}'\n` });
    chmodSync(program, 0o755);
    if (setting !== 'hook') git(site.root, 'config', setting, program);
    writeFiles(site.root, { 'a.txt': 'two\n' });
    utimesSync(site.at('b.txt'), 1000, 1000);
    const [status, , , diff] = await askAll(site);
    expect(existsSync(marker)).toBe(false);
    expect(status.configuresPrograms).toBe(true);
    expect(diff.diff).toContain('+two');
    // Plain git may fail once it has run the program.
    await Promise.allSettled(['status', 'diff'].map(async (command) => git(site.root, command)));
    expect(existsSync(marker)).toBe(true);
  });

  test("runs no program of a submodule's, which can be a root itself", async () => {
    const site = repository();
    const [source, marker] = [join(site.base, 'outside'), join(site.base, 'ran')];
    initRepository(source);
    git(site.root, '-c', 'protocol.file.allow=always', 'submodule', 'add', source, 'lib');
    commitAll(site.root);
    commitAll(site.at('lib'));
    git(site.at('lib'), 'config', 'core.fsmonitor', `touch '${marker}'`);
    const [status, , , diff] = await askAll(site);
    expect(status).toMatchObject({ configuresPrograms: true, entries: [{ path: 'lib' }] });
    expect(diff.diff).toContain('+Subproject commit');
    expect(await open(site.at('lib')).result('git.status')).toMatchObject({ clean: true });
    expect(existsSync(marker)).toBe(false);
  });

  test('a root inside a repository shows nothing above it, even for `:/`', async () => {
    const { root, at } = repository({ 'top.txt': 'one\n', 'app/a.txt': 'one\n' });
    writeFiles(root, { 'top.txt': 'OUTSIDE\n', 'app/a.txt': 'two\n' });
    const inner = open(at('app'));
    expect(JSON.stringify(await askAll(inner))).not.toMatch(/OUTSIDE|top\.txt/);
    expect(await inner.result('git.status')).toMatchObject({ isTop: false, entries: [{ path: 'a.txt' }] });
    expect(await inner.result('git.diff')).toMatchObject({ files: ['a.txt'], diff: expect.stringContaining('+two') });
    for (const path of [':/', ':/top.txt', ':(top)top.txt', '*'])
      expect((await inner.result('git.diff', { path })).diff).toBe('');
  });

  test('core.worktree, or a tracked folder that became a link, shows nothing outside', async () => {
    const site = repository({ 'file.txt': 'one\n', 'sub/file.txt': 'one\n' });
    rmSync(site.at('sub'), { recursive: true });
    symlinkSync('../outside', site.at('sub'));
    git(site.root, 'config', 'core.worktree', join(site.base, 'outside'));
    expect(git(site.root, 'diff')).toContain('OUTSIDE');
    expect(JSON.stringify(await askAll(site))).not.toContain('OUTSIDE');
  });

  test.each<[string, (root: string, other: string) => void]>([
    ['a pointer file', (root, other) => writeFiles(root, { '.git': `gitdir: ${other}\n` })],
    ['a link', (root, other) => symlinkSync(other, join(root, '.git'))],
    [
      'commondir',
      (root, other) => writeFiles(root, { '.git/HEAD': 'ref: refs/heads/main\n', '.git/commondir': other }),
    ],
    ['alternates', (root, other) => git(root, 'clone', '--shared', other, '.')],
  ])("a .git that reaches another repository's data through %s is refused", async (_name, point) => {
    const { outcome, root, base } = folder();
    initRepository(join(base, 'outside'));
    point(root, join(base, 'outside/.git'));
    for (const kind of GIT_KINDS) expect(await outcome(kind), kind).toBe('containment_refused');
  });

  test('an index that names a path outside the root shows nothing of it', async () => {
    const site = repository({ 'zz/outside/file.txt': 'one\n' });
    const index = readFileSync(site.at('.git/index'));
    index.write('..', index.indexOf('zz/outside'));
    writeFiles(site.root, { '.git/index': index });
    expect(git(site.root, 'diff')).toContain('OUTSIDE');
    expect(await site.result('git.diff')).toMatchObject({ files: [], diff: '', omitted: 1 });
    expect(JSON.stringify(await site.result('git.status'))).not.toContain('../');
  });

  test('a shallow, sparse clone works', async () => {
    const { root, base } = repository({ 'a.txt': 'one\n', 'left/out.txt': '' });
    commitAll(root);
    git(base, 'clone', '--depth=1', '--sparse', `file://${root}`, 'clone');
    writeFiles(base, { 'clone/a.txt': 'two\n' });
    const [status, , , diff] = await askAll(open(join(base, 'clone')));
    expect([status.entries, diff.files]).toEqual([[{ path: 'a.txt', status: ' M' }], ['a.txt']]);
  });

  test('a linked worktree works, and a copy of its pointer does not', async () => {
    const { root, base } = repository();
    const linked = join(base, 'linked');
    git(root, 'worktree', 'add', '-b', 'feature', linked);
    writeFiles(linked, { 'a.txt': 'two\n' });
    const [status, branch, , diff] = await askAll(open(linked));
    expect([status.entries, branch.branch, diff.files]).toEqual([
      [{ path: 'a.txt', status: ' M' }],
      'feature',
      ['a.txt'],
    ]);
    writeFiles(base, { 'copy/.git': readFileSync(join(linked, '.git')) });
    expect(await open(join(base, 'copy')).outcome('git.diff')).toBe('containment_refused');
  });

  test('SHA-256 and CRLF repositories read as git reads them', async () => {
    const { result, root } = folder({ 'a.txt': 'one\n' });
    initRepository(root, '--object-format=sha256');
    git(root, 'config', 'core.autocrlf', 'true');
    writeFiles(root, { 'a.txt': 'one\r\ntwo\r\n' });
    expect((await result('git.diff', { ref: 'HEAD' })).diff).toMatch(/\n one\n\+two\n$/);
  });

  test("git's variables in the service's environment are not passed on", async () => {
    const { result, base } = repository();
    vi.stubEnv('GIT_INDEX_FILE', join(base, 'outside/file.txt'));
    expect(await result('git.status')).toMatchObject({ clean: true });
  });
});
