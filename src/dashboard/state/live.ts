import { followEvents } from '../../client/events.js';
import type { AuditEvent } from '../../contract/log.js';
import { account, api } from './account.js';
import { Value } from './value.js';

/** An event, or undefined when anything may have changed. */
export const changes = new Value<AuditEvent | undefined>(undefined);
export const connection = new Value<'connecting' | 'live' | 'offline'>('connecting');

const POLL_MS = 10_000;
const PING_MS = 4000;

let stream = new AbortController();

/**
 * Follows the service's events until the returned function is called. A browser allows six connections to one
 * HTTP/1.1 host, so a hidden tab polls instead: six streams would leave none to answer a gate with.
 */
export function goLive(): () => void {
  const poll = setInterval(() => {
    if (document.hidden || connection.get() !== 'live') changes.set(undefined);
    // A service that is frozen keeps its stream open, and would look live until the stream's own limit.
    else
      api()
        .GET('/healthz', { signal: AbortSignal.timeout(PING_MS) })
        .catch(reconnect);
  }, POLL_MS);
  const listening = new AbortController();
  for (const type of ['visibilitychange', 'online', 'offline'])
    addEventListener(type, restart, { signal: listening.signal });
  restart();
  return () => {
    listening.abort();
    stream.abort();
    clearInterval(poll);
  };
}

/** For when a call got no reply: the page is offline until a new stream opens. */
export function reconnect(): void {
  connection.set('offline');
  restart();
}

function restart(): void {
  stream.abort();
  stream = new AbortController();
  if (!navigator.onLine) connection.set('offline');
  if (!document.hidden && account.get().state === 'signed-in') void follow(stream.signal);
}

async function follow(signal: AbortSignal): Promise<void> {
  const onConnection = (connected: boolean): void => {
    connection.set(connected ? 'live' : 'offline');
    if (connected) changes.set(undefined);
  };
  try {
    for await (const event of followEvents(api(), { signal, onConnection })) changes.set(event);
  } catch {
    // The stream was refused. Polling goes on, and shows the reason.
    connection.set('offline');
  }
}

/** Runs `job` now, or once more after the present run and a rest: a burst of events costs two runs. */
export function coalesced(job: () => Promise<void>, restMs: number): () => void {
  let running = false;
  let wanted = false;
  const run = async (): Promise<void> => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await job();
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    running = false;
  };
  return () => void run();
}
