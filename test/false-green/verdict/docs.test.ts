import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CODES, REASONS } from '../../../src/contract/vocabulary.js';
import { browse, edit, judge, type Step, sh } from './story.js';

const page = readFileSync('docs/verdicts.md', 'utf8');
const sectionOf = (heading: string) => page.split(`# ${heading}\n`)[1].split('\n#')[0];

function stepsOf(example: string): Step[] {
  return example.split(/\n(?=edit |browser |[$>] )/).map((step) => {
    const [first, ...output] = step.split('\n');
    const [kind, ...words] = first.split(' ');
    if (kind === 'edit') return edit(words[0]);
    if (kind === 'browser') return browse(words[0], words[1]);
    return kind === '$' ? sh(words.join(' '), output.join('\n')) : words.join(' ');
  });
}

describe('docs/verdicts.md', () => {
  it.each(CODES)('shows %s flagged and earned', (code) => {
    const examples = [...sectionOf(code).matchAll(/```turn\n(.*?)\n(PASS|FLAG) ?(\w*)\n```/gs)];
    expect(examples.map(([, , verdict]) => verdict)).toEqual(['FLAG', 'PASS']);
    for (const [, example, , reason] of examples) {
      expect(judge(stepsOf(example))).toMatchObject({ claim: true, violations: reason ? [{ code, reason }] : [] });
    }
  });

  it('tells claims from other words', () => {
    const rows = [...sectionOf('Claims').matchAll(/^\| (.*) \| (.*) \|$/gm)].slice(2);
    const claims = rows.map(([, ...cells]) => cells.map((words) => judge([edit('main.go'), words]).claim));
    expect(claims).toEqual(Array(5).fill([true, false]));
  });

  it('explains every reason', () => {
    expect(sectionOf('Probes').match(/(?<=^\| `)\w+/gm)).toEqual(['reason', ...REASONS]);
  });
});
