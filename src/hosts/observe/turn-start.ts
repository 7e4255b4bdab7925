import { findSettingsFile } from '../../false-green/settings/settings.js';
import { prune } from '../../workspace/snapshots/shelf.js';
import { shown } from '../core/text.js';
import { type Entry, record, type Watch } from './journal.js';
import { keepLatestTurn } from './latest-turn.js';
import { faultOf, look } from './look.js';

/** Notes the tree and the settings that a turn starts from. Gives a notice for the user if it cannot. */
export async function noteTurnStart(watch: Watch, transcript: string | undefined): Promise<string | undefined> {
  try {
    prune(watch.data);
    const settings = settingsNow(watch.folder);
    record(watch, { ...(await look(watch, 'start', [])), settings });
    keepLatestTurn(watch, { transcript });
    return undefined;
  } catch (error) {
    return `Proofgate cannot observe this turn, and will judge its transcript alone: ${shown(faultOf(error))}.`;
  }
}

function settingsNow(folder: string): Entry['settings'] {
  try {
    return findSettingsFile(folder) ?? null;
  } catch {
    // The stop reads the file again, and reports what is wrong with it.
    return undefined;
  }
}
