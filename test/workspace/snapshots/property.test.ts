import { chmodSync, existsSync, lstatSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { git, initRepository, scratchFolder, writeBackdated } from '../../support/folders.js';
import { contentsOf, watching } from './support.js';

const PATHS = ['a.js', 'b.js', 'src/c.js', 'src/deep/d é.js', 'lib/e.js', '.env', 'ignored/f.js'];
const path = fc.constantFrom(...PATHS);
// Few contents of one size, so that many steps put a file back, and none shows in its size.
const content = fc.constantFrom('one\n', 'two\n', 'six\n');

const step = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(fc.constantFrom('write', 'backdate', 'backdate'), path, content) },
  fc.tuple(fc.constant('rename'), path, path),
  fc.tuple(fc.constantFrom('remove', 'chmod', 'link'), path),
  fc.tuple(fc.constant('swapFolders')),
  fc.tuple(fc.constant('git'), fc.constantFrom('add -A', 'commit -qam next --allow-empty', 'reset -q', 'status')),
);

function stepsIn(root) {
  const stats = (name) => lstatSync(join(root, name), { throwIfNoEntry: false });
  const placed = (name) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    if (stats(name)?.isSymbolicLink()) rmSync(join(root, name));
    return join(root, name);
  };
  return {
    write: (name, text) => writeFileSync(placed(name), text),
    backdate: (name, text) => writeBackdated(placed(name), text),
    rename: (from, to) => from !== to && stats(from) && renameSync(join(root, from), placed(to)),
    remove: (name) => rmSync(join(root, name), { force: true }),
    chmod: (name) => stats(name)?.isFile() && chmodSync(join(root, name), stats(name).mode ^ 0o111),
    link(name) {
      rmSync(placed(name), { force: true });
      symlinkSync('nowhere', join(root, name));
    },
    swapFolders() {
      for (const [from, to] of ['src tmp', 'lib src', 'tmp lib'].map((move) => move.split(' ')))
        if (existsSync(join(root, from))) renameSync(join(root, from), join(root, to));
    },
    git: (line) => git(root, ...line.split(' ')),
  };
}

it('gives exactly the files that differ between any two snapshots, and leaves .git byte for byte', async () => {
  const rounds = fc.array(fc.array(step, { minLength: 1, maxLength: 5 }), { minLength: 3, maxLength: 5 });
  const property = fc.asyncProperty(rounds, fc.constantFrom('2', '4'), async (rounds, indexVersion) => {
    const root = scratchFolder({ '.gitignore': 'ignored/\n' });
    const steps = stepsIn(root);
    for (const name of PATHS.slice(0, 4)) steps.backdate(name, 'one\n');
    initRepository(root);
    git(root, 'update-index', '--index-version', indexVersion);
    const read = () => contentsOf(root, (name) => name === '.git' || name === 'ignored');
    const truths = [read()];
    const { taken, take, between } = await watching(root);
    for (const round of rounds) {
      for (const [name, ...args] of round) steps[name](...args);
      truths.push(read());
      const dotGit = contentsOf(join(root, '.git'));
      const later = await take();
      for (const from of new Set([0, taken.length - 2])) {
        const [before, after] = [truths[from], truths.at(-1)];
        const differing = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
        expect((await between(taken[from], later)).map((each) => each.path)).toEqual(differing.sort());
      }
      expect(contentsOf(join(root, '.git'))).toEqual(dotGit);
    }
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 14), numRuns: Number(process.env.RUNS ?? 12) });
}, 600_000);
