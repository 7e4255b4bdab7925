import { join, posix } from 'node:path';
import { fingerprint, fingerprints, shownPath } from '../containment.js';
import { withFolders } from '../names.js';
import { isShowable } from '../secrets.js';
import { EvidenceError } from '../types.js';
import { placesOf } from './facts.js';
import { fields, type Git, literally, type Output, required } from './git.js';
import { allowed, fit, type Kind } from './kind.js';
import { sectionsFor } from './patch.js';
import { inRepository, type Repository, resolveCommit } from './repository.js';
import { withSealedGit } from './sealed.js';
import { COMPARISON, statusOf } from './status.js';

export const MAX_DIFFED_FILES = 500;

const DIFF = ['diff', '--no-ext-diff', '--no-textconv', '--no-color', '--relative', ...COMPARISON];

export const diff: Kind<'git.diff'> = {
  required: [],
  optional: ['path', 'ref', 'staged', 'paths', 'names'],
  look: inRepository(async (scene, repository) => {
    const { ref, staged, path, paths, names: onlyNames } = scene.args;
    const sides = [...(staged ? ['--cached'] : []), ...(ref ? [await requireCommit(repository, ref)] : [])];
    // `--ours` shows a conflict as an ordinary diff.
    const command = [...DIFF, ...(sides.length > 0 ? sides : ['--ours'])];
    const run = (git: Git, within: string[], ...flags: string[]): Promise<Output> =>
      required(git(...command, ...flags, '--', ...within.map(literally)));
    const places = paths ? await placesOf(scene, paths) : [scene.place];
    const within = places.map((place) => shownPath(scene, place.path));
    const { raw, unrestorable } = await withSealedGit(scene, repository, async (git) => ({
      raw: await run(git, within, '--raw', '-z', '--no-abbrev'),
      unrestorable:
        (path ?? paths) === undefined
          ? undefined
          : await unrestorableOf(git, within, shownPath({ root: repository.top }, scene.root)),
    }));
    const restorable = unrestorable && unrestorable.length === 0;
    const names = [...new Set(fields(raw).filter((_, index) => index % 2 === 1))];
    const first = names.slice(0, MAX_DIFFED_FILES);
    const fileOf = (name: string): string => join(scene.root, name);
    const named = places.map(({ stats, trail }) => [trail, stats?.isFile() && fingerprint(stats)]);
    return {
      state: [repository.head, sides, raw.text, unrestorable, named, await fingerprints(first.map(fileOf))],
      async present(options) {
        const showable = first.filter((name) => isShowable(scene, fileOf(name)));
        const files = await allowed(showable, fileOf, options);
        const patch =
          files.length > 0 && !onlyNames ? await withSealedGit(scene, repository, (git) => run(git, files)) : undefined;
        const { text, isWhole } = sectionsFor(patch ? files : [], patch?.text ?? '');
        const lost = paths && unrestorable && (await allowed(unrestorable, fileOf, options));
        const head = {
          repository: true as const,
          restorable,
          unrestorable: lost,
          omitted: first.length - files.length,
        };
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

/** Those of the paths where not all is tracked and matches HEAD. `prefix` leads from the repository's top to the root. */
async function unrestorableOf(git: Git, paths: string[], prefix: string): Promise<string[]> {
  const [index, status] = await Promise.all([
    required(git('ls-files', '-v', '--stage', '-z', '--', ...paths.map(literally))),
    statusOf(git, paths, '--ignored'),
  ]);
  if (index.isCut || status.isCut) return paths;
  const entries = fields(index);
  const nameOf = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
  const tracked = new Set(entries.map(nameOf).flatMap(withFolders));
  // Any tag but H marks a file whose changes git has been told not to look for.
  const odd = entries.filter((entry) => !/^H 1[02]0/.test(entry)).map(nameOf);
  const changed = fields(status).map((line) => posix.relative(`/${prefix}`, `/${line.slice(3)}`) || '.');
  const doubtful = new Set([...odd, ...changed].flatMap(withFolders));
  return paths.filter((path) => !tracked.has(path) || doubtful.has(path));
}
