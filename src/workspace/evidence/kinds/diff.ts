import { join } from 'node:path';
import { fingerprint, fingerprints, shownPath } from '../containment.js';
import { isShowable } from '../secrets.js';
import { EvidenceError } from '../types.js';
import { fields, type Git, type Output, required } from './git.js';
import { allowed, fit, type Kind } from './kind.js';
import { sectionsFor } from './patch.js';
import { inRepository, type Repository, resolveCommit } from './repository.js';
import { withSealedGit } from './sealed.js';
import { COMPARISON, statusOf } from './status.js';

export const MAX_DIFFED_FILES = 500;

const DIFF = ['diff', '--no-ext-diff', '--no-textconv', '--no-color', '--relative', ...COMPARISON];

export const diff: Kind<'git.diff'> = {
  required: [],
  optional: ['path', 'ref', 'staged'],
  look: inRepository(async (scene, repository) => {
    const { ref, staged, path } = scene.args;
    const sides = [...(staged ? ['--cached'] : []), ...(ref ? [await requireCommit(repository, ref)] : [])];
    // `--ours` shows a conflict as an ordinary diff.
    const command = [...DIFF, ...(sides.length > 0 ? sides : ['--ours'])];
    const run = (git: Git, paths: string[], ...flags: string[]): Promise<Output> =>
      required(git(...command, ...flags, '--', ...paths.map((name) => `:(literal)${name}`)));
    const within = shownPath(scene, scene.place.path);
    const { raw, restorable } = await withSealedGit(scene, repository, async (git) => ({
      raw: await run(git, [within], '--raw', '-z', '--no-abbrev'),
      restorable: path === undefined ? undefined : await isRestorable(git, within),
    }));
    const names = [...new Set(fields(raw).filter((_, index) => index % 2 === 1))];
    const first = names.slice(0, MAX_DIFFED_FILES);
    const fileOf = (name: string): string => join(scene.root, name);
    const named = scene.place.stats?.isFile() && fingerprint(scene.place.stats);
    return {
      state: [repository.head, sides, raw.text, restorable, named, await fingerprints(first.map(fileOf))],
      async present(options) {
        const showable = first.filter((name) => isShowable(scene, fileOf(name)));
        const files = await allowed(showable, fileOf, options);
        const patch = files.length > 0 ? await withSealedGit(scene, repository, (git) => run(git, files)) : undefined;
        const { text, isWhole } = sectionsFor(files, patch?.text ?? '');
        const head = { repository: true as const, restorable, omitted: first.length - files.length };
        return fit(
          Math.max(text.length, files.length),
          options.maxBytes,
          (count) => ({ ...head, files: files.slice(0, count), diff: text.slice(0, count).toWellFormed() }),
          raw.isCut || patch?.isCut || !isWhole || first.length < names.length,
        );
      },
    };
  }),
};

async function requireCommit({ git }: Repository, ref: string): Promise<string> {
  // A colon names a file's content, and `^{/…}` would run a backtracking search.
  const commit = /^-|[\s:]|\{\//.test(ref) ? null : await resolveCommit(git, ref);
  if (commit === null)
    throw new EvidenceError('invalid_evidence_request', 'ref must name one commit, such as HEAD, main or HEAD~2.');
  return commit;
}

async function isRestorable(git: Git, path: string): Promise<boolean> {
  const tracked = await required(git('ls-files', '-v', '--stage', '-z', '--', `:(literal)${path}`));
  // Any tag but H marks a file whose changes git has been told not to look for.
  const isPlain = fields(tracked).every((entry) => /^H 1[02]0/.test(entry));
  if (tracked.text === '' || tracked.isCut || !isPlain) return false;
  return (await statusOf(git, path, '--ignored')).text === '';
}
