import { ProofgateError } from '../../client/api.js';
import { unwrap } from '../../client/client.js';
import type { Gate } from '../../contract/gates.js';
import { announce } from '../announce.js';
import { api, messageOf } from './account.js';
import { changes, coalesced } from './live.js';
import { Value } from './value.js';

// Rows keep their places: a new gate joins the end, and one that resolves stays until `sweep` removes it.

export interface Row {
  gate: Gate;
  /** When this tab saw it resolve. */
  settledAt?: number;
}

interface Inbox {
  rows?: Row[];
  error?: string;
  /** Counts the times that rows moved. */
  moves: number;
}

export const inbox = new Value<Inbox>({ moves: 0 });

export const SHOWN_ROWS = 100;
/** Past this many changed gates, one list is cheaper than a call for each. */
const MOST_SINGLE_READS = 20;
const RETRY_MS = 3000;
/** Most reviews end within this, and a gate that one approves should not flash through the inbox. */
const REVIEW_GRACE_MS = 1000;

export function isOpen({ gate }: Row): boolean {
  return gate.state === 'open';
}

export function mergeGates(gates: Gate[]): void {
  const news = new Map(gates.map((gate) => [gate.id, gate]));
  const known = inbox.get().rows;
  const rows = (known ?? []).map((row): Row => {
    const gate = news.get(row.gate.id);
    news.delete(row.gate.id);
    // A slow reply can be older than what is known, and no gate reopens.
    if (!gate || !isOpen(row)) return row;
    return { gate, settledAt: gate.state === 'open' ? undefined : Date.now() };
  });
  const arrivals = [...news.values()].filter(({ state }) => state === 'open').sort((a, b) => (a.id < b.id ? -1 : 1));
  rows.push(...arrivals.map((gate) => ({ gate })));
  // Those behind the limit are not on the screen, so they can be put in the order in which they will be needed.
  const behind = rows.splice(SHOWN_ROWS).sort((a, b) => a.gate.expiresAt.localeCompare(b.gate.expiresAt));
  inbox.set({ rows: [...rows, ...behind], moves: inbox.get().moves });
  if (known && arrivals[0])
    announce(arrivals[1] ? `${arrivals.length} new gates.` : `New gate: ${arrivals[0].request.summary.slice(0, 200)}`);
}

export function sweep(shouldGo: (row: Row, index: number) => boolean): void {
  const { rows = [], moves, error } = inbox.get();
  const kept = rows.filter((row, index) => !shouldGo(row, index));
  if (kept.length === rows.length) return;
  // Even the last row's going can move the others, when the page was scrolled to its end.
  const moved = rows.slice(0, SHOWN_ROWS).some((row, index) => row !== kept[index]);
  inbox.set({ rows: kept, error, moves: moves + Number(moved) });
}

export function readGate(id: string): Promise<Gate> {
  return unwrap(api().GET('/v1/gates/{id}', { params: { path: { id } } }));
}

async function readEach(ids: string[]): Promise<Gate[]> {
  const gates: Gate[] = [];
  for (let start = 0; start < ids.length; start += MOST_SINGLE_READS) {
    const batch = await Promise.all(ids.slice(start, start + MOST_SINGLE_READS).map(readIfKept));
    gates.push(...batch.flat());
  }
  return gates;
}

async function readIfKept(id: string): Promise<Gate[]> {
  try {
    return [await readGate(id)];
  } catch (error) {
    if (!(error instanceof ProofgateError && error.code === 'not_found')) throw error;
    sweep(({ gate }) => gate.id === id);
    return [];
  }
}

/** Every open gate, and what became of the rows that are no longer among them. */
async function readAll(): Promise<Gate[]> {
  const open = new Map<string, Gate>();
  let cursor: string | undefined;
  do {
    const page = await unwrap(api().GET('/v1/gates', { params: { query: { state: 'open', limit: 500, cursor } } }));
    for (const gate of page.items) open.set(gate.id, gate);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  const hasLeft = (row: Row): boolean => isOpen(row) && !open.has(row.gate.id);
  sweep((row, index) => index >= SHOWN_ROWS && hasLeft(row));
  const left = (inbox.get().rows ?? []).filter(hasLeft);
  return [...open.values(), ...(await readEach(left.map(({ gate }) => gate.id)))];
}

/** Keeps `inbox` current until the returned function is called. */
export function watchInbox(): () => void {
  let changed: Set<string> | undefined;
  let watching = true;
  let retry: ReturnType<typeof setTimeout> | undefined;
  const refresh = coalesced(async () => {
    if (!watching) return;
    const ids = changed && changed.size <= MOST_SINGLE_READS ? [...changed] : undefined;
    changed = new Set();
    try {
      const gates = await (ids ? readEach(ids) : readAll());
      if (watching) mergeGates(gates);
    } catch (error) {
      changed = undefined;
      if (watching) inbox.set({ ...inbox.get(), error: messageOf(error) });
      clearTimeout(retry);
      retry = setTimeout(refresh, RETRY_MS);
    }
  }, 150);
  const note = (gateId?: string): void => {
    changed = gateId ? changed?.add(gateId) : undefined;
    refresh();
  };
  const inGrace = new Set<string>();
  // A gate brings the older ones in with it, so that every tab lists them in the order in which they opened.
  const admit = (gateId: string): void => {
    for (const older of inGrace) if (older <= gateId && inGrace.delete(older)) changed?.add(older);
    note(gateId);
  };
  const unsubscribe = changes.subscribe((event) => {
    if (!event) return note();
    const { type, gateId } = event;
    if (gateId && type === 'gate.opened') {
      inGrace.add(gateId);
      setTimeout(() => inGrace.has(gateId) && admit(gateId), REVIEW_GRACE_MS);
    }
    if (gateId && type === 'gate.needs_human') admit(gateId);
    if (gateId && type === 'gate.resolved') note(gateId);
  });
  refresh();
  return () => {
    watching = false;
    unsubscribe();
    inbox.set({ moves: 0 });
  };
}
