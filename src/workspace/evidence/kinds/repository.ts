import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { anchored, resolvePath, statsOf } from '../containment.js';
import { isInside } from '../secrets.js';
import { EvidenceError } from '../types.js';
import { fields, type Git, GitMissing, gitIn, required } from './git.js';
import { type Look, plain, type Scene } from './kind.js';

export interface Repository {
  top: string;
  gitDir: string;
  commonDir: string;
  head: string | null;
  config: Map<string, string>;
  /** For commands that read refs and configuration alone. The work tree is read through `withSealedGit`. */
  git: Git;
}

type NoRepository = { repository: false; reason: 'not_a_repository' | 'git_not_installed' };

export function inRepository<Result>(
  look: (scene: Scene, repository: Repository) => Promise<Look<Result>>,
): (scene: Scene) => Promise<Look<Result | NoRepository>> {
  return async (scene) => {
    const found = await findRepository(scene);
    return 'reason' in found ? plain(found) : look(scene, found);
  };
}

async function findRepository(scene: Scene): Promise<Repository | NoRepository> {
  let top = scene.root;
  while (!(await statsOf(join(top, '.git')))) {
    if (top === dirname(top)) return { repository: false, reason: 'not_a_repository' };
    top = dirname(top);
  }
  const dotGit = join(top, '.git');
  const gitDir = (await pointer(dotGit)) ?? (await resolvePath(dotGit)).path;
  const commonDir = (await pointer(join(gitDir, 'commondir'))) ?? gitDir;
  const git = gitIn(scene, { GIT_DIR: gitDir, GIT_WORK_TREE: top }, []);
  try {
    if (!(await git('rev-parse', '--git-dir')).ok) return { repository: false, reason: 'not_a_repository' };
  } catch (error) {
    if (error instanceof GitMissing) return { repository: false, reason: 'git_not_installed' };
    throw error;
  }
  const repository = { top, gitDir, commonDir, git, config: await configOf(git) };
  if (!(await isOwn(repository))) {
    throw new EvidenceError(
      'containment_refused',
      "The folder's .git leads to another repository's data, outside the read root.",
    );
  }
  return { ...repository, head: await resolveCommit(git, 'HEAD') };
}

/** The repository's settings, without those that we put on git's command line. */
async function configOf(git: Git): Promise<Map<string, string>> {
  const listed = fields(await required(git('config', '--list', '--includes', '--show-scope', '-z')));
  const settings = listed.filter((_, index) => index % 2 === 1 && listed[index - 1] !== 'command');
  return new Map(
    settings.map((setting) => {
      const [key = '', ...value] = setting.split('\n');
      return [key, value.length > 0 ? value.join('\n') : 'true'];
    }),
  );
}

export async function resolveCommit(git: Git, ref: string): Promise<string | null> {
  const { ok, text } = await git('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
  return ok && /^[0-9a-f]+\n$/.test(text) ? text.trim() : null;
}

/** Where one of git's small pointer files leads. */
async function pointer(file: string): Promise<string | undefined> {
  const stats = await statsOf(file);
  if (!stats?.isFile() || stats.size > 4096) return undefined;
  const target = (await readFile(file, 'utf8')).replace(/^gitdir: /, '').trimEnd();
  return (await resolvePath(anchored(dirname(file), target))).path;
}

/** A git folder elsewhere is this work tree's only if it points back, which takes write access to that folder. */
async function isOwn({ top, gitDir, commonDir, config }: Omit<Repository, 'head'>): Promise<boolean> {
  const workTree = config.get('core.worktree');
  const isLinked =
    dirname(gitDir) === join(commonDir, 'worktrees') && (await pointer(join(gitDir, 'gitdir'))) === join(top, '.git');
  const isSubmodule = workTree !== undefined && (await resolvePath(anchored(gitDir, workTree))).path === top;
  if (!isLinked && !(commonDir === gitDir && (isInside(top, gitDir) || isSubmodule))) return false;
  const parts = [
    join(gitDir, 'index'),
    ...['config', 'refs', 'packed-refs', 'objects', 'objects/pack'].map((part) => join(commonDir, part)),
  ];
  for (const part of parts) if (!isInside(commonDir, (await resolvePath(part)).path)) return false;
  // Borrowed objects are another repository's, and a diff could show them.
  return !(await statsOf(join(commonDir, 'objects/info/alternates')))?.size;
}
