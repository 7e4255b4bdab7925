import { describe, expect, test } from 'vitest';
import { partsOf, previewOf } from '../../src/dashboard/request-parts.js';

const base = { toolName: 'Bash', summary: 'List', requirements: [] };
const shown = (request) => partsOf({ ...base, ...request }).map(({ label, text, look }) => [label, text, look]);

describe('the parts of a request', () => {
  test('say once what is given twice', () => {
    const requirements = [{ kind: 'command.execute', match: 'ls' }];
    expect(shown({ command: 'ls', input: { command: 'ls', description: 'List' }, requirements })).toEqual([
      ['command', 'ls', 'command'],
    ]);
  });

  test('show an input or a requirement that differs from the command', () => {
    const requirements = [{ kind: 'network.fetch', match: 'example.com' }];
    expect(shown({ command: 'ls', input: { command: 'rm -r .', sandbox: false }, requirements })).toEqual([
      ['command', 'ls', 'command'],
      ['command', 'rm -r .', 'field'],
      ['sandbox', 'false', 'field'],
      ['network.fetch', 'example.com', 'field'],
    ]);
  });

  test.each([
    [{ old_string: 'a', new_string: 'b' }, ['patch']],
    [{ old_string: 'a\n'.repeat(600), new_string: 'b\n'.repeat(600) }, ['removed', 'added']],
    [{ edits: [{ old_string: 'a', new_string: 'b', replace_all: true }] }, ['patch', 'field']],
    [{ constructor: 'a' }, ['field']],
    ['*** Begin Patch\n+a', ['patch']],
    [null, ['field']],
    [[1, 2], ['field']],
  ])('the input %j looks like %j', (input, looks) => {
    expect(partsOf({ ...base, input }).map(({ look }) => look)).toEqual(looks);
  });
});

test.each([
  ['14 lines', { command: Array(14).fill('ls').join('\n') }, false],
  ['15 lines', { command: Array(15).fill('ls').join('\n') }, true],
  ['1,200 characters with its label', { command: 'x'.repeat(1200 - 'command'.length) }, false],
  ['one character more', { command: 'x'.repeat(1201 - 'command'.length) }, true],
  ['15 short fields', { input: Object.fromEntries(Array.from({ length: 15 }, (_, n) => [`f${n}`, ''])) }, true],
  ['a huge field name', { input: { ['k'.repeat(5000)]: '' } }, true],
])('whether a preview of %s is cut', (_name, request, cut) => {
  const parts = partsOf({ ...base, ...request });
  const preview = previewOf(parts);
  expect(preview.cut).toBe(cut);
  expect(JSON.stringify(preview.parts) === JSON.stringify(parts)).toBe(!cut);
});
