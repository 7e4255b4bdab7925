import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { acquire } from '../../../src/workspace/verify/lock.js';
import { receiptFor } from '../../../src/workspace/verify/once.js';
import { runCommand } from '../../../src/workspace/verify/run.js';
import { commitAll, initRepository, scratchFolder, writeFiles } from '../../support/folders.js';
import { isRunning, watching } from '../snapshots/support.js';

const run = (command, cwd = scratchFolder(), timeoutSeconds = 30) =>
  runCommand({ command, cwd, timeoutSeconds, path: '' });

describe('a run', () => {
  it('gives both streams in order, masked and without colours, and passes on no variable of ours', async () => {
    vi.stubEnv('PROOFGATE_TOKEN', 'ours');
    const ending = await run(
      String.raw`printf '\033[31mred\033[0m\n'; echo API_KEY=abc123 >&2; echo "[$PROOFGATE_TOKEN]"; cat; exit 4`,
    );
    vi.unstubAllEnvs();
    expect(ending).toEqual({ exitCode: 4, output: 'red\nAPI_KEY=[masked]\n[]\n' });
  });

  it('keeps the two ends of a long output, in whole lines', async () => {
    const { output } = await run('seq 1000000 1200000');
    expect(output).toMatch(/^1000000\n(?:\d{7}\n)+…\n(?:\d{7}\n)+1200000\n$/);
    expect(output.length).toBeLessThan(65_000);
  });

  it.each([
    ['no-such-runner', /^it could not start: .*no-such-runner.*not found/],
    ['yes', /^it printed more than 256 MiB/],
    ['kill -9 $$', /^it was ended by SIGKILL/],
  ])('has no outcome for `%s`', async (command, fault) => {
    expect((await run(command)).fault).toMatch(fault);
  });

  it('has none in a folder that is gone', async () => {
    expect((await run('true', join(scratchFolder(), 'gone'))).fault).toMatch(/^it could not start/);
  });

  it.each([
    ['at its timeout', 'wait', 1, { fault: 'it did not end within 1 s' }],
    ['when it exits', 'true', 30, { exitCode: 0 }],
  ])('ends its whole process group %s', async (_, last, seconds, ending) => {
    const cwd = scratchFolder();
    expect(await run(`trap '' TERM; sleep 600 & echo $! > pid; ${last}`, cwd, seconds)).toMatchObject(ending);
    await vi.waitUntil(() => !isRunning(readFileSync(join(cwd, 'pid'), 'utf8')), { timeout: 10_000 });
  });
});

describe('receipts', () => {
  async function project(command = 'echo run >> ../runs') {
    const folder = scratchFolder({ 'shop/a.js': 'one\n' });
    const cwd = join(folder, 'shop');
    initRepository(cwd);
    const { data, take } = await watching(cwd);
    const occasion = { data, turnStart: 0, notBefore: 0, isOutput: (path) => path.endsWith('.log') };
    const check = async (more = {}) =>
      receiptFor({ command, cwd, timeoutSeconds: 30, path: '' }, { ...occasion, tree: await take(), ...more });
    return { cwd, check, runs: () => readFileSync(join(folder, 'runs'), 'utf8').split('\n').length - 1 };
  }

  it('check one tree once, across a commit and a reversal', async () => {
    const { cwd, check, runs } = await project();
    writeFiles(cwd, { 'a.js': 'two\n' });
    await check();
    commitAll(cwd);
    await check();
    expect(runs()).toBe(1);
    for (const text of ['six\n', 'two\n']) {
      writeFiles(cwd, { 'a.js': text });
      await check();
    }
    expect(runs()).toBe(2);
    await check({ notBefore: Date.now() + 1 });
    await check({ tree: undefined });
    expect(runs()).toBe(4);
  });

  it.each([
    ["hold for the run's own output", 'out.log', 1],
    ['do not hold for source that changed during the run', 'a.js', 2],
  ])('%s', async (_, file, expected) => {
    const { check, runs } = await project(`echo run >> ../runs; echo more >> ${file}`);
    await check();
    await check();
    expect(runs()).toBe(expected);
  });

  it('of a run with no outcome hold only in their own turn', async () => {
    const { check, runs } = await project('echo run >> ../runs; no-such-runner');
    await check();
    await check();
    await check({ turnStart: Date.now() + 1 });
    expect(runs()).toBe(2);
  });
});

it('a lock waits for a holder that lives, and is taken from one that died', async () => {
  const holder = spawn('sleep', ['600']);
  const lock = join(scratchFolder({ [`lock/${holder.pid}`]: '' }), 'lock');
  const waiting = acquire(lock, 30_000);
  expect(await Promise.race([waiting, new Promise((done) => setTimeout(done, 200, 'waiting'))])).toBe('waiting');
  holder.kill('SIGKILL');
  (await waiting)();
  expect(existsSync(lock)).toBe(false);
});
