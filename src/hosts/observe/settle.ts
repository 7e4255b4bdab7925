import type { Verdict } from '../../contract/verdicts.js';
import { type StopSettings, settingsOf } from '../../false-green/settings/settings.js';
import type { Turn } from '../../false-green/transcript/turn.js';
import { judgeTurn } from '../../false-green/verdict/index.js';
import { maskSecrets } from '../../shell/mask.js';
import { DEFAULT_POLICY } from '../core/stop.js';
import { messageOf, shown } from '../core/text.js';
import { callTimes, type Entry, entriesOf, type Watch } from './journal.js';
import { keepLatestTurn } from './latest-turn.js';
import type { Seen } from './observed.js';
import type { OwnRuns, Stopped } from './own-runs.js';
import { settingsAtStart } from './start-settings.js';
import { verificationFor } from './verify-commands.js';

export interface Ending {
  /** The closing message, which may not be in the transcript yet. */
  claim: string | undefined;
  transcript: string;
  isSubagent: boolean;
}

export interface Settled {
  verdict: Verdict;
  /** As they were when the turn began. */
  stop: StopSettings;
  /** Lines to add to a block's reason. */
  forAgent: string[];
  forUser: string[];
}

const NO_RUNS: OwnRuns = { runs: [], unchecked: [], failures: [] };

/** Judges a turn at its stop, with what the hooks saw, and runs the checks that would settle its claims. */
export async function settleTurn(
  watch: Watch,
  turn: Turn,
  { claim, transcript, isSubagent }: Ending,
): Promise<Settled> {
  const entries = entriesOf(watch, turn);
  const { file, changed } = await settingsAtStart(watch, turn, entries[0]);
  const { policy = DEFAULT_POLICY, rules, stop: stopSettings } = settingsOf(file);
  const options = { policy, rules, claim };
  const { stop, seen } = await lastLook(watch, entries);
  let verdict = judgeTurn(turn, { ...options, observed: { ...seen, runs: [] } });

  const turnStart = entries[0]?.time ?? turn.from ?? callTimes(turn)[0];
  const { runs, unchecked, failures } =
    verdict.verdict === 'FLAG' ? await verified(watch, { turn, options, seen, stop, turnStart }) : NO_RUNS;
  if (runs.length > 0) verdict = judgeTurn(turn, { ...options, observed: { ...seen, runs } });

  const settingsNote = changed
    ? [`${changed} changed during this turn. The turn was judged without the change, which holds from the next one.`]
    : [];
  const warnings = [...settingsNote, ...unchecked];
  if (!isSubagent) {
    const kept = {
      calls: callsIn(turn),
      claim: claim && maskSecrets(claim),
      settings: file,
      look: stop,
      runs,
      warnings,
    };
    try {
      keepLatestTurn(watch, { transcript, stop: kept });
    } catch {
      // `check --last` then looks for itself, as it does for a turn that was cut short.
    }
  }
  return {
    verdict: { ...verdict, warnings: [...verdict.warnings, ...warnings] },
    stop: stopSettings,
    forAgent: [...failures, ...unchecked.map(shown)],
    // A look that failed matters only to a turn that claims something.
    forUser: [...settingsNote, ...(verdict.claim ? seen.warnings : [])].map((note) => `Proofgate: ${shown(note)}`),
  };
}

/** A fault here must not cost the block that the turn has already earned. */
async function verified(watch: Watch, stopped: Stopped): Promise<OwnRuns> {
  try {
    const verification = verificationFor(watch.data, watch.folder);
    return verification ? await (await import('./own-runs.js')).runWanted(watch, verification, stopped) : NO_RUNS;
  } catch (error) {
    return { ...NO_RUNS, unchecked: [`Proofgate could not run its verify commands. ${messageOf(error)}`] };
  }
}

export function callsIn({ events }: Turn): number {
  return events.filter((event) => event.kind === 'call' && !event.subagent).length;
}

/** Takes the stop's own look, unless it is given, and compares all the looks of the turn. */
export async function lastLook(watch: Watch, entries: Entry[], taken?: Entry): Promise<{ stop?: Entry; seen: Seen }> {
  const [start] = entries;
  if (start?.snapshot === undefined && start?.fault === undefined)
    return { seen: { looks: [], texts: {}, unseen: [], warnings: [] } };
  const [{ look }, { seenIn }] = await Promise.all([import('./look.js'), import('./observed.js')]);
  if (entries.some(({ fault }) => fault)) return { seen: await seenIn(watch.data, entries) };
  const stop = taken ?? (await look(watch, 'stop', entries));
  return { stop, seen: await seenIn(watch.data, [...entries.filter(({ time }) => time <= stop.time), stop]) };
}
