import { setTimeout as sleep } from 'node:timers/promises';
import { type EventRecord, eventsAfter, lastEventId } from './events.js';
import type { Store } from './store.js';

/** Follows the event log, so that what any replica commits wakes whoever waits on this one. */
export interface Feed {
  /** Calls back on each event of one gate, and when the feed closes. Gives the function that stops it. */
  watchGate(gateId: string, listener: () => void): () => void;
  /** The events after `id`, in order and in batches, at the reader's own pace, until the signal or the feed ends. */
  follow(id: number, signal: AbortSignal): AsyncGenerator<EventRecord[]>;
  /** Where a new reader starts: every event that commits from now on comes after it. */
  position(): Promise<number>;
  readonly closed: boolean;
  close(): void;
}

const BATCH = 256;
// A notification can be lost with its connection, and a command on the host sends none.
const POLL_MS = 1000;
// A gap in the ids is nearly always a commit that is about to end.
const GAP_MS = 5;

export async function openFeed(store: Store): Promise<Feed> {
  const watchers = new Map<string, Set<() => void>>();
  const followers = new Set<() => void>();
  // No event up to `settled` can still appear, and those up to `head` have been told.
  let settled = await store.settledEventId();
  let head = settled;
  let gapAfter = -1;
  let hasIgnored = false;
  // Followers that keep up all want the same batch, so they share it.
  let latest = { after: -1, events: [] as EventRecord[] };
  let state: 'idle' | 'reading' | 'behind' = 'idle';
  let closed = false;

  const isHeard = (): boolean => watchers.size + followers.size > 0;

  /** Transactions commit side by side, so a later id can appear first. It is held back until those before it are known. */
  async function advance(): Promise<void> {
    const found = await eventsAfter(store.read, head, BATCH);
    const gap = found.findIndex(({ id }, at) => id > settled && id !== (found[at - 1]?.id ?? head) + 1);
    tell(gap < 0 ? found : found.slice(0, gap));
    if (gap >= 0 || found.length === BATCH) state = 'behind';
    if (gap < 0) return;
    if (gapAfter === head) settled = await store.settledEventId();
    else await sleep(GAP_MS);
    gapAfter = head;
  }

  /** With nobody to tell, the events need not be read. */
  async function skip(): Promise<void> {
    if ((await lastEventId(store.read)) > head) settled = await store.settledEventId();
    if (isHeard()) state = 'behind';
    else head = Math.max(head, settled);
  }

  function tell(events: EventRecord[]): void {
    if (events.length === 0) return;
    latest = { after: head, events };
    head = events.at(-1)?.id ?? head;
    for (const gateId of new Set(events.map((event) => event.gateId))) {
      if (gateId) for (const listener of watchers.get(gateId) ?? []) listener();
    }
    for (const wake of followers) wake();
  }

  function catchUp(): void {
    if (closed) return;
    if (state !== 'idle') {
      state = 'behind';
      return;
    }
    state = 'reading';
    // A failed read leaves the head where it was, and the next poll starts from there.
    hasIgnored = !isHeard();
    void (hasIgnored ? skip() : advance())
      .catch(() => {
        state = 'reading';
      })
      .then(() => {
        const again = state === 'behind';
        state = 'idle';
        if (again) onChange();
      });
  }

  function onChange(): void {
    if (isHeard()) catchUp();
    else hasIgnored = true;
  }

  function nextChange(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        followers.delete(wake);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      followers.add(wake);
      signal.addEventListener('abort', wake);
      if (hasIgnored) catchUp();
    });
  }

  const poll = setInterval(catchUp, POLL_MS).unref();
  store.signals.on('changed', onChange);

  return {
    watchGate(gateId, listener) {
      const listeners = watchers.get(gateId) ?? new Set();
      watchers.set(gateId, listeners.add(listener));
      if (hasIgnored) catchUp();
      return () => {
        if (listeners.delete(listener) && listeners.size === 0) watchers.delete(gateId);
      };
    },
    async *follow(id, signal) {
      // An id past the end is from before a restore, and waiting for it would skip what comes next.
      let cursor = id > head ? Math.min(id, await lastEventId(store.read)) : id;
      while (!closed && !signal.aborted) {
        if (cursor >= head) {
          await nextChange(signal);
          continue;
        }
        const known = head;
        const events =
          latest.after === cursor
            ? latest.events
            : (await eventsAfter(store.read, cursor, BATCH)).filter((event) => event.id <= known);
        cursor = events.at(-1)?.id ?? known;
        yield events;
      }
    },
    position: () => store.settledEventId(),
    get closed() {
      return closed;
    },
    close() {
      closed = true;
      clearInterval(poll);
      store.signals.off('changed', onChange);
      for (const listeners of [...watchers.values(), followers]) for (const listener of listeners) listener();
    },
  };
}
