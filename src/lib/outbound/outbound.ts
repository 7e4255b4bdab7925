import { randomUUID } from 'node:crypto';
import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { Agent, type Dispatcher, request } from 'undici';
import { signedHeaders } from '../signature.js';
import { isLinkLocal } from './address.js';

export interface SignedCall {
  url: string;
  /** More than one during a rotation. */
  secret: string | string[];
  body: unknown;
  /** The deadline for the whole exchange, the reply's body included. */
  signal: AbortSignal;
  /** The same on a retry, so that the receiver can tell it from a new call. */
  id?: string;
  maxReplyBytes?: number;
}

/** `json` is undefined for a body that is not JSON. `failure` says why, unless the status is 200. */
export type PostResult =
  | { status: number; json: unknown; failure?: string }
  | { status?: undefined; json?: undefined; failure: string; isUnreached: boolean };

/** `failure` is undefined for any 2xx. */
export interface Receipt {
  status?: number;
  failure?: string;
  retryAfterMs?: number;
}

/** Every call that the service makes. None follows a redirect or reaches a link-local address. */
export interface Outbound {
  post(call: SignedCall): Promise<PostResult>;
  /** A POST of whose reply only the status and headers are read. */
  deliver(call: SignedCall): Promise<Receipt>;
  /** The status of a GET, whose body is not read. */
  status(url: string, signal: AbortSignal): Promise<number>;
  /** For a provider's SDK. It sends text, and reads the whole reply. Throws an `OutboundError`. */
  fetch: (url: string | URL | Request, init?: RequestInit) => Promise<Response>;
  close(): Promise<void>;
}

/** A call that got no usable reply. The message holds no URL and nothing that the other side sent. */
export class OutboundError extends Error {
  override readonly name = 'OutboundError';

  constructor(
    readonly kind: 'network' | 'timeout' | 'too_large' | 'forbidden_address',
    message: string,
  ) {
    super(message);
  }
}

const DEFAULT_REPLY_BYTES = 1024 * 1024;

export function createOutbound(): Outbound {
  const dispatcher = new Agent({ connect: { lookup: guardedLookup } });

  function send({
    url,
    secret,
    body,
    signal,
    id = `msg_${randomUUID()}`,
  }: SignedCall): Promise<Dispatcher.ResponseData> {
    const text = JSON.stringify(body);
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'proofgate',
      ...signedHeaders(secret, id, text),
    };
    return request(url, { dispatcher, method: 'POST', headers, body: text, signal });
  }

  return {
    post: (call) =>
      guarded(call.url, call.signal, async () => {
        const { statusCode: status, body } = await send(call);
        const failure = status === 200 ? undefined : `it answered with status ${status}`;
        return { status, failure, json: await readJson(body, call.maxReplyBytes ?? DEFAULT_REPLY_BYTES) };
      }).catch(({ message, kind }: OutboundError) => ({ failure: message, isUnreached: kind === 'network' })),
    deliver: (call) =>
      guarded(call.url, call.signal, async (): Promise<Receipt> => {
        const { statusCode: status, headers, body } = await send(call);
        body.on('error', () => {}).destroy();
        if (status >= 200 && status < 300) return { status };
        return { status, failure: `it answered with status ${status}`, retryAfterMs: delayOf(headers['retry-after']) };
      }).catch(({ message }: OutboundError) => ({ failure: message })),
    status: (url, signal) =>
      guarded(url, signal, async () => {
        const reply = await request(url, { dispatcher, headers: { 'user-agent': 'proofgate' }, signal });
        reply.body.on('error', () => {}).destroy();
        return reply.statusCode;
      }),
    fetch: (target, init) => {
      const { url, method, headers, signal } = new Request(target, init);
      return guarded(url, init?.signal ?? signal, async () => {
        const options = { dispatcher, method, headers: Object.fromEntries(headers), body: init?.body as string };
        const reply = await request(url, { ...options, signal: init?.signal });
        const body = await readBounded(reply.body, DEFAULT_REPLY_BYTES);
        const replyHeaders = Object.entries(reply.headers).map(([name, value]): [string, string] => [
          name,
          String(value),
        ]);
        return new Response(body.length > 0 ? body : null, { status: reply.statusCode, headers: replyHeaders });
      });
    },
    close: () => dispatcher.destroy(),
  };
}

/** `Retry-After` is a number of seconds, or a date. */
function delayOf(header: string | string[] | undefined): number | undefined {
  const text = String(header).trim();
  const ms = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return ms > 0 ? ms : undefined;
}

function forbidden(): OutboundError {
  return new OutboundError('forbidden_address', 'its address is link-local');
}

async function guarded<T>(url: string, signal: AbortSignal, exchange: () => Promise<T>): Promise<T> {
  try {
    // undici skips the lookup for an IP literal, so that case is checked here.
    if (isLinkLocal(new URL(url).hostname)) throw forbidden();
    return await exchange();
  } catch (error) {
    if (error instanceof OutboundError) throw error;
    if (signal.aborted) throw new OutboundError('timeout', 'it did not answer in time');
    throw new OutboundError(
      'network',
      `it could not be reached (${(error as NodeJS.ErrnoException).code ?? 'network error'})`,
    );
  }
}

// Checking the addresses that the socket will use leaves no gap for a name to be pointed elsewhere.
const guardedLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return callback(error, found, family);
    const all = typeof found === 'string' ? [found] : found.map(({ address }) => address);
    callback(all.some(isLinkLocal) ? forbidden() : null, found, family);
  });
};

async function readBounded(body: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) throw new OutboundError('too_large', `its reply is longer than ${maxBytes} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readJson(body: AsyncIterable<Buffer>, maxBytes: number): Promise<unknown> {
  const bytes = await readBounded(body, maxBytes);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}
