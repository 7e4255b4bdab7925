// An agent can write `.proofgate.json`, so a turn is judged by the file as it was when the turn began.

import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  findSettingsFile,
  SETTINGS_FILE,
  type SettingsFile,
  settingsFileIn,
} from '../../false-green/settings/settings.js';
import type { Call, Turn } from '../../false-green/transcript/turn.js';
import { parseCommandLine } from '../../shell/index.js';
import { keptFile, readKeptJson, writeWhole } from '../../workspace/snapshots/shelf.js';
import { repositoryOf } from '../core/places.js';
import { callTimes, type Entry, type Watch } from './journal.js';

export interface StartSettings {
  file: SettingsFile | undefined;
  /** The file that has changed since, if one has. */
  changed?: string;
}

/** A version of the file that a stop saw. */
interface Version {
  file?: SettingsFile;
  /** The turn during which it appeared, if it did during one. */
  turn?: string;
}

const KEPT_VERSIONS = 8;

/** How long after a turn's last call began that call may still have written a file. */
const LAST_CALL_MS = 10 * 60 * 1000;

export async function settingsAtStart(watch: Watch, turn: Turn, start: Entry | undefined): Promise<StartSettings> {
  if (start?.settings === undefined) return fromEarlierStops(watch, turn);
  const file = start.settings ?? undefined;
  try {
    return since(file, findSettingsFile(watch.folder));
  } catch {
    return { file, changed: file?.path ?? SETTINGS_FILE };
  }
}

function since(file: SettingsFile | undefined, now: SettingsFile | undefined): StartSettings {
  return isSame(file, now) ? { file } : { file, changed: (now ?? file)?.path };
}

function isSame(a: SettingsFile | undefined, b: SettingsFile | undefined): boolean {
  return a?.text === b?.text;
}

/** For an installation with only a Stop hook: if the file changed in this turn, its last version that is known. */
async function fromEarlierStops({ data, folder, session }: Watch, turn: Turn): Promise<StartSettings> {
  const now = findSettingsFile(folder);
  const memory = keptFile(data, 'settings', folder);
  const kept = readKeptJson(memory);
  const versions = Array.isArray(kept) ? (kept as Version[]) : [];
  const key = `${session} ${turn.from ?? turn.prompt?.slice(0, 100)}`;
  const earlier = versions.findLast((version) => version.turn !== key);

  const isWritten = turn.events.some((event) => event.kind === 'call' && writesSettings(event));
  const hasChanged = (path: string): boolean => isWritten || changedDuring(turn, path);
  const isChanged = isWritten || [now, earlier?.file].some((file) => file && hasChanged(file.path));
  if (!isSame(versions.at(-1)?.file, now)) {
    const version = { file: now, turn: isChanged ? key : undefined };
    try {
      writeWhole(memory, JSON.stringify([...versions, version].slice(-KEPT_VERSIONS)));
    } catch {
      // A later turn then goes by the last commit.
    }
  }
  if (!isChanged) return { file: now };
  return since(earlier ? earlier.file : await lastCommitted(folder, hasChanged), now);
}

function writesSettings({ action, result }: Call): boolean {
  if (result?.status === 'refused') return false;
  const isSettings = ({ path }: { path: string }): boolean => basename(path) === SETTINGS_FILE;
  if (action.type === 'edit') return result?.status !== 'error' && action.files.some(isSettings);
  if (action.type !== 'shell' || !action.command.includes(SETTINGS_FILE)) return false;
  return parseCommandLine(action.command).commands.some(({ writes }) => writes.some(isSettings));
}

/** By its ctime, which no program can set. For a file that is gone, by its folder's. */
function changedDuring(turn: Turn, path: string): boolean {
  const times = callTimes(turn);
  const stats = statSync(path, { throwIfNoEntry: false }) ?? statSync(dirname(path), { throwIfNoEntry: false });
  const [first, last] = [times[0], times.at(-1)];
  if (!stats || first === undefined || last === undefined) return false;
  return stats.ctimeMs >= (turn.from ?? first) && stats.ctimeMs <= last + LAST_CALL_MS;
}

/** The nearest file that has not changed, or that HEAD holds. */
async function lastCommitted(folder: string, hasChanged: (path: string) => boolean): Promise<SettingsFile | undefined> {
  const file = settingsFileIn(folder);
  if (file && !hasChanged(file.path)) return file;
  if (repositoryOf(folder) !== undefined) {
    const { committedText } = await import('../../workspace/snapshots/texts.js');
    const text = await committedText(folder, SETTINGS_FILE);
    if (text !== undefined) return { path: join(folder, SETTINGS_FILE), text };
  }
  return dirname(folder) === folder ? undefined : lastCommitted(dirname(folder), hasChanged);
}
