import { dirname } from 'node:path';
import type { OwnRun } from '../../contract/observed.js';
import type { SettingsFile } from '../../false-green/settings/settings.js';
import { isRecord } from '../../lib/record.js';
import { keptFile, readKeptJson, writeWhole } from '../../workspace/snapshots/shelf.js';
import { repositoryOf } from '../core/places.js';
import type { Entry, Watch } from './journal.js';

/** What `check --last` needs to judge a project's latest turn again. */
export interface LatestTurn extends Omit<Watch, 'data'> {
  transcript: string | undefined;
  /** Absent while the turn runs, and for one that was cut short. */
  stop?: {
    /** How many calls the turn had made. It has more if the agent went on and did not stop again. */
    calls: number;
    claim: string | undefined;
    settings: SettingsFile | undefined;
    look: Entry | undefined;
    runs: OwnRun[];
    warnings: string[];
  };
}

export function keepLatestTurn({ data, ...watch }: Watch, turn: Pick<LatestTurn, 'transcript' | 'stop'>): void {
  const project = repositoryOf(watch.folder) ?? watch.folder;
  writeWhole(keptFile(data, 'projects', project), JSON.stringify({ ...watch, ...turn }));
}

/** The project is the work tree that holds `folder`. Outside git it is the nearest folder that had a session. */
export function latestTurnIn(data: string, folder: string): LatestTurn | undefined {
  const repository = repositoryOf(folder);
  const kept = readKeptJson(keptFile(data, 'projects', repository ?? folder));
  if (isRecord(kept)) return kept as unknown as LatestTurn;
  return repository !== undefined || dirname(folder) === folder ? undefined : latestTurnIn(data, dirname(folder));
}
