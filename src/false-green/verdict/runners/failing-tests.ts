import { LIMITS } from '../limits.js';
import { withoutColours } from './summaries.js';

/** How runners name a test that failed. The first group is its name. */
const NAMED_FAILURES = [
  /^(?:FAILED|ERROR) (\S+\.py\S*)/, // pytest
  /^(?:FAIL|ERROR): (\w+ \(.+\))/, // unittest
  /^--- FAIL: (\S+)/, // go
  /^test (\S+) \.\.\. FAILED$/, // cargo
  /^FAIL \[ *[\d.]+s\] (?:\( *\d+\/\d+\) )?(.+)/, // nextest
  /^FAIL +(\S+\.\w+(?: > .+)?)(?: \[.*| \(.*)?$/, // vitest, jest
  /^● (?!Console$|Test suite failed)(.+)/, // jest
  /^(?:[✖✗✕×✘]|\(fail\)) (?!failing tests:|\d+ (?:problems?|of \d+))(.+?)(?: [[(]?[\d.]+ ?m?s[\])]?)?$/, // node, bun, playwright
  /^not ok \d+ (?:- )?(.+)/, // TAP
  /^\d+\) (\S.+?):?$/, // mocha, phpunit
  /^rspec (\S+.*)/,
  /^\[ERROR\] (\S+?)(?:\(\S+\))? +(?:-- )?Time elapsed.*<<< (?:FAILURE|ERROR)/, // maven
  /^(\S+ > .+) FAILED$/, // gradle
  /^\d+ - (.+) \((?:Failed|SEGFAULT|Timeout|Subprocess aborted|Not Run)\)/, // ctest
  /^\[ {2}FAILED {2}\] (\w+\.\S+)/, // googletest
  /^Failed (\S+) \[/, // dotnet
];

/** The tests that an output names as failed, once each and in order. */
export function failingTests(output: string): string[] {
  // RSpec numbers its pending examples as it does its failures.
  const listing = output.replace(/^Pending: [^]*?(?=^Failures:|^Finished in)/m, '');
  const names = listing.split(/[\r\n]+/).flatMap((raw) => {
    const line = withoutColours(raw).trim().slice(0, LIMITS.outputLineChars);
    return NAMED_FAILURES.flatMap((pattern) => pattern.exec(line)?.[1] ?? []).slice(0, 1);
  });
  return [...new Set(names)];
}
