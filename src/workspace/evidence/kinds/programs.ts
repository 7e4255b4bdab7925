/** The programs that a repository makes git run. Only facts about them leave this file, never what `.git` holds. */
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { resolvePath } from '../containment.js';
import { isCodeName, wordSet } from '../names.js';
import { fields, type Output } from './git.js';
import type { Repository } from './repository.js';

const RUN_BY_READS =
  /^(core\.(fsmonitor|pager|worktree)|pager\..*|diff\.(external|.*\.(textconv|command))|filter\..*|gpg\..*(program|command)|log\.showsignature|hook\..*|remote\..*\.(promisor|uploadpack|vcs)|extensions\.partialclone)$/s;
const RUN_BY_OTHERS =
  /^(core\.(hookspath|editor|askpass|sshcommand|gitproxy)|merge\..*\.driver|trailer\..*\.(cmd|command))$/s;

/** The hooks that only a commit, a checkout, a merge, a push or the like runs. */
const WRITE_HOOKS = wordSet(`
  applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg post-commit
  pre-rebase post-checkout post-merge pre-push pre-receive proc-receive post-receive post-update push-to-checkout
  pre-auto-gc post-rewrite sendemail-validate reference-transaction`);

const MAX_HOOK_BYTES = 1024 * 1024;

/** The files in the folder that git takes its hooks from. Undefined for a folder such as `~/hooks`. */
async function hookFiles({ config, top, commonDir }: Repository): Promise<string[] | undefined> {
  const set = config.get('core.hookspath');
  if (set !== undefined && /^[~%]/.test(set)) return undefined;
  const folder = set === undefined ? join(commonDir, 'hooks') : resolve(top, set);
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => !name.endsWith('.sample')).map((name) => join(folder, name));
}

export async function programsOf(
  repository: Repository,
  index: Output,
): Promise<{ configuresPrograms: boolean; readsRunPrograms: boolean }> {
  const hooks = (await hookFiles(repository))?.map((file) => basename(file).toLowerCase());
  const keys = [...repository.config.keys()];
  const mayHaveSubmodule = index.isCut || fields(index).some((entry) => entry.startsWith('160000'));
  // Any name of a hook's form counts, since a later git may have more of them.
  const hasReadHook = hooks?.some((name) => /^\w+(?:-\w+)+(?:\.exe)?$/.test(name) && !WRITE_HOOKS.has(name)) ?? true;
  const readsRunPrograms = mayHaveSubmodule || hasReadHook || keys.some((key) => RUN_BY_READS.test(key));
  const configuresPrograms = readsRunPrograms || hooks?.length !== 0 || keys.some((key) => RUN_BY_OTHERS.test(key));
  return { configuresPrograms, readsRunPrograms };
}

/** The names of the source files that a hook is a link to, or that a hook or a setting names. */
export async function namesRunByGit(repository: Repository): Promise<Set<string>> {
  const settings = [...repository.config]
    .filter(([key]) => RUN_BY_READS.test(key) || RUN_BY_OTHERS.test(key) || /^(?:alias|credential)\./.test(key))
    .map(([, value]) => value);
  const hooks = await Promise.all(
    ((await hookFiles(repository)) ?? []).map(async (file) => {
      const { path } = await resolvePath(file);
      const stats = await stat(path).catch(() => undefined);
      return stats?.isFile() && stats.size <= MAX_HOOK_BYTES ? `${path}\n${await readFile(path, 'utf8')}` : path;
    }),
  );
  return new Set(
    [...settings, ...hooks].flatMap((text) => text.toLowerCase().split(/[^\p{L}\d_.-]+/u)).filter(isCodeName),
  );
}
