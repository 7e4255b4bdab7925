import { afterAll, beforeAll, expect } from 'vitest';
import { EVIDENCE_KINDS } from '../../../src/contract/vocabulary.js';
import { type Files, scratchFolder } from '../../support/folders.js';
import { type PeerCall, type PeerReply, startPeer } from '../../support/peer.js';
import { gateBody, startTestService, type TestService, type TestServiceOptions } from '../../support/service.js';

export const ALLOW = { recommendation: 'allow', risk: 'low', authorization: 'high', categories: [] };

let names = 0;

/** One service for the tests of a file or a `describe`. Each test brings its own adapters, profile and folder. */
export function useStage(options: TestServiceOptions | (() => TestServiceOptions) = {}) {
  let service: TestService;
  beforeAll(async () => {
    service = await startTestService(typeof options === 'function' ? options() : options);
  });
  afterAll(() => service.close());

  async function register(kind: string, definition: object, name = `${kind}-${++names}`) {
    const { status, body, text } = await service.admin.put(`/v1/${kind}s/${name}`, definition);
    expect(status, text).toBeLessThan(300);
    return { name, secret: body.secret as string };
  }

  /** A review as its adapter sees it. */
  function reviewOf(call: PeerCall) {
    const { basis, evidence, assessmentUrl } = call.json;
    const caller = service.as(evidence.token);
    return {
      call,
      caller,
      ask: (kind: string, args?: object) => caller.post(new URL(evidence.url).pathname, { kind, args }),
      assess: (more: object = {}) => caller.post(new URL(assessmentUrl).pathname, { basis, ...ALLOW, ...more }),
    };
  }
  type Review = ReturnType<typeof reviewOf>;

  /** An adapter that replies 202 unless told otherwise, so that the test can play its part with `next()`. */
  async function adapter(
    definition: object = {},
    answer = (_review: Review): PeerReply | Promise<PeerReply> => ({ status: 202 }),
  ) {
    const peer = await startPeer((call) => answer(reviewOf(call)));
    const registered = await register('adapter', {
      revision: 1,
      url: peer.url,
      evidenceKinds: EVIDENCE_KINDS,
      ...definition,
    });
    let taken = 0;
    async function next() {
      await expect.poll(() => peer.calls.length, { timeout: 30_000, interval: 5 }).toBeGreaterThan(taken);
      return reviewOf(peer.calls[taken++]!);
    }
    return { ...peer, ...registered, next };
  }

  async function verifier(seam: string, answer: Parameters<typeof startPeer>[0], definition: object = {}) {
    const peer = await startPeer(answer);
    return { ...peer, ...(await register('verifier', { seam, url: peer.url, timeoutMs: 30_000, ...definition })) };
  }

  function gateAt(id: string) {
    const path = `/v1/gates/${id}`;
    return {
      id,
      read: async () => (await service.admin.get(path)).body,
      /** The gate, once it is resolved or needs a human. */
      reviewed: async () => (await service.admin.get(`${path}?wait=50&until=reviewed`)).body,
      answer: (action: string) => service.admin.post(`${path}/response`, { action }),
      recheck: async () => (await service.admin.post(`${path}/recheck`)).body,
    };
  }

  interface SessionOptions {
    profile?: object;
    evidence?: object;
    session?: object;
    files?: Files;
  }

  async function session(adapters: { name: string }[], options: SessionOptions = {}) {
    const root = scratchFolder(options.files ?? { 'a.txt': 'one' }, service.root);
    const definition = {
      adapters: adapters.map(({ name }) => name),
      securityCeiling: 'workspace-write',
      evidence: { access: 'builtin', containment: 'builtin', allowedKinds: EVIDENCE_KINDS, ...options.evidence },
      observations: 'builtin',
      ...options.profile,
    };
    const profile = await register('profile', definition);
    const created = await service.admin.post('/v1/sessions', {
      profile: profile.name,
      readRoot: root,
      ...options.session,
    });
    expect(created.status, created.text).toBe(201);
    const id: string = created.body.id;
    async function open(request: object = {}, more: object = {}) {
      const body = gateBody('rm a.txt', more);
      const opened = await service.admin.post(`/v1/sessions/${id}/gates`, {
        ...body,
        request: { ...body.request, ...request },
      });
      expect(opened.status, opened.text).toBe(201);
      return gateAt(opened.body.id);
    }
    return { id, root, open, profile: { ...profile, definition } };
  }

  /** An open gate whose one adapter has been called and has not assessed yet. */
  async function underReview(options: SessionOptions & { adapter?: object } = {}) {
    const reviewer = await adapter(options.adapter);
    const owner = await session([reviewer], options);
    const gate = await owner.open();
    return { gate, review: await reviewer.next(), root: owner.root, session: owner, adapter: reviewer };
  }

  return { service: () => service, register, adapter, verifier, session, underReview };
}

/** An adapter's reply that carries its assessment. */
export function replying(more: object = {}) {
  return ({ call }: { call: PeerCall }): PeerReply => ({ body: { basis: call.json.basis, ...ALLOW, ...more } });
}

interface Reviewed {
  reviewed(): Promise<any>;
}

export async function expectApproved(gate: Reviewed): Promise<void> {
  const found = await gate.reviewed();
  expect(found, found.needsHumanReason).toMatchObject({ state: 'approved', resolution: { source: 'classifier' } });
}

/** The gate is open for a human, and its one review ended this way. */
export async function expectHuman(gate: Reviewed, status: string, reason = ''): Promise<void> {
  expect(await gate.reviewed()).toMatchObject({
    state: 'open',
    needsHuman: true,
    reviews: [{ status, reason: expect.stringContaining(reason) }],
  });
}
