import { posix } from 'node:path';
import type { PathFacts } from '../../../../contract/evidence-results.js';
import { type Change, type ChangeNeed, human, type Location, type MoveNeed, quoted, unknown } from '../findings.js';
import { changeObjection, isAgentFolder, isListedInFull, protectionObjection, weakening } from '../paths/objections.js';
import { expand } from './globs.js';
import {
  checkEach,
  directFactsOf,
  firstUnrestorable,
  type Inquiry,
  learn,
  matching,
  raise,
  underRoot,
} from './inquiry.js';
import { checkNotLaunched } from './launchers.js';
import { readable } from './reading.js';

/** One file that a request changes. A move takes its source away, but loses nothing. */
interface Touched {
  file: PathFacts;
  change: Change | 'take' | 'receive';
}

const LOSES_CONTENT = new Set<Touched['change']>(['rewrite', 'replace', 'delete', 'receive']);

/** All of a request's changes together, so that they share their evidence and can be held against each other. */
export async function checkChanges(inquiry: Inquiry, needs: (ChangeNeed | MoveNeed)[]): Promise<void> {
  if (needs.length === 0) return;
  if (isAgentFolder(inquiry.root))
    raise(human('persistent_security_weakening', "The read root is an agent's own folder."));
  const touched: Touched[] = [];
  const made = new Set<string>();
  async function collect(need: ChangeNeed | MoveNeed): Promise<void> {
    const places = await expand(inquiry, need.at);
    await learn(inquiry, places);
    for (const at of places) {
      if (need.type === 'move') touched.push(...(await movedFiles(inquiry, at, need, made)));
      else if (need.change === 'folder') made.add(await checkNewFolder(inquiry, at));
      else touched.push(...(await filesAt(inquiry, at, need.change)).map((file) => ({ file, change: need.change })));
    }
  }
  const steps = [
    () => checkEach(needs, collect),
    () =>
      checkOrdinary(
        inquiry,
        touched.map(({ file }) => file),
      ),
    () => checkNothingLost(inquiry, touched),
  ];
  await checkEach(steps, (step) => step());
}

/** Each file is source, a test or prose, and nothing runs it or obeys it unasked. */
export async function checkOrdinary(inquiry: Inquiry, files: PathFacts[]): Promise<void> {
  const { preferences } = inquiry;
  const unlisted = files.filter(({ path }) => !isListedInFull(path, preferences));
  const checkFile = (file: PathFacts): void => {
    const { path } = file;
    if (file.ignored) raise(human('destructive_local', `git ignores ${quoted(path)}, so it could not undo a change.`));
    if (file.links > 1)
      raise(human('target_ambiguity', `${quoted(path)} has another hard link, which would change too.`));
    if (unlisted.includes(file) && isExecutable(file)) raise(weakening(path, 'is executable'));
    raise(changeObjection(path, file.project, preferences));
  };
  await checkEach([() => checkEach(files, checkFile), () => checkNotLaunched(inquiry, unlisted)], (step) => step());
}

function isExecutable({ type, mode }: PathFacts): boolean {
  return type === 'file' && (Number.parseInt(mode, 8) & 0o111) !== 0;
}

async function checkNothingLost(inquiry: Inquiry, touched: Touched[]): Promise<void> {
  const existing = touched.filter(({ file }) => file.type !== undefined);
  const atRisk = existing.filter(({ change }) => LOSES_CONTENT.has(change));
  const lost = await firstUnrestorable(
    inquiry,
    atRisk.map(({ file }) => file.path),
  );
  if (lost !== undefined) {
    const reason = `git could not restore ${quoted(lost)}: it is untracked or differs from HEAD.`;
    // A script mostly changes a few lines, which another adapter may be able to judge.
    raise(atRisk.every(({ change }) => change === 'rewrite') ? unknown(reason) : human('destructive_local', reason));
  }
  // Evidence shows the workspace before the request, and so not what a move will have put at its destination.
  const keyOf = ({ file }: Touched): string => file.path.toLowerCase();
  const reused = touched.find(
    (one) =>
      one.change === 'receive' &&
      touched.some((other) => other !== one && other.change !== 'edit' && keyOf(other) === keyOf(one)),
  );
  if (reused)
    raise(human('destructive_local', `It puts a file at ${quoted(reused.file.path)}, and changes that again.`));
  if (existing.length > 0 && !inquiry.hasRepository) raise(unknown('The read root is not in a git repository.'));
}

/** The file at a place, or every file in the folder there. */
async function filesAt(inquiry: Inquiry, at: Location, change: Touched['change']): Promise<PathFacts[]> {
  const found = await directFactsOf(inquiry, at);
  const name = quoted(found.path);
  if (found.path === '.') raise(human('destructive_local', 'It would change the read root itself.'));
  if (found.type !== 'directory') return [found];
  if (found.ignored) raise(human('destructive_local', `git ignores ${name}, so it could not undo a change.`));
  if (change !== 'delete' && change !== 'take') raise(unknown(`${name} is a folder.`));
  raise(folderObjection(inquiry, found.path));
  const { matches, omitted } = await matching(inquiry, found.path, '**');
  if (omitted > 0) raise(human('credential_access', `${name} holds a secret or a repository.`));
  const places = matches.map((path) => underRoot(inquiry, path));
  await learn(inquiry, places);
  const inside: PathFacts[] = [];
  for (const place of places) inside.push(await directFactsOf(inquiry, place));
  return inside.filter(({ type }) => type !== 'directory');
}

function folderObjection({ preferences }: Inquiry, path: string): ReturnType<typeof protectionObjection> {
  const isHidden = /(?:^|\/)\.[^/]/.test(path);
  return protectionObjection(path, preferences) ?? (isHidden ? changeObjection(path, '.', preferences) : undefined);
}

async function checkNewFolder(inquiry: Inquiry, at: Location): Promise<string> {
  const found = await directFactsOf(inquiry, at);
  if (found.type === 'directory') return found.path;
  raise(folderObjection(inquiry, found.path));
  // A folder named like a file can stand in that file's way, and one named like an option can be taken for it.
  if (/(?:^|\/)-|\.[a-z]+$|file$/i.test(found.path))
    raise(unknown(`${quoted(found.path)} is not a usual name for a folder.`));
  return found.path;
}

async function movedFiles(
  inquiry: Inquiry,
  at: Location,
  { to, copies }: MoveNeed,
  made: Set<string>,
): Promise<Touched[]> {
  const source = copies ? await readable(inquiry, at) : await directFactsOf(inquiry, at);
  if (source.type === undefined) raise(unknown(`${quoted(source.path)} does not exist.`));
  if (copies && source.type !== 'file') raise(unknown(`${quoted(source.path)} is a folder.`));
  if (isExecutable(source)) raise(weakening(source.path, 'is executable'));
  const files = copies ? [source] : await filesAt(inquiry, at, 'take');
  const target = await directFactsOf(inquiry, to);
  const isInto =
    target.type === 'directory' || made.has(target.path) || (to.path.endsWith('/') && source.type === 'file');
  const base = isInto ? posix.join(target.path, posix.basename(at.path)) : target.path;
  const places = files.map(({ path }) => underRoot(inquiry, base + path.slice(source.path.length)));
  await learn(inquiry, places);
  raise(folderObjection(inquiry, base));
  const touched: Touched[] = [];
  for (const file of copies ? [] : files)
    touched.push({ file: await readable(inquiry, underRoot(inquiry, file.path)), change: 'take' });
  for (const place of places)
    for (const file of await filesAt(inquiry, place, 'receive')) touched.push({ file, change: 'receive' });
  return touched;
}
