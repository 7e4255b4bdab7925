import { request } from 'undici';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { newSignInLink } from '../../src/access/sign-in.js';
import { gateBody, startTestService, type TestCaller, type TestService } from '../support/service.js';

let proofgate: TestService;
beforeAll(async () => {
  proofgate = await startTestService({
    config: { allowedHosts: ['gate.internal'], corsOrigins: ['https://ops.example'] },
  });
});
afterAll(() => proofgate.close());

test("an agent cannot see or touch another agent's session or gate", async () => {
  const [owner, other] = [await proofgate.issue('agent'), await proofgate.issue('agent')];
  const session = (await owner.post('/v1/sessions', { profile: 'default' })).body;
  const gate = (await owner.post(`/v1/sessions/${session.id}/gates`, gateBody())).body;
  const replies = await Promise.all([
    other.get(`/v1/sessions/${session.id}`),
    other.patch(`/v1/sessions/${session.id}`, { contextRevision: '2' }),
    other.delete(`/v1/sessions/${session.id}`),
    other.post(`/v1/sessions/${session.id}/gates`, gateBody()),
    other.get(`/v1/gates/${gate.id}`),
    other.get(`/v1/gates/${gate.id}?wait=1`),
    other.post(`/v1/gates/${gate.id}/cancel`),
    other.post(`/v1/gates/${gate.id}/recheck`),
    other.post(`/false-green?session=${session.id}`, '[]'),
    other.post(`/false-green?recheck=${session.id}&store=false`, '[]'),
  ]);
  expect(replies.map(({ status }) => status)).toEqual(replies.map(() => 404));
  expect((await other.get(`/v1/gates?session=${session.id}`)).body.items).toEqual([]);
  expect((await other.get('/v1/sessions')).body.items).toEqual([]);
  expect((await owner.get('/v1/gates')).body.items).toHaveLength(1);
});

describe('tokens', () => {
  const works = async (caller: TestCaller) => (await caller.get('/v1/me')).status === 200;

  test('that arrive together are each taken for their own holder', async () => {
    const callers = [
      await proofgate.issue('viewer'),
      await proofgate.issue('operator'),
      await proofgate.issue('agent'),
    ];
    const revoked = await proofgate.issue('admin');
    await proofgate.admin.delete(`/v1/tokens/${(await revoked.get('/v1/me')).body.id}`);
    const replies = await Promise.all([...callers, revoked, ...callers, revoked].map((caller) => caller.get('/v1/me')));
    const once = ['viewer', 'operator', 'agent', 401];
    expect(replies.map(({ status, body }) => body.role ?? status)).toEqual([...once, ...once]);
  });

  test('are shown once, and kept only as hashes', async () => {
    const { token } = await proofgate.issue('viewer');
    const stored = JSON.stringify(await proofgate.service.store.read.all('SELECT * FROM tokens'));
    const shown = (await proofgate.admin.get('/v1/tokens')).text + (await proofgate.admin.get('/v1/audit')).text;
    expect(stored + shown + proofgate.logLines.join('')).not.toContain(token);
  });

  test('are not taken from a URL', async () => {
    const { token } = proofgate.admin;
    expect((await proofgate.as().get(`/v1/events?token=${token}&access_token=${token}`)).status).toBe(401);
    expect(proofgate.logLines.join('')).not.toContain(token);
  });

  test('keep their sessions through a rotation, and the old value works for the grace period alone', async () => {
    const agent = await proofgate.issue('agent');
    const session = (await agent.post('/v1/sessions', { profile: 'default' })).body;
    const second = proofgate.as(
      (await proofgate.admin.post(`/v1/tokens/${agent.id}/rotate`, { graceMs: 60_000 })).body.token,
    );
    expect([await works(agent), await works(second)]).toEqual([true, true]);
    const third = proofgate.as((await proofgate.admin.post(`/v1/tokens/${agent.id}/rotate`)).body.token);
    expect([await works(agent), await works(second)]).toEqual([false, false]);
    expect((await third.get(`/v1/sessions/${session.id}`)).status).toBe(200);
  });

  test('take their open gates and streams with them when revoked', async () => {
    const [agent, viewer] = [await proofgate.issue('agent'), await proofgate.issue('viewer')];
    const session = (await agent.post('/v1/sessions', { profile: 'default' })).body;
    const gate = (await agent.post(`/v1/sessions/${session.id}/gates`, gateBody())).body;
    const stream = await fetch(`${proofgate.url}/v1/events`, { headers: { authorization: `Bearer ${viewer.token}` } });
    for (const { id } of [agent, viewer]) expect((await proofgate.admin.delete(`/v1/tokens/${id}`)).status).toBe(204);
    expect(await works(agent)).toBe(false);
    expect((await proofgate.admin.get(`/v1/gates/${gate.id}`)).body.state).toBe('cancelled');
    expect(await stream.text()).toMatch(/^: connected/);
  });

  test('expire', async () => {
    let now = Date.now();
    const timed = await startTestService({ clock: () => now });
    onTestFinished(() => timed.close());
    const viewer = await timed.issue('viewer', { expiresAt: new Date(now + 1000).toISOString() });
    now += 999;
    expect(await works(viewer)).toBe(true);
    now += 1;
    expect(await works(viewer)).toBe(false);
  });

  test('a sign-in code opens no route, and is exchanged once', async () => {
    const code = (await newSignInLink(proofgate.service.store, proofgate.url)).split('code=')[1];
    expect(await works(proofgate.as(code))).toBe(false);
    expect((await proofgate.as().post('/v1/sign-in', { code })).body.role).toBe('operator');
    expect((await proofgate.as().post('/v1/sign-in', { code })).status).toBe(401);
  });
});

describe('a page in a browser', () => {
  async function send(headers: Record<string, string>, method = 'GET') {
    const reply = await request(`${proofgate.url}/healthz`, { method, headers });
    await reply.body.dump();
    return reply;
  }

  test.each([
    [{ host: 'localhost:1234' }, 200],
    [{ host: '[::1]:1234' }, 200],
    [{ host: 'GATE.internal:8080' }, 200],
    [{ host: 'rebound.example' }, 403],
    [{ host: '127.0.0.1.rebound.example' }, 403],
    [{ host: 'localhost:1234', origin: 'http://localhost:1234' }, 200],
    [{ host: 'localhost:1234', origin: 'http://localhost:3000' }, 403],
    [{ origin: 'https://other.example' }, 403],
    [{ origin: 'null' }, 403],
    [{ origin: 'https://ops.example' }, 200],
  ])('with %j gets %i', async (headers, status) => {
    expect((await send(headers)).statusCode).toBe(status);
  });

  test('from a listed origin passes the preflight', async () => {
    const asks = { 'access-control-request-method': 'PUT', 'access-control-request-headers': 'authorization' };
    const { headers } = await send({ origin: 'https://ops.example', ...asks }, 'OPTIONS');
    expect(headers).toMatchObject({
      'access-control-allow-origin': 'https://ops.example',
      'access-control-allow-headers': 'authorization',
    });
  });
});
