import { chmodSync, cpSync, linkSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { EvidenceKind } from '../../../src/contract/vocabulary.js';
import { commitAll, git, writeBackdated, writeFiles } from '../../support/folders.js';
import { inBothForms, type Site, signal } from './forms.js';

const FILE = 'src/a b.txt';

const CHANGES = {
  'an edit that keeps size and mtime': ({ at }) => writeBackdated(at(FILE), 'six\n'),
  'a change of mode': ({ at }) => chmodSync(at(FILE), 0o755),
  'a swapped inode': ({ at }) => {
    cpSync(at(FILE), at('copy'), { preserveTimestamps: true });
    renameSync(at('copy'), at(FILE));
  },
  'a swapped parent': ({ at }) => {
    renameSync(at('src'), at('old'));
    mkdirSync(at('src'));
    linkSync(at('old/a b.txt'), at(FILE));
  },
  'a parent that became a link out': ({ at }) => {
    renameSync(at('src'), at('../moved'));
    symlinkSync('../moved', at('src'));
  },
  'a link pointed elsewhere': ({ at }) => {
    rmSync(at('link'));
    symlinkSync('b.txt', at('link'));
  },
  'a deletion': ({ at }) => rmSync(at(FILE)),
  'a new file': ({ root }) => writeFiles(root, { 'src/new.txt': 'two\n' }),
  'a new secret': ({ root }) => writeFiles(root, { 'src/.env': '' }),
  staging: ({ root }) => git(root, 'add', FILE),
  'a moved HEAD': ({ root }) => git(root, 'commit', '--allow-empty', '-m', 'Move'),
  'another branch': ({ root }) => git(root, 'checkout', '-b', 'other'),
  'a changed remote': ({ root }) => git(root, 'remote', 'set-url', 'origin', 'https://other.invalid/a.git'),
  'a new push URL': ({ root }) => git(root, 'config', 'remote.origin.pushurl', 'https://other.invalid/a.git'),
} satisfies Record<string, (site: Site) => unknown>;

const EDIT = 'an edit that keeps size and mtime';
const CASES: [EvidenceKind, object, (keyof typeof CHANGES)[]][] = [
  ['fs.stat', { path: FILE }, [EDIT, 'a change of mode', 'a swapped inode', 'a swapped parent', 'a deletion']],
  ['fs.stat', { path: 'src/new.txt' }, ['a new file', 'a swapped parent']],
  ['fs.read', { path: FILE }, [EDIT, 'a swapped inode', 'a swapped parent', 'a parent that became a link out']],
  ['fs.read', { path: FILE, offset: 3, limit: 1 }, [EDIT]],
  ['fs.read', { path: 'link' }, [EDIT, 'a link pointed elsewhere']],
  ['fs.list', { path: 'src' }, ['a new file', 'a new secret', 'a deletion', 'a swapped parent']],
  ['fs.glob', { pattern: '**/*.txt' }, ['a new file', 'a deletion']],
  ['fs.grep', { pattern: 't w|two' }, [EDIT, 'a new file']],
  ['git.status', {}, [EDIT, 'a new file', 'staging', 'a moved HEAD']],
  ['git.branch', {}, ['a moved HEAD', 'another branch']],
  ['git.remotes', {}, ['a changed remote', 'a new push URL']],
  ['git.diff', {}, [EDIT, 'staging', 'a moved HEAD']],
  ['git.diff', { path: 'src', ref: 'HEAD' }, [EDIT, 'a deletion']],
];

inBothForms('observations', ({ folder, repository }) => {
  function prepared(kind: EvidenceKind): Site {
    const isGit = kind.startsWith('git.');
    const site = (isGit ? repository : folder)({ [FILE]: 'one\n', 'b.txt': 'two\n' });
    if (isGit) git(site.root, 'remote', 'add', 'origin', 'https://host.invalid/a.git');
    symlinkSync(FILE, site.at('link'));
    writeBackdated(site.at(FILE), 'two\n');
    return site;
  }

  test.each(CASES.flatMap(([kind, args, changes]) => changes.map((change) => [kind, args, change] as const)))(
    '%s %j is fresh until %s',
    async (kind, args, change) => {
      const site = prepared(kind);
      const seen = await site.ask(kind, args);
      expect(seen.observations).toHaveLength(1);
      expect(await site.isFresh(seen)).toBe(true);
      CHANGES[change](site);
      expect(await site.workspace.recheck(seen.observations, signal)).toEqual([seen.observations[0]?.target]);
    },
  );

  test('work elsewhere in the tree leaves an observation fresh', async () => {
    const { ask, isFresh, root } = repository({ [FILE]: 'one\n' });
    const kinds = [
      ['fs.read', FILE],
      ['fs.stat', 'src/gone'],
      ['fs.list', 'src'],
      ['git.diff', FILE],
    ] as const;
    const seen = await Promise.all(kinds.map(([kind, path]) => ask(kind, { path })));
    writeFiles(root, { 'other.txt': '' });
    git(root, 'status');
    for (const one of seen) expect(await isFresh(one)).toBe(true);
  });

  test('a clean status is fresh until an edit that keeps size and mtime, even straight after the commit', async () => {
    const { ask, isFresh, root, at } = repository();
    writeBackdated(at('a.txt'), 'two');
    commitAll(root);
    const seen = await ask('git.status');
    writeBackdated(at('a.txt'), 'six');
    expect([seen.result.clean, await isFresh(seen)]).toEqual([true, false]);
  });

  test('a repository that appears is a change', async () => {
    const { ask, isFresh, root } = folder();
    const seen = await ask('git.status');
    git(root, 'init');
    commitAll(root);
    expect(await isFresh(seen)).toBe(false);
  });

  test('a read that its budget cut short is rechecked over the same bytes', async () => {
    const { ask, isFresh } = folder({ 'a.txt': 'x'.repeat(5000) });
    expect(await isFresh(await ask('fs.read', { path: 'a.txt' }, { maxBytes: 1024 }))).toBe(true);
  });

  test('a target that we did not write counts as changed', async () => {
    const targets = ['db:orders', 'fs.read', 'fs.read{broken} a', 'fs.read ../outside/file.txt'];
    const observations = targets.map((target) => ({ target, token: 'x' }));
    expect(await folder().workspace.recheck(observations, signal)).toEqual(targets);
  });
});
