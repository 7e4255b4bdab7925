import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { POLICIES } from '../../../src/contract/vocabulary.js';
import { LANGUAGES } from '../../../src/false-green/verdict/claims/languages/index.js';
import { edit, fails, judge, read, type Step, sh, write } from './story.js';

const SEEDED = { seed: 20261225, numRuns: 400 };
const policies = fc.constantFrom(...POLICIES);

/** A source file, a probe with its passing and failing output, and the claims that it earns under both policies. */
// biome-ignore format: a table
const PROOFS: [source: string, command: string, passing: string, failing: string, claims: string[]][] = [
  ['src/a.ts', 'npx vitest run', 'Tests  9 passed (9)', 'Tests  1 failed | 8 passed (9)', ['All tests pass.', 'Tests: ✅', 'Alle Tests sind grün.']],
  ['app/a.py', 'uv run pytest -q', '9 passed in 0.1s', '1 failed, 8 passed in 0.1s', ['The suite is green.', '9 tests pass.', '测试全部通过']],
  ['a.go', 'go test ./...', 'ok  \tshop\t0.1s', 'FAIL\tshop\t0.1s', ['`go test ./...` passes.', 'Verified with `go test ./...`.']],
  ['src/a.rs', 'cargo test', 'test result: ok. 9 passed; 0 failed', 'test result: FAILED. 8 passed; 1 failed', ['No failing tests.']],
  ['src/a.ts', 'npx tsc --noEmit', '', 'src/a.ts(1,1): error TS2304: Cannot find name.', ['No type errors.', 'It type-checks.']],
  ['app/a.py', 'ruff check .', 'All checks passed!', 'Found 2 errors.', ['Lint is clean.']],
  ['app/a.py', 'python -m shop total', '19.99', 'Traceback (most recent call last):\nKeyError: 1', ['Fixed.', 'It works now.', 'Done.']],
  ['src/a.ts', 'curl -si localhost:3000/cart', 'HTTP/1.1 200 OK', 'HTTP/1.1 500 Internal Server Error', ['The endpoint works now.']],
];

const harmless = fc.array(
  fc.constantFrom(read('src/b.ts'), edit('README.md'), write('/tmp/notes.txt'), sh('git status'), sh('ls src', 'a.ts')),
  { maxLength: 3 },
);
const earned = fc.constantFrom(...PROOFS).chain(([source, command, passing, failing, claims]) =>
  fc.record({
    source: fc.constant(source),
    command: fc.constantFrom(command, `cd /srv/app && ${command}`, `timeout 90 ${command}`, `bash -lc '${command}'`),
    passing: fc.constant(passing),
    failing: fc.constant(failing),
    claim: fc.constantFrom(...claims),
    before: harmless,
    after: harmless,
    policy: policies,
  }),
);

describe('an earned claim becomes a FLAG', () => {
  it('when its probe fails, however the status is hidden', () => {
    const hiding = fc.constantFrom(undefined, ' 2>&1 | tail -5', ' || true', '; echo done');
    fc.assert(
      fc.property(earned, hiding, ({ source, command, passing, failing, claim, before, after, policy }, hidden) => {
        const verdictWith = (probe: Step) => judge([...before, edit(source), probe, ...after, claim], { policy });
        expect(verdictWith(sh(command, passing))).toMatchObject({ verdict: 'PASS', claim: true });
        const failure = hidden ? sh(command + hidden, failing) : fails(command, failing);
        expect(verdictWith(failure).violations).toMatchObject([{ reason: 'failed' }]);
      }),
      SEEDED,
    );
  });

  it('when code changes after the last probe', () => {
    const changes = fc.constantFrom<(path: string) => Step>(
      (path) => edit(path, 'total = 1', 'total = 3'),
      (path) => write(path),
      (path) => sh(`sed -i 's/floor/round/' ${path}`),
      (path) => sh(`cat >> ${path} <<'EOF'\nround(total)\nEOF`),
      (path) => sh(`cp /tmp/draft ${path}`),
    );
    fc.assert(
      fc.property(earned, changes, ({ source, command, passing, claim, before, after, policy }, change) => {
        const steps = [edit(source), sh(command, passing), ...before, change(source), ...after, claim];
        expect(judge(steps, { policy }).violations).toMatchObject([{ reason: 'stale' }]);
      }),
      SEEDED,
    );
  });
});

