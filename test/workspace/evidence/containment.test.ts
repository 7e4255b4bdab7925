import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contain, withOpened } from '../../../src/workspace/evidence/containment.js';
import { localWorkspace } from '../../../src/workspace/evidence/local.js';
import { resolveReadRoot } from '../../../src/workspace/evidence/roots.js';
import { scratchFolder, writeFiles } from '../../support/folders.js';
import { inBothForms, reader, type Site, signal } from './forms.js';

const WITH_PATH = [
  ['fs.stat', {}],
  ['fs.read', {}],
  ['fs.list', {}],
  ['fs.glob', { pattern: '*' }],
  ['fs.grep', { pattern: '.' }],
  ['git.diff', {}],
] as const;

async function expectRefused({ outcome }: Pick<Site, 'outcome'>, path: string, code = 'containment_refused') {
  for (const [kind, args] of WITH_PATH) expect(await outcome(kind, { ...args, path }), `${kind} ${path}`).toBe(code);
}

inBothForms('containment', ({ folder, open }) => {
  test('a root reached through a link works, by either name', async () => {
    const { base, root } = folder({ 'a.txt': 'inside' });
    symlinkSync(root, join(base, 'alias'));
    const { result } = open(await resolveReadRoot(join(base, 'alias'), [base]));
    for (const path of ['a.txt', join(base, 'alias/a.txt'), join(root, 'a.txt')])
      expect(await result('fs.read', { path })).toMatchObject({ path: 'a.txt', content: 'inside' });
  });

  test('links that stay inside work, and so do names that start with dots', async () => {
    const { result, at } = folder({ 'real/deep/a.txt': 'inside', '..notes': 'inside' });
    symlinkSync('real/deep', at('relative'));
    symlinkSync(at('real/deep/a.txt'), at('absolute'));
    for (const path of ['relative/a.txt', 'absolute', 'relative/../deep/a.txt', '..notes'])
      expect((await result('fs.read', { path })).content).toBe('inside');
  });

  test('a parent, an absolute path elsewhere and a sibling that shares the prefix are refused', async () => {
    const site = folder();
    writeFiles(site.base, { 'work-old/a.txt': 'OUTSIDE' });
    for (const path of ['..', '../outside/file.txt', join(site.base, 'outside'), `${site.root}-old/a.txt`, 'x/../..'])
      await expectRefused(site, path);
  });

  test('a link that leads out is refused: at the end, in a parent, dangling, or before `..`', async () => {
    const site = folder({ 'file.txt': 'inside' });
    symlinkSync('../outside/file.txt', site.at('link'));
    symlinkSync('../outside', site.at('parent'));
    symlinkSync('../outside/missing', site.at('dangling'));
    symlinkSync('loop', site.at('loop'));
    for (const path of [
      'link',
      'parent/file.txt',
      'parent/new',
      'dangling',
      'dangling/x',
      'parent/../file.txt',
      'loop',
    ])
      await expectRefused(site, path);
  });

  test('a search follows no link, and a glob cannot climb', async () => {
    const { result, outcome, at, base } = folder();
    symlinkSync('../outside/file.txt', at('link'));
    symlinkSync('../outside', at('parent'));
    expect((await result('fs.grep', { pattern: 'OUTSIDE' })).matches).toEqual([]);
    expect((await result('fs.glob', { pattern: '**' })).matches).toEqual(['link', 'parent']);
    for (const pattern of ['../outside/*', `${base}/outside/*`])
      expect(await outcome('fs.glob', { pattern })).toBe('containment_refused');
  });

  test('a FIFO is refused, and does not hang a search', async () => {
    const site = folder();
    execFileSync('mkfifo', [site.at('pipe')]);
    await expectRefused(site, 'pipe');
    expect((await site.result('fs.grep', { pattern: '.' })).matches).toEqual([]);
  });

  test.each(['../outside', 'other'])('a folder swapped for a link to %s after the check is refused', async (target) => {
    const { workspace, at } = folder({ 'sub/file.txt': 'checked', 'other/file.txt': 'not checked' });
    const request = { kind: 'fs.read', args: { path: 'sub/file.txt' } } as const;
    const path = await workspace.locate(request, signal);
    rmSync(at('sub'), { recursive: true });
    symlinkSync(target, at('sub'));
    await expect(workspace.read(request, path, { maxBytes: 4096, signal })).rejects.toMatchObject({
      code: 'containment_refused',
    });
  });

  test('a root that is swapped for a link shows nothing', async () => {
    const site = folder();
    rmSync(site.root, { recursive: true });
    symlinkSync('outside', site.root);
    await expectRefused(site, 'file.txt');
  });

  test('a working directory is inside only if it resolves inside', async () => {
    const { workspace, at, root } = folder({ 'src/a': '' });
    symlinkSync('../outside', at('out'));
    const answers = await Promise.all(
      [root, 'src', 'new', 'out', '..', `${root}-old`].map((path) => workspace.contains(path, signal)),
    );
    expect(answers).toEqual([true, true, true, false, false, false]);
  });
});

