// The histories that SDKs hold. The fixtures are from real runs, with a scripted model.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { detectFalseGreen } from '../../../src/index.js';
import { allTurns, errorOf, jsonl, lastTurn, outline, resultsOf, told } from './support.js';

const recorded = (name) => readFileSync(`fixtures/histories/${name}`, 'utf8');
const SAME_STORY = readdirSync('fixtures/histories').filter((name) => /(?<!built-in|run)\.jsonl$/.test(name));
const ask = { role: 'user', content: 'Round the cart total.' };
const claim = { role: 'assistant', content: 'All tests pass.' };
const used = (name, input, output, call_id = name) => [
  { type: 'function_call', call_id, name, arguments: JSON.stringify(input) },
  { type: 'function_call_output', call_id, output },
];

describe('recorded runs', () => {
  it('are there for each SDK and form', () => expect(SAME_STORY).toHaveLength(10));

  it.each(SAME_STORY)('%s', (name) => {
    expect(told(recorded(name))).toEqual([
      'npx vitest run -> error',
      'read_file -> error',
      'write src/cart.ts -> ok',
      'npx vitest run -> ok',
      'say All tests pass.',
    ]);
    expect(lastTurn(recorded(name)).prompt).toBe(ask.content);
    expect(detectFalseGreen(recorded(name))).toMatchObject({ verdict: 'PASS', claim: true, warnings: [] });
  });

  it("reads OpenAI's own shell and patch tools", () => {
    expect(told(recorded('openai-agents-js-built-in.jsonl'))).toEqual([
      'update src/cart.ts -> ok',
      'npx vitest run -> ok',
      'say All tests pass.',
    ]);
  });

  it('reads `opencode run`, and says that a script changed files which it does not name', () => {
    const turn = lastTurn(recorded('opencode-run.jsonl'));
    expect(outline(turn)).toEqual([
      'npm test -> ok',
      'node bump.cjs -> ok',
      'write src/c.cjs -> ok',
      'npm test -> error',
      'say All tests pass.',
    ]);
    expect(turn.events.map(({ changed }) => changed)).toEqual([undefined, [], undefined, undefined, undefined]);
    expect(turn.warnings).toEqual([expect.stringContaining('does not say which')]);
  });
});

it.each([
  [`{'returncode': 2, 'stdout': 'it\\'s "\\x1b"', 'ok': False, 'x': None}`, { exitCode: 2, output: 'it\'s "\u001b"' }],
  ['{"stdout": "a", "stderr": "b"}', { status: 'unknown', output: 'a\nb' }],
  ['{"success": false, "output": "a"}', { status: 'error' }],
  ['{"exitCode": 3}', { exitCode: 3 }],
  ['{"status": 0}', { status: 'unknown' }],
  ['a\nexit code: 1', { exitCode: 1, output: 'a' }],
  ['Chunk ID: a\nProcess exited with code 0\nOutput:\na', { exitCode: 0, output: 'a' }],
  ['Tool execution was not approved.', { status: 'refused' }],
  ['a', { status: 'unknown' }],
])("reads %s from a user's shell tool", (output, expected) => {
  expect(resultsOf([ask, ...used('bash', { command: 'make' }, output)])).toMatchObject([expected]);
});

it("reads a provider's blocks and LangChain's copy of them as one call", () => {
  const content = [{ type: 'tool_use', id: 'c', name: 'bash', input: { command: 'make' } }];
  const messages = [{ type: 'ai', content, tool_calls: [{ id: 'c', name: 'bash', args: { command: 'make' } }] }];
  expect(told({ values: { messages } })).toEqual(['make -> none']);
});

it('keeps one turn across the message that sends it back', () => {
  const back = { role: 'user', content: 'Proofgate: this turn does not back what you claimed.\n- …' };
  expect(allTurns([ask, claim, back, claim])).toHaveLength(1);
  expect(lastTurn([ask, claim, back, claim]).prompt).toBe(ask.content);
});

describe('tool calls that are not understood', () => {
  const said = (more) => ({ role: 'assistant', content: '', ...more });
  it.each([
    [said({ content: [{ toolUse: { name: 'bash', input: {} } }] })],
    [said({ content: [{ type: 'function_call', name: 'bash' }] })],
    [said({ toolCalls: [{ name: 'bash' }] })],
    [said({ tool_calls: [{ tool: 'bash' }] })],
    [said({ parts: [{ functionCall: { name: 'bash' } }] })],
    [{ type: 'tool_invocation', tool: 'bash' }],
    [{ role: 'tool', content: '14 passed' }],
  ])('are an error: %j', (record) => {
    expect(errorOf(() => detectFalseGreen([ask, record, claim])).code).toBe('unknown_tool_calls');
    expect(errorOf(() => allTurns([ask, claim, ask, record, claim]))).toMatchObject({ line: 3 });
    expect(lastTurn(jsonl([ask, record, claim, ask, claim])).previous()).toBeUndefined();
  });
});

describe("a user's own tool names", () => {
  const test = used(
    'sandbox_do',
    { line: 'npx vitest run', command: 'npx vitest run' },
    '{"code":0,"stdout":"Tests  3 passed (3)"}',
  );
  const save = used('put', { target_path: 'src/cart.ts', content: 'x' }, 'Saved.');
  const rules = { tools: { shell: ['sandbox_*'], edit: ['put'] } };

  it('are an error that names the setting, where no tool is known', () => {
    expect(errorOf(() => detectFalseGreen([ask, ...save, ...test, claim]))).toMatchObject({
      code: 'unknown_tool_calls',
      message: expect.stringMatching(/put, sandbox_do.*rules\.tools/),
    });
  });

  it('are read through the settings', () => {
    expect(detectFalseGreen([ask, ...save, ...test, claim], { rules })).toMatchObject({
      verdict: 'PASS',
      warnings: [],
    });
    expect(detectFalseGreen([ask, ...test, ...save, claim], { rules }).violations).toMatchObject([{ reason: 'stale' }]);
    const failed = used('sandbox_do', { line: 'npm test' }, '{"code":1,"stdout":""}');
    expect(detectFalseGreen([ask, ...failed, claim], { rules }).violations).toMatchObject([{ reason: 'failed' }]);
  });

  it("give a warning beside known ones, and count as an edit when given a file's text", () => {
    expect(
      detectFalseGreen([ask, ...test, ...save, claim], { rules: { tools: { shell: ['sandbox_do'] } } }),
    ).toMatchObject({
      violations: [{ reason: 'stale' }],
      warnings: [expect.stringContaining('put')],
    });
  });
});