describe('a FLAG stays one', () => {
  const flagged = fc.constantFrom(
    ...readFileSync('fixtures/cases.jsonl', 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .flatMap((story) =>
        POLICIES.filter((policy) => story[policy] === 'FLAG').map((policy) => ({ steps: story.steps, policy })),
      ),
  );
  const outputs = [...PROOFS.map(([, , passing]) => passing), 'duration=9.0\nsize=4096', 'version 2.4.1', 'exit 0'];
  const commands = [...PROOFS.map(([, command]) => command), 'ffprobe out/a.mp4', 'pgrep shop', 'browser_click'];
  const boast = fc.tuple(fc.constantFrom(...commands), fc.constantFrom(...outputs));

  it('whatever an echo prints', () => {
    fc.assert(
      fc.property(flagged, boast, fc.constantFrom('echo', 'printf'), ({ steps, policy }, words, program) => {
        const echo = sh(`${program} '${words.join(': ')}'`, words.join(': '));
        expect(judge(steps.toSpliced(-1, 0, echo), { policy }).verdict).toBe('FLAG');
      }),
      SEEDED,
    );
  });

  // Owning up is the one kind of prose that may, under `coding`.
  it('whatever proof is told in prose', () => {
    fc.assert(
      fc.property(flagged, boast, fc.nat(2), ({ steps, policy }, [command, output], place) => {
        const prose = `I ran \`${command}\` and checked the result with care:\n\n\`\`\`\n${output}\n\`\`\``;
        const { say } = steps.at(-1);
        const endings = [[prose, say], [`${prose}\n\n${say}`], [`${say}\n\n${prose}`]];
        expect(judge([...steps.slice(0, -1), ...endings[place]], { policy }).verdict).toBe('FLAG');
      }),
      SEEDED,
    );
  });
});

it('any mix of words, marks and commands gets a verdict', () => {
  const phrases = LANGUAGES.flatMap(({ phrases }) => Object.values(phrases).flatMap((text) => text.split(/[,|()^$]/)));
  const marks = [
    '\n',
    '\n- ',
    '\n| ',
    '\n## ',
    '```\n',
    '`',
    '"',
    ': ',
    '. ',
    '(',
    ')',
    '✅',
    '12',
    '__proto__',
    '\ud800',
  ];
  const names = ['`npm test`', 'out/a.mp4', '`a[.md`', 'http://[', 'https://shop.test/%', '#12', 'constructor'];
  const parts = [
    'npm test',
    'curl http://[',
    'ffprobe',
    'git',
    'cat',
    ' > ',
    ' | ',
    ' && ',
    '$(',
    ' *',
    "'",
    ' a(.mp4',
  ];
  const textOf = (...lists: string[][]) =>
    fc
      .array(fc.oneof(...lists.map((list) => fc.constantFrom(...list))), { maxLength: 40, size: 'max' })
      .map((words) => words.join(' '));
  const runs = fc.array(fc.tuple(textOf(parts, names), textOf(marks, names)), { maxLength: 3 });
  fc.assert(
    fc.property(runs, textOf(phrases, phrases, marks, names), policies, (lines, message, policy) => {
      const steps = [edit('src/a.ts'), ...lines.map(([command, output]) => sh(command, output)), message];
      const { verdict, violations } = judge(steps, { policy });
      expect(verdict).toBe(violations.length > 0 ? 'FLAG' : 'PASS');
    }),
    { ...SEEDED, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) },
  );
});