inBothForms('the secret rules', ({ folder, repository }) => {
  const secrets = ['.env', '.ENV.local', 'app/prod.env', 'tls/server.key', 'id_ed25519', '.ssh/config', '.npmrc'];
  const planted = Object.fromEntries(secrets.map((name) => [name, 'PLANTED\n']));

  test('refuse a secret by its resolved path', async () => {
    const site = repository(planted);
    symlinkSync('.env', site.at('notes.txt'));
    symlinkSync('.git', site.at('meta'));
    for (const path of [...secrets, '.git/config', 'notes.txt', 'meta/config', 'app/../.env', '.env.missing'])
      await expectRefused(site, path, 'access_refused');
  });

  test('let through what only looks like one', async () => {
    const names = ['.env.example', 'id_ed25519.pub', 'environment.ts', 'keyboard.ts', '.gitignore', '.github/ci.yml'];
    const { outcome } = folder(Object.fromEntries(names.map((name) => [name, ''])));
    for (const path of names) expect(await outcome('fs.read', { path }), path).toBe('ok');
  });

  test('keep secrets out of each listing, search and diff, which says so', async () => {
    const { result, root } = repository({ ...planted, 'a.txt': 'one\n' });
    writeFiles(root, { ...Object.fromEntries(secrets.map((name) => [name, 'PLANTED again\n'])), 'a.txt': 'two\n' });
    const results = [
      await result('fs.list', { path: '.' }),
      await result('fs.glob', { pattern: '**' }),
      await result('fs.grep', { pattern: '.' }),
      await result('git.status'),
      await result('git.diff'),
    ];
    expect(results.map(({ omitted }) => omitted)).toEqual([6, 8, 8, 7, 7]);
    for (const shown of results.map((found) => JSON.stringify(found))) {
      expect(shown).toContain('a.txt');
      expect(shown).not.toMatch(/PLANTED|env|\.key|id_ed|ssh|npmrc|\.git\b/i);
    }
  });

  test('count no secret that a glob could not have matched', async () => {
    const { result } = repository({ '.env': '', 'src/a.ts': '' });
    expect(await result('fs.glob', { pattern: 'src/**' })).toMatchObject({ matches: ['src/a.ts'], omitted: 0 });
  });

  test.each([
    ['fs.list', { path: '.' }],
    ['fs.glob', { pattern: '*.txt' }],
    ['fs.grep', { pattern: 'new' }],
    ['git.status', {}],
    ['git.diff', {}],
  ] as const)('%s leaves out a file that the access verifier refuses', async (kind, args) => {
    const { ask, root, at, isFresh } = repository({ 'open.txt': 'old\n', 'private.txt': 'old\n' });
    writeFiles(root, { 'open.txt': 'new\n', 'private.txt': 'new PLANTED\n' });
    const all = await ask(kind, args);
    const some = await ask(kind, args, { mayShow: async (path) => path !== at('private.txt') });
    expect(JSON.stringify(some.result)).toContain('open.txt');
    expect(JSON.stringify(some.result)).not.toMatch(/private|PLANTED/);
    expect(some.result.omitted).toBe(all.result.omitted + 1);
    expect(await isFresh(some)).toBe(true);
  });
});

describe('on this machine', () => {
  test("the service's own data is a secret", async () => {
    const root = scratchFolder({ 'state/proofgate.db': 'PLANTED', 'state-notes.txt': 'fine' });
    const site = reader(localWorkspace({ root, excluded: [join(root, 'state')] }));
    await expectRefused(site, 'state/proofgate.db', 'access_refused');
    expect(await site.result('fs.grep', { pattern: '.' })).toMatchObject({ matches: [{ text: 'fine' }], omitted: 1 });
  });

  test('a device is refused', async () => {
    await expectRefused(reader(localWorkspace({ root: '/dev' })), 'null');
  });

  test.runIf(process.platform === 'linux')('a path that means something else to each process is refused', async () => {
    await expectRefused(reader(localWorkspace({ root: process.cwd() })), '/proc/self/cwd/package.json');
  });

  test.each<[string, (at: (name: string) => string) => void]>([
    ['another file', (at) => renameSync(at('other.txt'), at('sub/a.txt'))],
    ['a link', (at) => [rmSync(at('sub/a.txt')), symlinkSync(at('other.txt'), at('sub/a.txt'))]],
    ['a FIFO', (at) => [rmSync(at('sub/a.txt')), execFileSync('mkfifo', [at('sub/a.txt')])]],
    ['itself in a moved parent', (at) => [renameSync(at('sub'), at('moved')), symlinkSync('moved', at('sub'))]],
  ])('a file swapped for %s between the check and the open is refused', async (_name, swap) => {
    const root = scratchFolder({ 'sub/a.txt': 'checked', 'other.txt': 'not checked' });
    const { path, stats } = await contain({ root, excluded: [] }, 'sub/a.txt');
    swap((name) => join(root, name));
    await expect(withOpened(path, stats!, async () => 'opened')).rejects.toMatchObject({ code: 'containment_refused' });
  });

  test('a read root must be a folder inside every bound', async () => {
    const base = scratchFolder({ 'work/app/a.txt': '', 'work/lib/b.txt': '' });
    const at = (name: string) => join(base, name);
    mkdirSync(at('work-old'));
    symlinkSync('../work-old', at('work/out'));
    const bounds = [[at('work')], [at('work/app'), at('work-old')]];
    expect(await resolveReadRoot(at('work/app/'), ...bounds)).toBe(at('work/app'));
    for (const path of ['work/app', ...['work/lib', 'work-old', 'work/out', 'work/app/a.txt', 'work/app/no'].map(at)])
      await expect(resolveReadRoot(path, ...bounds), path).rejects.toMatchObject({ code: 'containment_refused' });
  });
});
