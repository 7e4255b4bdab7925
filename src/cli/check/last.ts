import type { Verdict } from '../../contract/verdicts.js';
import type { Policy } from '../../contract/vocabulary.js';
import { readLastTurn } from '../../false-green/transcript/index.js';
import { judgeTurn } from '../../false-green/verdict/index.js';
import { dataFolderOf, realPath } from '../../hosts/core/places.js';
import { DEFAULT_POLICY } from '../../hosts/core/stop.js';
import { latestTurnIn } from '../../hosts/observe/latest-turn.js';
import { replayOf } from '../../hosts/observe/replay.js';
import { judgeOptions } from './common.js';
import { completed, withInput } from './input.js';

/** Judges this project's latest turn as its Stop hook did, unless the flags ask for another policy or claim. */
export async function judgeLatest(flags: { data?: string; policy?: Policy; claim?: string }): Promise<Verdict> {
  const data = dataFolderOf(flags.data);
  const latest = latestTurnIn(data, realPath('.'));
  if (!latest)
    throw new Error(`The hooks have seen none in this project. Run proofgate doctor. (Data folder: ${data})`);
  const { transcript } = latest;
  if (transcript === undefined) throw new Error('Its host kept no transcript. Run the agent so that it keeps one.');
  return withInput(transcript, async (source) => {
    const turn = completed(readLastTurn(source), transcript);
    const { settings, claim, observed } = await replayOf(data, latest, turn);
    const options = judgeOptions(flags.policy, { policy: DEFAULT_POLICY, ...settings });
    return judgeTurn(turn, { ...options, claim: flags.claim ?? claim, observed });
  });
}
