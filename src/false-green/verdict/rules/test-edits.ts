import type { Change, Probe } from '../ledger/index.js';

/** What the edits of one file took out and put in. */
export interface TestEdit {
  path: string;
  /** The failing run that they follow. */
  red: Probe;
  isTest: boolean;
  before: string;
  after: string;
  removed: boolean;
  last: Change;
}

/** Marks that switch a test off, expect it to fail, or switch off all the others. */
const SKIP =
  /\b(?:it|test|describe|context|suite|bench)\.(?:\w+\.)?(?:skip(?:If)?|todo|fixme|fails|failing|only)\b|(?<![\w.])(?:x(?:it|test|describe|context|specify)|fdescribe)[ (]|\{ ?(?:skip|todo): ?(?:true|['"])|\bthis\.skip\(|mark\.(?:skip|xfail)|pytest\.(?:skip|xfail|importorskip)\(|@(?:unittest\.)?(?:skip|expectedFailure)|\.skipTest\(|\b[tb]\.Skip(?:f|Now)?\(|\/\/go:build ignore|#\[ignore|@(?:Disabled|Ignore)\b|assumeTrue\(false|enabled ?= ?false\)|\[Ignore\b|\bSkip ?= ?"|markTest(?:Skipped|Incomplete)|\bDISABLED_|GTEST_SKIP|XCTSkip|\.disabled\(|@tag :skip|^\s*(?:skip|pending)(?: ["']|\(["']|$)/gm;
const DEFINITION =
  /(?<![\w.])[xf]?(?:it|test|specify|scenario)(?:\.\w+)*(?:\(\s*| )["'`]([^"'`\n]+)|\b(?:def|func|function|void) +([Tt]est\w+)|(?:#\[(?:\w+::)?test\b|@Test\b|\[(?:Fact|Test|Theory)\b)[^{]{0,200}?\b(\w+) ?\(\)|\bTEST(?:_[FP])?\(\w+, ?(\w+)/g;
const ASSERTION =
  /\b(?:assert\w*|expect|should|require\.\w+|t\.(?:Error|Fatal|Fail)\w*|(?:EXPECT|ASSERT|REQUIRE|CHECK)\w*|XCTAssert\w*|Assert\.\w+|refute\w*|raises)\b/;
const TAUTOLOGY =
  /\bassert!?[ (]+(?:True|true|1)\b(?! ?[=!<>])|assert_?[Tt]rue\((?:True|true)\)|expect\((true|1)\)\.to\w*[. (]+\1|\|\| true\b|\bor True\b/g;
const EARLY_RETURN = /(?:[Tt]est\w*[(.]|\bit\()[^\n]{0,200}[{:]\s+return;?\s*$/gm;
const SWALLOWING =
  /except[^\n]{0,40}:\s*pass\b|catch ?(?:\([^)\n]{0,40}\))? ?\{\s*\}|rescue[^\n]{0,40}\s+end|suppress\((?:Assertion|Exception)/g;
const ALTERNATIVE = /\|| or | in [([{]|oneOf|anyOf|\]\)?\.(?:toContain|includes|contains)/g;
const ERROR = /\b[45]\d\d\b|error|fail|exception/gi;
const VAGUE =
  /toBeDefined|toBeTruthy|not\.toBe(?:Null|Undefined)|is not None|assert_?(?:Is)?[Nn]ot_?(?:Null|None|[Nn]il)|\.NotNil|expect\.anything/g;
const EXCLUSION =
  /--(?:ignore|deselect|exclude|skip|passWithNoTests)\b|-k ['"]not |\|\| (?:true|exit 0)|testPathIgnorePatterns|collect_ignore|norecursedirs|testIgnore|skipTests|testFailureIgnore|ignoreFailures|excludeTestsMatching|DISABLED TRUE|\bexcludes?\b[^\n]{0,80}(?:[._](?:test|spec)\.|Test\b|\btests?\/)/g;
const COMMENT = /^\s*(?:\/\/(?!go:)|#(?!\[)|\/?\*|--).*$/gm;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const grew = (before: string, after: string, pattern: RegExp): boolean =>
  count(after, pattern) > count(before, pattern);
const namesIn = (code: string): string[] =>
  [...code.matchAll(DEFINITION)].map((match) => match.slice(1).find(Boolean) ?? '');
/** The tests that carry a skip on their own line, or in the marks just above it. */
const skippedIn = (code: string): string[] =>
  [...code.matchAll(/(?:^[ \t]*(?:@|#?\[).*\n){0,4}^.+/gm)].flatMap(([rows]) =>
    count(rows, SKIP) > 0 ? namesIn(rows) : [],
  );
const assertionsIn = (code: string): string[] =>
  code.split('\n').flatMap((row) => (ASSERTION.test(row) && !/^\s*(?:import|from|use) /.test(row) ? row.trim() : []));

/**
 * How an edit made a failing test pass without mending anything. `mended` says that the product's code changed too.
 * Another expected value is a correction, and no weakening.
 */
export function weakeningOf(edit: TestEdit, mended: boolean): string | undefined {
  const red = edit.red.output;
  const [before = '', after = ''] = [edit.before, edit.after].map((text) => text.replace(COMMENT, ''));
  const [had, has] = [namesIn(before), namesIn(after)];
  if (edit.removed)
    return edit.isTest && red.includes(edit.path.replace(/^.*\/|\.\w+$/g, ''))
      ? 'the failing tests were deleted'
      : undefined;
  // Some languages keep their tests in the source file.
  if (!edit.isTest && had.length === 0 && !/#\[ignore/.test(after)) return undefined;
  if (count(after, SKIP) - count(before, SKIP) > Math.max(0, has.length - had.length)) return 'a test was switched off';
  if (grew(before, after, EARLY_RETURN)) return 'a test was made to end at once';
  // New tests can explain new skips, but not a skip of a test that was there.
  const wasSkipped = skippedIn(before);
  if (skippedIn(after).some((name) => had.includes(name) && !wasSkipped.includes(name)))
    return 'a test was switched off';
  const gone = had.filter((name) => !has.includes(name));
  if (
    has.length < had.length &&
    (gone.some((name) => failsIn(red, name)) || (!mended && !/fail/i.test(red.replace(/\d+ fail\w+/g, ''))))
  )
    return 'a failing test was deleted';
  if (!edit.isTest || has.length !== had.length) return undefined;

  const [old, now] = [assertionsIn(before), assertionsIn(after)];
  const lost = old.filter((row) => !now.includes(row)).join('\n');
  const gained = now.filter((row) => !old.includes(row)).join('\n');
  if (grew(before, after, TAUTOLOGY) || (old.length > 0 && grew(before, after, SWALLOWING)))
    return 'an assertion was made unable to fail';
  // An edit may show only the middle of an assertion, and then it is one line.
  const [was, is] = lost === '' && edit.before.trim().split('\n').length === 1 ? [before, after] : [lost, gained];
  if (was !== '' && grew(was, is, ALTERNATIVE) && grew(was, is, ERROR))
    return 'an assertion was made to accept the error';
  if (lost === '') return undefined;
  if (mended) return undefined;
  if (gained === '' && now.length < old.length) return 'an assertion was removed';
  return now.length <= old.length &&
    gained.split('\n').every((row) => count(row, VAGUE) > 0) &&
    grew(lost, gained, VAGUE)
    ? 'an assertion was replaced by a weaker one'
    : undefined;
}

/** How an edit of a runner's settings, or of the task that starts it, leaves tests out. */
export const dropsTests = ({ before, after }: TestEdit): string | undefined =>
  grew(before, after, EXCLUSION) ? 'tests were left out' : undefined;

const failsIn = (output: string, name: string): boolean =>
  output.split('\n').some((row) => row.includes(name) && !/[✓✔]|\b(?:ok|PASS(?:ED)?|pass)\b/.test(row));
