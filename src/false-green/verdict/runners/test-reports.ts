import { JAVASCRIPT_REPORTS } from './javascript-reports.js';
import { fails, passes, type Report } from './report.js';

const OTHERS: Report[] = [
  {
    runner: 'TAP',
    check: 'tests',
    adds: true,
    announces: true,
    partOf: ['node:test', 'prove'],
    lines: [
      { is: /1\.\.(\d+)$/, groups: 'total' },
      { is: /(?:not )?ok \d+ .*# (?:skip|SKIP|todo|TODO)\b/, tallies: 'skipped' },
      { is: /not ok \d+\b/, tallies: 'failed' },
      { is: /ok \d+(?: |$)/, tallies: 'passed' },
    ],
  },
  {
    runner: 'pytest',
    check: 'tests',
    lines: [
      fails(/(?:FAILED|ERROR) \S+\.py(?:::| - |$)/),
      { is: /(?:=+ )?no tests ran in [\d.]+/, says: 'none' },
      {
        is: /(?:=+ )?(?:\d+ [a-z ]{4,20}, )*\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?|rerun|subtests \w+) in [\d.]+ ?s/,
      },
    ],
  },
  {
    runner: 'unittest',
    check: 'tests',
    lines: [
      { is: /Ran (\d+) tests? in [\d.]+s$/, groups: 'total' },
      { is: /OK(?: \((?:skipped|expected failures)=.*\))?$/, says: 'passed', labelled: true, follows: true },
      { is: /FAILED \((?:failures|errors|SKIP|skipped|unexpected successes)=/, says: 'failed', labelled: true },
      { is: /NO TESTS RAN/, says: 'none' },
    ],
  },
  {
    runner: 'go test',
    partOf: ['gotestsum'],
    nests: true,
    check: 'tests',
    adds: true,
    lines: [
      { is: /ok\s+\S+\s.*\[no tests to run\]$/, says: 'none', uncounted: true },
      { is: /\?\s+\S+\s+\[no test files\]$/, says: 'none', uncounted: true },
      passes(/ok\s+\S+\s+(?:[\d.]+s|\(cached\))/),
      fails(/FAIL$|\{"Time":"[^"]+","Action":"fail"/),
      passes(/\{"Time":"[^"]+","Action":"pass",.*"Test":/),
      { is: /\{"Time":.*"Output":"testing: warning: no tests to run/, says: 'none', uncounted: true },
      { is: /--- PASS: \S+ \([\d.]+s\)$/, tallies: 'passed' },
      { is: /--- SKIP: \S+ \([\d.]+s\)$/, tallies: 'skipped' },
      fails(/(?:--- FAIL: \S+ \(|FAIL\s+\S+\s+(?:[\d.]+s|\[(?:build|setup) failed\])$)/),
    ],
  },
  { runner: 'gotestsum', check: 'tests', lines: [{ is: /DONE \d+ tests?\b.* in [\d.]+/ }] },
  {
    runner: 'cargo test',
    partOf: ['cargo nextest'],
    check: 'tests',
    adds: true,
    lines: [{ is: /test result: (?:ok|FAILED)\. \d+ passed/ }, fails(/error: (?:doc)?test failed, to rerun/)],
  },
  {
    runner: 'cargo nextest',
    check: 'tests',
    lines: [{ is: /Summary \[ *[\d.]+s\] +[\d/]+ tests? run: / }, { is: /error: test run failed/, says: 'failed' }],
  },
  {
    runner: 'maven',
    check: 'tests',
    adds: true,
    lines: [
      {
        is: /(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/,
        labelled: true,
      },
      fails(/(?:\[\w+\] )?Tests run: \d+, .*<<< (?:FAILURE|ERROR)!/),
      { is: /\[INFO\] (?:No tests to run|Tests are skipped)\./, says: 'none' },
      // With a filter that matches nothing, the plugin's heading is all that it prints.
      { is: /\[INFO\] --- (?:maven-)?surefire\S*:test /, says: 'none', uncounted: true },
    ],
  },
  {
    runner: 'gradle',
    check: 'tests',
    adds: true,
    lines: [
      { is: /> Task \S*:test (?:NO-SOURCE|SKIPPED)$/, says: 'none', uncounted: true },
      passes(/> Task \S*:test(?: UP-TO-DATE| FROM-CACHE)?$/),
      { is: /\d+ tests? completed, \d+ failed/ },
      { is: /(?:> )?No tests found for given includes/, says: 'none', uncounted: true },
    ],
  },
  {
    runner: 'dotnet test',
    check: 'tests',
    adds: true,
    lines: [
      { is: /(?:Passed|Failed|Skipped)! +- Failed: +\d+, Passed:/, labelled: true },
      { is: /Test summary: total: \d+/, labelled: true },
      passes(/Test Run Successful\.$|Test run summary: Passed!/),
      fails(/Test Run (?:Failed|Aborted)\.$|Test run summary: Failed!/),
      {
        is: /No test (?:is available in|matches the given)|Test run summary: Zero tests ran/,
        says: 'none',
        uncounted: true,
      },
    ],
  },
  { runner: 'rspec', check: 'tests', lines: [{ is: /\d+ examples?, \d+ failures?/ }] },
  { runner: 'minitest', check: 'tests', lines: [{ is: /\d+ (?:runs|tests), \d+ assertions, \d+ failures/ }] },
  { runner: 'cucumber', check: 'e2e', lines: [{ is: /\d+ scenarios? (?:\(\d+ |passed, \d+ failed)/ }] },
  {
    runner: 'phpunit',
    check: 'tests',
    lines: [
      { is: /No tests executed!/, says: 'none' },
      { is: /OK \((\d+) tests?, \d+ assertions?\)/, groups: 'passed' },
      { is: /(?:FAILURES|ERRORS)!$/, says: 'failed' },
      { is: /Tests: \d+, Assertions: \d+/, labelled: true },
    ],
  },
  {
    runner: 'pest',
    check: 'tests',
    lines: [{ is: /Tests: +\d+ (?:passed|failed|skipped|risky|deprecated|warnings?|incomplete|todos?)\b/ }],
  },
  {
    runner: 'ctest',
    check: 'tests',
    lines: [
      { is: /No tests were found!!!/, says: 'none' },
      { is: /\d+% tests passed, (\d+) tests failed out of (\d+)/, groups: 'failed total' },
      { is: /\d+ - .{1,200} \(Skipped\)$/, tallies: 'skipped' },
      fails(/The following tests FAILED:|Errors while running CTest/),
    ],
  },
  {
    runner: 'googletest',
    check: 'tests',
    lines: [
      { is: /\[ {2}PASSED {2}\] (\d+) tests?\./, groups: 'passed' },
      { is: /\[ {2}FAILED {2}\] (\d+) tests?, listed/, groups: 'failed' },
    ],
  },
  {
    runner: 'catch2',
    check: 'tests',
    lines: [
      { is: /All tests passed \(\d+ assertions? in (\d+) test cases?\)/, groups: 'passed' },
      { is: /(?:\[doctest\] )?test cases: +\d+ \|/ },
    ],
  },
  {
    runner: 'bazel',
    check: 'tests',
    lines: [
      fails(/Executed \d+ out of \d+ tests?: .*(?:fails?|FAILED)\b/),
      { is: /Executed \d+ out of \d+ tests?: (\d+) tests? pass(?:es)?\./, groups: 'passed' },
    ],
  },
  {
    runner: 'ExUnit or bats',
    check: 'tests',
    lines: [{ is: /(?:\d+ (?:doctests?|propert(?:y|ies)), )*\d+ (?:doc)?tests?, \d+ failures?/ }],
  },
  {
    runner: 'xctest',
    check: 'tests',
    lines: [
      {
        is: /Executed (\d+) tests?, with (?:(\d+) tests? skipped and )?(\d+) failures?/,
        groups: 'total skipped failed',
      },
      { is: /\*\* TEST (?:EXECUTE )?SUCCEEDED \*\*/, says: 'passed' },
      { is: /\*\* TEST (?:EXECUTE )?FAILED \*\*/, says: 'failed' },
    ],
  },
  {
    runner: 'swift testing',
    check: 'tests',
    lines: [
      { is: /(?:\S{1,2} +)?Test run with (\d+) tests? (?:in \d+ suites? )?passed/, groups: 'passed' },
      { is: /(?:\S{1,2} +)?Test run with (\d+) tests? (?:in \d+ suites? )?failed/, groups: 'total', says: 'failed' },
    ],
  },
  {
    runner: 'dart test',
    check: 'tests',
    lines: [
      { is: /[\d:]+ \+(\d+)(?: ~(\d+))?: All (?:other )?tests passed!/, groups: 'passed skipped' },
      { is: /[\d:]+ \+(\d+)(?: ~(\d+))? -(\d+): Some tests failed/, groups: 'passed skipped failed' },
      { is: /No tests ran\.$/, says: 'none' },
    ],
  },
  {
    runner: 'sbt',
    check: 'tests',
    adds: true,
    lines: [{ is: /\[\w+\] (?:Tests: succeeded \d+,|(?:Passed|Failed): Total \d+,)/, labelled: true }],
  },
  {
    runner: 'forge test',
    check: 'tests',
    lines: [
      {
        is: /Ran \d+ test suites?\b.*: (\d+) tests passed, (\d+) failed, (\d+) skipped/,
        groups: 'passed failed skipped',
      },
    ],
  },
  {
    runner: 'prove',
    check: 'tests',
    lines: [
      { is: /Result: PASS$/, says: 'passed' },
      { is: /Result: FAIL$/, says: 'failed' },
      { is: /Result: NOTESTS$/, says: 'none' },
    ],
  },
  { runner: 'pester', check: 'tests', lines: [{ is: /Tests Passed: \d+, Failed: \d+/, labelled: true }] },
  {
    runner: 'a test script',
    check: 'tests',
    lines: [
      {
        is: /(?:[=*✓✔✅❌-]+ )?(?:(?:Test )?(?:[Rr]esults?|[Ss]ummary)|Tests|RESULTS?|Total)?:? ?\d+ (?:tests? )?passed[,;] \d+ failed/,
      },
    ],
  },
];

export const TEST_REPORTS: Report[] = [...JAVASCRIPT_REPORTS, ...OTHERS];
