// Plays random steps against a real service and against the model, and compares every gate after each.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { expect, vi } from 'vitest';
import type { Gate } from '../../../src/contract/gates.js';
import { expireGates } from '../../../src/permission/gates/timers.js';
import { loadGateView } from '../../../src/permission/gates/views.js';
import { timeOutReviews } from '../../../src/permission/review/settle.js';
import type { GateRecord } from '../../../src/store/gates.js';
import type { Database } from '../../support/databases.js';
import { gateBody, sendPlainly } from '../../support/service.js';
import { FILES, Model, type ModelGate, opening, REVIEW_MS, type Step, step } from './model.js';
import { startWorld, type World } from './world.js';

const LIMITS = { reviewTimeoutMs: REVIEW_MS, recheckTimeoutMs: 600_000, breakerReviews: 1000, evidenceRequests: 1000 };

/** `PROPERTY_RUNS=500 PROPERTY_SEED=1 npx vitest run test/permission/gates/property.test` searches further. */
export const RUNS = { seed: Number(process.env.PROPERTY_SEED ?? 3), numRuns: Number(process.env.PROPERTY_RUNS ?? 12) };

/** `reached` counts the endings that the runs came to, so that a test can tell that they were not idle. */
export async function gatesProperty(database: Database) {
  const world = await startWorld(database, { config: { limits: LIMITS, logLevel: 'error' }, send: sendPlainly });
  await world.admin.put('/v1/verifiers/held', world.held.verifier);
  const reached = new Map<string, number>();
  const note = (ending: string) => reached.set(ending, (reached.get(ending) ?? 0) + 1);
  const steps = fc.array(step, { maxLength: 60, size: 'max' });
  const property = fc.asyncProperty(opening.arbitrary, steps, async (action, rest) => {
    const run = await startRun(world, note);
    for (const next of [{ afterMs: 0, pick: 0, action }, ...rest]) await run.take(next);
    await run.finish();
  });
  return { property, reached };
}

