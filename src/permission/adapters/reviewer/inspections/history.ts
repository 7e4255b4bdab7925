/** What `git diff`, `git show` and `git log` print must hold no private file, whether from the work tree or from history. */
import { type GitNeed, human, quoted, unknown } from '../findings.js';
import { readObjection } from '../paths/objections.js';
import { factsOf, type Inquiry, learn, raise, underRoot } from './inquiry.js';
import { privacyObjection } from './reading.js';
import { statusOf } from './repository.js';

type Shows = NonNullable<GitNeed['shows']>;

const PLAIN_REVISION = /^[\w@][\w@./~^-]*$/;

export async function checkShown(inquiry: Inquiry, folder: string, shows: Shows): Promise<void> {
  const { subcommand, patch, operands } = shows;
  if (subcommand === 'log' && !patch) return;
  const blobs = operands.filter((operand) => operand.includes(':'));
  for (const blob of blobs) await checkBlob(inquiry, blob, subcommand);
  if (blobs.length > 0 && blobs.length === operands.length) return;

  const words = operands.filter((word) => !word.includes(':'));
  // Given a path outside the repository, `git diff` compares any two files.
  await learn(
    inquiry,
    [...words, ...shows.paths].map((path) => ({ folder, path })),
  );
  const revisions: string[] = [];
  const paths = [...shows.paths];
  for (const word of words) {
    const { type } = await factsOf(inquiry, { folder, path: word });
    (type !== undefined && !shows.hasDashes ? paths : revisions).push(word);
  }
  const onlyFiles = await arePlainFiles(inquiry, folder, paths);
  if (subcommand === 'log' && !onlyFiles)
    raise(unknown('The patches of a log may hold a secret that was once committed.'));
  if (subcommand === 'log' || (subcommand === 'diff' && !patch)) return;

  const commits = await commitsOf(inquiry, revisions);
  if (!patch || onlyFiles) return;
  if (subcommand === 'show' && revisions.some((revision) => revision.includes('..')))
    raise(unknown('It cannot tell which commits the range shows.'));
  if (subcommand === 'diff') {
    const { entries, omitted } = await statusOf(inquiry);
    await checkChanged(
      inquiry,
      omitted,
      entries.filter(({ status }) => status !== '??').map(({ path }) => path),
    );
  }
  // A file that differs between two commits differs from the work tree in at least one of them.
  const sides =
    subcommand === 'show' ? (revisions.length > 0 ? commits : ['HEAD']).flatMap((ref) => [ref, `${ref}^`]) : commits;
  for (const ref of sides) {
    const diff = await inquiry.look('git.diff', { ref, names: true });
    if (diff.repository) await checkChanged(inquiry, diff.omitted, diff.files);
    else raise(unknown('The read root is not in a git repository.'));
  }
}

/** The commits that revisions and ranges name. Git fails on one that names nothing, and so shows nothing of it. */
async function commitsOf(inquiry: Inquiry, revisions: string[]): Promise<string[]> {
  const refs = revisions.flatMap((revision) => {
    const ends = revision.split(/\.{2,3}/).map((end) => end || 'HEAD');
    return revision.includes('...') ? [...ends, ends.join('...')] : ends;
  });
  // A word that is no revision and no file can still be a pattern of paths.
  const odd = refs.find((ref) => !PLAIN_REVISION.test(ref));
  if (odd !== undefined) raise(unknown(`It cannot tell what ${quoted(odd)} names.`));
  const resolved = (await statusOf(inquiry, [...new Set(refs)])).refs ?? {};
  return refs.flatMap((ref) => {
    const commit = resolved[ref];
    // Whatever its options, git prints a blob that is named by its hash.
    if (commit === 'other' || commit === undefined)
      raise(human('credential_access', `${quoted(ref)} names a file's content, not a commit.`));
    return commit ?? [];
  });
}

async function checkChanged(inquiry: Inquiry, omitted: number, files: string[]): Promise<void> {
  if (omitted > 0) raise(human('credential_access', 'A file that may hold a secret is among the changes.'));
  for (const file of files) raise(readObjection(file));
  // One that is ignored now may have been committed by mistake before.
  const places = files.map((path) => underRoot(inquiry, path));
  await learn(inquiry, places);
  for (const place of places) raise(privacyObjection(await factsOf(inquiry, place)));
}

/** `REVISION:path`. After a tree instead of a commit, the path would not be the file's whole name. */
async function checkBlob(inquiry: Inquiry, blob: string, subcommand: string): Promise<void> {
  const [, ref, path] = /^([^:{]+):(\w[^:]*|\.\w[^:]*)$/.exec(blob) ?? [];
  raise(readObjection(blob.slice(blob.lastIndexOf(':') + 1)));
  if (subcommand !== 'show' || !ref || !path) return raise(unknown(`It cannot tell what ${quoted(blob)} names.`));
  await commitsOf(inquiry, [ref]);
  await checkChanged(inquiry, 0, [path]);
}

async function arePlainFiles(inquiry: Inquiry, folder: string, paths: string[]): Promise<boolean> {
  let plain = paths.length > 0;
  for (const path of paths) {
    const found = await factsOf(inquiry, { folder, path });
    raise(readObjection(path) ?? readObjection(found.path) ?? privacyObjection(found));
    // To git these are patterns, even when a file has that very name.
    plain &&= found.type === 'file' && !/^:|[*?[\\]/.test(path);
  }
  return plain;
}
