import { homedir } from 'node:os';
import { budgetOf, loadSnapshot, takeSnapshot } from '../../workspace/snapshots/index.js';
import { realPath, repositoryOf } from '../core/places.js';
import { messageOf } from '../core/text.js';
import type { Entry, Watch } from './journal.js';

/** A call waits for the look before it, and the user for the one at a turn's start. */
export const LOOK_SECONDS = 5;

/** Takes a snapshot, and never throws. `earlier` are the turn's entries so far. */
export async function look({ data, folder }: Watch, at: Entry['at'], earlier: Entry[]): Promise<Entry> {
  const time = Date.now();
  const root = observedRoot(folder);
  if (root === undefined) return { at, time };
  try {
    const last = earlier.at(-1)?.snapshot;
    const { name, unseen } = await takeSnapshot(root, {
      data,
      budget: budgetOf(LOOK_SECONDS),
      previous: last === undefined ? undefined : loadSnapshot(data, last),
      withUnseen: at === 'stop',
    });
    return { at, time, snapshot: name, ...(at === 'stop' && { unseen }) };
  } catch (error) {
    return { at, time, fault: faultOf(error) };
  }
}

/** A home folder that is a repository of dotfiles does not make a project of every folder in it. */
export function observedRoot(folder: string): string | undefined {
  const root = repositoryOf(folder);
  return root !== folder && root === realPath(homedir()) ? undefined : root;
}

export function faultOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOSPC' || code === 'EDQUOT' ? "the data folder's disk is full" : messageOf(error);
}
