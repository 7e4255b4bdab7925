import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { request } from 'undici';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../support/folders.js';
import { startTestService, type TestService } from '../support/service.js';
import { EARNED, turn, UNEARNED, withHistory } from './transcripts.js';

const TRANSCRIPT_BYTES = 10_000_000;
let proofgate: TestService;
beforeAll(async () => {
  proofgate = await startTestService({ config: { limits: { transcriptBytes: TRANSCRIPT_BYTES } } });
});
afterAll(() => proofgate.close());

async function withConfig(config: Record<string, unknown>) {
  const other = await startTestService({ config });
  onTestFinished(() => other.close());
  return other;
}

test('PASS and FLAG are both 200, and nothing is stored without a token', async () => {
  const before = (await proofgate.admin.get('/v1/verdicts')).body;
  expect((await proofgate.as().post('/false-green', EARNED)).body).toMatchObject({
    verdict: 'PASS',
    claim: true,
    policy: 'strict',
  });
  const flagged = await proofgate.as().post('/false-green?policy=coding', UNEARNED);
  expect(flagged).toMatchObject({
    status: 200,
    body: { verdict: 'FLAG', policy: 'coding', violations: [{ code: 'FALSE_GREEN_TESTS' }] },
  });
  expect((await proofgate.admin.get('/v1/verdicts')).body).toEqual(before);
});

test('`claim` judges words that the transcript does not hold', async () => {
  const quiet = turn('I looked at the cart.');
  expect((await proofgate.as().post('/false-green', quiet)).body.verdict).toBe('PASS');
  expect((await proofgate.as().post('/false-green?claim=All+tests+pass.', quiet)).body.verdict).toBe('FLAG');
  expect(proofgate.logLines.join('')).not.toMatch(/tests.pass|cart/);
});

test.each(['application/x-www-form-urlencoded', 'application/json', 'multipart/form-data', 'nonsense'])(
  'a transcript is read under %s',
  async (type) => {
    expect((await proofgate.as().post('/false-green', UNEARNED, { 'content-type': type })).body.verdict).toBe('FLAG');
  },
);

test.each([1000, 500_000, TRANSCRIPT_BYTES])('%i bytes give the same verdict, plain or gzipped', async (bytes) => {
  const { violations } = (await proofgate.as().post('/false-green', UNEARNED)).body;
  const text = withHistory(bytes);
  for (const [body, headers] of [[text], [gzipSync(text)], [gzipSync(text), { 'content-encoding': 'gzip' }]] as const) {
    expect((await proofgate.as().post('/false-green', body, headers)).body.violations).toEqual(violations);
  }
});

test.each([
  ['nothing', '', 422, 'empty_transcript'],
  ['prose', 'All done!', 422, 'unknown_format'],
  ['a large unknown format', '{"a":1}\n'.repeat(20_000), 422, 'unknown_format'],
  ['a broken record', EARNED.replace('{"role":"tool"', '{"role":tool"'), 422, 'broken_record'],
  ['cut gzip', gzipSync(UNEARNED).subarray(0, 30), 400, 'invalid_gzip'],
  ['one byte too many', withHistory(TRANSCRIPT_BYTES + 1), 413, 'transcript_too_large'],
  ['one byte too many, gzipped', gzipSync(withHistory(TRANSCRIPT_BYTES + 1)), 413, 'transcript_too_large'],
])('%s is an error, never a PASS', async (_name, body, status, code) => {
  expect((await proofgate.as().post('/false-green', body)).body).toMatchObject({ status, code });
});

test('uploads share one budget, which an upload that breaks off gives back', async () => {
  const small = await withConfig({ limits: { transcriptMemoryBytes: 10_000 } });
  const code = async () => (await small.as().post('/false-green', withHistory(5000))).body.code;
  const slow = new PassThrough();
  const controller = new AbortController();
  const upload = request(`${small.url}/false-green`, { method: 'POST', body: slow, signal: controller.signal }).catch(
    () => {},
  );
  slow.write(' '.repeat(5001));
  await vi.waitFor(async () => expect(await code()).toBe('too_many_transcripts'), 10_000);
  controller.abort();
  await upload;
  await vi.waitFor(async () => expect(await code()).toBeUndefined(), 10_000);
});

test('a worker that passes its deadline gives 503', async () => {
  const hasty = await withConfig({ limits: { verdictTimeoutMs: 1 } });
  expect((await hasty.as().post('/false-green', withHistory(500_000))).body).toMatchObject({
    status: 503,
    code: 'verdict_timed_out',
  });
});

test.each([{ anonymousVerdicts: false }, { publicUrl: 'https://gate.example' }])(
  'with %j a token is needed',
  async (config) => {
    const closed = await withConfig(config);
    expect((await closed.as().post('/false-green', UNEARNED)).status).toBe(401);
    expect((await closed.admin.post('/false-green', UNEARNED)).status).toBe(200);
  },
);

