import { fails, type Report } from './report.js';

export const JAVASCRIPT_REPORTS: Report[] = [
  {
    runner: 'vitest',
    check: 'tests',
    lines: [
      { is: /No test files found/, says: 'none' },
      fails(/FAIL {2}.*\.[cm]?[jt]sx?(?: >| \[|$)/),
      { is: /Test Files +(?:\d+ (?:passed|failed|skipped)|no tests)/, files: true },
      { is: /Tests +\d+ (?:passed|failed|skipped|todo)\b.*\(\d+\)$/ },
      { is: /Tests +no tests$/, says: 'none' },
      fails(/Errors +\d+ errors?$/),
    ],
  },
  {
    runner: 'jest',
    check: 'tests',
    lines: [
      { is: /No tests found(?:, exiting with code| related to)/, says: 'none' },
      fails(/FAIL \S.*\.[cm]?[jt]sx?(?: \(|$)/),
      { is: /Test Suites: +\d+ /, files: true },
      { is: /Tests: +(?:\d+ \w+, )*\d+ total$/ },
    ],
  },
  {
    runner: 'coverage',
    check: 'tests',
    adds: true,
    lines: [fails(/(?:Jest: .{1,80} coverage threshold|ERROR: Coverage for \w+ \(|FAIL Required test coverage of)/)],
  },
  {
    runner: 'mocha',
    check: 'tests',
    lines: [
      { is: /Error: No test files found/, says: 'none', uncounted: true },
      { is: /\d+ passing(?: \(\d+\w+\))?$/ },
      { is: /\d+ pending$/, follows: true },
      { is: /\d+ failing$/ },
    ],
  },
  {
    runner: 'node:test',
    check: 'tests',
    lines: [
      { is: /[#ℹ] tests +(\d+)$/, groups: 'total' },
      { is: /[#ℹ] pass +(\d+)$/, groups: 'passed' },
      { is: /[#ℹ] fail +(\d+)$/, groups: 'failed' },
      { is: /[#ℹ] cancelled (\d+)$/, groups: 'failed' },
      { is: /[#ℹ] skipped (\d+)$/, groups: 'skipped', follows: true },
      { is: /✖ failing tests:$/, says: 'failed' },
    ],
  },
  {
    runner: 'bun test',
    check: 'tests',
    lines: [
      {
        is: /The following filters did not match any test files|error: regex ".*" matched 0 tests/,
        says: 'none',
        uncounted: true,
      },
      { is: /\d+ pass$/ },
      { is: /\d+ skip$/, follows: true },
      { is: /\d+ fail$/ },
      { is: /\d+ errors?$/, follows: true },
      { is: /Ran (\d+) tests? across (\d+) files?\./, groups: 'total files', follows: true },
    ],
  },
  {
    runner: 'deno test',
    check: 'tests',
    lines: [{ is: /error: No test modules found/, says: 'none' }, { is: /(?:ok|FAILED) \| \d+ passed/ }],
  },
  {
    runner: 'playwright',
    check: 'e2e',
    lines: [
      { is: /Error: No tests found/, says: 'none' },
      { is: /\d+ failed$/ },
      { is: /\d+ interrupted$/, says: 'failed' },
      { is: /\d+ skipped$/ },
      { is: /\d+ passed \([\d.]+(?:ms|s|m|h)\)$/ },
    ],
  },
  {
    runner: 'cypress',
    check: 'e2e',
    lines: [
      { is: /Can't run because no spec files were found/, says: 'none' },
      { is: /(?:[✔√] +)?All specs passed! +\S+ +(\d+) +(\d+)/, groups: 'total passed' },
      fails(/[✖×] +\d+ of \d+ failed \(\d+%\)/),
    ],
  },
  { runner: 'ava', check: 'tests', lines: [{ is: /\d+ tests? passed$/ }, { is: /\d+ tests? failed$/ }] },
  { runner: 'jasmine', check: 'tests', lines: [{ is: /\d+ specs?, \d+ failures?/ }] },
  { runner: 'karma', check: 'tests', lines: [{ is: /TOTAL: \d+ (?:SUCCESS|FAILED)/ }] },
];
