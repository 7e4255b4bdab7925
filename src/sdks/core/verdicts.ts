import type { Verdict } from '../../contract/verdicts.js';
import { readParsedTurn, type Turn } from '../../false-green/transcript/index.js';
import { judgeTurn } from '../../false-green/verdict/index.js';
import type { StopEvent } from '../../hosts/core/host.js';
import { answerStop } from '../../hosts/core/stop.js';
import { maskDeep } from '../../shell/mask.js';
import type { SdkSetup } from './options.js';

export interface Judgement {
  /** Absent for a turn that could not be judged, of which `onNotice` hears. */
  verdict?: Verdict;
  /** What to tell the agent, as the user's next message. Absent when the turn may end. */
  feedback?: string;
}

export interface Ending extends Pick<StopEvent, 'claim' | 'subagent'> {
  session?: string;
  /** How often this turn has been sent back. */
  blocks: number;
}

const REPORT_MS = 2000;

/** Judges the end of a turn as the Stop hook does. `withTurn` lends out the turn, which may be read from a file. */
export async function judgeEnding(
  setup: SdkSetup,
  { blocks, claim, subagent, session: named }: Ending,
  withTurn: (judge: (turn: Turn) => Verdict) => Verdict | Promise<Verdict>,
): Promise<Judgement> {
  const { api, policy, rules, sdk: host } = setup;
  const session = setup.session ?? named ?? setup.ownSession;
  let verdict: Verdict | undefined;
  const { block, notice } = await answerStop(
    { kind: 'stop', session, subagent, isRepeat: true },
    setup.stop,
    { get: () => blocks, set: () => undefined },
    {
      judge: async () => (verdict = await withTurn((turn) => judgeTurn(turn, { policy, rules, claim }))),
      report: async (made) =>
        api?.('POST', '/v1/hooks/verdicts', { body: { session, host, verdict: maskDeep(made) }, timeoutMs: REPORT_MS }),
    },
  );
  if (verdict) setup.onVerdict?.(verdict);
  if (notice) setup.onNotice(notice);
  return { verdict, feedback: block };
}

/** The same for an SDK's history, which does not record the folder that its tools work in. */
export function judgeHistory(setup: SdkSetup, ending: Ending, history: unknown): Promise<Judgement> {
  return judgeEnding(setup, ending, (judge) => judge({ ...readParsedTurn(history), cwd: setup.cwd }));
}
