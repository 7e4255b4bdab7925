import type { Observed } from '../../contract/observed.js';
import { type ProjectSettings, settingsOf } from '../../false-green/settings/settings.js';
import type { Turn } from '../../false-green/transcript/turn.js';
import { entriesOf } from './journal.js';
import type { LatestTurn } from './latest-turn.js';
import { callsIn, lastLook } from './settle.js';
import { settingsAtStart } from './start-settings.js';

export interface Replay {
  settings: ProjectSettings;
  claim: string | undefined;
  observed: Observed;
}

/** What a project's latest turn was judged by. It runs no check. A turn that never stopped is taken to stop now. */
export async function replayOf(data: string, latest: LatestTurn, turn: Turn): Promise<Replay> {
  const watch = { data, folder: latest.folder, session: latest.session };
  const entries = entriesOf(watch, turn);
  const stop = latest.stop?.calls === callsIn(turn) ? latest.stop : undefined;
  const { seen } = await lastLook(watch, entries, stop?.look);
  return {
    settings: settingsOf(stop ? stop.settings : (await settingsAtStart(watch, turn, entries[0])).file),
    claim: stop?.claim,
    observed: { ...seen, runs: stop?.runs ?? [], warnings: [...seen.warnings, ...(stop?.warnings ?? [])] },
  };
}
