// A background job belongs to the turn in which its outcome arrives, as of the moment at which it started.
import { joinReport, type Report, type TurnBuilder } from './builder.js';
import { withSettled } from './order.js';
import type { Call, Turn, TurnEvent } from './turn.js';

/** How many turns back a job's start is looked for. */
const TURNS_BACK = 4;

type Jobs = Pick<TurnBuilder, 'jobs' | 'strayReports'>;

const JOBS = new WeakMap<Turn, Jobs>();

export function noteJobs(turn: Turn, { jobs, strayReports }: Jobs): void {
  if (jobs.size + strayReports.length > 0) JOBS.set(turn, { jobs, strayReports });
}

/** Puts the commands of earlier turns that this one reports on before its own events, with the edits made since. */
export function withLateJobs(turn: Turn): Turn {
  const reports = JOBS.get(turn)?.strayReports ?? [];
  if (reports.length === 0 || turn.events.length === 0) return turn;
  const history: Turn[] = [];
  const startOf = ({ job }: Report): Call | undefined =>
    history.map((earlier) => JOBS.get(earlier)?.jobs.get(job)).find(Boolean);
  while (history.length < TURNS_BACK && !reports.every(startOf)) {
    const earlier = (history.at(-1) ?? turn).previous();
    if (!earlier) break;
    history.push(earlier);
  }

  const copies = new Map<TurnEvent, Call>();
  for (const report of reports) {
    const call = startOf(report);
    if (call?.action.type !== 'shell' || call.result?.status !== 'running') continue;
    const copy = copies.get(call) ?? { ...call, result: { ...call.result } };
    copies.set(call, copy);
    if (copy.result) joinReport(copy.result, report);
  }
  const past = history.reverse().flatMap(({ events }) => events);
  const first = past.findIndex((event) => copies.has(event));
  if (first < 0) return turn;
  const carried = past.slice(first).flatMap((event) => copies.get(event) ?? changesOf(event));
  const events = [...carried, ...turn.events].map((event) => withSettled(event, (at) => at + carried.length));
  return { ...turn, events };
}

/** What an earlier call did to the files, without anything that it proved. */
function changesOf(event: TurnEvent): Call[] {
  if (event.kind !== 'call') return [];
  if (event.action.type === 'edit') return [event];
  return event.changed ? [{ ...event, action: { type: 'other' } }] : [];
}
