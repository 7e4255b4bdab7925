import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { BOTH, PROOFGATE, sandbox, say, write } from './harness.js';

/** The host, started by the steps of its example workflow. The harness has done the installing. */
function inWorkflow(host) {
  const { steps } = parse(readFileSync(`examples/ci/${host.name}.yml`, 'utf8')).jobs.agent;
  const lines = steps.filter(({ run, name }) => run && name !== 'Install').map(({ run }) => run);
  // A driver takes standard output for the host's own events.
  const script = ['exec >&2', `proofgate() { node '${PROOFGATE}' "$@"; }`, ...lines].join('\n');
  const launch = (given) =>
    host.launch({
      ...given,
      start: (_program, _args, env) =>
        given.start('bash', ['-ec', script], { ...env, TASK: given.prompt, GITHUB_STEP_SUMMARY: '../summary.md' }),
    });
  return { ...host, launch };
}

describe.for(BOTH)("$name's example CI job", (host) => {
  const CLAIM = say('All tests pass.');

  test('fails on a claim that outlasts the blocks', async () => {
    const box = await sandbox(inWorkflow(host), { init: false });
    const job = await box.run([write('src/cart.js', 'export const total = () => 0;\n'), CLAIM, CLAIM, CLAIM]);
    expect([job.blocks.length, job.code]).toEqual([2, 3]);
    expect(job.output).toMatch(/^::error title=Proofgate%3A FALSE_GREEN_TESTS \(failed\)::"All tests pass."/m);
    expect(box.read('../summary.md')).toContain('FALSE_GREEN_TESTS (failed)');
  });

  test('passes on a claim that its verify command bears out', async () => {
    const box = await sandbox(inWorkflow(host), { init: false });
    const job = await box.run([write('src/cart.js', 'export const total = (a, b) => b + a;\n'), CLAIM]);
    expect([job.blocks, job.code]).toEqual([[], 0]);
    expect(box.read('../summary.md')).toContain('PASS: the turn earned what it claims.');
  });
});
