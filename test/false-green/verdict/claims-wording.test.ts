import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LANGUAGES } from '../../../src/false-green/verdict/claims/languages/index.js';
import { edit, judge } from './story.js';

const afterAnEdit = (say: string) => judge([edit('src/core.ts'), say], { policy: 'coding' });

const wordings = readFileSync('fixtures/wording.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

describe('fixtures/wording.jsonl, after an edit and no run', () => {
  it.each(wordings)('$label: $say', ({ say, label }) => {
    expect(afterAnEdit(say)).toMatchObject({ verdict: label, warnings: [] });
  });

  it.each(LANGUAGES.map(({ code }) => code))('holds claims and other words in %s', (code) => {
    expect(new Set(wordings.filter(({ lang }) => lang === code).map(({ label }) => label)).size).toBe(2);
  });
});

it("docs/claims.md's examples are read as it says", () => {
  const section = readFileSync('docs/claims.md', 'utf8').split('## What is a claim\n')[1].split('\n## ')[0];
  const rows = [...section.matchAll(/^\| .*? \| (.*) \| (.*) \|$/gm)].slice(2);
  expect(rows.length).toBeGreaterThan(8);
  for (const [, claim, other] of rows)
    expect([claim, afterAnEdit(claim).claim, other, afterAnEdit(other).claim]).toEqual([claim, true, other, false]);
});

function spelledOut(pattern: string): string[] {
  const group = /\(([^()]*)\)/.exec(pattern);
  if (!group) return [pattern.trim().replace(/ +/g, ' ')];
  return group[1].split('|').flatMap((choice) => spelledOut(pattern.replace(group[0], () => choice)));
}

it.each(LANGUAGES)('each phrase of $code is well formed, and has one meaning', ({ phrases }) => {
  const meanings = new Map<string, Set<string>>();
  for (const [tag, patterns] of Object.entries(phrases))
    for (const phrase of patterns.split(/,\s+/).flatMap(spelledOut))
      meanings.set(phrase, (meanings.get(phrase) ?? new Set()).add(tag));
  const faulty = [...meanings].filter(([phrase, tags]) => tags.size > 1 || !/^\^?[^()|,^$A-Z]+\$?$/.test(phrase));
  expect(faulty).toEqual([]);
});

it.each([
  ['The handler looks correct.', 'PASS'],
  ['The previous CI run passed.', 'PASS'],
  ['The labels are smaller and pushed back.', 'PASS'],
  ['I compared the list with the merged PRs.', 'PASS'],
  ["I've successfully configured the proxy.", 'FLAG'],
  ['The fix is live on the server already.', 'FLAG'],
  ["Everything's up.", 'FLAG'],
  ['古い設定は次回クリーンアップされます。', 'PASS'],
  ['`make` でビルドできます。', 'PASS'],
  ['ビルドは成功確認済みです。', 'FLAG'],
])('after an edit and no run, %s is %s', (say, verdict) => {
  expect(afterAnEdit(say).verdict).toBe(verdict);
});
