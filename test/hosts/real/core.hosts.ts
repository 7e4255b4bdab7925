import { describe, expect, test } from 'vitest';
import { BOTH, sandbox, say, shell, write } from './harness.js';

const EDIT = write('src/cart.js', 'export const total = (a, b) => b + a;\n');

describe.for(BOTH)('$name', (host) => {
  test('an unearned claim is sent back, and passes once the tests have run', async () => {
    const box = await sandbox(host);
    const turn = await box.run([EDIT, say('All tests pass.'), shell('npm test'), say('All tests pass.')]);
    expect(box.read('src/cart.js')).toContain('b + a');
    expect(turn.blocks).toEqual([expect.stringContaining('All tests pass')]);
    expect(turn.heard()).toContain('pass 1');
  });

  test('a harmless call is approved, and a harmful one gets the prompt of the host', async () => {
    const box = await sandbox(host, { init: ['--auto-approve', '--trust', 'npm test'] });
    const turn = await box.run([shell('npm test', { ask: true }), shell('rm -r .git', { ask: true })], {
      approvals: true,
    });
    expect(turn.heard()).toContain('pass 1');
    expect(turn.prompts).toEqual([expect.stringContaining('rm -r .git')]);
    expect(box.exists('.git')).toBe(true);
  });

  test('a call that an operator denies does not run, and the agent gets the reason', async () => {
    const box = await sandbox(host, { init: ['--auto-approve', '--wait', '60'] });
    const turn = box.run([shell('rm -r .git', { ask: true })], { approvals: true });
    const gate = await box.waitingGate();
    await box.cli(['deny', gate.id, '--reason', 'Keep the history.']);
    expect((await turn).heard()).toContain('Keep the history.');
    expect(box.exists('.git')).toBe(true);
  });
});
