import { join } from 'node:path';
import { fingerprints, shownPath } from '../containment.js';
import { isShowable } from '../secrets.js';
import { EvidenceError } from '../types.js';
import { fields, type Git, literally, type Output, required } from './git.js';
import { allowed, fit, type Kind, MAX_RESULTS, plain } from './kind.js';
import { programsOf } from './programs.js';
import { holdsCredentials } from './remotes.js';
import { inRepository, type Repository, resolveCommit } from './repository.js';
import { withSealedGit } from './sealed.js';

// A submodule's own git would read its own configuration, so only its commit is compared.
export const COMPARISON = ['--no-renames', '--ignore-submodules=dirty'];

// No path after a colon, no search or date in braces, and no `^@` or `^-`, which name several commits.
const PLAIN_REF = /^(?!.*\^[@-])[\w@][\w@./~^-]*$/;

export function statusOf(git: Git, paths: string[], ...flags: string[]): Promise<Output> {
  const format = ['--porcelain=v1', '-z', '--untracked-files=all'];
  return required(git('status', ...format, ...COMPARISON, ...flags, '--', ...paths.map(literally)));
}

export const status: Kind<'git.status'> = {
  required: [],
  optional: ['refs'],
  look: inRepository((scene, repository) =>
    withSealedGit(scene, repository, async (git) => {
      const output = await statusOf(git, ['.']);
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
        ...(await programsOf(repository, index)),
        remotesHoldCredentials: await holdsCredentials(repository),
        refs: scene.args.refs && (await resolveRefs(repository, scene.args.refs)),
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

/** What each of these names: the hash of a commit, null for nothing at all, or `other` for a tree or a blob. */
async function resolveRefs({ git }: Repository, refs: string[]): Promise<Record<string, string | null>> {
  const resolved = new Map<string, string | null>();
  for (const ref of refs) {
    if (!PLAIN_REF.test(ref))
      throw new EvidenceError(
        'invalid_evidence_request',
        'Each of refs must be a plain name, such as main, HEAD~2 or a...b.',
      );
    const [left = '', right] = ref.split('...');
    if (right === undefined) {
      const commit = await resolveCommit(git, ref);
      resolved.set(
        ref,
        commit ?? ((await git('rev-parse', '--verify', '--quiet', `${ref}^{object}`)).ok ? 'other' : null),
      );
    } else resolved.set(ref, (await git('merge-base', '--end-of-options', left, right)).text.trim() || null);
  }
  return Object.fromEntries(resolved);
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
