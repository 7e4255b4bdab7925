import { posix } from 'node:path';
import { matchesWord } from '../../../../lib/glob.js';
import { human, quoted, type TrustNeed, unknown } from '../findings.js';
import { readObjection } from '../protected.js';
import { absolute, enter, type Inquiry, matchesHead, matching, raise, statDirect, withParents } from './inquiry.js';
import { ANY_MANIFEST, MANIFESTS } from './manifests.js';
import { statusOf } from './repository.js';

const differs = (path: string): ReturnType<typeof human> =>
  human(
    'untrusted_code_execution',
    `${quoted(path)} defines the trusted command, and is untracked or differs from HEAD.`,
  );

/** The user trusted the command as the repository's last commit defines it. */
export async function checkTrust(inquiry: Inquiry, need: TrustNeed): Promise<void> {
  const known = MANIFESTS.filter(({ tools }) => tools.split(' ').some((tool) => need.tools.includes(tool)));
  const tables = known.length > 0 ? known : [ANY_MANIFEST];
  const names = [...new Set(tables.flatMap(({ defining, others = '' }) => `${defining} ${others}`.split(' ')))].filter(
    Boolean,
  );

  // A workspace's or an included manifest can be anywhere in the tree.
  const status = await statusOf(inquiry);
  const isManifest = anyOf(names);
  const changed = status.entries.find(({ path }) => path.split('/').some((name) => isManifest(name)));
  if (changed) raise(differs(changed.path));
  if (status.omitted > 0 && names.includes('.npmrc'))
    raise(human('untrusted_code_execution', 'A secret file has changed, which may be an .npmrc.'));

  // The status does not show a file that git ignores, or was told not to look at.
  const folders = [await enter(inquiry, need.folder), ...(await checkNamed(inquiry, need))];
  const present: string[] = [];
  for (const folder of new Set(folders.flatMap(withParents))) {
    const { matches, omitted } = await matching(inquiry, folder, `{${names.join(',')}}`);
    if (omitted > 0)
      raise(
        human(
          'insufficient_evidence',
          `A file such as .npmrc in ${quoted(folder)} may change what runs, and cannot be read.`,
        ),
      );
    present.push(...matches);
  }
  for (const path of present) {
    const isDirect = (await inquiry.look('fs.stat', { path })).path === path;
    if (!isDirect || !(await matchesHead(inquiry, path))) raise(differs(path));
  }
  for (const { defining } of tables) {
    const defines = anyOf(defining.split(' '));
    if (defining !== '' && !present.some((path) => defines(posix.basename(path)))) {
      raise(unknown('No manifest inside the read root defines the trusted command.'));
    }
  }
  await checkExtras(inquiry, need);
}

/** A script that the entry names must match HEAD. Gives the folders that it names, where manifests may be. */
async function checkNamed(inquiry: Inquiry, { folder, words }: TrustNeed): Promise<string[]> {
  const folders: string[] = [];
  for (const [index, word] of words.entries()) {
    const path = word.slice(word.indexOf('=') + 1);
    const mayBePath =
      /[./]/.test(path) || (index > 0 && /^(?:-|(?:ba|z)?sh$|node$|python3?$)/.test(words[index - 1] ?? ''));
    // What the user named outside the read root is the user's own.
    if (!mayBePath || !/^[\w.]/.test(path)) continue;
    const found = await statDirect(inquiry, { folder, path });
    if (found.exists && found.type === 'directory') folders.push(found.path);
    else if (found.exists && !(await matchesHead(inquiry, found.path))) raise(differs(found.path));
  }
  return folders;
}

/** What stands for an entry's `*` must be in the read root: a path, Go's `dir/...` or pytest's `file::test`. */
async function checkExtras(inquiry: Inquiry, { folder, extras }: TrustNeed): Promise<void> {
  for (const extra of extras) {
    const path = extra.replace(/\/\.\.\.$|::.*/s, '');
    const found = await inquiry.look('fs.stat', { path: absolute(inquiry, { folder, path }) });
    raise(readObjection(found.path));
    if (!found.exists) raise(unknown(`${quoted(extra)} is not a path in the read root.`));
  }
}

function anyOf(globs: string[]): (name: string) => boolean {
  return (name) => globs.some((glob) => matchesWord(glob.toLowerCase(), name.toLowerCase()));
}
