import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { entriesOf, record } from '../../../src/hosts/observe/journal.js';
import { observedRoot } from '../../../src/hosts/observe/look.js';
import { settingsAtStart } from '../../../src/hosts/observe/start-settings.js';
import { shelfOf } from '../../../src/workspace/snapshots/shelf.js';
import { initRepository, scratchFolder, writeFiles } from '../../support/folders.js';
import { CLAIM, PASSING_RUN } from '../host.js';
import { observedProject } from './support.js';

it('looks only around probes, and keeps no secret of a command', async () => {
  const project = await observedProject();
  await project.prompt();
  await project.shell('cat src/cart.js | grep total', '');
  await project.shell('API_KEY=abc123 npm test', PASSING_RUN);
  const [journal] = readdirSync(shelfOf(project.data, 'sessions'));
  const text = readFileSync(join(shelfOf(project.data, 'sessions'), journal), 'utf8');
  expect([text.match(/(?<="at":")\w+/g), text.includes('abc123')]).toEqual([['start', 'before', 'after'], false]);
});

it('takes a start in mid-turn for no new turn', () => {
  const watch = { data: scratchFolder(), folder: '/', session: 'one' };
  for (const [time, at] of ['start', 'after', 'start', 'before', 'start', 'after'].entries())
    record(watch, { at, time });
  const times = (firstCall) =>
    entriesOf(watch, { events: [{ kind: 'call', time: firstCall }] }).map(({ time }) => time);
  expect([times(2.5), times(4.5)]).toEqual([
    [2, 3, 5],
    [4, 5],
  ]);
});

describe('the settings of a turn', () => {
  it('are those of its start even if the agent breaks the file, and the user is told', async () => {
    const project = await observedProject();
    await project.prompt();
    project.edit();
    writeFiles(project.project, { '.proofgate.json': '{ broken' });
    expect(await project.stop()).toMatchObject({
      decision: 'block',
      systemMessage: expect.stringContaining('.proofgate.json changed'),
    });
    await project.prompt();
    expect(await project.stop()).toEqual({ systemMessage: expect.stringContaining('not valid JSON') });
  });

  describe('with only a Stop hook', () => {
    const FILE = '.proofgate.json';
    function project(isInGit) {
      const folder = scratchFolder({ [FILE]: 'first' });
      if (isInGit) initRepository(folder);
      const watch = { data: scratchFolder(), folder, session: 'one' };
      const pause = () => new Promise((done) => setTimeout(done, 30));
      async function turn(work = () => {}) {
        await pause();
        const from = Date.now();
        await pause();
        work();
        const given = { from, events: [{ kind: 'call', time: from, action: { type: 'other' } }] };
        const [first, second] = [await settingsAtStart(watch, given), await settingsAtStart(watch, given)];
        expect(second).toEqual(first);
        return [first.file?.text, Boolean(first.changed)];
      }
      return { turn, folder, write: (text) => () => writeFiles(folder, { [FILE]: text }) };
    }

    it('are the last that a stop saw, when the file changed during it', async () => {
      const { turn, write, folder } = project(false);
      expect(await turn()).toEqual(['first', false]);
      expect(await turn(write('second'))).toEqual(['first', true]);
      expect(await turn(write('third'))).toEqual(['second', true]);
      write("the user's")();
      expect(await turn()).toEqual(["the user's", false]);
      expect(await turn(() => rmSync(join(folder, FILE)))).toEqual(["the user's", true]);
      expect(await turn()).toEqual([undefined, false]);
    });

    it.each([
      [true, 'first'],
      [false, undefined],
    ])("are the last commit's at the first stop, or else the defaults (git: %s)", async (isInGit, text) => {
      const { turn, write } = project(isInGit);
      expect(await turn(write('second'))).toEqual([text, true]);
    });
  });
});

describe('check --last', () => {
  it('gives the verdict of the stop, whatever changes later', async () => {
    const project = await observedProject();
    expect(await project.cli(['check', '--last'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('have seen none'),
    });
    await project.prompt();
    await project.shell('npm test', PASSING_RUN);
    await project.stop();
    writeFiles(project.project, { 'src/cart.js': 'export const later = 1;\n' });
    expect(await project.last()).toMatchObject({
      verdict: 'PASS',
      claim: true,
      policy: 'coding',
      observed: { snapshots: 4 },
    });
    expect((await project.last('--policy', 'strict', '--claim', 'Deployed.')).verdict).toBe('FLAG');
  });

  it('looks for itself at a turn that never stopped', async () => {
    const project = await observedProject();
    await project.prompt();
    await project.shell('npm test', PASSING_RUN);
    writeFiles(project.project, { 'src/cart.js': 'export const later = 1;\n' });
    const { code, stdout } = await project.cli(['check', '--last', '--claim', CLAIM]);
    expect([code, stdout]).toEqual([3, expect.stringMatching(/Seen +.*src\/cart\.js.*Observed 4 snapshots/s)]);
  });
});

it('leaves a home folder that is a repository unobserved', () => {
  const home = scratchFolder({ 'notes/a.txt': '' });
  initRepository(home);
  vi.stubEnv('HOME', home);
  const roots = [observedRoot(join(home, 'notes')), observedRoot(home)];
  vi.unstubAllEnvs();
  expect(roots).toEqual([undefined, home]);
});
