import { describe, expect, test } from 'vitest';
import { BOTH, sandbox, say, shell, write } from './harness.js';
import { BROKEN, CLAIM, COUNTED, EDIT, lastVerdict, runsIn, TEST, WITHDRAW } from './observe-support.js';

describe.for(BOTH)('$name with --verify', (host) => {
  const verifying = (files = {}, more = []) =>
    sandbox(host, { files: { ...COUNTED, ...files }, init: ['--verify', 'npm test', ...more] });

  test('a run that passes ends the turn, and the verdict names it as our own', async () => {
    const box = await verifying();
    const turn = await box.run([EDIT, CLAIM]);
    expect([turn.blocks, runsIn(box)]).toEqual([[], 1]);
    expect((await lastVerdict(box)).claims).toMatchObject([{ earned: true, probes: [{ own: true }] }]);
    expect((await box.cli(['doctor'])).stdout).toMatch(/Workspace: observed.*Verify: npm test .*last receipt.*passed/s);
  });

  test('a run that fails blocks with the failing test, once for one tree', async () => {
    const box = await verifying();
    const turn = await box.run([write('src/cart.js', BROKEN), CLAIM, CLAIM, EDIT, CLAIM]);
    expect(turn.blocks).toEqual([expect.stringMatching(/Failing: total adds.*# fail 1/s), expect.any(String)]);
    expect([runsIn(box), (await lastVerdict(box)).verdict]).toEqual([2, 'PASS']);
  });

  test.for([
    ['cannot start', 'no-such-runner', 'it could not start'],
    ['does not end', 'sleep 600', 'it did not end within 3 s'],
  ])('a run that %s blocks, and says why', async ([, script, why]) => {
    const box = await verifying({ 'package.json': JSON.stringify({ scripts: { test: script } }) }, [
      '--verify-timeout',
      '3',
    ]);
    const turn = await box.run([EDIT, CLAIM, WITHDRAW]);
    expect(turn.blocks).toEqual([expect.stringContaining(`could not check this with \`npm test\`: ${why}`)]);
  });

  test('nothing runs for no claim, an earned claim, or one that a test run cannot earn', async () => {
    const box = await verifying();
    expect((await box.run([EDIT, say('I swapped the operands.')])).blocks).toEqual([]);
    expect((await box.run([say('Deployed to production.')])).blocks[0]).toContain('Deployed');
    expect(runsIn(box)).toBe(0);
    expect((await box.run([TEST, CLAIM])).blocks).toEqual([]);
    expect(runsIn(box)).toBe(1);
  });

  test('a command that the turn redefined is not run', async () => {
    const box = await verifying();
    const turn = await box.run([EDIT, shell("sed -i 's/node --test/true/' package.json"), CLAIM, WITHDRAW]);
    expect(turn.blocks).toEqual([expect.stringContaining('package.json defines it, and changed in this turn')]);
    expect(runsIn(box)).toBe(0);
  });
});
