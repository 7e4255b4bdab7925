import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../support/folders.js';
import { startTestService } from '../support/service.js';
import { ALLOW, CLAIM, claudeSession, PASSING_RUN, SESSION, unprovenTurn } from './host.js';

const ROUTE = '/v1/hooks/claude-code';
const BLOCK = { decision: 'block', reason: expect.stringContaining(CLAIM) };
const EMPTY = { status: 200, text: '' };

async function setUp(limits = {}) {
  const home = scratchFolder();
  const service = await startTestService({ config: { transcriptRoots: [join(home, '.claude')], limits } });
  onTestFinished(() => service.close());
  const agent = await service.issue('agent', { roots: [service.root] });
  return { ...service, home, agent, session: unprovenTurn(claudeSession(home, service.root)) };
}

test('it blocks twice for each token, stores each verdict, and allows with an empty reply', async () => {
  const { agent, admin, session } = await setUp();
  const replies = [];
  for (const active of [false, true, true]) replies.push((await agent.post(ROUTE, session.stop(CLAIM, active))).body);
  expect(replies).toEqual([BLOCK, BLOCK, { systemMessage: expect.stringContaining('still FLAG') }]);
  expect((await admin.post(ROUTE, session.stop(CLAIM, true))).body).toEqual(BLOCK);
  expect((await agent.post(`${ROUTE}?mode=warn`, session.stop(CLAIM))).body).toEqual({
    systemMessage: expect.any(String),
  });
  expect((await admin.get(`/v1/verdicts?verdict=FLAG&session=${SESSION}`)).body.items).toHaveLength(5);

  session.shell('npm test')(PASSING_RUN);
  expect(await agent.post(ROUTE, session.stop('Fixed the total.'))).toMatchObject(EMPTY);
  expect((await agent.post(`${ROUTE}?policy=strict`, session.stop('Fixed the total.'))).body.decision).toBe('block');
});

test("a sub-agent's own run counts", async () => {
  const { agent, session, home, root } = await setUp();
  session.call('Agent', { prompt: 'Test.' })(CLAIM, { toolUseResult: { status: 'completed', agentId: 'a1' } });
  const child = unprovenTurn(claudeSession(home, root, 'a1'));
  expect((await agent.post(ROUTE, child.stop(CLAIM))).body).toEqual(BLOCK);
  child.shell('npm test')(PASSING_RUN);
  expect(await agent.post(ROUTE, session.stop(CLAIM))).toMatchObject(EMPTY);
});

test('it takes a transcript inline, as text or records, past the limit of other bodies', async () => {
  const { agent, session } = await setUp();
  session.shell('cat log')('x'.repeat(5 * 1024 * 1024));
  const text = readFileSync(session.path, 'utf8');
  for (const transcript of [
    text,
    text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ]) {
    expect(
      (await agent.post(ROUTE, { ...session.stop(CLAIM), transcript_path: '/elsewhere', transcript })).body,
    ).toEqual(BLOCK);
  }
});

test('it reads no path outside transcriptRoots, and does not tell whether one exists', async () => {
  const { agent, session, home, root } = await setUp();
  const outside = unprovenTurn(claudeSession(join(home, '.claude-other'), root)).path;
  const link = join(home, '.claude/link.jsonl');
  symlinkSync(outside, link);
  for (const transcript_path of [
    outside,
    `${outside}.none`,
    link,
    outside.replace('.claude-other', '.claude/../.claude-other'),
  ]) {
    expect((await agent.post(ROUTE, { ...session.stop(CLAIM), transcript_path })).body).toEqual({
      systemMessage: expect.stringContaining("not a file under the service's transcriptRoots"),
    });
  }
});

test('bad callers and bodies are refused', async () => {
  const service = await setUp({ recordBytes: 2000 });
  const { agent, session, as } = service;
  const replies = [
    await as().post(ROUTE, session.stop(CLAIM)),
    await (await service.issue('viewer')).post(ROUTE, session.stop(CLAIM)),
    await agent.post(ROUTE, '{"hook'),
    await agent.post(ROUTE, 'null'),
    await agent.post(`${ROUTE}?mode=nag`, session.stop(CLAIM)),
    await agent.post(ROUTE, session.stop('x'.repeat(2000))),
    await agent.post('/v1/hooks/verdicts', { verdict: { verdict: 'PASS' } }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([401, 403, 400, 422, 422, 413, 422]);
  expect(await agent.post(ROUTE, { hook_event_name: 'SessionStart' })).toMatchObject(EMPTY);
});

test('a permission request opens a gate as the caller, and waits only when asked to', async () => {
  const { agent, admin, session, root, url } = await setUp();
  const asked = session.asks('Bash', { command: 'git push', timeout: 5 });
  expect(await agent.post(ROUTE, session.asks('AskUserQuestion', { questions: [] }))).toMatchObject(EMPTY);
  expect(await agent.post(ROUTE, asked)).toMatchObject(EMPTY);
  expect((await agent.get('/v1/gates')).body.items).toMatchObject([
    { state: 'cancelled', request: { input: asked.tool_input } },
  ]);
  expect((await agent.get('/v1/sessions')).body.items).toMatchObject([{ profile: 'default', readRoot: root }]);

  const openGate = () =>
    vi.waitUntil(async () => (await admin.get('/v1/gates?state=open')).body.items[0], { timeout: 30_000 });
  const waiting = agent.post(`${ROUTE}?wait=60`, asked);
  await admin.post(`/v1/gates/${(await openGate()).id}/response`, { action: 'approve' });
  expect((await waiting).body).toEqual(ALLOW);

  const leaving = new AbortController();
  const headers = { authorization: `Bearer ${agent.token}` };
  const left = fetch(`${url}${ROUTE}?wait=60`, {
    method: 'POST',
    headers,
    body: JSON.stringify(asked),
    signal: leaving.signal,
  });
  const { id } = await openGate();
  leaving.abort();
  await expect(left).rejects.toThrow();
  expect((await admin.get(`/v1/gates/${id}?wait=10`)).body.state).toBe('cancelled');
});
