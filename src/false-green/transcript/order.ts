// Puts a turn's events in the order in which they happened, where that is not the order of their records.
import type { Call, TurnEvent } from './turn.js';

/** An event with no time of its own stays behind the one before it. */
export function inOrderOfTime(events: TurnEvent[], dropped: ReadonlySet<TurnEvent>): TurnEvent[] {
  let last = 0;
  const timed = events.map((event) => ({ event, time: (last = event.time ?? last) }));
  const kept = timed.filter(({ event }) => !dropped.has(event)).sort((a, b) => a.time - b.time);
  return resettled(
    events,
    kept.map(({ event }) => event),
  );
}

export interface Placed {
  call: Call;
  /** The index of the event that it follows, or -1. */
  after: number;
}

/** A sub-agent works while its parent does, so each call goes after the last of the parent's events that is not later. */
export function place(calls: Call[], events: TurnEvent[], delegatedAt: number): Placed[] {
  let after = delegatedAt;
  let next = delegatedAt + 1;
  return calls.map((call) => {
    for (let event = events[next]; event; event = events[++next]) {
      if (event.kind === 'message' && event.time === undefined) continue;
      if (event.time === undefined || call.time === undefined || event.time > call.time) break;
      after = next;
    }
    return { call, after };
  });
}

export function merge(events: TurnEvent[], added: Placed[]): TurnEvent[] {
  const following = Array.from({ length: events.length + 1 }, (): Call[] => []);
  for (const { call, after } of added.toSorted((a, b) => (a.call.time ?? 0) - (b.call.time ?? 0)))
    following[after + 1]?.push(call);
  const merged = following.flatMap((calls, index) => [...calls, ...events.slice(index, index + 1)]);
  let total = 0;
  const countsThrough = following.map((calls, index) => (total += calls.length + (index > 0 ? 1 : 0)));
  return merged.map((event) => withSettled(event, (settledAt) => countsThrough[settledAt]));
}

/** A late outcome stays behind all the events that came before it. */
function resettled(before: TurnEvent[], after: TurnEvent[]): TurnEvent[] {
  const counts = new Map(after.map((event, index) => [event, index + 1]));
  let most = 0;
  const countsThrough = before.map((event) => (most = Math.max(most, counts.get(event) ?? 0)));
  return after.map((event, index) =>
    withSettled(event, (settledAt) => {
      const count = countsThrough[settledAt - 1] ?? 0;
      return count > index + 1 ? count : undefined;
    }),
  );
}

export function withSettled(event: TurnEvent, moved: (settledAt: number) => number | undefined): TurnEvent {
  if (event.kind !== 'call' || event.result?.settledAt === undefined) return event;
  return { ...event, result: { ...event.result, settledAt: moved(event.result.settledAt) } };
}
