// Each hook is a new process, so what it saw goes into a file for its session, one line for each look.

import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Sighting } from '../../contract/observed.js';
import type { SettingsFile } from '../../false-green/settings/settings.js';
import type { Turn } from '../../false-green/transcript/turn.js';
import { keptFile, readKept } from '../../workspace/snapshots/shelf.js';

/** One session of a host, as its hooks see it. */
export interface Watch {
  data: string;
  /** Where the session started. */
  folder: string;
  session: string;
}

export interface Entry extends Omit<Sighting, 'changed'> {
  /** The snapshot's name. There is none outside git, or when the look failed. */
  snapshot?: string;
  /** Why the look failed, as a clause. */
  fault?: string;
  /** At a start: the project's settings, or null if it had none. */
  settings?: SettingsFile | null;
  /** At a stop: what the snapshot does not cover. */
  unseen?: string[];
}

function journalFile({ data, session }: Watch): string {
  return keptFile(data, 'sessions', session);
}

export function record(watch: Watch, entry: Entry): void {
  const file = journalFile(watch);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // The newline comes first, so that a line cut short by a full disk does not spoil the next.
  appendFileSync(file, `\n${JSON.stringify(entry)}`, { mode: 0o600 });
}

/**
 * The entries of the session's turn, its start first. None when no start was seen. A host also reports a start for
 * a message that arrives in mid-turn, so the turn's own is the last one before its first call.
 */
export function entriesOf(watch: Watch, turn?: Turn): Entry[] {
  const lines = (readKept(journalFile(watch))?.toString() ?? '').split('\n').filter(Boolean);
  const entries = lines.map(entryOf);
  const firstCall = (turn && callTimes(turn)[0]) ?? Number.POSITIVE_INFINITY;
  const start =
    entries.findLast(({ at, time }) => at === 'start' && time <= firstCall) ??
    entries.findLast(({ at }) => at === 'start');
  if (!start) return [];
  const looks = entries.slice(entries.indexOf(start) + 1).filter(({ at }) => at !== 'start');
  return [start, ...looks.sort((a, b) => a.time - b.time)];
}

function entryOf(line: string): Entry {
  try {
    return JSON.parse(line) as Entry;
  } catch {
    return { at: 'before', time: 0, fault: 'the record of a look is damaged' };
  }
}

export function callTimes({ events }: Turn): number[] {
  return events.flatMap((event) => (event.kind === 'call' && event.time !== undefined ? [event.time] : []));
}
