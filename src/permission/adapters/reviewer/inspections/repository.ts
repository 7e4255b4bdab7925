import type { EvidenceResults } from '../../../../contract/evidence-results.js';
import { type GitNeed, human, quoted, unknown } from '../findings.js';
import { readObjection } from '../protected.js';
import { absolute, enter, type Inquiry, matching, NO_FILE, Objected, raise, withParents } from './inquiry.js';

type Status = Extract<EvidenceResults['git.status'], { repository: true }>;
type Shows = NonNullable<GitNeed['shows']>;

// A `.git`, or the `HEAD` of a bare repository, in either case.
const REPOSITORY_MARKS = '{.[gG][iI][tT],[hH][eE][aA][dD]}';

export async function statusOf(inquiry: Inquiry): Promise<Status> {
  const status = await inquiry.look('git.status');
  if (!status.repository) throw new Objected(unknown('The read root is not in a git repository.'));
  return status;
}

export async function checkGit(inquiry: Inquiry, { folder, shows }: GitNeed): Promise<void> {
  const place = await enter(inquiry, folder);
  for (const parent of withParents(place).slice(0, -1)) {
    const { matches, omitted } = await matching(inquiry, parent, REPOSITORY_MARKS);
    if (matches.length + omitted > 0)
      raise(human('untrusted_code_execution', `${quoted(parent)} is another repository, with its own settings.`));
  }
  const status = await statusOf(inquiry);
  if (status.configuresPrograms)
    raise(
      human('untrusted_code_execution', 'The repository has hooks, submodules or settings that make git run programs.'),
    );
  if (!status.isTop) raise(human('target_ambiguity', 'The repository reaches above the read root.'));
  if (shows) await checkShown(inquiry, folder, shows, status);
}

/** A patch must hold no secret, whether from the work tree or from history. */
async function checkShown(inquiry: Inquiry, folder: string, shows: Shows, status: Status): Promise<void> {
  const { subcommand, patch, operands } = shows;
  if (subcommand === 'log' && !patch) return;
  const blobs = operands.filter((operand) => operand.includes(':'));
  for (const blob of blobs) await checkBlob(inquiry, blob, subcommand);
  if (blobs.length > 0 && blobs.length === operands.length) return;

  const revisions: string[] = [];
  const paths = [...shows.paths];
  for (const operand of operands.filter((word) => !word.includes(':'))) {
    // Given a path outside the repository, `git diff` compares any two files.
    const { exists } = await inquiry.look('fs.stat', { path: absolute(inquiry, { folder, path: operand }) });
    (exists && !shows.hasDashes ? paths : revisions).push(operand);
  }
  const onlyFiles = await arePlainFiles(inquiry, folder, paths);
  if (subcommand === 'log' && !onlyFiles)
    raise(unknown('The patches of a log may hold a secret that was once committed.'));
  if (subcommand === 'log' || (subcommand === 'diff' && !patch)) return;

  const commits = revisions.flatMap((revision) => revision.split(/\.{2,3}/)).map((end) => end || 'HEAD');
  if (!patch || onlyFiles) {
    // Whatever its options, git prints a blob that is named by its hash. A diff of no file checks the ref alone.
    for (const ref of commits) await inquiry.look('git.diff', { ref, path: NO_FILE });
    return;
  }
  if (revisions.some((revision) => revision.includes(subcommand === 'show' ? '..' : '...'))) {
    raise(unknown('It cannot tell which commits the range compares.'));
  }
  if (subcommand === 'diff')
    checkChanged(
      status.omitted,
      status.entries.filter((entry) => entry.status !== '??').map(({ path }) => path),
    );
  // A file that differs between two commits differs from the work tree in at least one of them.
  const shown =
    subcommand === 'show' ? (commits.length > 0 ? commits : ['HEAD']).flatMap((ref) => [ref, `${ref}^`]) : commits;
  for (const ref of shown) {
    const diff = await inquiry.look('git.diff', { ref });
    if (diff.repository) checkChanged(diff.omitted, diff.files);
    else raise(unknown('The read root is not in a git repository.'));
  }
}

function checkChanged(omitted: number, files: string[]): void {
  if (omitted > 0) raise(human('credential_access', 'A file that may hold a secret is among the changes.'));
  for (const file of files) raise(readObjection(file));
}

/** `REVISION:path`. After a tree instead of a commit, the path would not be the file's whole name. */
async function checkBlob(inquiry: Inquiry, blob: string, subcommand: string): Promise<void> {
  const [, ref, path] = /^([^:{]+):(\w[^:]*|\.\w[^:]*)$/.exec(blob) ?? [];
  raise(readObjection(blob.slice(blob.lastIndexOf(':') + 1)));
  if (subcommand !== 'show' || !ref || !path) return raise(unknown(`It cannot tell what ${quoted(blob)} names.`));
  await inquiry.look('git.diff', { ref, path });
}

async function arePlainFiles(inquiry: Inquiry, folder: string, paths: string[]): Promise<boolean> {
  let plain = paths.length > 0;
  for (const path of paths) {
    raise(readObjection(path));
    const found = await inquiry.look('fs.stat', { path: absolute(inquiry, { folder, path }) });
    raise(readObjection(found.path));
    // To git these are patterns, even when a file has that very name.
    plain &&= found.exists && found.type === 'file' && !/^:|[*?[\\]/.test(path);
  }
  return plain;
}
