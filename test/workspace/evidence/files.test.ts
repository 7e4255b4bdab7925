import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inBothForms } from './forms.js';

inBothForms('file evidence', ({ folder }) => {
  test('fs.stat describes a file and a folder, by a relative or an absolute path', async () => {
    const { result, at } = folder({ 'src/a.txt': 'hello' });
    chmodSync(at('src/a.txt'), 0o640);
    const file = await result('fs.stat', { path: 'src/a.txt' });
    expect(file).toMatchObject({ path: 'src/a.txt', exists: true, type: 'file', size: 5, mode: '640', links: 1 });
    expect(await result('fs.stat', { path: at('src/a.txt') })).toEqual(file);
    expect(await result('fs.stat', { path: '.' })).toMatchObject({ path: '.', type: 'directory' });
  });

  test.each([
    ['fs.stat', {}],
    ['fs.read', {}],
    ['fs.list', {}],
    ['fs.glob', { pattern: '*' }],
    ['fs.grep', { pattern: 'a' }],
  ] as const)('%s of a missing path is an ordinary result', async (kind, args) => {
    const { result } = folder({ 'a.txt': 'a' });
    for (const path of ['gone', 'gone/deeper', 'a.txt/under'])
      expect(await result(kind, { ...args, path })).toEqual({ path, exists: false });
  });

  test('fs.read gives a window, and says when more follows', async () => {
    const { ask } = folder({ 'a.txt': '0123456789' });
    const read = async (args: object) => {
      const { result, truncated } = await ask('fs.read', { path: 'a.txt', ...args });
      return [result.content, truncated];
    };
    expect(await read({})).toEqual(['0123456789', false]);
    expect(await read({ limit: 10 })).toEqual(['0123456789', false]);
    expect(await read({ limit: 9 })).toEqual(['012345678', true]);
    expect(await read({ offset: 7 })).toEqual(['789', false]);
    expect(await read({ offset: 11 })).toEqual(['', false]);
  });

  test('fs.read never splits a character, and gives other bytes as base64', async () => {
    const { result } = folder({ 'text.txt': 'aé😀', 'blob.bin': Uint8Array.of(0xff, 0, 1) });
    expect(await result('fs.read', { path: 'text.txt', limit: 5 })).toMatchObject({ encoding: 'utf8', content: 'aé' });
    expect(await result('fs.read', { path: 'blob.bin' })).toMatchObject({ encoding: 'base64', content: '/wAB' });
  });

  test('fs.list gives names and types in order', async () => {
    const { result, at } = folder({ 'b.txt': '', 'a/inner.txt': '' });
    symlinkSync('b.txt', at('c'));
    expect((await result('fs.list', { path: '.' })).entries).toEqual([
      { name: 'a', type: 'directory' },
      { name: 'b.txt', type: 'file' },
      { name: 'c', type: 'symlink' },
    ]);
  });

  test.runIf(process.platform === 'linux')('a name that is not UTF-8 is not passed over in silence', async () => {
    const { ask, at } = folder();
    mkdirSync(at('old'));
    writeFileSync(Buffer.from(at('old/caf\xe9'), 'latin1'), '');
    expect(await ask('fs.list', { path: 'old' })).toMatchObject({ result: { entries: [] }, truncated: true });
  });

  test.each([
    ['*.ts', ['a.ts']],
    ['./*.ts', ['a.ts']],
    ['**/*.ts', ['a.ts', 'src/b.ts', 'src/deep/d.ts']],
    ['src/**', ['src/b.ts', 'src/c.js', 'src/deep', 'src/deep/d.ts']],
    ['src/*.{ts,js}', ['src/b.ts', 'src/c.js']],
    ['{src,lib}/deep/?.ts', ['src/deep/d.ts']],
    ['*/[b-c].*', ['src/b.ts', 'src/c.js']],
    ['src/[!b].*', ['src/c.js']],
    ['x+(1).txt', ['x+(1).txt']],
    ['\\[id\\].md', ['[id].md']],
  ])('fs.glob %s', async (pattern, matches) => {
    const names = ['a.ts', 'src/b.ts', 'src/c.js', 'src/deep/d.ts', 'x+(1).txt', '[id].md'];
    const { result } = folder(Object.fromEntries(names.map((name) => [name, ''])));
    expect((await result('fs.glob', { pattern })).matches).toEqual(matches);
  });

  test('fs.glob matches under `path`, and names files from the root', async () => {
    const { result } = folder({ 'a.ts': '', 'src/b.ts': '' });
    expect((await result('fs.glob', { pattern: '*.ts', path: 'src' })).matches).toEqual(['src/b.ts']);
  });

  test('fs.grep gives lines, whatever the line endings or BOM, and skips binary files', async () => {
    const { result } = folder({ 'a.txt': '\uFEFFTODO\r\nno\r\nTODO\r\n', 'src/b.txt': 'TODO', 'c.bin': 'TODO\n\0' });
    expect((await result('fs.grep', { pattern: '^TODO$' })).matches).toEqual([
      { path: 'a.txt', line: 1, text: 'TODO' },
      { path: 'a.txt', line: 3, text: 'TODO' },
      { path: 'src/b.txt', line: 1, text: 'TODO' },
    ]);
    expect((await result('fs.grep', { pattern: '(?i)od', path: 'src/b.txt' })).matches).toHaveLength(1);
    expect((await result('fs.grep', { pattern: '^$' })).matches).toEqual([]);
  });

  test('patterns that would take a backtracking engine for ever still answer', async () => {
    const { result } = folder({ 'a.txt': `${'a'.repeat(3000)}!`, ['a'.repeat(200)]: '' });
    expect((await result('fs.grep', { pattern: '^(a+)+$' })).matches).toEqual([]);
    expect((await result('fs.glob', { pattern: `${'*a'.repeat(40)}b` })).matches).toEqual([]);
  });

  test.each([
    ['fs.stat', {}],
    ['fs.stat', { path: '' }],
    ['fs.stat', { path: 7 }],
    ['fs.stat', { path: 'a\0b' }],
    ['fs.stat', { path: '\ud800' }],
    ['fs.stat', { path: 'a', follow: true }],
    ['fs.read', { path: 'a', offset: -1 }],
    ['fs.read', { path: 'a', limit: 0 }],
    ['fs.read', { path: 'a', limit: 1.5 }],
    ['fs.grep', { pattern: '(' }],
    ['fs.grep', { pattern: '(a)\\1' }],
    ['fs.grep', { pattern: '(?=a)' }],
    ['fs.glob', { pattern: '{a,b' }],
    ['git.status', { path: '.' }],
    ['git.diff', { staged: 'yes' }],
  ] as const)('%s refuses the arguments %j', async (kind, args) => {
    expect(await folder().outcome(kind, args)).toBe('invalid_evidence_request');
  });
});
