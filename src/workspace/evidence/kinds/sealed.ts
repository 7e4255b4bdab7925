import { copyFile, mkdir, mkdtemp, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLOCK_STEP_MS, statsOf } from '../containment.js';
import { type Git, gitIn } from './git.js';
import type { Scene } from './kind.js';
import type { Repository } from './repository.js';

/** The settings that decide whether a file counts as changed. None can name a program. */
const CARRIED = ['filemode', 'symlinks', 'ignorecase', 'autocrlf', 'eol', 'precomposeunicode'].map(
  (key) => `core.${key}`,
);

// Not 0, which git takes for no date at all.
const LONG_AGO = 1;

const SHA256_CONFIG = '[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n';

/**
 * Git on the real work tree and objects, but with a git folder of ours. It reads none of the repository's
 * configuration, so no filter, driver or hook exists for it, even one that is added while it runs.
 */
export async function withSealedGit<T>(
  scene: Scene,
  { top, gitDir, commonDir, head, config }: Repository,
  use: (git: Git) => Promise<T>,
): Promise<T> {
  const index = await statsOf(join(gitDir, 'index'));
  const indexSecond =
    index && (scene.args.path ?? scene.args.paths) === undefined ? Number(index.mtimeMs / 1000n) : LONG_AGO;
  const folder = await mkdtemp(join(tmpdir(), 'proofgate-git-'));
  try {
    await Promise.all([
      mkdir(join(folder, 'refs')),
      writeFile(join(folder, 'HEAD'), `${head ?? 'ref: refs/heads/unborn'}\n`),
      writeFile(join(folder, 'config'), config.get('extensions.objectformat') === 'sha256' ? SHA256_CONFIG : ''),
      // Finding it locked, git spends no time on refreshing the copy.
      writeFile(join(folder, 'index.lock'), ''),
      index?.isFile() && copyIndex(gitDir, folder, indexSecond),
    ]);
    const settings = CARRIED.flatMap((key) => (config.has(key) ? [`${key}=${config.get(key)}`] : []));
    const exclude = join(commonDir, 'info', 'exclude');
    if ((await statsOf(exclude))?.isFile()) settings.push(`core.excludesFile=${exclude}`);
    const variables = { GIT_DIR: folder, GIT_WORK_TREE: top, GIT_OBJECT_DIRECTORY: join(commonDir, 'objects') };
    const git = gitIn(scene, variables, [...settings, 'core.quotePath=false']);
    await outwaitBlindSecond(git, indexSecond);
    return await use(git);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * Git trusts a file's size and times only if the file is older than the index. A copy dated long ago makes it compare
 * contents, which is affordable when a request names its path.
 */
async function copyIndex(from: string, to: string, second: number): Promise<void> {
  await copyFile(join(from, 'index'), join(to, 'index'));
  await utimes(join(to, 'index'), second, second);
}

/**
 * Git compares ctime in whole seconds. Where it has indexed a backdated file in this very second, an edit that keeps
 * size and mtime would escape it for good, so we look only once that second is over.
 */
async function outwaitBlindSecond(git: Git, second: number): Promise<void> {
  const left = (): number => (second + 1) * 1000 + CLOCK_STEP_MS - Date.now();
  if (!(left() > 0 && left() < 2000)) return;
  const times = (await git('ls-files', '--debug')).text.matchAll(/^ {2}ctime: (\d+):\d+\n {2}mtime: (\d+)/gm);
  if ([...times].some(([, ctime, mtime]) => Number(ctime) === second && Number(mtime) < second))
    await sleep(Math.max(0, left()));
}
