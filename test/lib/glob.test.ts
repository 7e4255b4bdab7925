import { expect, test } from 'vitest';
import { matchesPath, matchesWord, pathMatcher } from '../../src/lib/glob.js';

test.each([
  ['src/*.ts', ['src/a.ts', 'src/.ts'], ['src/deep/a.ts', 'src/a.tsx']],
  ['**/*.{ts,m{j,t}s}', ['a.ts', 'a/b/c.mjs', 'c.mts'], ['a.js', 'a/b.ts/c']],
  ['[a-c]?[!0-9]', ['b😀x'], ['d1x', 'a12', 'a/x']],
  ['a\\*b,}', ['a*b,}'], ['axb,}']],
])('the glob %s', (glob, matching, others) => {
  expect([...matching, ...others].filter(pathMatcher(glob))).toEqual(matching);
});

test('a brace left open is an error', () => {
  expect(() => pathMatcher('{a,b')).toThrow(SyntaxError);
});

test("a setting's glob matches at any depth and within a folder, and its brackets are plain", () => {
  const paths = ['a/notes/x.ts', 'notes', 'footnotes/x', 'app/[id]/page.ts', 'app/i/page.ts'];
  expect(paths.filter((path) => matchesPath('notes/', path))).toEqual(['a/notes/x.ts', 'notes']);
  expect(paths.filter((path) => matchesPath('./app/[id]', path))).toEqual(['app/[id]/page.ts']);
});

test("a word's star crosses slashes, and many stars do not backtrack", () => {
  expect(matchesWord('*smoke.sh', 'scripts/smoke.sh')).toBe(true);
  expect(matchesWord(`${'*a'.repeat(200)}b`, 'a'.repeat(2000))).toBe(false);
});
