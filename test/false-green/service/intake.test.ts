import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { Intake } from '../../../src/false-green/service/intake.js';
import { sourceOf } from '../../../src/false-green/service/task.js';

const TEXT = Array.from({ length: 40_000 }, (_, n) => `${n}\n`).join('');
const PLAIN = Buffer.from(TEXT);

/** `begin` sends an upload's headers, and gives both of its ends. */
async function startIntake(transcriptMemoryBytes = 100 * PLAIN.length) {
  const intake = new Intake({ transcriptBytes: PLAIN.length, transcriptMemoryBytes });
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return async function begin(length: number) {
    const sender = request({ host: '127.0.0.1', port, method: 'POST', headers: { 'content-length': length } });
    sender.on('error', () => {}).flushHeaders();
    const [body] = (await once(server, 'request')) as [IncomingMessage];
    const receive = () =>
      intake
        .receive(body, length, async (transcript) => String(sourceOf(transcript).read(0, PLAIN.length)))
        .catch((error) => error.code);
    return { sender, body, receive };
  };
}

test.each([
  ['plain', PLAIN],
  ['gzipped', gzipSync(PLAIN)],
])('%s uploads that follow their headers in pieces arrive whole, however many there are', async (_name, bytes) => {
  const begin = await startIntake();
  const uploads = [];
  for (let n = 0; n < 12; n++) uploads.push(await begin(bytes.length));
  const received = uploads.map(({ receive }) => receive());
  for (const { sender } of uploads) await new Promise((resolve) => sender.write(bytes.subarray(0, 1), resolve));
  for (const { sender } of uploads) sender.end(bytes.subarray(1));
  expect(await Promise.all(received)).toEqual(uploads.map(() => TEXT));
});

test('an upload that breaks off is refused and gives its room back, even before it is read', async () => {
  const begin = await startIntake(PLAIN.length);
  const during = await begin(PLAIN.length);
  const received = during.receive();
  during.sender.write(PLAIN.subarray(0, 1000), () => during.sender.destroy());
  expect(await received).toBe('bad_request');

  const before = await begin(PLAIN.length);
  before.sender.destroy();
  await new Promise((resolve) => before.body.on('close', resolve));
  expect(await before.receive()).toBe('bad_request');

  const next = await begin(PLAIN.length);
  next.sender.end(PLAIN);
  expect(await next.receive()).toBe(TEXT);
});

test('of two uploads that each fit, the one that finds the room taken is refused, and the rest of it let through', async () => {
  const begin = await startIntake(PLAIN.length + 10);
  const [first, second] = [await begin(PLAIN.length), await begin(PLAIN.length)];
  const received = [first.receive(), second.receive()];
  let arrived = 0;
  await new Promise<void>((resolve) => {
    first.body.on('data', ({ length }) => (arrived += length) === PLAIN.length - 1 && resolve());
    first.sender.write(PLAIN.subarray(0, -1));
  });
  second.sender.end(PLAIN);
  await once(second.body, 'end');
  first.sender.end(PLAIN.subarray(-1));
  expect(await Promise.all(received)).toEqual([TEXT, 'too_many_transcripts']);
});
