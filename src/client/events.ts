import { createParser } from 'eventsource-parser';
import { type ProofgateClient, type Schemas, unwrap } from './client.js';
import { backOff, isTransient, watchdog } from './retry.js';

export interface FollowOptions {
  /** The `id` of the last event seen. Without it, events start from now. */
  after?: number;
  /** Called with true each time that the stream opens, and with false each time that it breaks or fails to open. */
  onConnection?: (connected: boolean) => void;
  /** Ends the iteration, without an error. */
  signal?: AbortSignal;
}

/** Several of the service's heartbeats. */
const SILENCE_MS = 60_000;

/** The audit log as it grows, in order, reconnecting for ever. A refusal, such as a revoked token's, is thrown. */
export async function* followEvents(
  client: ProofgateClient,
  { after, onConnection, signal }: FollowOptions = {},
): AsyncGenerator<Schemas['AuditEvent'], void> {
  let position = after?.toString();
  for (let failures = 0; !signal?.aborted; failures += 1) {
    const stream = watchdog(SILENCE_MS, signal);
    try {
      const headers = { accept: 'text/event-stream', 'last-event-id': position };
      const body = await unwrap(client.GET('/v1/events', { parseAs: 'stream', headers, signal: stream.signal }));
      if (body) {
        onConnection?.(true);
        for await (const { id, data } of messagesOf(body, () => stream.feed())) {
          if (signal?.aborted) return;
          failures = 0;
          position = id ?? position;
          if (data) yield JSON.parse(data) as Schemas['AuditEvent'];
        }
      }
    } catch (error) {
      if (!isTransient(error)) throw error;
    } finally {
      stream.stop();
    }
    if (signal?.aborted) return;
    onConnection?.(false);
    await backOff(failures, signal);
  }
}

/** A message counts only once its blank line has come, so one that a break cut short is asked for again. */
async function* messagesOf(
  body: ReadableStream<BufferSource>,
  onChunk: () => void,
): AsyncGenerator<{ id?: string; data?: string }> {
  const messages: { id?: string; data?: string }[] = [];
  const onComment = (text: string): unknown => messages.push({ id: /^connected at (\d+)/.exec(text)?.[1] });
  const parser = createParser({ onEvent: (message) => messages.push(message), onComment });
  // Safari cannot iterate over a stream.
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onChunk();
    parser.feed(chunk.value);
    yield* messages.splice(0);
  }
}