async function startRun(world: World, note: (ending: string) => void) {
  const { service, admin, agent, held, clock } = world;
  const model = new Model();
  const real = new Map<ModelGate, { id: string; release?: () => void }>();
  const realOf = (gate: ModelGate) => real.get(gate) as { id: string; release?: () => void };
  const readRoot = mkdtempSync(join(service.root, 'run-'));
  const name = basename(readRoot);

  const write = (file: string) => writeFileSync(join(readRoot, file), String(model.edits.get(file)).padStart(4));
  const reviewing = {
    adapters: [name],
    evidence: { access: 'builtin', containment: 'builtin', allowedKinds: ['fs.read'] },
    observations: 'held',
  };
  const setters = {
    adapter: (revision: number) =>
      admin.put(`/v1/adapters/${name}`, { ...held.adapter, revision, evidenceKinds: ['fs.read'] }),
    ceiling: (value: number | null) =>
      admin.put(`/v1/profiles/${name}`, value === null ? {} : { ...reviewing, securityCeiling: `ceiling ${value}` }),
    context: (contextRevision: number) => agent.patch(`/v1/sessions/${session.id}`, { contextRevision }),
  };
  FILES.forEach(write);
  await setters.adapter(0);
  await setters.ceiling(0);
  const session = await world.session({ profile: name, readRoot, contextRevision: 0 });

  const expectWin = ({ status }: { status: number }, wins: boolean) => expect(status).toBe(wins ? 200 : 409);
  const wasReviewed = (gate: ModelGate) => gate.ceiling !== null && gate.outcome !== 'approved by rule';

  async function read(gate: ModelGate, path: string) {
    if (!wasReviewed(gate)) return;
    const { reviewId, evidence } = await held.reviewOf(realOf(gate).id);
    const reply = await service
      .as(evidence.token)
      .post(`/v1/reviews/${reviewId}/evidence`, { kind: 'fs.read', args: { path } });
    expectWin(reply, model.read(gate, path));
  }

  async function assess(gate: ModelGate, recommendation: string) {
    if (!wasReviewed(gate)) return;
    const own = realOf(gate);
    expectWin(await world.assess(own, recommendation), model.assess(gate, recommendation));
    // The service either stops at the verifier or is done with the review. The comparison tells if it was the wrong one.
    const { reviewId } = await held.reviewOf(own.id);
    own.release ??= await Promise.race([
      held.recheckOf(reviewId),
      world.read(own, '?wait=60&until=reviewed').then(
        () => undefined,
        () => undefined,
      ),
    ]);
  }

  async function release(gate: ModelGate) {
    const own = realOf(gate);
    if (!own.release) return;
    own.release();
    const { reviewId } = await held.reviewOf(own.id);
    await vi.waitUntil(() => !service.service.reviews.tasks.reviewIds().includes(reviewId), {
      interval: 2,
      timeout: 30_000,
    });
  }

  async function race(gate: ModelGate, human: string) {
    const [reply] = await Promise.all([world.answer(realOf(gate), human), release(gate)]);
    // Either may come first, and the human's reply says which did.
    if (reply.status !== 200) model.finishRecheck(gate);
    expectWin(reply, model.answer(gate, human));
  }

  async function act({ action, pick }: Step) {
    // Mostly a gate under review, but now and then any, so that late calls are tried too.
    const active = model.gates.filter(({ review }) => review !== 'over');
    const choices = pick === 0 || active.length === 0 ? model.gates : active;
    const gate = choices[pick % choices.length];
    switch (action.kind) {
      case 'open': {
        if (service.service.gates.guesses?.about(session.id, clock.now)) note('open from a guess');
        const opened = model.open(action.command, action.timeoutMs);
        real.set(opened, {
          id: (await world.open(session, gateBody(action.command, { timeoutMs: action.timeoutMs }))).id,
        });
        return read(opened, action.file);
      }
      case 'proceed':
        if (active.length === 0 && pick > 1)
          return act({
            afterMs: 0,
            pick,
            action: { kind: 'open', command: `task ${pick}`, timeoutMs: 200_000, file: FILES[pick % 2] },
          });
        if (!realOf(gate).release) return assess(gate, 'allow');
        if (gate.review === 'rechecking') note(`recheck with stale ${model.staleness(gate) ?? 'nothing'}`);
        model.finishRecheck(gate);
        return release(gate);
      case 'read':
        return read(gate, action.file);
      case 'assess':
        return assess(gate, action.recommendation);
      case 'answer':
        return expectWin(await world.answer(realOf(gate), action.human), model.answer(gate, action.human));
      case 'race':
        return race(gate, action.human);
      case 'cancel':
        return expectWin(
          await agent.post(`/v1/gates/${realOf(gate).id}/cancel`),
          model.resolve(gate, 'cancelled by owner'),
        );
      case 'edit':
        model.edits.set(action.file, (model.edits.get(action.file) ?? 0) + 1);
        return write(action.file);
      case 'restart':
        if (active.length > 0) note('restart during a review');
        for (const each of active) each.review = 'over';
        return service.restart();
      default:
        model.set(action.kind, action.value);
        return expect((await setters[action.kind](action.value)).status).toBe(200);
    }
  }

  async function stored() {
    const { read } = service.service.store;
    const gates = await read.all<GateRecord>('SELECT * FROM gates WHERE session_id = ?', [session.id]);
    const views = await Promise.all(gates.map((gate) => loadGateView(read, gate)));
    const ids = [...real.values()].map(({ id }) => id);
    return views.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  }

  function compare(items: Gate[]) {
    for (const [index, { state, resolution, needsHuman, reviews }] of items.entries()) {
      const gate = model.gates[index];
      const outcome = resolution ? `${state} by ${resolution.source}` : undefined;
      if (outcome === 'approved by classifier' && gate.outcome !== outcome) {
        throw new Error(`A classifier approved wrongly (stale: ${model.staleness(gate)}).`);
      }
      expect({ outcome, needsHuman, isAllowed: reviews[0]?.status === 'allowed' }).toEqual({
        outcome: gate.outcome,
        needsHuman: !gate.outcome && gate.review === 'over',
        isAllowed: gate.outcome === 'approved by classifier',
      });
    }
    expect(items).toHaveLength(model.gates.length);
  }

  return {
    async take(next: Step) {
      note('steps');
      clock.now += next.afterMs;
      model.pass(next.afterMs);
      await act(next);
      await expireGates(service.service.gates);
      await timeOutReviews(service.service.reviews);
      compare(await stored());
    },
    async finish() {
      compare((await admin.get(`/v1/gates?session=${session.id}`)).body.items.toReversed());
      await agent.delete(`/v1/sessions/${session.id}`);
      for (const gate of model.gates) note(gate.outcome ?? 'open');
      const log = (await admin.get(`/v1/audit?session=${session.id}&type=gate.resolved`)).body.items;
      expect(log.map(({ gateId }) => gateId).sort()).toEqual([...real.values()].map(({ id }) => id).sort());
      // Each change of the registry checks all of it, which would slow a long search more and more.
      await admin.delete(`/v1/profiles/${name}`);
      await admin.delete(`/v1/adapters/${name}`);
    },
  };
}
