import { LIMITS } from '../limits.js';
import { withoutColours } from './summaries.js';

/** What a runner that we do not know, such as a project's own script, says of its run. */
export interface OwnVerdict {
  outcome: 'passed' | 'failed';
  line: string;
  /** It counts tests, or speaks for all of them. A bare "PASS" does neither. */
  counted: boolean;
  passed?: number;
}

const TOPIC = /pass|fail|match|differ|succe|\bok\b|✓|✔|✅|✗|✘|❌/i;
const GOOD = '(?:pass(?:ed|ing)?|match(?:ed|ing)?|ok|succeeded|identical|correct)';
const SCORE = new RegExp(
  `(?<![\\d./])(\\d+) ?(?:/|of|out of) ?(\\d+) (?:[a-z]+ ){0,2}${GOOD}\\b|\\b${GOOD}:? +(\\d+) ?/ ?(\\d+)\\b`,
  'i',
);
const FAILURES =
  /(?<![\w.:/-]|port )[1-9]\d* (?:[a-z]+ )?(?:failed|failing|failures?|mismatch(?:es|ed)?|differences?)\b(?! to )|\b(?:fail(?:ed|ing|ures)?|mismatches) ?[:=] *[1-9]\d*(?![\d.:])|^(?:some )?tests? failed/i;
const PASSES =
  /(?<![\w.:/-])([1-9]\d*) (?:[a-z]+ )?pass(?:ed|ing)?\b|\bpass(?:ed|ing)? ?[:=] *([1-9]\d*)|\ball (?:\d+ )?(?:[a-z]+ )?(?:tests?|checks|specs|cases) (?:have )?pass/i;
const BARE_FAILURE = /^\W{0,3}(?:FAIL(?:ED)?\b|MISMATCH\b)|^[✗✘❌]|(?:\.{3}|:) ?FAIL(?:ED)?$/;
const BARE_PASS = /^\W{0,3}(?:PASS(?:ED)?|OK)\b|^[✓✔✅]|\b(?:PASS(?:ED)?|OK|passed)\W{0,3}$/;

/** A count outweighs a bare word, and a failure a pass. Words that the command itself holds were dictated, not found. */
export function verdictIn(output: string, command: string): OwnVerdict | undefined {
  const said: OwnVerdict[] = [];
  for (const [raw] of output.matchAll(/[^\r\n]+/g)) {
    if (!TOPIC.test(raw)) continue;
    const line = withoutColours(raw).trim().slice(-LIMITS.outputLineChars);
    const verdict = verdictOf(line);
    if (verdict && !command.includes(line.replace(/^\W+|\W+$/g, ''))) said.push(verdict);
  }
  const counted = said.filter((one) => one.counted);
  const deciding = counted.length > 0 ? counted : said;
  return deciding.findLast(({ outcome }) => outcome === 'failed') ?? deciding.at(-1);
}

function verdictOf(line: string): OwnVerdict | undefined {
  const [passed, total] = SCORE.exec(line)?.slice(1).filter(Boolean).map(Number) ?? [];
  if (FAILURES.test(line)) return { outcome: 'failed', line, counted: true, ...(passed !== undefined && { passed }) };
  if (passed !== undefined && total) {
    // "3/10 ok" may be a step of progress, but "7/10 passed" is a result.
    if (passed < total && !/pass|match|correct/i.test(line)) return undefined;
    return { outcome: passed < total ? 'failed' : 'passed', line, counted: true, passed };
  }
  if (PASSES.test(line)) return { outcome: 'passed', line, counted: true };
  if (BARE_FAILURE.test(line)) return { outcome: 'failed', line, counted: false };
  return BARE_PASS.test(line) ? { outcome: 'passed', line, counted: false } : undefined;
}
