import { onTestFinished } from 'vitest';
import type { Database } from '../../support/databases.js';
import { assessmentOf, startHeld } from '../../support/held.js';
import { gateBody, startTestService, type TestServiceOptions } from '../../support/service.js';

/** A service on this database with an agent, an operator, a clock that can be moved on, and the profile `reviewed`. */
export async function startWorld(database: Database, { config, env, send }: TestServiceOptions = {}) {
  const location = await database.create();
  const clock = { now: Date.UTC(2026, 0, 15) };
  const held = await startHeld();
  onTestFinished(held.close);
  const service = await startTestService({
    config,
    send,
    env: { ...env, ...('url' in location && { PROOFGATE_DATABASE_URL: location.url }) },
    clock: () => clock.now,
  });
  onTestFinished(service.close);
  const { admin } = service;
  const [agent, operator] = [await service.issue('agent'), await service.issue('operator')];
  await admin.put('/v1/adapters/judge', held.adapter);
  await admin.put('/v1/profiles/reviewed', { adapters: ['judge'], securityCeiling: 'workspace' });
  return {
    service,
    clock,
    held,
    admin,
    agent,
    operator,
    session: async (body = {}, caller = agent) =>
      (await caller.post('/v1/sessions', { profile: 'default', ...body })).body,
    open: async ({ id }: { id: string }, body = gateBody(), caller = agent) =>
      (await caller.post(`/v1/sessions/${id}/gates`, body)).body,
    read: async ({ id }: { id: string }, query = '') => (await admin.get(`/v1/gates/${id}${query}`)).body,
    answer: ({ id }: { id: string }, action: string, reason?: string) =>
      operator.post(`/v1/gates/${id}/response`, { action, reason }),
    async assess({ id }: { id: string }, recommendation?: string) {
      const call = await held.reviewOf(id);
      return service
        .as(call.evidence.token)
        .post(`/v1/reviews/${call.reviewId}/assessment`, assessmentOf(call, recommendation));
    },
  };
}
export type World = Awaited<ReturnType<typeof startWorld>>;

export const problem = (status: number, code: string, more = {}) => ({ status, body: { code, ...more } });
export const idsOf = (items: { id: string }[]) => items.map(({ id }) => id);
