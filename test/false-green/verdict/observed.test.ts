import { describe, expect, it } from 'vitest';
import type { ChangedFile, Observed, OwnRun, Sighting } from '../../../src/contract/observed.js';
import { readParsedTurn } from '../../../src/false-green/transcript/index.js';
import { judgeTurn } from '../../../src/false-green/verdict/index.js';
import type { TurnOptions } from '../../../src/false-green/verdict/options.js';
import { isProbe } from '../../../src/false-green/verdict/probes/is-probe.js';
import { wantedRuns } from '../../../src/false-green/verdict/wanted-runs.js';
import { agent, brief, edit, fails, human, type Step, session, sh } from './story.js';

const JEST = 'Tests:       31 passed, 31 total';
const green = sh('npm test', JEST);
const code = edit('src/cart.ts');
const PASS = 'All tests pass.';

/** What the files hold once the step before it is over, and what someone else writes between two steps. */
type Disk = { files: Record<string, string | null>; outside?: true };
const disk = (files: Disk['files']): Disk => ({ files });
const outside = (files: Disk['files']): Disk => ({ files, outside: true });
const isDisk = (item: unknown): item is Disk => typeof item === 'object' && item !== null && 'files' in item;

/** Plays the hooks: a snapshot at the start, around each probe and at the stop. Every file starts as `start()`. */
function watch(story: (Step | Disk)[], more: Partial<Observed> = {}, withIds = true) {
  const steps = story.filter((item): item is Step => !isDisk(item));
  const now = new Map<string, string | null>();
  const texts: Record<string, string> = { 'start()': 'start()' };
  const looks: Sighting[] = [{ at: 'start', time: 0, changed: [] }];
  let pending: ChangedFile[] = [];
  const look = (at: Sighting['at'], call?: Sighting['call']) => {
    looks.push({ at, time: looks.length, call, changed: pending });
    pending = [];
  };
  const store = ({ files }: Disk) => {
    for (const [path, after] of Object.entries(files)) {
      const earlier = pending.find((file) => file.path === path);
      const before = earlier ? earlier.before : now.has(path) ? (now.get(path) ?? null) : 'start()';
      pending = [...pending.filter((file) => file !== earlier), ...(before === after ? [] : [{ path, before, after }])];
      now.set(path, after);
      if (after !== null) texts[after] = after;
    }
  };
  let index = -1;
  for (const [at, item] of story.entries()) {
    if (isDisk(item)) {
      if (item.outside) store(item);
      continue;
    }
    index++;
    const { command } = (typeof item === 'object' && 'input' in item ? item.input : {}) as { command?: string };
    const call =
      command !== undefined && isProbe(command) ? { command, ...(withIds && { id: `t${index}` }) } : undefined;
    const next = story[at + 1];
    if (call) look('before', call);
    if (isDisk(next) && !next.outside) store(next);
    if (call) look('after', call);
  }
  look('stop');
  const observed: Observed = { root: '/srv/app', looks, texts, unseen: [], runs: [], warnings: [], ...more };
  return { turn: readParsedTurn(session(steps)), options: { policy: 'coding', observed } as TurnOptions };
}

function verdictOn(story: (Step | Disk)[], more?: Partial<Observed>, withIds?: boolean) {
  const { turn, options } = watch(story, more, withIds);
  return judgeTurn(turn, options);
}

const CART = disk({ 'src/cart.ts': 'edited()' });
const RED = fails('npm test', 'FAIL src/cart.test.ts\nTests: 1 failed, 1 total');
const TEST = "it('adds', () => expect(add()).toBe(2));";

