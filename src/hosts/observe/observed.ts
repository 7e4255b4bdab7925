import { resolve } from 'node:path';
import type { Observed, Sighting } from '../../contract/observed.js';
import { isInside } from '../../workspace/evidence/secrets.js';
import { budgetOf, differenceOf, LookError, loadSnapshot, textsOf } from '../../workspace/snapshots/index.js';
import type { Entry } from './journal.js';
import { faultOf, LOOK_SECONDS } from './look.js';

export type Seen = Omit<Observed, 'runs'>;

const NAMED_UNREAD = 3;

/** A turn's entries, from its start to its stop, as the detector takes them. It never throws. */
export async function seenIn(data: string, entries: Entry[]): Promise<Seen> {
  try {
    return await compared(data, entries);
  } catch (error) {
    const warning = `The workspace was not observed, so the transcript alone was judged: ${faultOf(error)}.`;
    return { looks: [], texts: {}, unseen: [], warnings: [warning] };
  }
}

async function compared(data: string, entries: Entry[]): Promise<Seen> {
  const fault = entries.find((entry) => entry.fault)?.fault;
  if (fault) throw new LookError(fault);
  if (entries.some(({ snapshot }) => snapshot === undefined)) throw new LookError('the repository is gone');
  const budget = budgetOf(2 * LOOK_SECONDS);
  const looks: Sighting[] = [];
  const unread = new Map<string, string>();
  let [name, snapshot] = [entries[0]?.snapshot, loadSnapshot(data, entries[0]?.snapshot ?? '')];
  for (const { at, time, call, snapshot: nextName = '' } of entries) {
    const next = nextName === name ? snapshot : loadSnapshot(data, nextName);
    if (next.root !== snapshot.root) throw new LookError('the session moved to another work tree');
    for (const [path, state] of next.files) if (state.unread) unread.set(path, state.unread);
    looks.push({ at, time, call, changed: next === snapshot ? [] : await differenceOf(snapshot, next, budget) });
    [name, snapshot] = [nextName, next];
  }
  for (const look of looks) look.changed = look.changed.filter(({ path }) => !unread.has(path));
  const changed = looks.flatMap((look) => look.changed);
  return {
    root: snapshot.root,
    looks,
    texts: await textsOf(data, snapshot, changed, budget),
    unseen: [...(entries.at(-1)?.unseen ?? []), ...unread.keys()],
    warnings: unreadWarnings(unread),
  };
}

function unreadWarnings(unread: Map<string, string>): string[] {
  const more = unread.size - NAMED_UNREAD;
  return [
    ...[...unread]
      .slice(0, NAMED_UNREAD)
      .map(([path, why]) => `${path} ${why}, so the transcript alone says whether it changed.`),
    ...(more > 0 ? [`The same holds for ${more} more.`] : []),
  ];
}

/** Whether the looks would have shown a change of this file. */
export function covers({ root, unseen }: Seen, file: string): boolean {
  return root !== undefined && isInside(root, file) && !unseen.some((path) => isInside(resolve(root, path), file));
}
