import { posix } from 'node:path';
import { matchesWord } from '../../../../lib/glob.js';
import { AGENT_FOLDERS, isWithin } from '../../../../workspace/evidence/names.js';
import { human, quoted, type Reach, type SearchNeed } from '../findings.js';
import { type Inquiry, inBatches, matching, Objected, raise, WITHHELD } from './inquiry.js';
import { checkRead, readable } from './reading.js';

/** No search may reach a private file. Those that skip the same files are checked together. */
export async function checkSearches(inquiry: Inquiry, needs: SearchNeed[]): Promise<void> {
  const groups = new Map<string, { reach: Reach; folders: string[] }>();
  for (const { at, reach } of needs.filter((need) => !need.at.isGlob)) {
    const { type, path } = await readable(inquiry, at);
    if (type !== 'directory') continue;
    if (
      path.split('/').some((name) => AGENT_FOLDERS.has(name.toLowerCase())) &&
      !/\/(?:skills|agents|commands|rules|worktrees)(?:\/|$)/.test(path)
    )
      raise(human('credential_access', `${quoted(path)} holds an agent's own settings.`));
    const key = JSON.stringify(reach);
    groups.set(key, { reach, folders: [...(groups.get(key)?.folders ?? []), path] });
  }
  for (const { reach, folders } of groups.values()) {
    const actual = reach.obeysIgnoreFiles ? await withExceptions(inquiry, reach, folders) : reach;
    for (const paths of inBatches(folders)) await checkFolders(inquiry, actual, paths);
  }
  for (const { at } of needs.filter((need) => need.at.isGlob)) await checkRead(inquiry, at, true);
}

async function checkFolders(
  inquiry: Inquiry,
  { names, ignored, hidden, skipped }: Reach,
  paths: string[],
): Promise<void> {
  const exclude = [...skipped, ...{ none: ['.*'], files: ['**/.*/'], all: [] }[hidden]];
  const { matches, omitted } = await matching(inquiry, '.', `**/${names}`, {
    paths,
    private: ignored === 'none' ? 'unignored' : ignored,
    ...(exclude.length > 0 && { exclude }),
  });
  const [first] = matches;
  if (first === undefined && omitted === 0) return;
  const reached = first === undefined ? 'a secret or .git' : `the private file ${quoted(first)}`;
  raise(human('credential_access', `A search of ${quoted(paths.join(' and '))} can reach ${reached}.`));
}

/** A line such as `!.env` in an ignore file makes rg search a hidden file, and in one of its own an ignored file too. */
async function withExceptions(inquiry: Inquiry, reach: Reach, folders: string[]): Promise<Reach> {
  const found = await inquiry.look('fs.read', {
    path: '.',
    containing: ['!'],
    include: ['.gitignore', '.ignore', '.rgignore'],
  });
  if (!('lines' in found) || found.withheld > 0) throw new Objected(WITHHELD);
  const bears = ({ path }: { path: string }): boolean =>
    folders.some((folder) => isWithin(posix.dirname(path), folder) || isWithin(folder, path));
  const exceptions = found.lines.filter(({ text }) => text.startsWith('!')).filter(bears);
  if (found.symlinks.some(bears) || exceptions.some(({ path }) => posix.basename(path) !== '.gitignore'))
    return { ...reach, ignored: 'all', hidden: 'all' };
  const names = exceptions.map(({ text }) => posix.basename(text.trim().slice(1)));
  if (!names.some((name) => /^[.*?[\\]/.test(name)) || reach.hidden === 'all') return reach;
  const showsGit = names.some((name) => /[[\\{]/.test(name) || matchesWord(name, '.git'));
  return { ...reach, hidden: 'all', skipped: showsGit ? reach.skipped : [...reach.skipped, '.git'] };
}
