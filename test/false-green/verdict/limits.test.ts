import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../../src/false-green/verdict/limits.js';
import { brief, edit, fails, human, judge, type Step, sh, write } from './story.js';

const JEST = 'Tests:       31 passed, 31 total';
const green = sh('npm test', JEST);
const PASS = 'All tests pass.';
const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));
const filler = (chars: number) => 'compiling\n'.repeat(chars / 10);

/** The brief, with `!` when the verdict also warns. */
function outcome(steps: Step[]): string {
  const verdict = judge(steps, { policy: 'coding' });
  return `${brief(verdict)}${verdict.warnings.length > 0 ? '!' : ''}`;
}

const probed = (at: number) => sh(`ffprobe -show_entries format=duration,size a${at}.mp4`, 'duration=9.0\nsize=99');

/** For each limit, a story of a given size, and what becomes of it at the limit and one past it. */
// biome-ignore format: a table
const CAPS: Record<Exclude<keyof typeof LIMITS, 'timelineEntries'>, [(size: number) => Step[], string, string]> = {
  lineChars: [(size) => [green, sh('ls '.padEnd(size, 'a')), PASS], 'PASS tests', 'TESTS stale!'],
  lineCommands: [(size) => [green, sh(times(size, () => 'true').join('; ')), PASS], 'PASS tests', 'TESTS stale!'],
  // A line's script and its command are two levels, and each pair of braces two more.
  lineDepth: [(size) => [green, sh(`${'{ '.repeat(Math.ceil((size - 2) / 2))}ls${'; }'.repeat(Math.ceil((size - 2) / 2))}`), PASS], 'PASS tests', 'TESTS stale!'],
  lineProbes: [(size) => [sh(['npm test', ...times(size - 1, () => 'ls')].join(' && '), JEST), PASS], 'PASS tests', 'TESTS missing!'],
  outputEndChars: [(size) => [sh('go test | cat', `${filler(40_000)}${'ok  \tshop\t0.1s\n'.padEnd(size, '.')}`), PASS], 'PASS tests', 'TESTS inconclusive'],
  outputMiddleChars: [(size) => [sh('npm test', `${filler(40_000)}${times(size / 10, () => 'error no 1\n').join('')}${size % 10 ? 'error\n' : ''}${filler(40_000)}${JEST}`), PASS], 'PASS tests', 'PASS tests!'],
  outputLineChars: [(size) => [sh('npm test | cat', `${JEST}\n${'Tests: 1 failed, 1 total'.padStart(size, '.')}`), PASS], 'TESTS failed', 'TESTS failed'],
  claims: [(size) => [sh('npm test'), times(size, (at) => `All ${at + 2} tests pass.`).join('\n')], 'PASS tests', 'PASS tests!'],
  mediaPaths: [(size) => [...times(size, probed), `Rendered ${times(size, (at) => `a${at}.mp4`).join(', ')}.`], 'PASS render', 'PASS render!'],
  lookBackTurns: [(size) => [human('Test.'), green, 'Ran.', ...times(size - 1, () => [human('Hm.'), 'Yes.']).flat(), human('So?'), PASS], 'PASS tests', 'PASS tests!'],
  promptChars: [(size) => [human('lint'.padStart(size, ' ').replace(' ', '.')), edit('a.ts'), sh('npx eslint .'), 'Fixed.'], 'PASS generic', 'LIVE_PROBE missing'],
};

describe.each(Object.entries(CAPS))('the limit %s', (name, [story, within, past]) => {
  const limit = LIMITS[name as keyof typeof LIMITS];
  it('holds at N', () => expect(outcome(story(limit))).toBe(within));
  it('is no silent pass at N+1', () => expect(outcome(story(limit + 1))).toBe(past));
});

