import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { git, writeFiles } from '../../support/folders.js';
import { inBothForms } from './forms.js';

inBothForms('evidence on many paths', ({ repository }) => {
  function project() {
    const site = repository({
      '.gitignore': 'dist/*\nnotes\n.env\n',
      'a.ts': 'word',
      'web/package.json': '"x": "node a.ts"',
      'credentials/a.ts': '',
    });
    writeFiles(site.root, {
      'dist/a.js': 'word',
      'notes/dist/a.md': 'word',
      'auth.json': 'word',
      '.env': 'word',
      'credentials/a.json': '',
    });
    return site;
  }

  test('fs.stat tells what git makes of each path, and its token follows the ignore rules', async () => {
    const { ask, outcome, isFresh, root } = project();
    const paths = ['a.ts', 'dist/a.js', 'notes/dist/a.md', 'auth.json', 'web/new.ts', 'credentials/a.ts'];
    const seen = await ask('fs.stat', { path: '.', paths });
    expect(seen.result.entries).toMatchObject([
      { tracked: true, private: false },
      { ignored: true, private: false },
      { ignored: true, private: true },
      { ignored: false, private: true },
      { ignored: false, project: 'web' },
      { tracked: true },
    ]);
    for (const [path, code] of [
      ['../outside', 'containment_refused'],
      ['credentials/a.json', 'access_refused'],
    ])
      expect(await outcome('fs.stat', { path: '.', paths: ['a.ts', path] })).toBe(code);
    expect(
      (await ask('fs.stat', { path: '.', paths: ['a.ts'] }, { mayShow: async () => false })).result.entries,
    ).toEqual([null]);
    expect(await isFresh(seen)).toBe(true);
    writeFiles(root, { '.git/info/exclude': 'new.ts' });
    expect(await isFresh(seen)).toBe(false);
  });

  test('fs.glob lists only what is private, and fs.read and fs.grep can leave that out', async () => {
    const { result, outcome } = project();
    expect(await result('fs.glob', { pattern: '**', private: 'all', exclude: ['.git'] })).toMatchObject({
      matches: ['auth.json', 'notes/dist/a.md'],
      omitted: 2,
      omittedIgnored: 1,
    });
    expect(
      await result('fs.glob', { pattern: '**', private: 'unignored', exclude: ['.*', 'credentials'] }),
    ).toMatchObject({ matches: ['auth.json'], omitted: 0 });
    expect((await result('fs.grep', { pattern: 'word', skipPrivate: true })).matches).toEqual([
      { path: 'a.ts', line: 1, text: 'word' },
    ]);
    expect(await outcome('fs.read', { path: 'auth.json', skipPrivate: true })).toBe('access_refused');
    expect(await outcome('fs.glob', { pattern: '*', exclude: ['a'] })).toBe('invalid_evidence_request');
  });

  test('fs.read finds the lines that hold a text, and goes stale when another file could', async () => {
    const { ask, isFresh, root, at } = project();
    symlinkSync('a.ts', at('link.json'));
    const args = { path: '.', containing: ['a.ts', 'word'], include: ['*.json', '.*'], exclude: ['auth.json'] };
    const seen = await ask('fs.read', args);
    expect(seen.result).toMatchObject({
      lines: [{ path: 'web/package.json', text: '"x": "node a.ts"' }],
      symlinks: [{ path: 'link.json', target: 'a.ts' }],
      withheld: 0,
    });
    expect((await ask('fs.read', args, { mayShow: async () => false })).result).toMatchObject({
      lines: [],
      withheld: 3,
    });
    writeFiles(root, { 'new.json': '' });
    expect(await isFresh(seen)).toBe(false);
  });

  test('git.diff names what could not be restored, and git.status what refs name', async () => {
    const { result, root } = project();
    writeFiles(root, { 'a.ts': 'changed' });
    expect(await result('git.diff', { paths: ['a.ts', 'web', 'auth.json'], names: true })).toMatchObject({
      diff: '',
      files: ['a.ts'],
      unrestorable: ['a.ts', 'auth.json'],
    });
    const [head, blob] = ['HEAD', 'HEAD:a.ts'].map((ref) => git(root, 'rev-parse', ref)) as [string, string];
    const absent = 'f'.repeat(40);
    expect((await result('git.status', { refs: ['main...HEAD', blob, absent] })).refs).toEqual({
      'main...HEAD': head,
      [blob]: 'other',
      [absent]: null,
    });
  });
});
