import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { MAX_DEPTH } from '../../src/http/bodies.js';
import { gateBody, startTestService, type TestService } from '../support/service.js';

const BODY_BYTES = 4096;
let proofgate: TestService;
let gatesPath: string;
beforeAll(async () => {
  proofgate = await startTestService({ config: { limits: { bodyBytes: BODY_BYTES } } });
  gatesPath = `/v1/sessions/${(await proofgate.admin.post('/v1/sessions', { profile: 'default' })).body.id}/gates`;
});
afterAll(() => proofgate.close());

test("an error is problem+json under the caller's request id", async () => {
  const reply = await proofgate.admin.get('/v1/nothing', { 'x-request-id': 'trace-7' });
  expect(reply.headers.get('content-type')).toContain('application/problem+json');
  expect(reply.headers.get('x-request-id')).toBe('trace-7');
  expect(reply.body).toMatchObject({ status: 404, code: 'not_found', requestId: 'trace-7' });
});

test.each(['application/x-www-form-urlencoded', 'text/plain', 'application/json; charset=utf-8', 'nonsense'])(
  'a body under %s is JSON',
  async (type) => {
    expect(
      (await proofgate.admin.post('/v1/sessions', '\uFEFF{"profile":"default"}\r\n', { 'content-type': type })).status,
    ).toBe(201);
  },
);

test.each([
  ['{"profile":"hunter2', 400, /not valid JSON/],
  ['', 422, /profile is required/],
  ['null', 422, /the body must be object/],
  ['{"profile":"default","readroot":"/"}', 422, /readroot is not a known key/],
  ['{"profile":7}', 422, /profile must be string/],
  ['{"profile":"default","readRoot":null}', 422, /readRoot must be string/],
])('the body %j is refused with its cause, never rewritten', async (body, status, detail) => {
  const reply = await proofgate.admin.post('/v1/sessions', body);
  expect(reply.body).toMatchObject({ status, detail: expect.stringMatching(detail) });
  expect(reply.text).not.toContain('hunter2');
});

test.each([
  ['/v1/gates?state=maybe', 422],
  ['/v1/gates?limit=0', 422],
  ['/v1/gates?limit=many', 422],
  ['/v1/gates?needsHuman=perhaps', 422],
  ['/v1/gates?since=yesterday', 422],
  ['/v1/gates?cursor=%27', 422],
  ['/v1/audit?cursor=x', 422],
  ['/v1/gates/%zz', 400],
  ['/v1/gates/a%00b', 404],
  [`/v1/gates/${'a'.repeat(500)}`, 404],
  ['/v1/gates?state=&needsHuman=&session=&label=&since=&cursor=&limit=', 200],
])('GET %.60s gives %i', async (path, status) => {
  const reply = await proofgate.admin.get(path);
  expect(reply.status).toBe(status);
  if (status !== 200) expect(reply.body.code).toBeTypeOf('string');
});

test('a body is taken at its limit, and refused one byte past it', async () => {
  const padded = (bytes: number) => JSON.stringify(gateBody()).padEnd(bytes);
  expect((await proofgate.admin.post(gatesPath, padded(BODY_BYTES))).status).toBe(201);
  expect((await proofgate.admin.post(gatesPath, padded(BODY_BYTES + 1))).body.code).toBe('body_too_large');
  expect((await proofgate.admin.post(gatesPath, padded(8_000_000))).body.code).toBe('body_too_large');
  expect((await proofgate.admin.post(gatesPath, gzipSync('{}'), { 'content-encoding': 'gzip' })).status).toBe(415);
});

test('nesting is taken at its limit, and refused one level past it', async () => {
  const nested = (levels: number) => {
    const body = gateBody();
    return {
      ...body,
      request: { ...body.request, input: JSON.parse('['.repeat(levels - 2) + ']'.repeat(levels - 2)) },
    };
  };
  expect((await proofgate.admin.post(gatesPath, nested(MAX_DEPTH))).status).toBe(201);
  expect((await proofgate.admin.post(gatesPath, nested(MAX_DEPTH + 1))).status).toBe(422);
});

test('the API reference needs no token, and loads nothing from elsewhere', async () => {
  const page = await proofgate.as().get('/docs');
  expect(page.text).toContain('swagger-ui');
  expect(page.headers.get('content-security-policy')).toContain("default-src 'self'");
  expect(page.headers.get('content-security-policy')).not.toContain('upgrade-insecure-requests');
});

test('each token has its own rate, and an answer is never limited', async () => {
  const limited = await startTestService({ config: { limits: { requestsPerSecond: 5 } } });
  onTestFinished(() => limited.close());
  const [operator, agent] = [await limited.issue('operator'), await limited.issue('agent')];
  await vi.waitFor(async () => {
    const replies = await Promise.all(
      Array.from({ length: 20 }, (_, n) =>
        n % 2 ? operator.get('/v1/gates') : operator.post('/v1/gates/gone/response', { action: 'deny' }),
      ),
    );
    expect(replies.filter((_, n) => n % 2 === 0).map(({ status }) => status)).toEqual(Array(10).fill(404));
    expect(replies.find(({ status }) => status === 429)?.headers.get('retry-after')).toBe('1');
  }, 20_000);
  expect((await agent.get('/v1/gates')).status).toBe(200);
});

test('a lagging service sheds requests, but never an answer', async () => {
  const lagging = await startTestService({ config: { limits: { eventLoopDelayMs: 1 } } });
  const stall = setInterval(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40), 1);
  onTestFinished(() => {
    clearInterval(stall);
    return lagging.close();
  });
  await vi.waitFor(async () => expect((await lagging.admin.get('/v1/gates')).body.code).toBe('overloaded'), 20_000);
  expect((await lagging.admin.post('/v1/gates/gone/response', { action: 'deny' })).status).toBe(404);
  expect((await lagging.as().get('/healthz')).status).toBe(200);
});

test('a wrong method gets 405, and is told the right ones', async () => {
  const reply = await proofgate.admin.put('/v1/sessions/any?x=1', {});
  expect([reply.status, reply.body.code, reply.headers.get('allow')]).toEqual([
    405,
    'method_not_allowed',
    'GET, PATCH, DELETE',
  ]);
});

test.each([
  [431, 'headers_too_large', `X-Filler: ${'a'.repeat(140_000)}`],
  [400, 'bad_request', 'Content-Length: many'],
])('a request that cannot be parsed gets %i %s as a problem', async (status, code, header) => {
  const socket = connect(Number(new URL(proofgate.url).port), '127.0.0.1');
  socket.write(`POST /v1/sessions HTTP/1.1\r\nHost: localhost\r\n${header}\r\n\r\n`);
  const [head, body] = (await text(socket)).split('\r\n\r\n');
  expect(head).toMatch(new RegExp(`^HTTP/1.1 ${status} .*application/problem\\+json`, 's'));
  expect(JSON.parse(body)).toMatchObject({ status, code });
});

test.each(['limit=true', 'limit=2.5', 'limit=1&limit=2'])('the query %s is refused', async (query) => {
  expect((await proofgate.admin.get(`/v1/gates?${query}`)).status).toBe(422);
});

test("a label's value is checked whatever its key, and a time past the year 9999 stays a date", async () => {
  const labels = { 'a\u2028b': { toString: 1 } };
  expect((await proofgate.admin.post('/v1/sessions', { profile: 'default', labels })).status).toBe(422);
  const { body } = await proofgate.admin.post('/v1/tokens', {
    role: 'viewer',
    name: 'x',
    expiresAt: '9999-12-31T23:59:59-23:59',
  });
  expect(body.expiresAt).toBe('9999-12-31T23:59:59.999Z');
});