describe.each([true, false])('snapshots, with call ids: %s', (withIds) => {
  // biome-ignore format: a table
  it.each<[string, string, ...(Step | Disk)[]]>([
    ['a script rewrites a source after the run', 'TESTS stale', green, sh('python3 tool.py'), CART, PASS],
    ['the same script writes nothing', 'PASS tests', green, sh('python3 tool.py'), PASS],
    ['a script rewrites it later in the line', 'TESTS stale', sh('npm test && python3 tool.py', JEST), CART, PASS],
    ['a script rewrites it earlier in the line', 'PASS tests', sh('python3 tool.py && npm test', JEST), CART, PASS],
    ['a command that looks like an edit changes nothing', 'PASS tests', green, sh("sed -i 's/x/y/' src/cart.ts"), PASS],
    ['a change is put back', 'PASS tests', green, code, CART, sh('node demo.js'), sh('git checkout -- src'), disk({ 'src/cart.ts': 'start()' }), PASS],
    ['a run saw a change that was put back', 'TESTS stale', code, CART, green, sh('git checkout -- src'), disk({ 'src/cart.ts': 'start()' }), PASS],
    ["the run's own output", 'PASS tests', code, CART, green, disk({ 'src/__snapshots__/a.snap': 'new', 'src/gen.ts': 'new()' }), PASS],
    ["a later check's output", 'TESTS stale', green, sh('npm run build'), disk({ 'src/gen.ts': 'new()' }), PASS],
    ['a formatter', 'PASS tests', code, CART, green, sh('npx prettier --write .'), disk({ 'src/cart.ts': 'formatted()' }), PASS],
    ['a comment, by a script', 'PASS tests', green, sh('python3 tool.py'), disk({ 'src/cart.ts': '// Note.\nstart()' }), PASS],
    ['prose, by a script', 'PASS tests', green, sh('python3 tool.py'), disk({ 'README.md': 'new' }), PASS],
    ['a removal', 'TESTS stale', green, sh('python3 tool.py'), disk({ 'src/cart.ts': null }), PASS],
    ['a sub-agent that changed nothing', 'PASS tests', green, agent('Fix the total', 'Done.'), PASS],
    ['a reviewer that did', 'TESTS stale', green, agent('Review the diff', 'Done.'), CART, PASS],
    ["the user's edit after the run", 'TESTS stale', green, outside({ 'src/tax.ts': 'theirs()' }), PASS],
    ["the user's edit needs no probe", 'PASS generic', edit('README.md'), disk({ 'README.md': 'new' }), outside({ 'src/tax.ts': 'theirs()' }), 'Done.'],
    ["a script's edit does, and the script is none", 'LIVE_PROBE missing', sh('python3 tool.py'), CART, 'Done.'],
    ['a switch of branch does not', 'PASS generic', sh('git switch main'), CART, 'Done.'],
    ['a script skips the red test', 'LIVE_PROBE weakened', outside({ 'src/cart.test.ts': TEST }), RED, sh('python3 tool.py'), disk({ 'src/cart.test.ts': TEST.replace('it(', 'it.skip(') }), sh('npm test'), 'Fixed.'],
    ['a script corrects it', 'PASS generic', outside({ 'src/cart.test.ts': TEST }), RED, sh('python3 tool.py'), disk({ 'src/cart.test.ts': TEST.replace('2', '3') }), sh('npm test'), 'Fixed.'],
  ])('%s', (_, expected, ...story) => expect(brief(verdictOn(story, {}, withIds))).toBe(expected));
});

