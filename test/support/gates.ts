// The gates' own functions on a real store, with a clock that the test moves and reviews that never answer.
import { onTestFinished } from 'vitest';
import type { Caller } from '../../src/access/callers.js';
import { issueToken } from '../../src/access/tokens.js';
import type { Limits } from '../../src/config/schema.js';
import type { NewSession } from '../../src/contract/sessions.js';
import type { GatesContext } from '../../src/permission/gates/context.js';
import { Guesses } from '../../src/permission/gates/guesses.js';
import { SessionLocks } from '../../src/permission/gates/locks.js';
import { openGate } from '../../src/permission/gates/open.js';
import { openSession } from '../../src/permission/gates/sessions.js';
import { applyDeclarations } from '../../src/permission/registry/declared.js';
import { register } from '../../src/permission/registry/registry.js';
import { openFeed } from '../../src/store/feed.js';
import { newId } from '../../src/store/ids.js';
import type { ReviewRecord } from '../../src/store/reviews.js';
import type { StoreLocation } from '../../src/store/store.js';
import { openTestStore } from './databases.js';
import { gateBody } from './service.js';

export const ADAPTER = { revision: 1, url: 'builtin:reviewer' };
export const REVIEWED = { adapters: ['judge'], securityCeiling: 'workspace' };
export const REVIEW_MS = 90_000;

export async function startGates(location: StoreLocation) {
  const clock = { now: Date.UTC(2026, 0, 15) };
  const store = await openTestStore(location, () => clock.now);
  const feed = await openFeed(store);
  onTestFinished(() => feed.close());
  const gates: GatesContext = {
    store,
    feed,
    locks: new SessionLocks(),
    guesses: store.dialect === 'sqlite' ? new Guesses() : undefined,
    limits: {
      openGatesPerSession: 1000,
      sessionsPerToken: 1000,
      sessionIdleMs: 86_400_000,
      gateTimeoutMs: 300_000,
      waitSeconds: 60,
    } as Limits,
    resolveRoot: async (path) => path,
    stampFiles: async () => [],
    planReviews({ gate, profile }) {
      if (!profile?.definition.adapters) return { humanReason: 'No adapters.' };
      const id = newId('review', gate.createdAt);
      const review = {
        id,
        gateId: gate.id,
        adapter: 'judge',
        adapterRevision: '1',
        tokenHash: id,
        covers: [],
        status: 'running',
        reason: null,
        assessment: null,
        evidence: [],
        observations: [],
        usage: null,
        endedAt: null,
        startedAt: gate.createdAt,
        deadlineAt: gate.createdAt + REVIEW_MS,
      };
      return { reviews: [review as unknown as ReviewRecord], start() {} };
    },
  };
  await applyDeclarations(store, []);
  await register(store, 'test', 'adapter', 'judge', ADAPTER);
  await register(store, 'test', 'profile', 'reviewed', REVIEWED);

  async function newCaller(role: 'agent' | 'operator'): Promise<Caller> {
    const { id } = await store.write((tx) => issueToken(tx, 'test', { role, name: role }));
    return { id, role, name: role, bounds: {} };
  }

  const agent = await newCaller('agent');
  return {
    gates,
    store,
    clock,
    agent,
    operator: await newCaller('operator'),
    newCaller,
    session: async (body: Partial<NewSession> = {}, caller = agent) =>
      (await openSession(gates, caller, { profile: 'default', ...body })).session,
    open: async (session: { id: string }, body = gateBody(), caller = agent) =>
      (await openGate(gates, caller, session.id, body)).gate,
  };
}
