import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { fieldsOf, runGit } from './git.js';
import { type Budget, LookError } from './types.js';

export interface Checkout {
  top: string;
  gitDir: string;
  /** Differs from `gitDir` in a linked worktree. */
  commonDir: string;
  /** `sha1` or `sha256`. */
  algorithm: string;
  /** Undefined before the first commit. */
  head: string | undefined;
  /** The user's and the repository's `core` settings, with lower-case keys. */
  config: Map<string, string>;
}

const PLACES = ['--show-toplevel', '--absolute-git-dir', '--git-common-dir', '--show-object-format'];

/** Neither command reads the index or a file of the work tree, so neither can start a filter or a hook. */
export async function openCheckout(top: string, budget: Budget): Promise<Checkout> {
  const [places, settings] = await Promise.all([
    runGit(top, budget, { args: ['rev-parse', ...PLACES, '--verify', '--quiet', 'HEAD'], mayRefuse: true }),
    runGit(top, budget, { args: ['config', '-z', '--get-regexp', String.raw`^core\.`], mayRefuse: true }),
  ]);
  const [workTree = '', gitDir = '', commonDir = '', algorithm = '', head] = places.toString().split('\n');
  if (resolve(workTree) !== top) throw new LookError(`${top} is not the top of its repository's work tree`);
  const config = new Map(
    fieldsOf(settings).map((setting) => {
      const [key = '', value = 'true'] = setting.split('\n');
      return [key, value];
    }),
  );
  return { top, gitDir, commonDir: resolve(top, commonDir), algorithm, head: head || undefined, config };
}

export function isOn({ config }: Checkout, key: string, byDefault: boolean): boolean {
  const value = config.get(key);
  return value === undefined ? byDefault : !/^(?:false|no|off|0|)$/i.test(value);
}

/** Git knows this tree in every repository, though none stores it. */
export function emptyTree(algorithm: string): string {
  return createHash(algorithm).update('tree 0\0').digest('hex');
}

export function algorithmOf(objectId: string): string {
  return objectId.length === 64 ? 'sha256' : 'sha1';
}
