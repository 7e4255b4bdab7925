import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';

/** A server that keeps what it is sent. `statusOf` picks each reply's status; undefined never replies. */
export async function startRecorder(
  statusOf: (count: number) => number | undefined = () => 200,
  { headers = {}, reply = 'ok' } = {},
) {
  const calls: { headers: Record<string, string>; text: string; body: any }[] = [];
  const server = createServer(async (request, response) => {
    const sent = await text(request);
    const status = statusOf(
      calls.push({ headers: request.headers as Record<string, string>, text: sent, body: JSON.parse(sent) }),
    );
    if (status) response.writeHead(status, headers).end(reply);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  let taken = 0;
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    calls,
    async next() {
      await vi.waitUntil(() => calls.length > taken, 20_000);
      return calls[taken++]!;
    },
  };
}