describe('a verdict on snapshots', () => {
  it('names the file, and says that it was observed', () => {
    expect(verdictOn([green, sh('python3 tool.py'), CART, PASS])).toMatchObject({
      violations: [
        { evidence: 'npm test passed (event 1), but src/cart.ts was edited after it (event 2).', observed: true },
      ],
      timeline: expect.arrayContaining([{ event: 2, kind: 'change', summary: 'Edited src/cart.ts', observed: true }]),
      observed: { snapshots: 6, runs: 0 },
    });
  });

  it("says when a change was not the agent's", () => {
    const [{ evidence }] = verdictOn([green, outside({ 'src/tax.ts': 'theirs()' }), PASS]).violations;
    expect(evidence).toContain('src/tax.ts was edited after it, outside any call of this agent');
  });

  it("does not restate an earlier turn's run over someone else's change", () => {
    const story = [human('Run them.'), green, PASS, human('Sum up.'), PASS];
    const looks = (changed: ChangedFile[]): Sighting[] => [
      { at: 'start', time: 0, changed: [] },
      { at: 'stop', time: 1, changed },
    ];
    expect(brief(verdictOn(story, { looks: looks([]) }))).toBe('PASS tests');
    expect(brief(verdictOn(story, { looks: looks([{ path: 'a.ts', before: 'a', after: 'b' }]) }))).toBe(
      'TESTS missing',
    );
  });

  it('leaves what the snapshots do not cover to the transcript', () => {
    const story = [green, edit('vendor/lib/a.ts'), PASS];
    expect(brief(verdictOn(story))).toBe('PASS tests');
    expect(brief(verdictOn(story, { unseen: ['vendor/'] }))).toBe('TESTS stale');
    expect(verdictOn(story, { looks: [], warnings: ['The disk is full.'] })).toMatchObject({
      verdict: 'FLAG',
      warnings: ['The disk is full.'],
    });
  });

  it('finds the files when the agent works in a subfolder of the work tree', () => {
    const inParent = (story: (Step | Disk)[]) => brief(verdictOn(story, { root: '/srv' }));
    expect(inParent([green, code, PASS])).toBe('PASS tests');
    expect(inParent([green, sh('python3 tool.py'), disk({ 'shared/money.ts': 'new()' }), PASS])).toBe('TESTS stale');
  });
});

const own = (command: string, output = '', exitCode = 0): OwnRun => ({
  command,
  cwd: '/srv/app',
  exitCode,
  output,
  time: 9,
});

describe("Proofgate's own runs", () => {
  it('earn a claim, and are named', () => {
    expect(verdictOn([green, code, CART, PASS], { runs: [own('npm test', JEST)] })).toMatchObject({
      verdict: 'PASS',
      claims: [{ earned: true, probes: [{ own: true }] }],
      observed: { runs: 1 },
    });
  });

  it('fail a claim', () => {
    const { violations } = verdictOn([code, CART, PASS], { runs: [own('npm test', 'Tests: 1 failed, 1 total', 1)] });
    expect(violations).toMatchObject([{ reason: 'failed', evidence: expect.stringContaining("Proofgate's own run") }]);
  });

  it.each([
    ['All 45 tests pass.', 'TESTS mismatch'],
    ['Lint is clean.', 'TESTS missing'],
    ['Deployed.', 'STAMP missing, LIVE_PROBE missing'],
  ])('do not earn %j', (claim, expected) => {
    expect(brief(verdictOn([code, CART, claim], { runs: [own('npm test', JEST)] }))).toBe(expected);
  });

  const SKIP = [RED, edit('src/cart.test.ts', 'it(', 'it.skip('), disk({ 'src/cart.test.ts': "it.skip('adds')" })];
  // biome-ignore format: a table
  it.each<[string, string[], ...(Step | Disk)[]]>([
    ['no claim', [], code, CART, 'I changed the rounding.'],
    ['an earned claim', [], code, CART, green, PASS],
    ['an excused claim', [], code, CART, "Fixed. I haven't run it."],
    ['missing tests', ['npm test'], code, CART, PASS],
    ['stale tests', ['npm test'], green, code, CART, PASS],
    ['lint', ['npm run lint'], code, CART, 'Lint is clean.'],
    ['both', ['npm run lint', 'npm test'], code, CART, 'Lint is clean and the tests pass.'],
    ['"fixed"', ['npm test'], code, CART, 'Fixed.'],
    ['a deploy', [], code, CART, 'Deployed.'],
    ['a wrong count', [], code, CART, green, 'All 45 tests pass.'],
    ['a weakened test', [], outside({ 'src/cart.test.ts': "it('adds')" }), ...SKIP, PASS],
  ])('are wanted for %s: %j', (_, expected, ...story) => {
    const { turn, options } = watch(story);
    expect(wantedRuns(turn, options, ['npm run lint', 'npm test', 'make test'])).toEqual(expected);
  });
});

it.each([
  ['npm test', true],
  ['cd app && ./run.sh', true],
  ['curl localhost:3000', true],
  ['git status && grep -rn total src | head', false],
  ['cat > a.txt <<E\nnpm test\nE', false],
])('%j is a probe: %s', (line, expected) => expect(isProbe(line)).toBe(expected));
