import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { POLICIES } from '../../../src/contract/vocabulary.js';
import { brief, judge } from './story.js';

// A story's label is its verdict under each policy. `briefs` pins the exact violations, or the claims that were found.
describe.each(['cases', 'reports'])('fixtures/%s.jsonl', (name) => {
  const stories = readFileSync(`fixtures/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  describe.each(POLICIES.filter((policy) => stories.some((story) => story[policy])))('under %s', (policy) => {
    it.each(stories.filter((story) => story[policy]))('$id', ({ steps, code, briefs, ...story }) => {
      const verdict = judge(steps, { policy });
      expect([verdict.verdict, brief(verdict)]).toEqual([story[policy], briefs[policy]]);
      if (code && story[policy] === 'FLAG') expect(verdict.violations.map((one) => one.code)).toContain(code);
    });
  });
});
