import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve, times, until } from '../support/served.mjs';
import { gateBody, turn } from '../support/workloads.mjs';
import { startPeers } from './bad-peers.mjs';

const WRITERS = 12;
const CUT_OFF = new Set(['ECONNRESET', 'ECONNREFUSED', 'EPIPE']);

/** Opens gates for which an approval, a denial, a cancel, a review and a timer all race, and notes each 2xx. */
async function write(service, told, profile) {
  const session = await service.session(profile);
  for (let n = 0; ; n++) {
    const timeoutMs = n % 3 === 0 ? 15 : 60_000;
    const { id } = await service.must('POST', `/v1/sessions/${session}/gates`, gateBody(undefined, { timeoutMs }));
    told.gates.add(id);
    await sleep((n % 4) ** 2 * 10);
    const racers = [
      ['response', { action: 'approve' }],
      ['response', { action: 'deny' }],
      ['cancel', {}],
    ];
    const race = racers.map(async (_, at) => {
      const [route, answer] = racers[(at + n) % racers.length];
      const { status, body } = await service.call('POST', `/v1/gates/${id}/${route}`, answer);
      assert.ok(status === 200 || status === 409, `An answer got ${status}.`);
      told.outcomes.push({ id, won: status === 200, state: body.state, resolution: body.resolution });
    });
    await Promise.all(race);
    told.verdicts.add((await service.must('POST', '/false-green', turn())).id);
  }
}

export async function kills(scratch, { kills: count }) {
  const { url } = await startPeers(scratch);
  const told = { gates: new Set(), verdicts: new Set(), outcomes: [] };
  const config = { limits: { sessionsPerToken: WRITERS * count + 1, eventLoopDelayMs: 0 } };
  let service = await serve(scratch, { config });
  await service.must('PUT', '/v1/adapters/allowing', { revision: 1, url: `${url}/allow` });
  await service.must('PUT', '/v1/profiles/allowing', { adapters: ['allowing'], securityCeiling: 'workspace' });

  for (let round = 0; round < count; round++) {
    const before = told.verdicts.size;
    const writers = Promise.allSettled(
      // Gates without reviews are written another way.
      Array.from({ length: WRITERS }, (_, n) => write(service, told, n % 3 ? 'allowing' : 'default')),
    );
    await until('the load to start', () => told.verdicts.size > before + WRITERS);
    await sleep((round * 37) % 200);
    await service.kill();
    for (const { reason } of await writers) if (!CUT_OFF.has(reason.code)) throw reason;
    service = await serve(scratch, { config });
    if (process.stderr.isTTY) process.stderr.write(`${round + 1} of ${count} kills\r`);
  }

  const stored = new Map();
  for await (const gate of service.list('/v1/gates')) stored.set(gate.id, gate);
  for (const id of told.gates) assert.ok(stored.has(id), `Gate ${id} was lost.`);
  for (const { id, state, resolution } of told.outcomes) {
    assert.deepEqual(
      [stored.get(id).state, stored.get(id).resolution],
      [state, resolution],
      `Gate ${id} changed its outcome.`,
    );
  }
  const winners = told.outcomes.filter(({ won }) => won).map(({ id }) => id);
  assert.equal(new Set(winners).size, winners.length, 'Two answers won one gate.');

  const resolved = new Set();
  for await (const { gateId } of service.list('/v1/audit?type=gate.resolved')) {
    assert.ok(!resolved.has(gateId), `Gate ${gateId} was resolved twice.`);
    resolved.add(gateId);
  }
  for (const { id, state, resolution, reviews } of stored.values()) {
    assert.ok(state === 'open' || resolved.has(id), `Gate ${id} was resolved with no audit entry.`);
    const statuses = reviews.map(({ status }) => status);
    assert.equal(
      statuses.includes('allowed'),
      resolution?.source === 'classifier',
      `Gate ${id} disagrees with its review.`,
    );
    assert.ok(!statuses.includes('running'), `A review of ${id} outlived the restart.`);
  }
  const verdicts = [...told.verdicts];
  await times(verdicts.length, (n) => service.must('GET', `/v1/verdicts/${verdicts[n]}`));

  const sources = new Set([...stored.values()].flatMap(({ resolution }) => resolution?.source ?? []));
  return `${count} kills lost none of ${told.gates.size} gates, ${winners.length} answers and ${verdicts.length} verdicts, and none was resolved twice (winners: ${[...sources].join(', ')})`;
}
