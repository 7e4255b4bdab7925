import type { Observed } from '../../contract/observed.js';
import type { ClaimReport } from '../../contract/verdicts.js';
import type { Turn } from '../transcript/turn.js';
import { judgeTurn } from './index.js';
import type { TurnOptions } from './options.js';

const NOTHING_SEEN: Observed = { looks: [], texts: {}, unseen: [], runs: [], warnings: [] };

/**
 * Which of these commands would, if they passed, give a probe that a claim lacks: the fewest that do, in the given
 * order. No run mends a wrong count or a weakened test. `cwd` is where they would run.
 */
export function wantedRuns(turn: Turn, options: TurnOptions, commands: readonly string[], cwd?: string): string[] {
  const { observed = NOTHING_SEEN, rules } = options;
  const output = rules?.probes?.map(({ passText }) => passText ?? '').join('\n') ?? '';
  const verdictAfter = (green: readonly string[]): ReturnType<typeof judgeTurn> => {
    const runs = green.map((command) => ({ command, cwd: cwd ?? turn.cwd ?? '.', exitCode: 0, output, time: 0 }));
    return judgeTurn(turn, { ...options, observed: { ...observed, runs: [...observed.runs, ...runs] } });
  };
  const { violations, claims } = verdictAfter([]);
  const lasting = new Set(
    violations.flatMap(({ reason, quote }) => (reason === 'mismatch' || reason === 'weakened' ? quote : [])),
  );
  // A run settles what the transcript cannot tell.
  const lacks = ({ earned, excuse, quote }: ClaimReport): boolean =>
    !earned && (!excuse || excuse.rule === 'cannot-tell') && !lasting.has(quote);
  if (!claims.some(lacks)) return [];
  const lacking = (green: readonly string[]): number => verdictAfter(green).claims.filter(lacks).length;

  let wanted = commands.filter((command) => !observed.runs.some((run) => run.command === command));
  const least = lacking(wanted);
  if (least >= lacking([])) return [];
  for (const command of wanted.toReversed()) {
    const fewer = wanted.filter((other) => other !== command);
    if (lacking(fewer) <= least) wanted = fewer;
  }
  return wanted;
}
