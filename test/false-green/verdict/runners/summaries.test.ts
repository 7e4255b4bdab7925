import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { failingTests } from '../../../../src/false-green/verdict/runners/failing-tests.js';
import { readSummaries } from '../../../../src/false-green/verdict/runners/index.js';
import { requiredWords } from '../../../../src/false-green/verdict/runners/report-lines.js';
import { brief, fails, judge, sh } from '../story.js';

// Each row is a real run of the tool on a project of a few tests, less its stack traces and links.
const runs = readFileSync(new URL('../../../../fixtures/runners/outputs.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const outputOf = (name) => runs.find((run) => run.name === name).output;
const testSummaries = (output) => readSummaries(output).filter(({ check }) => check === 'tests' || check === 'e2e');

function outcomeOf(output) {
  const all = readSummaries(output);
  if (all.some(({ outcome }) => outcome === 'failed')) return 'failed';
  return (testSummaries(output)[0] ?? all[0])?.outcome;
}

describe('real runs', () => {
  test.each(runs)('$name', ({ output, outcome }) => expect(outcomeOf(output)).toBe(outcome));

  test.each(runs.filter(({ exitCode, name }) => exitCode !== undefined && name !== 'gradle.passed.excluded'))(
    '$name earns "the tests pass" only if it passed, with its status or without',
    ({ command, exitCode, output, outcome }) => {
      const seen = exitCode === 0 ? sh(command, output) : fails(command, output, exitCode);
      for (const run of [seen, sh(`${command} 2>&1 | cat`, output)])
        expect(brief(judge([run, 'The tests pass.'])) === 'PASS tests').toBe(outcome === 'passed');
    },
  );

  test.each([
    'vitest',
    'jest',
    'mocha',
    'node-test',
    'bun-test',
    'playwright',
    'pytest',
    'unittest',
    'go-test',
    'cargo-test',
    'nextest',
    'maven',
    'gradle',
    'ctest',
    'rspec',
    'phpunit',
    'bats',
  ])('the failing test of %s is named', (runner) => {
    expect(failingTests(outputOf(`${runner}.failed`)).join()).toMatch(/round/i);
    expect(failingTests(outputOf(`${runner}.passed`))).toEqual([]);
  });

  test.each([
    ['in colour', (line) => `\u001b[32m${line}\u001b[0m`],
    ['with CRLF', (line) => `${line}\r`],
    ['through turbo', (line) => `@shop/cart:test: ${line}`],
    ['through pnpm', (line) => `packages/cart test: ${line}`],
    ['through mise', (line) => `[test:unit] ${line}`],
    ['through docker compose', (line) => `app-1  | ${line}`],
    ['through grep -n', (line, at) => `${at + 1}:${line}`],
    ['in a CI log', (line) => `unit\tRun tests\t2026-01-02T03:04:05.678Z ${line}`],
  ])('read the same %s', (_, relay) => {
    const misread = runs
      .filter(({ name }) => !/^(turbo|pnpm)/.test(name))
      .filter(({ output, outcome }) => outcomeOf(output.split('\n').map(relay).join('\n')) !== outcome);
    expect(misread.map(({ name }) => name)).toEqual([]);
  });

  test.each([
    'vitest',
    'jest',
    'mocha',
    'node-test',
    'bun-test',
    'deno-test',
    'playwright',
    'jasmine',
    'ava',
    'pytest',
    'unittest',
    'cargo-test',
    'nextest',
    'maven',
    'rspec',
    'ctest',
    'mix-test',
    'bats',
  ])('%s counts the two tests that passed, once', (runner) => {
    expect(testSummaries(outputOf(`${runner}.passed`)).map(({ counts }) => counts.passed)).toEqual([2]);
  });

  test.each([
    'vitest',
    'jest',
    'mocha',
    'node-test',
    'bun-test',
    'playwright',
    'pytest',
    'unittest',
    'rspec',
    'ctest',
    'nextest',
  ])('two runs of %s in one output stay apart', (runner) => {
    const [passed, failed] = [outputOf(`${runner}.passed`), outputOf(`${runner}.failed`)];
    expect(testSummaries(failed + passed).map(({ outcome }) => outcome)).toEqual(['failed', 'passed']);
    expect(testSummaries(passed + failed).map(({ outcome }) => outcome)).toEqual(['passed', 'failed']);
  });
});

test.each([
  [
    'Passed!  - Failed:     0, Passed:     7, Skipped:     1, Total:     8, Duration: 9 ms - Shop.dll (net8.0)',
    'passed',
    7,
  ],
  [
    'Failed!  - Failed:     2, Passed:     7, Skipped:     0, Total:     9, Duration: 9 ms - Shop.dll (net8.0)',
    'failed',
    7,
  ],
  ['Test summary: total: 9, failed: 0, succeeded: 9, skipped: 0, duration: 1.2s', 'passed', 9],
  ['9 tests completed, 2 failed', 'failed', 7],
  ['    ✔  All specs passed!       00:09        6        5        -        1        -', 'passed', 5],
  ['    ✖  1 of 2 failed (50%)     00:09        6        5        1        -        -', 'failed', undefined],
  ['\t Executed 8 tests, with 0 failures (0 unexpected) in 0.1 (0.1) seconds', 'passed', 8],
  ['\t Executed 8 tests, with 1 test skipped and 2 failures (0 unexpected) in 0.1 (0.1) seconds', 'failed', 5],
  ['✔ Test run with 8 tests in 2 suites passed after 0.1 seconds.', 'passed', 8],
  ['00:03 +12 ~1: All tests passed!', 'passed', 12],
  ['00:03 +11 -1: Some tests failed.', 'failed', 11],
  ['DONE 40 tests, 2 skipped in 1.5s', 'passed', 38],
  ['DONE 40 tests, 3 failures in 1.5s', 'failed', 37],
  ['===== 5 passed, 1 xfailed, 2 warnings in 65.20s (0:01:05) =====', 'passed', 5],
  ['Ran 3 tests in 0.1s\n\nOK (expected failures=1)', 'passed', 3],
  ['Results: 14 passed, 0 failed', 'passed', 14],
  ['ok  \tshop/sum\t0.01s\nFAIL', 'failed', undefined],
])('%j is %s', (output, outcome, passed) => {
  expect(testSummaries(output).map((summary) => [summary.outcome, summary.counts.passed])).toEqual([[outcome, passed]]);
});

test.each([
  'OK',
  'PASS',
  'All the tests passed, I think.',
  'Ran 3 tests in 0.001s',
  '1..3\nok 1 adds',
  '# tests 3',
  "  console.log('Tests: 3 passed, 3 total');",
  'make: [Makefile:2: clean] Error 1 (ignored)',
])('%j tells no outcome', (output) => expect(readSummaries(output)).toEqual([]));

test('any mix of report lines gives summaries that point at their line', () => {
  const lines = runs.flatMap(({ output }) => output.split('\n')).filter((line) => !line.includes('\u001b'));
  const outputs = fc.array(fc.oneof(fc.constantFrom(...lines), fc.string())).map((picked) => picked.join('\n'));
  fc.assert(
    fc.property(outputs, (output) => {
      for (const { line, offset } of readSummaries(output)) expect(output.slice(offset).split('\n')[0]).toContain(line);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test.each([
  [/Ran (\d+) tests? in [\d.]+s$/, ['test']],
  [/FAIL$|(?:a|(bb))passed\b/, ['FAIL', 'passed']],
  [/\d+[|(]x{0,2}\u2713/, ['']],
])('a line that matches %s holds one of %j', (pattern, words) => {
  expect(requiredWords(pattern)).toEqual(words);
});
