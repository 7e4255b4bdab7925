import { resolve } from 'node:path';
import { DEFAULT_READ_LIMITS, type ReadLimits } from './limits.js';
import { merge, type Placed, place } from './order.js';
import { readTurns } from './read.js';
import { readFile, subagentFiles, withSavedOutput } from './session-files.js';
import type { Call, Turn, TurnEvent } from './turn.js';

/**
 * Completes a turn from the files beside its transcript: the calls of its sub-agents, in order of time, and the ends of
 * long outputs. A sub-agent whose file is missing, broken or larger than a turn is marked `unreadable`.
 */
export function withSubagents(turn: Turn, transcriptPath: string, limits: ReadLimits = DEFAULT_READ_LIMITS): Turn {
  const warnings = new Set(turn.warnings);
  /** Each file is read once, however often its agent is resumed. One that names an ancestor adds nothing. */
  const readable = new Map([[resolve(transcriptPath), true]]);

  /** What a sub-agent did from `since` to the end of the turn. */
  function callsIn(path: string, parent: Turn, since: number | undefined, handOver?: Call): Call[] {
    if (readable.has(path)) return [];
    const turns = readFile(path, (source) =>
      source.size > limits.turnBytes ? undefined : [...readTurns(source, limits)],
    );
    readable.set(path, turns !== undefined);
    const isInTurn = ({ time }: Call): boolean =>
      time === undefined || (time >= (since ?? 0) && time < (turn.until ?? Number.POSITIVE_INFINITY));
    return ownTurns(turns ?? [], handOver).flatMap((child) => {
      for (const warning of child.warnings ?? []) warnings.add(warning);
      const calls = completed(child).filter((event) => event.kind === 'call');
      return calls.filter(isInTurn).map((call) => asSubagents(call, child.cwd === parent.cwd ? undefined : child.cwd));
    });
  }

  function completed(parent: Turn): TurnEvent[] {
    const added: Placed[][] = [];
    const events = parent.events.map((event, index): TurnEvent => {
      if (event.kind !== 'call') return event;
      const { action, result } = event;
      if (action.type !== 'delegate')
        return result ? { ...event, result: withSavedOutput(result, transcriptPath) } : event;
      if (action.transcript || !(action.agentId ?? action.workflowId)) return event;
      const paths = subagentFiles(transcriptPath, turn.format, action);
      for (const path of paths ?? []) added.push(place(callsIn(path, parent, event.time, event), parent.events, index));
      const transcript = paths?.every((path) => readable.get(path)) ? 'read' : 'unreadable';
      return { ...event, action: { ...action, transcript } };
    });
    for (const agentId of parent.from === undefined ? [] : (parent.lateAgents ?? []))
      for (const path of subagentFiles(transcriptPath, turn.format, { agentId }) ?? [])
        added.push(place(callsIn(path, parent, parent.from), parent.events, -1));
    return merge(events, added.flat());
  }

  let before: { turn: Turn | undefined } | undefined;
  function previous(): Turn | undefined {
    const earlier = turn.previous();
    return (before ??= { turn: earlier && withSubagents(earlier, transcriptPath, limits) }).turn;
  }
  const events = completed(turn);
  return { ...turn, events, warnings: [...warnings], previous };
}

/** A fork's file starts with a copy of its parent's history, under new times. The copy ends with the hand-over. */
function ownTurns(turns: Turn[], handOver: Call | undefined): Turn[] {
  const holds = ({ events }: Turn): boolean =>
    events.some((event) => event.kind === 'call' && event.action.type === 'delegate' && event.id === handOver?.id);
  return handOver?.id ? turns.slice(turns.findIndex(holds) + 1) : turns;
}

/** `cwd` is the sub-agent's folder where that is not its parent's, as in a worktree of its own. */
function asSubagents({ action, result, ...call }: Call, cwd: string | undefined): Call {
  return {
    ...call,
    action: action.type === 'shell' && cwd !== undefined ? { cwd, ...action } : action,
    result: result && { ...result, settledAt: undefined },
    subagent: true,
  };
}
