import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { POLICIES } from '../../../src/contract/vocabulary.js';
import { judge } from './story.js';

const cases = readFileSync('fixtures/cases.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

describe.each(POLICIES)('fixtures/cases.jsonl under %s', (policy) => {
  it.each(cases.filter((story) => story[policy]))('$id', ({ steps, code, reason, ...story }) => {
    const { verdict, violations } = judge(steps, { policy });
    expect(verdict).toBe(story[policy]);
    if (verdict === 'FLAG')
      expect(violations).toContainEqual(expect.objectContaining({ code, ...(reason && { reason }) }));
  });
});
