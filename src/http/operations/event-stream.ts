import { once } from 'node:events';
import type { OutgoingHttpHeaders } from 'node:http';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../access/callers.js';
import { visibleEvents } from '../../access/visible-events.js';
import { timestamp } from '../../contract/common.js';
import type { AuditEvent } from '../../contract/log.js';
import type { Service } from '../../service.js';
import type { EventRecord } from '../../store/events.js';
import { isTokenLive } from '../../store/tokens.js';
import { departure } from '../route.js';

const HEARTBEAT_MS = 15_000;

export function eventView(event: EventRecord): AuditEvent {
  return { ...event, at: timestamp(event.at) };
}

// Streams that keep up are handed the same batch, which is then written out once for all of them.
const frames = new WeakMap<EventRecord[], Buffer>();

function framesOf(batch: EventRecord[]): Buffer {
  const frame = (event: EventRecord): string =>
    `id: ${event.id}\nevent: ${event.type}\ndata: ${JSON.stringify(eventView(event))}\n\n`;
  const bytes = frames.get(batch) ?? Buffer.from(batch.map(frame).join(''));
  frames.set(batch, bytes);
  return bytes;
}

/** Sends the log at the reader's own pace, so a slow one costs one batch. It ends with its token, or with the service. */
export async function streamEvents(
  { store, gates }: Service,
  caller: Caller,
  after: number | undefined,
  reply: FastifyReply,
): Promise<void> {
  // A place past the head comes from a database that has since been restored.
  const start = Math.min(after ?? Infinity, await gates.feed.position());
  const signal = departure(reply);
  const { raw } = reply.hijack();
  const headers = { 'content-type': 'text/event-stream', 'cache-control': 'no-store', 'x-accel-buffering': 'no' };
  raw.writeHead(200, { ...(reply.getHeaders() as OutgoingHttpHeaders), ...headers });
  // Each stream starts with its place. By the standard, a blank line before any `id` makes a reader forget its last one.
  // Some parsers drop an id that comes with no data, so the comment gives the place too.
  raw.write(`: connected at ${start}\nid: ${start}\n\n`);

  const mayRead = (): Promise<boolean> => isTokenLive(store.read, caller.id, store.now()).catch(() => false);
  const heartbeat = setInterval(() => {
    if (!raw.writableNeedDrain) raw.write(': heartbeat\n\n');
    void mayRead().then((may) => may || raw.destroy());
  }, HEARTBEAT_MS);
  try {
    for await (const batch of gates.feed.follow(start, signal)) {
      if (batch.some(({ type }) => type === 'token.revoked') && !(await mayRead())) break;
      const shown = await visibleEvents(store.read, caller, batch);
      if (shown.length > 0 && !raw.write(framesOf(shown))) await once(raw, 'drain', { signal });
    }
    raw.end();
  } catch {
    // The reader or the database went away. Either way the reader comes back with its place.
    raw.destroy();
  } finally {
    clearInterval(heartbeat);
  }
}
