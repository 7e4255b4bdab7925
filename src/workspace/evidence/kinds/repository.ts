import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { anchored, resolvePath, statsOf } from '../containment.js';
import { isInside } from '../secrets.js';
import { EvidenceError } from '../types.js';
import { fields, type Git, GitMissing, gitIn, type Output, required } from './git.js';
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

/** Undefined only where there is no `.git` at all. One that cannot be read could ignore anything, so it is an error. */
export async function repositoryIfAny(scene: Scene): Promise<Repository | undefined> {
  if ((await topOf(scene.root)) === undefined) return undefined;
  const found = await findRepository(scene);
  if ('reason' in found) throw new EvidenceError('evidence_failed', 'git is missing, or cannot read the repository.');
  return found;
}

async function topOf(folder: string): Promise<string | undefined> {
  if (await statsOf(join(folder, '.git'))) return folder;
  return folder === dirname(folder) ? undefined : topOf(dirname(folder));
}

async function findRepository(scene: Scene): Promise<Repository | NoRepository> {
  const top = await topOf(scene.root);
  if (top === undefined) return { repository: false, reason: 'not_a_repository' };
  const dotGit = join(top, '.git');
  const gitDir = (await pointer(dotGit)) ?? (await resolvePath(dotGit)).path;
  const commonDir = (await pointer(join(gitDir, 'commondir'))) ?? gitDir;
  const git = gitIn(scene, { GIT_DIR: gitDir, GIT_WORK_TREE: top }, []);
  // In a repository it prints the git folder, and then HEAD's commit if there is one.
  const outputs = await Promise.all([
    git('rev-parse', '--git-dir', '--verify', '--quiet', 'HEAD^{commit}'),
    git('config', '--list', '--includes', '--show-scope', '-z'),
  ]).catch((error: unknown) => {
    if (error instanceof GitMissing) return undefined;
    throw error;
  });
  if (!outputs) return { repository: false, reason: 'git_not_installed' };
  const [{ ok, text }, settings] = outputs;
  if (text === '') return { repository: false, reason: 'not_a_repository' };
  const head = ok ? (text.trimEnd().split('\n').at(-1) ?? null) : null;
  const repository = { top, gitDir, commonDir, git, head, config: configOf(await required(settings)) };
  if (!(await isOwn(repository))) {
    throw new EvidenceError(
      'containment_refused',
      "The folder's .git leads to another repository's data, outside the read root.",
    );
  }
  return repository;
}

/** The repository's settings, without those that we put on git's command line. */
function configOf(output: Output): Map<string, string> {
  const listed = fields(output);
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
async function isOwn({ top, gitDir, commonDir, config }: Repository): Promise<boolean> {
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
