import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { fieldsOf, runGit } from './git.js';
import type { Checkout } from './repository.js';
import type { Budget } from './types.js';

export interface Listed {
  /** Its bytes, one to a character, since a name need not be UTF-8. A folder's ends with `/`. */
  name: string;
  state: 'present' | 'gone' | 'ignored';
}

/** The settings that decide whether a file is ignored or counts as changed. None can name a program. */
const CARRIED = 'excludesfile filemode symlinks ignorecase autocrlf eol precomposeunicode sparsecheckout'
  .split(' ')
  .map((key) => `core.${key}`);

const STATUS = ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=all'];

/**
 * The files that may differ from HEAD. Git reads the real index and objects through a git folder of ours, made in
 * `scratch`. It sees none of the repository's configuration there, so no filter, driver or hook exists for it.
 */
export async function listStatus(
  checkout: Checkout,
  budget: Budget,
  { scratch, withIgnored }: { scratch: string; withIgnored: boolean },
): Promise<Listed[]> {
  const { top, gitDir, commonDir, config } = checkout;
  mkdirSync(scratch, { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(scratch, 'git-'));
  try {
    furnish(folder, checkout);
    const settings = CARRIED.flatMap((key) => (config.has(key) ? ['-c', `${key}=${config.get(key)}`] : []));
    const output = await runGit(top, budget, {
      args: [...settings, '-c', 'core.untrackedCache=false', ...STATUS, ...(withIgnored ? ['--ignored=matching'] : [])],
      variables: {
        GIT_DIR: folder,
        GIT_WORK_TREE: top,
        GIT_INDEX_FILE: join(gitDir, 'index'),
        GIT_OBJECT_DIRECTORY: join(commonDir, 'objects'),
        GIT_CONFIG_GLOBAL: devNull,
        GIT_CONFIG_NOSYSTEM: '1',
      },
    });
    return fieldsOf(output, 'latin1').map((line) => ({ name: line.slice(3), state: stateOf(line.slice(0, 2)) }));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function stateOf(code: string): Listed['state'] {
  if (code === '!!') return 'ignored';
  // `UD` and `DD` are conflicts, and say nothing of the work tree.
  return /^(?:[^UD]D|D )$/.test(code) ? 'gone' : 'present';
}

function furnish(folder: string, { gitDir, commonDir, head, algorithm }: Checkout): void {
  mkdirSync(join(folder, 'refs'));
  mkdirSync(join(folder, 'info'));
  writeFileSync(join(folder, 'HEAD'), `${head ?? 'ref: refs/heads/unborn'}\n`);
  writeFileSync(
    join(folder, 'config'),
    `[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = ${algorithm}\n`,
  );
  for (const name of ['info/exclude', 'info/attributes']) {
    if (statSync(join(commonDir, name), { throwIfNoEntry: false })?.isFile())
      copyFileSync(join(commonDir, name), join(folder, name));
  }
  for (const name of sharedIndexes(gitDir)) copyFileSync(join(gitDir, name), join(folder, name));
}

/** With `core.splitIndex`, most entries are in one of these files. */
export function sharedIndexes(gitDir: string): string[] {
  return readdirSync(gitDir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.startsWith('sharedindex.'))
    .map(({ name }) => name);
}