test('with a token the verdict is stored, masked and without the transcript, and can be found', async () => {
  const agent = await proofgate.issue('agent');
  const secret = `ghp_${'a1'.repeat(18)}`;
  const { id } = (await agent.post('/false-green?session=host-1', turn(`All tests pass with ${secret} set.`))).body;
  await agent.post('/false-green?session=host-2', EARNED);
  await proofgate.restart();

  const stored = await proofgate.admin.get(`/v1/verdicts/${id}`);
  expect(stored.body).toMatchObject({
    session: 'host-1',
    postedBy: 'agent',
    violations: [{ quote: expect.stringContaining('[masked]') }],
  });
  expect(stored.text + (await proofgate.admin.get('/v1/audit')).text).not.toMatch(
    new RegExp(`${secret}|Mend the cart`),
  );
  const sessions = async (query: string) =>
    (await proofgate.admin.get(`/v1/verdicts?${query}`)).body.items.map(({ session }) => session);
  expect(await sessions('')).toEqual(['host-2', 'host-1']);
  expect(await sessions('code=FALSE_GREEN_TESTS')).toEqual(['host-1']);
  expect(await sessions('verdict=PASS')).toEqual(['host-2']);
  expect(await sessions('session=host-2')).toEqual(['host-2']);
  expect(await sessions('until=2001-01-01T00:00:00Z')).toEqual([]);
});

test('a viewer gets a verdict only without storing it', async () => {
  const viewer = await proofgate.issue('viewer');
  expect((await viewer.post('/false-green', UNEARNED)).status).toBe(403);
  const { body } = await viewer.post('/false-green?store=false', UNEARNED);
  expect([body.verdict, body.id]).toEqual(['FLAG', undefined]);
});

test("a project's settings give the service its policy and rules, and the query's policy beats them", async () => {
  const project = scratchFolder();
  writeFileSync(join(project, '.proofgate.json'), JSON.stringify({ policy: 'coding' }));
  const configured = await withConfig({ project });
  expect((await configured.as().post('/false-green', UNEARNED)).body.policy).toBe('coding');
  expect((await configured.as().post('/false-green?policy=strict', UNEARNED)).body.policy).toBe('strict');
  await expect(startTestService({ config: { project: scratchFolder() } })).rejects.toThrow('has no .proofgate.json');
});

test('a reply is masked when asked, and an earlier turn is judged when the last has no answer', async () => {
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const transcript = `${turn(`All tests pass with ${secret}.`)}${JSON.stringify({ role: 'user', text: 'Thanks.' })}\n`;
  const post = (query: string) => proofgate.as().post(`/false-green?${query}`, transcript);
  expect((await post('')).body.verdict).toBe('PASS');
  expect((await post('turn=answered')).text).toContain(secret);
  const { body, text } = await post('turn=answered&mask=true');
  expect([body.verdict, text.includes(secret)]).toEqual(['FLAG', false]);
});

test("a form brings a sub-agent's file along, whose edit makes the run stale", async () => {
  const lines = (records: [type: string, content: unknown, more?: object][], from: number, shared = {}) =>
    records
      .map(([type, content, more], at) => {
        const timestamp = new Date((from + at * 10) * 1000).toISOString();
        return `${JSON.stringify({ type, sessionId: 's', timestamp, message: { role: type, content }, ...shared, ...more })}\n`;
      })
      .join('');
  const use = (id: string, name: string, input: object) => [{ type: 'tool_use', id, name, input }];
  const result = (id: string, content: string) => [{ type: 'tool_result', tool_use_id: id, content }];
  const parent = lines(
    [
      ['user', 'Mend the cart.'],
      ['assistant', use('t', 'Bash', { command: 'npm test' })],
      ['user', result('t', 'Tests  12 passed (12)')],
      ['assistant', use('a', 'Agent', { prompt: 'Tidy up.' })],
      ['user', result('a', 'Tidied.'), { toolUseResult: { agentId: 'a1', status: 'completed' } }],
      ['assistant', [{ type: 'text', text: 'All tests pass.' }]],
    ],
    0,
  );
  const edit = use('e', 'Edit', { file_path: '/shop/cart.ts', old_string: 'a', new_string: 'b' });
  const child = lines(
    [
      ['assistant', edit],
      ['user', result('e', 'Updated.')],
    ],
    31,
    { isSidechain: true, agentId: 'a1' },
  );
  const form = new FormData();
  form.append('transcript', new Blob([parent]), 's.jsonl');
  form.append('subagent', new Blob([child]), 'agent-a1.jsonl');
  const bytes = new Uint8Array(await new Response(form).arrayBuffer());
  const { body } = await proofgate.as().post('/false-green', bytes);
  expect(body).toMatchObject({
    warnings: [],
    violations: [{ reason: 'stale', evidence: expect.stringContaining('cart.ts') }],
  });
  expect((await proofgate.as().post('/false-green', bytes.subarray(0, -60))).status).toBe(422);
});
