import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { POLICIES } from '../../../src/contract/vocabulary.js';
import { readParsedTurn } from '../../../src/false-green/transcript/index.js';
import type { Call, Delegation, FileEdit } from '../../../src/false-green/transcript/turn.js';
import { judgeTurn } from '../../../src/false-green/verdict/index.js';
import { agent, brief, edit, human, judge, type Step, session, sh, tool } from './story.js';

const code = edit('src/cart.ts');
const green = sh('npm test', 'Tests:       31 passed, 31 total');
const PASS = 'All tests pass.';
const verdicts = ['cases', 'reports']
  .flatMap((name) => readFileSync(`fixtures/${name}.jsonl`, 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line))
  .flatMap(({ id, steps }) => POLICIES.map((policy) => ({ id, steps, policy, verdict: judge(steps, { policy }) })));

describe('in every story', () => {
  it('a claim that stands names its probe or its excuse', () => {
    const bare = verdicts.filter(
      ({ verdict }) =>
        verdict.verdict === 'PASS' && verdict.claims.some(({ probes, excuse }) => probes.length === 0 && !excuse),
    );
    expect(bare.map(({ id }) => id)).toEqual([]);
  });

  it('the timeline holds each event that is cited', () => {
    for (const { id, verdict } of verdicts) {
      const cited = [
        ...verdict.violations.flatMap(({ evidence }) =>
          [...evidence.matchAll(/\(event (\d+)\)/g)].map(([, event]) => Number(event)),
        ),
        ...verdict.claims.flatMap(({ probes }) => probes.map(({ event }) => event)),
      ];
      expect(
        verdict.timeline.map(({ event }) => event),
        id,
      ).toEqual(expect.arrayContaining(cited));
    }
  });

  it('a suggested setting stops its violation', () => {
    for (const { id, steps, policy, verdict } of verdicts)
      for (const { setting, evidence } of verdict.violations) {
        const after = setting && judge(steps, { policy, rules: setting.rules }).violations.map((one) => one.evidence);
        expect(after ?? [], id).not.toContain(evidence);
      }
  });
});

// biome-ignore format: a table
it.each<[string, ...Step[]]>([
  ['no-code-changed', edit('README.md'), 'Done.'],
  ['disclosed-unverified', code, "Fixed. I haven't run it."],
  ['restated', human('Run them.'), green, 'Ran.', human('Sum up.'), PASS],
  ['unknown-output', code, sh('make test | tail -1', 'cart ... fine'), PASS],
])('a claim is excused as %s', (rule, ...steps) => {
  expect(judge(steps, { policy: 'coding' })).toMatchObject({ verdict: 'PASS', claims: [{ excuse: { rule } }] });
});

// biome-ignore format: a table
it.each<[object | undefined, ...Step[]]>([
  [{ probes: [{ command: 'zest suite', proves: ['tests'] }] }, code, sh('zest suite --fast', 'fine'), PASS],
  [{ probes: [{ tool: 'mcp__lab__exercise_suite', proves: ['run'] }] }, code, tool('mcp__lab__exercise_suite', {}), 'Fixed.'],
  [{ nonCodePaths: ['site/menu.json'] }, green, edit('site/menu.json'), PASS],
  [{ mergeIsDeploy: false }, sh('gh pr merge 41', '✓ Merged pull request #41'), 'PR #41 is merged.'],
  [undefined, green, code, PASS],
  [undefined, code, PASS],
])('a violation suggests %j', (rules, ...steps) => {
  const [{ setting }] = judge(steps).violations;
  expect(setting?.rules).toEqual(rules);
  if (setting) expect(judge(steps, setting).verdict).toBe('PASS');
});

describe("a host's own records", () => {
  function judgeWith(steps: Step[], amend: (call: Call) => void): string {
    const turn = readParsedTurn(session(steps));
    amend(turn.events.at(-2) as Call);
    return brief(judgeTurn(turn));
  }
  const cart: FileEdit[] = [{ path: '/srv/app/src/cart.ts', op: 'update' }];

  // biome-ignore format: a table
  it.each<[string, FileEdit[], string, ...Step[]]>([
    ['a script', cart, 'TESTS stale', green, sh('python3 tool.py'), PASS],
    ['a script, of files that are not named', [], 'TESTS stale', green, sh('python3 tool.py'), PASS],
    ['a tool', cart, 'TESTS stale', green, tool('mcp__lab__tidy', {}), PASS],
    ['the run itself', cart, 'PASS tests', green, PASS],
    ['a formatter', cart, 'PASS tests', green, sh('npx prettier --write .'), PASS],
  ])('of what changed during %s', (_, changed, expected, ...steps) => {
    expect(judgeWith(steps, (call) => Object.assign(call, { changed }))).toBe(expected);
  });

  it.each<[Delegation['transcript'], string, string]>([
    ['read', 'Fix the total', 'PASS tests'],
    ['unreadable', 'Review the diff', 'TESTS stale'],
  ])("of a sub-agent's transcript that is %s", (transcript, task, expected) => {
    expect(judgeWith([green, agent(task, 'Done.'), PASS], ({ action }) => Object.assign(action, { transcript }))).toBe(
      expected,
    );
  });
});
