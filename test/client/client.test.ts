import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createClient, followEvents, ProofgateError, readReview, unwrap, waitForGate } from '../../src/client/index.js';
import { startRelay } from '../support/relay.js';
import { gateBody, startTestService } from '../support/service.js';
import { registerAdapter, startAdapter } from './adapter-server.js';

const PATIENCE = { timeout: 30_000 };
const ALLOW = { recommendation: 'allow', risk: 'low', authorization: 'high', categories: [] } as const;

async function start() {
  const service = await startTestService();
  const relay = await startRelay(() => service.url);
  onTestFinished(() => {
    relay.close();
    return service.close();
  });
  const client = createClient({ url: `${relay.url}/`, token: `${service.admin.token}\n` });
  async function open(profile = 'default') {
    const { id } = await unwrap(client.POST('/v1/sessions', { body: { profile, readRoot: service.root } }));
    return (await unwrap(client.POST('/v1/sessions/{id}/gates', { params: { path: { id } }, body: gateBody() }))).id;
  }
  const polled = () => expect.poll(relay.received, PATIENCE).toContain('wait=');
  const reviewed = async () => waitForGate(client, await open('reviewed'), { until: 'reviewed' });
  return { service, relay, client, open, polled, reviewed };
}

test('it bundles for a browser, without the service', async () => {
  const { metafile } = await build({
    entryPoints: ['src/client/index.ts'],
    bundle: true,
    platform: 'browser',
    write: false,
    metafile: true,
  });
  expect(Object.keys(metafile.inputs).filter((path) => !/^src\/(client|lib)\/|node_modules\//.test(path))).toEqual([]);
});

test.each([{ url: undefined }, { url: 'localhost:1' }, { url: 'http://localhost', token: 'two words' }])(
  '%j is refused at once',
  (options) => {
    expect(() => createClient(options)).toThrow(TypeError);
  },
);

test('a refusal is thrown with its code and its whole body', async () => {
  const { client, open } = await start();
  const params = { path: { id: await open() } };
  const answer = (action) => unwrap(client.POST('/v1/gates/{id}/response', { params, body: { action } }));
  await answer('deny');
  const error = await answer('approve').catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ProofgateError);
  expect(error).toMatchObject({ status: 409, code: 'gate_resolved', problem: { gate: { state: 'denied' } } });
  expect(error.message).toContain('denied already');
});

describe('waitForGate', () => {
  test('outlasts a lost connection and a restart', async () => {
    const { service, relay, client, open, polled } = await start();
    const id = await open();
    const waiting = waitForGate(client, id);
    await polled();
    relay.cut();
    await service.restart();
    relay.mend();
    await expect.poll(() => relay.received().split('wait=').length, PATIENCE).toBeGreaterThan(2);
    await service.admin.post(`/v1/gates/${id}/response`, { action: 'approve' });
    expect(await waiting).toMatchObject({ id, state: 'approved' });
  });

  test('throws on a refusal, on an abort and once the service has been away too long', async () => {
    const { relay, client, open, polled } = await start();
    const id = await open();
    const stop = new AbortController();
    const waiting = waitForGate(client, id, { signal: stop.signal });
    await polled();
    stop.abort(new Error('The user left.'));
    await expect(waiting).rejects.toThrow('The user left.');
    await expect(waitForGate(client, 'gate_0')).rejects.toMatchObject({ code: 'not_found' });
    relay.cut();
    await expect(waitForGate(client, id, { retryForMs: 100 })).rejects.toThrow('fetch failed');
  });
});

describe('followEvents', () => {
  test('gives each event once and in order, across breaks before the first event and after it', async () => {
    const { service, relay, client } = await start();
    const stop = new AbortController();
    const names = [];
    const connections = [];
    const following = (async () => {
      for await (const { data } of followEvents(client, {
        signal: stop.signal,
        onConnection: (up) => connections.push(up),
      }))
        names.push(data.name);
    })();
    await expect.poll(() => connections, PATIENCE).toEqual([true]);
    for (const name of ['first', 'ünï ✓']) {
      relay.cut();
      await service.issue('viewer', { name });
      relay.mend();
      await expect.poll(() => names, PATIENCE).toContain(name);
    }
    stop.abort();
    await following;
    expect(names).toEqual(['first', 'ünï ✓']);
    expect(connections).toContain(false);
  });

  test('starts after a given event, and throws when its token is revoked', async () => {
    const { service } = await start();
    const viewer = await service.issue('viewer');
    const [latest] = (await viewer.get('/v1/audit')).body.items;
    const events = followEvents(createClient({ url: service.url, token: viewer.token }), { after: latest.id - 1 });
    expect((await events.next()).value).toEqual(latest);
    await service.admin.delete(`/v1/tokens/${viewer.id}`);
    await expect(events.next()).rejects.toMatchObject({ status: 401 });
  });

  test('reads a stream split at every byte, and drops an event that was cut short', async () => {
    const replies = [
      ': hello\r\n\r\nid: 1\r\ndata: {"text":"✓"}\r\n\r\nid: 2\ndata: {"text":"cu',
      'id: 2\ndata: {"text":"whole"}\n\n',
    ];
    const positions = [];
    async function fetch(request: Request) {
      positions.push(request.headers.get('last-event-id'));
      return new Response(ReadableStream.from([...Buffer.from(replies.shift())].map((byte) => Uint8Array.of(byte))));
    }
    const events = followEvents(createClient({ url: 'http://proofgate.invalid', fetch }));
    expect([(await events.next()).value, (await events.next()).value]).toEqual([{ text: '✓' }, { text: 'whole' }]);
    await events.return();
    expect(positions).toEqual([null, '1']);
  });
});

describe('an adapter', () => {
  test('reads evidence and approves', async () => {
    const { service, reviewed } = await start();
    writeFileSync(join(service.root, 'notes.txt'), 'draft');
    await startAdapter(service, async ({ ask }) => {
      await ask('git.status');
      const { result } = await ask('fs.read', { path: 'notes.txt' });
      return { ...ALLOW, rationale: `It says ${result.content}.` };
    });
    expect(await reviewed()).toMatchObject({
      state: 'approved',
      resolution: { source: 'classifier', reason: 'It says draft.' },
    });
  });

  test('that is refused evidence leaves the gate to a human', async () => {
    const { service, reviewed } = await start();
    const { errors } = await startAdapter(service, ({ ask }) => ask('fs.list', { path: '.' }).then(() => ALLOW));
    expect(await reviewed()).toMatchObject({ state: 'open', needsHuman: true, reviews: [{ status: 'failed' }] });
    expect(errors).toMatchObject([{ status: 403, code: 'forbidden_kind' }]);
  });

  test('reviews nothing that is unsigned or too large', async () => {
    const { service } = await start();
    const { url, errors } = await startAdapter(service, () => Promise.reject(new Error('It ran.')), {
      maxBodyBytes: 10,
    });
    const statusOf = async (bytes: number) => (await fetch(url, { method: 'POST', body: 'x'.repeat(bytes) })).status;
    expect([await statusOf(10), await statusOf(11)]).toEqual([401, 413]);
    expect(errors).toEqual([]);
  });

  test('can reply 202 and assess later', async () => {
    const { service, client, open } = await start();
    let review;
    await registerAdapter(service, (secret) => async (request, response) => {
      review = await readReview(secret, request.headers, await buffer(request));
      response.writeHead(202).end();
    });
    const id = await open('reviewed');
    await expect.poll(() => review, PATIENCE).toBeDefined();
    await review.assess(ALLOW);
    expect((await waitForGate(client, id)).state).toBe('approved');
    await expect(review.assess(ALLOW)).rejects.toBeInstanceOf(ProofgateError);
  });
});
