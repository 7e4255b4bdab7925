import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { keptFile, shelfOf } from '../../../src/workspace/snapshots/shelf.js';
import { isRunning } from '../../workspace/snapshots/support.js';
import { PASSING_RUN, SESSION } from '../host.js';
import { observedProject } from './support.js';

const eachSnapshot = (data, spoil) => {
  for (const name of readdirSync(shelfOf(data, 'snapshots'))) spoil(join(shelfOf(data, 'snapshots'), name));
};

describe("a look that fails gives a warning and the transcript's verdict, and fails no call", () => {
  it.each([
    ['a snapshot is damaged', ({ data }) => eachSnapshot(data, (file) => truncateSync(file, 20))],
    ['a snapshot has been pruned', ({ data }) => eachSnapshot(data, rmSync)],
    [
      'the record of a look is damaged',
      ({ data }) => writeFileSync(keptFile(data, 'sessions', SESSION), '\n{"at":"be', { flag: 'a' }),
    ],
    ['the repository is gone', ({ project }) => rmSync(join(project, '.git'), { recursive: true })],
    ['git says', ({ project }) => writeFileSync(join(project, '.git/config'), '[broken')],
    [
      'src/cart.js is not a regular file',
      ({ project }) => execFileSync('sh', ['-c', 'rm src/cart.js; mkfifo src/cart.js'], { cwd: project }),
    ],
    [
      'huge.js is larger than 256 MiB',
      ({ project }) => execFileSync('truncate', ['-s', '5G', join(project, 'huge.js')]),
    ],
    [
      'has a name that is not UTF-8',
      ({ project }) => writeFileSync(Buffer.from(`${project}/caf\xe9.js`, 'latin1'), 'x'),
    ],
  ])('%s', async (warning, spoil) => {
    const project = await observedProject();
    await project.prompt();
    spoil(project);
    expect(await project.shell('npm test', PASSING_RUN)).toEqual([undefined, undefined]);
    expect(await project.stop()).toEqual({ systemMessage: expect.stringContaining(warning) });
    project.edit('src/tax.js');
    expect(await project.stop()).toMatchObject({ decision: 'block', systemMessage: expect.stringContaining(warning) });
  });

  it('a full disk', async () => {
    const project = await observedProject();
    mkdirSync(shelfOf(project.data, 'sessions'), { recursive: true });
    symlinkSync('/dev/full', keptFile(project.data, 'sessions', SESSION));
    expect(await project.prompt()).toEqual({ systemMessage: expect.stringContaining('disk is full') });
    expect(await project.shell('npm test', PASSING_RUN)).toEqual([undefined, undefined]);
    expect(await project.stop()).toBeUndefined();
  });
});

it('a verify command ends with a hook that is killed', async () => {
  const script = 'sleep 600 & echo $! > ../pid; echo $PPID > ../hook; wait';
  const project = await observedProject({ 'run-tests.sh': script }, ['--verify', '. ./run-tests.sh']);
  writeFileSync(
    join(project.project, '.proofgate.json'),
    JSON.stringify({ rules: { probes: [{ command: '. ./run-tests.sh', proves: ['tests'] }] } }),
  );
  await project.prompt();
  project.edit();
  const stopping = project.stop();
  const hook = await vi.waitFor(() => /\d+\n/.exec(project.read('../hook'))[0], { timeout: 30_000 });
  expect(isRunning(project.read('../pid'))).toBe(true);
  process.kill(Number(hook), 'SIGKILL');
  await stopping;
  await vi.waitUntil(() => !isRunning(project.read('../pid')), { timeout: 30_000 });
});
