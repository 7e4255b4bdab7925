import { isUtf8 } from 'node:buffer';
import { type BigIntStats, existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isInside, isSecretName } from '../evidence/secrets.js';
import { blindSpotsOf } from './blind-spots.js';
import { MAX_TEXT_BYTES, type Reading, readState, stampOf, statsOf, unreadState } from './content.js';
import { type Checkout, emptyTree, isOn, openCheckout } from './repository.js';
import { shelfOf } from './shelf.js';
import { listStatus } from './status.js';
import { latestFiles, saveSnapshot, saveText } from './store.js';
import { type Budget, type Snapshot, timeLeft } from './types.js';

/** A snapshot keeps the text of the files that changed last, up to these limits. The others have only a digest. */
const MAX_TEXTS = 200;
const MAX_TEXTS_BYTES = 8 * 1024 * 1024;

export interface TakeOptions {
  data: string;
  budget: Budget;
  /** The snapshot before this one in its turn. */
  previous?: Snapshot;
  /** Also list what git ignores. */
  withUnseen?: boolean;
}

export interface Taken {
  name: string;
  snapshot: Snapshot;
  /** Files, and folders with a `/`, that the snapshot does not cover. */
  unseen: string[];
}

interface Survey extends TakeOptions, Omit<Taken, 'name'> {
  /** The files to read, by path from the root. */
  found: Map<string, { stats: BigIntStats; reading: Reading }>;
}

/** `root` is a work tree's top, with its links resolved. Nothing is written but in the data folder. */
export async function takeSnapshot(root: string, options: TakeOptions): Promise<Taken> {
  const snapshot: Snapshot = { root, bases: [], files: new Map() };
  const survey: Survey = { ...options, snapshot, unseen: [], found: new Map() };
  await surveyCheckout(survey, await openCheckout(root, options.budget), '');
  readFound(survey);
  carryOver(survey);
  return { name: saveSnapshot(options.data, snapshot), snapshot, unseen: survey.unseen };
}

async function surveyCheckout(survey: Survey, checkout: Checkout, prefix: string): Promise<void> {
  const { data, budget, snapshot, unseen, found, withUnseen = false } = survey;
  const { top, gitDir, head, algorithm } = checkout;
  const reading = { algorithm, budget, hasModes: isOn(checkout, 'core.filemode', true) };
  snapshot.bases.push({ prefix, gitDir, tree: head ?? emptyTree(algorithm), hasModes: reading.hasModes });
  const pathOf = (name: string): string => prefix + Buffer.from(name, 'latin1').toString();
  const statsAt = (name: string): BigIntStats | undefined =>
    statsOf(Buffer.concat([Buffer.from(`${top}/`), Buffer.from(name, 'latin1')]));

  // The index is read while git works.
  const [listed, { submodules, doubted }] = await Promise.all([
    listStatus(checkout, budget, { scratch: shelfOf(data, 'scratch'), withIgnored: withUnseen }),
    Promise.resolve(checkout)
      .then(blindSpotsOf)
      .then(({ doubts, submodules }) => ({
        submodules,
        doubted: doubts.filter(({ name, ctimeNs }) => statsAt(name)?.ctimeNs !== ctimeNs),
      })),
  ]);
  const nested = new Set(submodules.map((name) => `${pathOf(name)}/`));
  // A file that left the index is listed as gone, and then again as untracked, so the later word counts.
  const states = new Map(doubted.map(({ name }) => [name, statsAt(name) ? 'present' : 'gone']));
  for (const { name, state } of listed) {
    if (state === 'ignored') unseen.push(pathOf(name));
    else states.set(name, state);
  }
  for (const [name, state] of states) {
    timeLeft(budget);
    const path = pathOf(name);
    if (isInside(data, join(snapshot.root, path))) continue;
    const stats = state === 'gone' ? undefined : statsAt(name);
    if (name.endsWith('/')) nested.add(path);
    else if (state === 'gone' || stats?.isDirectory()) snapshot.files.set(path, { id: null });
    else if (!stats) snapshot.files.set(path, unreadState(stats, 'vanished while it was read'));
    else if (isUtf8(Buffer.from(name, 'latin1'))) found.set(path, { stats, reading });
    else snapshot.files.set(path, unreadState(stats, 'has a name that is not UTF-8'));
  }
  for (const folder of nested) await surveyNested(survey, folder);
}

async function surveyNested(survey: Survey, prefix: string): Promise<void> {
  const top = join(survey.snapshot.root, prefix.slice(0, -1));
  const isCheckedOut = existsSync(join(top, '.git')) && realpathSync.native(top) === top;
  const checkout = isCheckedOut ? await openCheckout(top, survey.budget) : undefined;
  // A linked worktree inside the work tree is another agent's place of work.
  if (checkout && join(checkout.gitDir) === checkout.commonDir) await surveyCheckout(survey, checkout, prefix);
  else survey.unseen.push(prefix);
}

function readFound({ data, snapshot, found }: Survey): void {
  const known = latestFiles(data, snapshot.root);
  const latestFirst = [...found].sort(([, a], [, b]) => Number(b.stats.ctimeNs - a.stats.ctimeNs));
  const keep = (objectId: string, bytes: Buffer): void => {
    if (!bytes.includes(0)) saveText(data, objectId, bytes);
  };
  let texts = 0;
  let bytes = 0;
  for (const [path, { stats, reading }] of latestFirst) {
    timeLeft(reading.budget);
    const isKept = texts < MAX_TEXTS && bytes < MAX_TEXTS_BYTES && stats.size <= MAX_TEXT_BYTES && !isSecretPath(path);
    if (isKept) {
      texts++;
      bytes += Number(stats.size);
    }
    const old = known.get(path);
    const isKnown = !isKept && old?.stamp === stampOf(stats) && !old.isRecent;
    const file = join(snapshot.root, path);
    snapshot.files.set(path, isKnown ? old : readState(file, stats, isKept ? { ...reading, keep } : reading));
  }
}

/**
 * A file that nobody has touched keeps its name once it is committed or ignored. Git's own name for it differs from
 * ours where a filter or a line ending rewrites it on the way in, and a commit would then look like an edit.
 */
function carryOver({ snapshot, previous }: Survey): void {
  for (const [path, state] of previous?.files ?? []) {
    if (snapshot.files.has(path) || state.stamp === undefined) continue;
    const file = join(snapshot.root, path);
    const stats = statsOf(file);
    const isUntouched = stats && stampOf(stats) === state.stamp;
    if (isUntouched && realpathSync.native(dirname(file)) === dirname(file)) snapshot.files.set(path, state);
  }
}

export function isSecretPath(path: string): boolean {
  return path.split('/').some(isSecretName);
}
