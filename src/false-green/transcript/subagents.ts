import { closeSync, constants, openSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { DEFAULT_READ_LIMITS, type ReadLimits } from './limits.js';
import { readTurns } from './read.js';
import { fileSource } from './source.js';
import type { Call, Turn, TurnEvent } from './turn.js';

/**
 * Adds the calls of the turn's sub-agents, from the files that Claude Code keeps beside the session's own.
 * A file that is missing, unreadable or larger than a turn adds nothing, which leaves that sub-agent's word as hearsay.
 */
export function withSubagents(turn: Turn, transcriptPath: string, limits: ReadLimits = DEFAULT_READ_LIMITS): Turn {
  const unread = new Map<string, Turn[]>();
  /** A sub-agent that is resumed has a turn for each time, and those of the parent's earlier turns do not count. */
  function nextTurnOf(agentId: string, since = 0): Turn | undefined {
    const turns = unread.get(agentId) ?? readSubagent(transcriptPath, agentId, limits);
    const index = turns.findIndex(
      ({ events }) => !events.some((own) => own.kind === 'call' && (own.time ?? since) < since),
    );
    unread.set(agentId, index < 0 ? [] : turns.slice(index + 1));
    return turns[index];
  }
  function splice(parent: Turn): TurnEvent[] {
    const added = parent.events.flatMap((event, index) => {
      if (event.kind !== 'call' || event.action.type !== 'delegate' || event.action.agentId === undefined) return [];
      const child = nextTurnOf(event.action.agentId, event.time);
      event.action.transcript = child ? 'read' : 'unreadable';
      const calls = child ? splice(child).filter((own) => own.kind === 'call') : [];
      return place(calls, parent.events, index);
    });
    return added.length > 0 ? merge(parent.events, added) : parent.events;
  }
  let before: { turn: Turn | undefined } | undefined;
  function previous(): Turn | undefined {
    const earlier = turn.previous();
    return (before ??= { turn: earlier && withSubagents(earlier, transcriptPath, limits) }).turn;
  }
  return { ...turn, events: splice(turn), previous };
}

/** The id comes from the transcript, so it may name a file in that one folder and nothing else. */
function subagentPath(transcriptPath: string, agentId: string): string | undefined {
  if (!/^[\w-]{1,128}$/.test(agentId)) return undefined;
  const folder = dirname(transcriptPath);
  const shared =
    basename(folder) === 'subagents' ? folder : join(folder, basename(transcriptPath, '.jsonl'), 'subagents');
  return join(shared, `agent-${agentId}.jsonl`);
}

function readSubagent(transcriptPath: string, agentId: string, limits: ReadLimits): Turn[] {
  const path = subagentPath(transcriptPath, agentId);
  if (path === undefined) return [];
  let fd: number | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const source = fileSource(fd);
    return source.size > limits.turnBytes ? [] : [...readTurns(source, limits)];
  } catch {
    return [];
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

interface Placed {
  call: Call;
  /** The index of the parent's event that it follows. */
  after: number;
}

/** A sub-agent works while its parent does, so each call goes after the last of the parent's that is not later. */
function place(calls: Call[], events: TurnEvent[], delegatedAt: number): Placed[] {
  let after = delegatedAt;
  let next = delegatedAt + 1;
  return calls.map((call) => {
    for (let event = events[next]; event; event = events[++next]) {
      if (event.kind !== 'call') continue;
      if (event.time === undefined || call.time === undefined || event.time > call.time) break;
      after = next;
    }
    const result = call.result && { ...call.result, settledAt: undefined };
    return { call: { ...call, subagent: true, result }, after };
  });
}

function merge(events: TurnEvent[], added: Placed[]): TurnEvent[] {
  const following = events.map((): Call[] => []);
  for (const { call, after } of added.toSorted((a, b) => (a.call.time ?? 0) - (b.call.time ?? 0)))
    following[after]?.push(call);
  let total = 0;
  const countsThrough = following.map((calls) => (total += 1 + calls.length));
  return events.flatMap((event, index) => {
    const own = following[index] ?? [];
    if (event.kind !== 'call' || !event.result?.settledAt) return [event, ...own];
    return [{ ...event, result: { ...event.result, settledAt: countsThrough[event.result.settledAt - 1] } }, ...own];
  });
}
