import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { budgetOf, differenceOf, takeSnapshot } from '../../../src/workspace/snapshots/index.js';
import { scratchFolder } from '../../support/folders.js';

/** Takes the snapshots of one turn. `changed` takes the next, and gives the paths that differ from the one before. */
export async function watching(root, data = scratchFolder()) {
  const taken = [];
  async function take(options = {}) {
    taken.push(await takeSnapshot(root, { data, budget: budgetOf(60), previous: taken.at(-1)?.snapshot, ...options }));
    return taken.at(-1);
  }
  const between = (from, to) => differenceOf(from.snapshot, to.snapshot, budgetOf(60));
  async function changed() {
    const [before, after] = [taken.at(-1), await take()];
    return (await between(before, after)).map(({ path }) => path);
  }
  await take();
  return { data, taken, take, between, changed };
}

/** Every file under a folder, read without git: its kind and a digest, by path. */
export function contentsOf(folder, skips = () => false, prefix = '') {
  return Object.fromEntries(
    readdirSync(join(folder, prefix)).flatMap((name) => {
      const path = prefix + name;
      const stats = lstatSync(join(folder, path));
      if (skips(path)) return [];
      if (stats.isDirectory()) return Object.entries(contentsOf(folder, skips, `${path}/`));
      if (stats.isSymbolicLink()) return [[path, `link ${readlinkSync(join(folder, path))}`]];
      const digest = createHash('sha1').update(readFileSync(join(folder, path)));
      return [[path, `${stats.mode & 0o100} ${digest.digest('hex')}`]];
    }),
  );
}

/** A process that has ended but is not yet reaped does not count. */
export function isRunning(pid) {
  return /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid.trim()], { encoding: 'utf8' }).stdout);
}
