import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fingerprints, shownPath } from '../containment.js';
import { isShowable } from '../secrets.js';
import { fields, type Git, type Output, required } from './git.js';
import { allowed, fit, type Kind, MAX_RESULTS, plain } from './kind.js';
import { inRepository, type Repository } from './repository.js';
import { withSealedGit } from './sealed.js';

// A submodule's own git would read its own configuration, so only its commit is compared.
export const COMPARISON = ['--no-renames', '--ignore-submodules=dirty'];

const PROGRAM_SETTING =
  /^(core\.(fsmonitor|hookspath|pager|editor|askpass|sshcommand|gitproxy|worktree)|pager\..*|diff\.(external|.*\.(textconv|command))|filter\..*|merge\..*\.driver|gpg\..*program|log\.showsignature|hook\..*|remote\..*\.(promisor|uploadpack|vcs)|extensions\.partialclone)$/s;

export function statusOf(git: Git, path: string, ...flags: string[]): Promise<Output> {
  const format = ['--porcelain=v1', '-z', '--untracked-files=all'];
  return required(git('status', ...format, ...COMPARISON, ...flags, '--', `:(literal)${path}`));
}

export const status: Kind<'git.status'> = {
  required: [],
  optional: [],
  look: inRepository((scene, repository) =>
    withSealedGit(scene, repository, async (git) => {
      const output = await statusOf(git, '.');
      const all = fields(output).map((line) => ({
        file: join(repository.top, line.slice(3)),
        status: line.slice(0, 2),
      }));
      const first = all.slice(0, MAX_RESULTS);
      const index = await required(git('ls-files', '--stage', '-z'));
      const head = {
        repository: true as const,
        clean: all.length === 0,
        isTop: repository.top === scene.root,
        configuresPrograms: await configuresPrograms(repository, index),
      };
      return {
        // With the files' own marks, so that a second edit of a modified file shows.
        state: [head, repository.head, output.text, index.text, await fingerprints(first.map(({ file }) => file))],
        async present(options) {
          const shown = await allowed(
            first.filter(({ file }) => isShowable(scene, file)),
            ({ file }) => file,
            options,
          );
          const entries = shown.map(({ file, status }) => ({ path: shownPath(scene, file), status }));
          const omitted = first.length - shown.length;
          return fit(
            entries.length,
            options.maxBytes,
            (count) => ({ ...head, omitted, entries: entries.slice(0, count) }),
            output.isCut || first.length < all.length,
          );
        },
      };
    }),
  ),
};

async function configuresPrograms({ config, commonDir }: Repository, index: Output): Promise<boolean> {
  const hooks = await readdir(join(commonDir, 'hooks')).catch(() => []);
  const mayHaveSubmodule = index.isCut || fields(index).some((entry) => entry.startsWith('160000'));
  return (
    mayHaveSubmodule ||
    hooks.some((name) => !name.endsWith('.sample')) ||
    [...config.keys()].some((key) => PROGRAM_SETTING.test(key))
  );
}

export const branch: Kind<'git.branch'> = {
  required: [],
  optional: [],
  look: inRepository(async (_scene, { git, head }) => {
    const line = ({ ok, text }: Output): string | null => (ok ? text.trim() : null);
    const name = line(await git('symbolic-ref', '--quiet', '--short', 'HEAD'));
    return plain({
      repository: true,
      branch: name,
      head,
      upstream: line(await git('rev-parse', '--abbrev-ref', '@{upstream}')),
    });
  }),
};
