import { fieldsOf, type GitCall, runGit } from './git.js';
import { algorithmOf, emptyTree } from './repository.js';
import type { Base, Budget, Snapshot } from './types.js';

export interface Difference {
  path: string;
  /** Content ids. Null where there is no such file. */
  before: string | null;
  after: string | null;
  /** Its ctime in the later snapshot, where that was read. */
  time?: number;
}

type Ids = Map<string, string | null>;

/** More paths than this might not fit on a command line, so the whole tree is listed instead. */
const MAX_NAMED_PATHS = 100;

/** The files that differ between two snapshots of one work tree, by path. */
export async function differenceOf(earlier: Snapshot, later: Snapshot, budget: Budget): Promise<Difference[]> {
  const before: Ids = new Map();
  const after: Ids = new Map();
  await compareBases(earlier, later, budget, { before, after });
  for (const [path, { id }] of earlier.files) before.set(path, id);
  for (const [path, { id }] of later.files) after.set(path, id);
  const paths = [...new Set([...before.keys(), ...after.keys()])].sort();
  await Promise.all([fillFromBases(earlier, paths, before, budget), fillFromBases(later, paths, after, budget)]);
  return paths
    .map((path) => ({
      path,
      before: before.get(path) ?? null,
      after: after.get(path) ?? null,
      time: later.files.get(path)?.changedAt,
    }))
    .filter(({ before, after }) => before !== after);
}

/** These commands read objects alone, and so start no filter. */
export function readObjects(root: string, { gitDir }: Base, budget: Budget, call: GitCall): Promise<Buffer> {
  return runGit(root, budget, { ...call, variables: { GIT_DIR: gitDir, GIT_WORK_TREE: root } });
}

export function baseOf({ bases }: Snapshot, path: string): Base | undefined {
  // A repository is listed before those inside it.
  return bases.findLast(({ prefix }) => path.startsWith(prefix));
}

/** A submodule's own entry is no file. */
function idOf({ hasModes }: Base, mode: string, objectId: string): string | null {
  if (!/^1[02]0/.test(mode)) return null;
  return `${!hasModes && mode === '100755' ? '100644' : mode} ${objectId}`;
}

async function compareBases(
  earlier: Snapshot,
  later: Snapshot,
  budget: Budget,
  ids: { before: Ids; after: Ids },
): Promise<void> {
  for (const base of new Map([...earlier.bases, ...later.bases].map((each) => [each.prefix, each])).values()) {
    const [from = '', to = ''] = [earlier, later].map(
      ({ bases }) => bases.find(({ prefix }) => prefix === base.prefix)?.tree ?? emptyTree(algorithmOf(base.tree)),
    );
    if (from === to) continue;
    const args = ['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules=all', from, to];
    const fields = fieldsOf(await readObjects(later.root, base, budget, { args }));
    for (let at = 0; at < fields.length; at += 2) {
      const [oldMode = '', newMode = '', oldId = '', newId = ''] = (fields[at] ?? '').slice(1).split(' ');
      const path = base.prefix + fields[at + 1];
      ids.before.set(path, idOf(base, oldMode, oldId) ?? ids.before.get(path) ?? null);
      ids.after.set(path, idOf(base, newMode, newId) ?? ids.after.get(path) ?? null);
    }
  }
}

/** A path that a snapshot does not list is as its commit has it. */
async function fillFromBases(snapshot: Snapshot, paths: string[], ids: Ids, budget: Budget): Promise<void> {
  const unlisted = paths.filter((path) => !ids.has(path));
  for (const base of snapshot.bases) {
    const own = unlisted.filter((path) => baseOf(snapshot, path) === base);
    const wanted = new Set(own.map((path) => path.slice(base.prefix.length)));
    if (wanted.size === 0) continue;
    const args = [
      'ls-tree',
      '-r',
      '-z',
      '--full-tree',
      base.tree,
      '--',
      ...(wanted.size > MAX_NAMED_PATHS ? [] : wanted),
    ];
    for (const entry of fieldsOf(await readObjects(snapshot.root, base, budget, { args }))) {
      const tab = entry.indexOf('\t');
      if (!wanted.has(entry.slice(tab + 1))) continue;
      const [mode = '', , objectId = ''] = entry.slice(0, tab).split(' ');
      ids.set(base.prefix + entry.slice(tab + 1), idOf(base, mode, objectId));
    }
  }
}
