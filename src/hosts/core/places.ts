import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { defaultDataFolder } from '../../contract/data-folder.js';
import { checkoutOf, mainCheckoutOf, mainPathOf } from '../../lib/checkouts.js';
import { isInside } from '../../workspace/evidence/secrets.js';

export function dataFolderOf(flag: string | undefined): string {
  return realPath(flag ?? (process.env.PROOFGATE_DATA || defaultDataFolder()));
}

/** Resolves the links in as much of a path as exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync(absolute);
  return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
}

export const repositoryOf = checkoutOf;

/** A folder and those above it, up to the top of its checkout. */
export function foldersUpToTop(folder: string): string[] {
  return folder === (checkoutOf(folder) ?? folder) ? [folder] : [folder, ...foldersUpToTop(dirname(folder))];
}

/** The folder that an installation at `root` stands for, as seen from a folder that it serves: a worktree has its own. */
export function placeOf(root: string, folder: string): string | undefined {
  const checkout = checkoutOf(folder);
  const main = checkout && mainCheckoutOf(checkout);
  if (checkout && main && main !== checkout && isInside(root, mainPathOf(folder)))
    return isInside(main, root) ? join(checkout, relative(main, root)) : checkout;
  return isInside(root, folder) ? root : undefined;
}

/** The records whose installation serves a folder, the nearest first. A null root is the user's, and serves all. */
export function nearestFirst<Kept extends { root: string | null }>(records: Kept[], folder: string): Kept[] {
  // A worktree's own installation comes before the main checkout's.
  const nearness = ({ root }: Kept): number =>
    root === null ? 0 : 2 * (placeOf(root, folder)?.length ?? -1) + Number(placeOf(root, folder) === root);
  return records.filter((record) => nearness(record) >= 0).sort((a, b) => nearness(b) - nearness(a));
}

/**
 * The folder that decides a session's connection, read root and settings. The model cannot move it, but into a worktree
 * of the same repository that lies inside the checkout where the user started.
 */
export function workingFolder(started: string, cwd = started): string {
  const [own, entered] = [checkoutOf(started), checkoutOf(cwd)];
  if (!own || !entered || !isInside(own, entered) || mainCheckoutOf(entered) !== mainCheckoutOf(own)) return started;
  return join(entered, relative(own, started));
}

/** It does not look first: another hook, or a service that stops, may remove the file between a look and the read. */
export function readIfPresent(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT' || !existsSync(path)) return undefined;
    throw error;
  }
}