it('docs/verdicts.md gives every limit', () => {
  const section = readFileSync('docs/verdicts.md', 'utf8').split('## Limits\n')[1].split('\n## ')[0];
  const figures = [...section.matchAll(/^\| [^|]+ \| ([\d,]+) \|/gm)].map(([, figure]) =>
    Number(figure.replaceAll(',', '')),
  );
  expect(figures).toEqual(Object.values(LIMITS));
});

const SED = "sed -i 's/a/b/' src/a.js";
const heredoc = (text: string) => sh(`cat > src/a.js <<'E'\n${text}\nE`);

// biome-ignore format: a table
it.each<[string, string, ...Step[]]>([
  ['a here-document full of substitutions', 'TESTS stale!', green, heredoc('$("#cart-total-amount-in-the-box").hide();\n'.repeat(720)), PASS],
  ['a huge here-document', 'TESTS stale!', green, heredoc(filler(600_000)), PASS],
  ['an edit after thousands of commands', 'TESTS stale!', green, sh(`${'ls; '.repeat(2000)}${SED}`), PASS],
  ['the same in a script that the turn wrote', 'TESTS stale', write('/tmp/go.sh', `${'ls; '.repeat(2000)}${SED}`), green, sh('sh /tmp/go.sh'), PASS],
  ['an edit deep in braces', 'TESTS stale!', green, sh(`${'{ '.repeat(32)}${SED}${'; }'.repeat(32)}`), PASS],
  ['an edit in a line that is not Bash', 'TESTS stale!', green, sh(`for f (*.js) { ${SED} }`), PASS],
  ['an edit past the variables that are remembered', 'TESTS stale', green, sh(`${times(200, (at) => `V${at}=src/a.js`).join('; ')}; echo 'x()' > $V199`), PASS],
  ['an edit past the alternatives that are expanded', 'TESTS stale', green, sh(`sed -i 's/a/b/' {${times(70, (at) => `n${at}.md`).join(',')},src/a.js}`), PASS],
  ['the last of many files in inline code', 'TESTS stale', green, sh(`python3 -c "${times(30, (at) => `open('n${at}.md','w')`).join(';')};open('src/a.js','w')"`), PASS],
  ['a failure between two long logs', 'TESTS failed', sh('npm test | cat', `${JEST}\n${filler(40_000)}Tests: 1 failed, 1 total\n${filler(40_000)}`), PASS],
  ['a failure behind a long prefix', 'TESTS failed', sh('npm test | cat', `${JEST}\n[${'a'.repeat(5000)}] Tests: 1 failed, 1 total`), PASS],
  ['a failed suite and then many files that pass', 'TESTS failed', fails('pytest', '1 failed in 1.0s'), ...times(150, (at) => sh(`pytest tests/test_${at}.py`, '1 passed in 0.1s')), PASS],
  ['a failure in a line of thousands of runs', 'TESTS failed!', sh(times(1999, () => 'make test').join('; '), `Tests: 1 failed, 1 total\n${filler(29_000)}${JEST}`), PASS],
])('%s', (_, expected, ...steps) => expect(outcome(steps)).toBe(expected));

describe('the timeline', () => {
  const edits = (count: number) => times(count, (at) => edit(`src/a${at}.ts`));

  it('is whole up to its limit', () => {
    const { timeline } = judge([...edits(LIMITS.timelineEntries - 1), PASS]);
    expect([timeline.length, timeline.some(({ omittedBefore }) => omittedBefore)]).toEqual([
      LIMITS.timelineEntries,
      false,
    ]);
  });

  it('marks a cut', () => {
    expect(judge([...edits(LIMITS.timelineEntries), PASS]).timeline[0]).toMatchObject({ event: 2, omittedBefore: 1 });
  });

  it('keeps the events that the verdict cites', () => {
    const { timeline, violations } = judge([green, ...edits(70), PASS]);
    expect(violations[0].events).toEqual([1, 2]);
    expect(timeline.slice(0, 3)).toMatchObject([{ event: 1 }, { event: 2 }, { event: 13, omittedBefore: 10 }]);
  });
});
