// One caller's slow request, and how long everyone else waits meanwhile.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { MB, serve, times } from '../support/served.mjs';
import { asks, CLAIM, edits, gateBody, repeated, runs, says, turn } from '../support/workloads.mjs';

const LONGEST_WAIT_MS = 100;

/** Runs a fault while another caller times each of its requests. It writes only where the fault leaves that possible. */
async function withNeighbour(service, { timed = true, writes = true }, fault) {
  const session = await service.session();
  const open = () => service.must('POST', `/v1/sessions/${session}/gates`, gateBody());
  const gate = await open();
  const requests = {
    '/healthz': () => service.must('GET', '/healthz'),
    'a read': () => service.must('GET', `/v1/gates/${gate.id}`),
    'a verdict': () => service.must('POST', '/false-green?store=false', turn()),
    ...(writes && { 'a new gate': open }),
  };
  for (const request of Object.values(requests)) await times(100, request, 4);

  let worst = { ms: 0 };
  let faulting = true;
  async function keepAsking() {
    for (; faulting; await sleep(10)) {
      for (const [what, request] of Object.entries(requests)) {
        const started = performance.now();
        await request();
        const ms = Math.round(performance.now() - started);
        if (ms >= worst.ms) worst = { ms, what };
      }
    }
  }
  const [outcome] = await Promise.all([fault().finally(() => (faulting = false)), keepAsking()]);
  const summary = `${outcome}; a bystander waited at most ${worst.ms} ms, for ${worst.what}`;
  if (timed) assert.ok(worst.ms <= LONGEST_WAIT_MS, summary);
  return summary;
}

/** Sends each body in turn, `rounds` times. They are encoded first, so that this process holds up no measurement. */
function posting(service, posts, rounds) {
  const encoded = posts.map(([path, body]) => [
    path,
    Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)),
  ]);
  return async () => {
    const started = performance.now();
    for (let round = 0; round < rounds; round++) {
      for (const [path, bytes] of encoded) {
        const reply = await service.send('POST', path, bytes);
        await reply.toArray();
        assert.ok(reply.statusCode < 300, `${path} gave ${reply.statusCode}.`);
      }
    }
    return `${rounds * posts.length} requests took ${Math.round(performance.now() - started)} ms`;
  };
}

export async function longCommand(scratch, { rounds = 5, ...options }) {
  const service = await serve(scratch);
  const command = Array(1999).fill('make test').join(' && ');
  const output = repeated(2900, (n) => `ok ${n}\n`);
  const transcript = asks('Fix it.') + edits() + runs(command, output) + says(CLAIM);
  return withNeighbour(service, options, posting(service, [['/false-green', transcript]], rounds));
}

export async function longMessage(scratch, { rounds = 3, ...options }) {
  const service = await serve(scratch);
  const message = repeated((3 * MB) / 50, (n) => `Part ${n} is fixed now, and all of its tests pass.\n`);
  const stop = { hook_event_name: 'Stop', session_id: 's', last_assistant_message: message, transcript: turn() };
  return withNeighbour(service, options, posting(service, [['/v1/hooks/claude-code', stop]], rounds));
}

/** Bodies just under their limits, shaped to be slow to parse, digest or mask. */
export async function largeBodies(scratch, { rounds = 3, ...options }) {
  const service = await serve(scratch);
  const gates = `/v1/sessions/${await service.session()}/gates`;
  const gate = (more) => {
    const body = gateBody();
    return [gates, { ...body, request: { ...body.request, ...more } }];
  };
  const call = {
    hook_event_name: 'PermissionRequest',
    session_id: 's',
    tool_name: 'Bash',
    tool_input: { command: 'ls' },
  };
  const posts = [
    gate({ input: Object.fromEntries(Array.from({ length: 70_000 }, (_, n) => [`k${n}`, n % 10])) }),
    gate({ command: 'mysql -p "$(echo '.repeat(50_000) }),
    ['/v1/hooks/claude-code', { ...call, transcript: turn(400) }],
    ['/v1/hooks/claude-code', { hook_event_name: 'Stop', session_id: 's', transcript: turn(2800) }],
  ];
  return withNeighbour(service, options, posting(service, posts, rounds));
}

export async function heldLock(scratch, { holdMs = 3000, ...options }) {
  const service = await serve(scratch);
  const gates = `/v1/sessions/${await service.session()}/gates`;
  return withNeighbour(service, { ...options, writes: false }, async () => {
    const other = new Database(join(service.data, 'proofgate.db')).exec('BEGIN IMMEDIATE');
    const write = service.call('POST', gates, gateBody());
    const early = await Promise.race([write, sleep(holdMs)]).finally(() => other.close());
    assert.equal(early, undefined, 'A write did not wait for the lock.');
    assert.equal((await write).status, 201);
    return `a write waited ${holdMs} ms for the lock, and went through`;
  });
}
