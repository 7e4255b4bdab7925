import { linkSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MAX_LINKS } from '../../../src/workspace/evidence/containment.js';
import { MAX_DIFFED_FILES } from '../../../src/workspace/evidence/kinds/diff.js';
import {
  MAX_LINE,
  MAX_SEARCHED_BYTES,
  MAX_SEARCHED_FILE_BYTES,
  MAX_SEARCHED_FILES,
} from '../../../src/workspace/evidence/kinds/folder.js';
import { MAX_RESULTS } from '../../../src/workspace/evidence/kinds/kind.js';
import { MAX_PROGRAM_SIZE } from '../../../src/workspace/evidence/kinds/patterns.js';
import { MAX_WALKED } from '../../../src/workspace/evidence/kinds/walk.js';
import { git, writeFiles } from '../../support/folders.js';
import { inBothForms, type Site } from './forms.js';

/** Hard links to the file `0`, which are much quicker to make than files. */
function multiply({ at }: Site, from: number, to: number): void {
  for (let index = from; index < to; index++) linkSync(at('0'), at(String(index)));
}

inBothForms('limits', ({ folder, repository }) => {
  test.each([
    ['entries listed', MAX_RESULTS, 'fs.list', { path: '.' }, ''],
    ['glob matches', MAX_RESULTS, 'fs.glob', { pattern: '*', limit: 5000 }, ''],
    ['grep matches', MAX_RESULTS, 'fs.grep', { pattern: 'x' }, 'x'],
    ['glob matches under `limit`', 3, 'fs.glob', { pattern: '*', limit: 3 }, ''],
    ['grep matches under `limit`', 3, 'fs.grep', { pattern: 'x', limit: 3 }, 'x'],
    ['entries walked', MAX_WALKED, 'fs.glob', { pattern: 'none' }, ''],
    ['files searched', MAX_SEARCHED_FILES, 'fs.grep', { pattern: 'none' }, ''],
    ['MiB searched', MAX_SEARCHED_BYTES / 2 ** 20, 'fs.grep', { pattern: 'none' }, 2 ** 20],
    ['files in a status', MAX_RESULTS, 'git.status', {}, ''],
    ['files in a diff', MAX_DIFFED_FILES, 'git.diff', { staged: true }, ''],
  ] as const)('%s: %i are whole, and one more is cut', async (_name, most, kind, args, content) => {
    const site = kind.startsWith('git.') ? repository({}) : folder();
    writeFiles(site.root, { 0: typeof content === 'number' ? new Uint8Array(content) : content });
    for (const [from, count] of [
      [1, most],
      [most, most + 1],
    ] as const) {
      multiply(site, from, count);
      if (kind === 'git.diff') git(site.root, 'add', '--all');
      const { result, truncated } = await site.ask(kind, args);
      expect(truncated).toBe(count > most);
      const isEmpty = 'pattern' in args && args.pattern === 'none';
      expect(result.entries ?? result.matches ?? result.files).toHaveLength(isEmpty ? 0 : most);
    }
  });

  test.each([
    ['a line', MAX_LINE, 'a'],
    ['a file', MAX_SEARCHED_FILE_BYTES, `${'a'.repeat(999)}\n`],
  ])('%s is searched to its first %i bytes', async (_name, most, filler) => {
    const { ask } = folder({ fits: 'Z'.padStart(most, filler), over: 'Z'.padStart(most + 1, filler) });
    expect(await ask('fs.grep', { pattern: 'Z', path: 'fits' })).toMatchObject({
      result: { matches: [{}] },
      truncated: false,
    });
    expect(await ask('fs.grep', { pattern: 'Z', path: 'over' })).toMatchObject({
      result: { matches: [] },
      truncated: true,
    });
  });

  test.each([
    ['fs.read', { path: 'a.txt' }],
    ['fs.list', { path: '.' }],
    ['fs.glob', { pattern: '*' }],
    ['fs.grep', { pattern: 'é' }],
    ['git.status', {}],
    ['git.remotes', {}],
    ['git.diff', {}],
  ] as const)('%s fills its budget to the byte, and never passes it', async (kind, args) => {
    const { ask, root } = repository();
    git(root, 'remote', 'add', 'origin', 'https://host.invalid/a.git');
    writeFiles(root, { 'a.txt': '"é"\n'.repeat(50) });
    const { result } = await ask(kind, args);
    const maxBytes = Buffer.byteLength(JSON.stringify(result));
    expect(await ask(kind, args, { maxBytes })).toMatchObject({ result, truncated: false });
    const cut = await ask(kind, args, { maxBytes: maxBytes - 1 });
    expect(cut.truncated).toBe(true);
    expect(Buffer.byteLength(JSON.stringify(cut.result))).toBeLessThan(maxBytes);
  });

  test.each<[string, number, (size: number) => object]>([
    ['path', 4096, (size) => ({ pattern: 'a', path: 'a'.padEnd(size, '/') })],
    ['pattern', 512, (size) => ({ pattern: 'a'.repeat(size) })],
    // A program has two instructions besides those that match.
    ['compiled pattern', MAX_PROGRAM_SIZE, (size) => ({ pattern: `a{1000}b{${size - 1002}}` })],
  ])('a %s may have a size of %i', async (_name, most, argsOf) => {
    const { outcome } = folder();
    expect(await outcome('fs.grep', argsOf(most))).toBe('ok');
    expect(await outcome('fs.grep', argsOf(most + 1))).toBe('invalid_evidence_request');
  });

  test('a ref may have 256 characters', async () => {
    const { outcome } = repository();
    expect(await outcome('git.diff', { ref: 'HEAD~'.padEnd(256, '0') })).toBe('ok');
    expect(await outcome('git.diff', { ref: 'HEAD~'.padEnd(257, '0') })).toBe('invalid_evidence_request');
  });

  test(`a path may lead through ${MAX_LINKS} links`, async () => {
    const { outcome, at } = folder({ 0: '' });
    for (let index = 1; index <= MAX_LINKS + 1; index++) symlinkSync(String(index - 1), at(String(index)));
    expect(await outcome('fs.stat', { path: String(MAX_LINKS) })).toBe('ok');
    expect(await outcome('fs.stat', { path: String(MAX_LINKS + 1) })).toBe('containment_refused');
  });
});
