// An adapter and an observation verifier that do nothing until they are told to, so a test decides what comes first.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ReviewCall } from '../../src/contract/calls.js';

/** Values by key, which may be asked for before they arrive. */
function mailbox<Value>() {
  const slots = new Map<string, { arrival: Promise<Value>; deliver(value: Value): void }>();
  return (key: string) => {
    let deliver = (_value: Value) => {};
    const slot = slots.get(key) ?? { arrival: new Promise<Value>((resolve) => (deliver = resolve)), deliver };
    slots.set(key, slot);
    return slot;
  };
}

export async function startHeld() {
  const reviews = mailbox<ReviewCall>();
  const rechecks = mailbox<() => void>();
  const server = createServer(async (request, reply) => {
    const call = (await json(request).catch(() => undefined)) as ReviewCall | undefined;
    if (!call) return;
    reply.setHeader('content-type', 'application/json');
    if (request.url === '/verifier')
      return rechecks(call.reviewId).deliver(() => reply.writableEnded || reply.end('{"ok":true}'));
    reviews(call.basis.gateId).deliver(call);
    reply.writeHead(202).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    adapter: { revision: 1, url: `${url}/adapter` },
    verifier: { seam: 'observation', url: `${url}/verifier`, timeoutMs: 600_000 },
    /** What the adapter was sent about this gate. It has replied 202. */
    reviewOf: (gateId: string) => reviews(gateId).arrival,
    /** Waits until this review's recheck is at the verifier, and gives the function that lets it pass. */
    recheckOf: (reviewId: string) => rechecks(reviewId).arrival,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
export type Held = Awaited<ReturnType<typeof startHeld>>;

export function assessmentOf({ basis }: ReviewCall, recommendation = 'allow') {
  return { basis, recommendation, risk: 'low', authorization: 'high', categories: [] };
}
