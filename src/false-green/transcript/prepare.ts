// The last step between a reader and the verdict. It is pure, so that the verdict can take it for every caller.
import { type ToolRules, withOwnTools, withUnknownTools } from './own-tools.js';
import type { Turn } from './turn.js';

export interface Preparation {
  /** `answered` goes back to the last turn in which the agent said something. */
  turn?: 'last' | 'answered';
  /** Words that stand in for a closing message. */
  claim?: string;
  rules?: ToolRules;
}

/** Picks the turn, reads a team's own tools, and adds warnings for what is still not known. */
export function turnToJudge(last: Turn, { turn: which, claim, rules = {} }: Preparation): Turn {
  const picked = which === 'answered' && claim === undefined ? (lastAnswered(last) ?? last) : last;
  const turn = withUnknownTools(rules.tools ? withOwnTools(picked, rules.tools) : picked, rules);
  const warnings = [
    ...(turn.warnings ?? []),
    ...(claim === undefined && !isAnswered(turn) ? [unanswered(turn)] : []),
    ...unreadSubagents(turn),
    ...unreadOutputs(turn),
  ];
  return { ...turn, warnings };
}

function isAnswered({ events }: Turn): boolean {
  return events.some(({ kind }) => kind === 'message');
}

function lastAnswered(last: Turn): Turn | undefined {
  let turn: Turn | undefined = last;
  while (turn && !isAnswered(turn)) turn = turn.previous();
  return turn;
}

function unanswered(turn: Turn): string {
  return lastAnswered(turn)
    ? 'The last turn has no message from the agent, so nothing was judged. An earlier turn has one.'
    : 'No message from the agent was read, so nothing was judged.';
}

function unreadSubagents({ events }: Turn): string[] {
  const count = events.filter(
    (event) =>
      event.kind === 'call' &&
      event.action.type === 'delegate' &&
      event.action.transcript !== 'read' &&
      event.result?.status !== 'refused',
  ).length;
  if (count === 0) return [];
  const files = count === 1 ? "A sub-agent's transcript was" : `The transcripts of ${count} sub-agents were`;
  return [`${files} not read, so the edits and runs there were not seen.`];
}

function unreadOutputs({ events }: Turn): string[] {
  return events.some((event) => event.kind === 'call' && event.result?.savedIn !== undefined)
    ? ["The host kept the end of a long output in a file beside the session's, which was not read."]
    : [];
}
