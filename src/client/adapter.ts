import { signerOf } from '../lib/signature.js';
import { ProofgateError } from './api.js';
import { type Judgement, type OpenReview, readReview } from './review.js';

export interface AdapterOptions {
  /** What `PUT /v1/adapters/{name}` gave. */
  secret: string;
  review: (review: OpenReview) => Judgement | Promise<Judgement>;
  /** Hears what `review` throws; `console.error` by default. The review fails, and the gate stays open for a human. */
  onError?: (error: unknown) => void;
  /** 8 MiB by default, which is well above the service's default limit on a gate's body. */
  maxBodyBytes?: number;
}

// The parts of node:http's request and response that are used, so that the types need no @types/node.
interface Incoming extends AsyncIterable<Uint8Array> {
  headers: Record<string, string | string[] | undefined>;
}
interface Outgoing {
  writeHead(status: number, headers: Record<string, string>): unknown;
  end(body: string): unknown;
}

/** A request listener for `node:http` that checks the signature, runs `review` and replies with its assessment. */
export function createAdapter({
  secret,
  review,
  onError = console.error,
  maxBodyBytes = 8 * 1024 * 1024,
}: AdapterOptions): (request: Incoming, response: Outgoing) => void {
  // A missing secret should stop the start, not fail each review.
  signerOf(secret);

  async function replyTo(request: Incoming): Promise<[status: number, body: object]> {
    try {
      const body = await readBody(request, maxBodyBytes);
      if (!body) return [413, { detail: `The body is past ${maxBodyBytes} bytes.` }];
      const call = await readReview(secret, request.headers, body);
      if (!call) return [401, { detail: 'The signature is missing, wrong or too old.' }];
      return [200, { ...(await review(call)), basis: call.basis }];
    } catch (error) {
      onError(error);
      // The service tries once more after a 5xx, which cannot help a review that was refused evidence.
      const wasRefused = error instanceof ProofgateError && error.status < 500;
      return [wasRefused ? 422 : 500, { detail: 'The review failed.' }];
    }
  }

  return (request, response) => {
    void replyTo(request).then(([status, body]) => {
      response.writeHead(status, { 'content-type': 'application/json' });
      response.end(JSON.stringify(body));
    });
  };
}

async function readBody(request: Incoming, maxBytes: number): Promise<Uint8Array | undefined> {
  const chunks: BlobPart[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes > maxBytes) return undefined;
    chunks.push(chunk as BlobPart);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
