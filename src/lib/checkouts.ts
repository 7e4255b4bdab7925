// Git's checkouts, read from its own files: a hook cannot afford to start git.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';

/** The top of the checkout that holds a folder. */
export function checkoutOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder));
}

/** The path that one of git's pointer files holds, if it is such a file. */
function target(file: string): string | undefined {
  try {
    if (!statSync(file).isFile()) return undefined;
    return realpathSync(resolve(dirname(file), readFileSync(file, 'utf8').replace(/^gitdir: |\r?\n$/g, '')));
  } catch {
    return undefined;
  }
}

/**
 * The main checkout of a linked worktree, and any other checkout itself. Anyone can write a `.git` file that points at
 * a repository, so the repository must point back.
 */
export function mainCheckoutOf(checkout: string): string {
  const pointer = join(checkout, '.git');
  const entry = target(pointer);
  if (entry === undefined || target(join(entry, 'gitdir')) !== pointer) return checkout;
  const repository = dirname(dirname(entry));
  return basename(dirname(entry)) === 'worktrees' && basename(repository) === '.git' ? dirname(repository) : checkout;
}

/** The same place in the main checkout, for a resolved path in a linked worktree. Any other path stays as it is. */
export function mainPathOf(path: string): string {
  const checkout = checkoutOf(path);
  return checkout === undefined ? path : join(mainCheckoutOf(checkout), relative(checkout, path));
}

/** The place of a resolved path in each checkout of its repository, the main one first. */
export function inEachCheckout(path: string): string[] {
  const place = mainPathOf(path);
  const main = checkoutOf(place);
  const entries = join(main ?? '', '.git', 'worktrees');
  if (main === undefined || !existsSync(entries)) return [place];
  const pointers = readdirSync(entries).flatMap((name) => target(join(entries, name, 'gitdir')) ?? []);
  const linked = pointers.map((pointer) => dirname(pointer)).filter((checkout) => mainCheckoutOf(checkout) === main);
  return [place, ...linked.map((checkout) => join(checkout, relative(main, place)))];
}
