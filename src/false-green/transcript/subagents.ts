import { DEFAULT_READ_LIMITS, type ReadLimits } from './limits.js';
import { merge, type Placed, place } from './order.js';
import { readTurns } from './read.js';
import { filesBeside, filesInMemory, type NamedFile, type SessionFiles, withSavedOutput } from './session-files.js';
import type { Call, Turn, TurnEvent } from './turn.js';

/**
 * Completes a turn from the files beside its transcript: the calls of its sub-agents, in order of time, and the ends of
 * long outputs. A sub-agent whose file is missing, broken or larger than a turn is marked `unreadable`.
 */
export function withSubagents(turn: Turn, transcriptPath: string, limits: ReadLimits = DEFAULT_READ_LIMITS): Turn {
  return withFiles(turn, filesBeside(transcriptPath), limits);
}

/** The same, from files that were sent with the transcript. */
export function withSubagentFiles(turn: Turn, files: readonly NamedFile[], limits = DEFAULT_READ_LIMITS): Turn {
  return files.length > 0 ? withFiles(turn, filesInMemory(files), limits) : turn;
}

function withFiles(turn: Turn, files: SessionFiles, limits: ReadLimits): Turn {
  const warnings = new Set(turn.warnings);
  /** Each file is read once, however often its agent is resumed. One that names an ancestor adds nothing. */
  const readable = new Map([[files.own, true]]);

  /** What a sub-agent did from `since` to the end of the turn. */
  function callsIn(path: string, since: number | undefined, handOver?: Call): Call[] {
    if (readable.has(path)) return [];
    const turns = files.read(path, (source) =>
      source.size > limits.turnBytes ? undefined : [...readTurns(source, limits)],
    );
    readable.set(path, turns !== undefined);
    const isInTurn = ({ time }: Call): boolean =>
      time === undefined || (time >= (since ?? 0) && time < (turn.until ?? Number.POSITIVE_INFINITY));
    return ownTurns(turns ?? [], handOver).flatMap((child) => {
      for (const warning of child.warnings ?? []) warnings.add(warning);
      const calls = completed(child).filter((event) => event.kind === 'call');
      return calls.filter(isInTurn).map(asSubagents);
    });
  }

  function completed(parent: Turn): TurnEvent[] {
    const added: Placed[][] = [];
    const events = parent.events.map((event, index): TurnEvent => {
      if (event.kind !== 'call') return event;
      const { action, result } = event;
      if (action.type !== 'delegate') return result ? { ...event, result: withSavedOutput(result, files) } : event;
      if (action.transcript || !(action.agentId ?? action.workflowId)) return event;
      const paths = files.subagents(turn.format, action);
      for (const path of paths ?? []) added.push(place(callsIn(path, event.time, event), parent.events, index));
      const transcript = paths?.every((path) => readable.get(path)) ? 'read' : 'unreadable';
      // An export comes without its sub-agents, and its `patch` parts list what they changed.
      if (transcript === 'unreadable' && turn.format === 'opencode') return event;
      return { ...event, action: { ...action, transcript } };
    });
    for (const agentId of parent.from === undefined ? [] : (parent.lateAgents ?? []))
      for (const path of files.subagents(turn.format, { agentId }) ?? [])
        added.push(place(callsIn(path, parent.from), parent.events, -1));
    return merge(events, added.flat());
  }

  let before: { turn: Turn | undefined } | undefined;
  function previous(): Turn | undefined {
    const earlier = turn.previous();
    return (before ??= { turn: earlier && withFiles(earlier, files, limits) }).turn;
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

function asSubagents({ result, ...call }: Call): Call {
  return {
    ...call,
    result: result && { ...result, settledAt: undefined },
    subagent: true,
  };
}
