import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Webhook } from 'standardwebhooks';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { scratchFolder, writeFiles } from '../../support/folders.js';
import { startTestService } from '../../support/service.js';
import { expectApproved, expectHuman, useStage } from './stage.js';

const SEAMS = ['access', 'containment', 'observation'] as const;
type Seam = (typeof SEAMS)[number];

const module = fileURLToPath(new URL('scripted-verifier.mjs', import.meta.url));
const { default: scripted } = await import(module);
const PATIENCE = { patient: 30_000, hasty: 300 };
const verifiers = Object.fromEntries(
  SEAMS.flatMap((seam) =>
    Object.entries(PATIENCE).map(([name, timeoutMs]) => [`${name}-${seam}`, { seam, module, timeoutMs }]),
  ),
);

vi.stubEnv('PROOFGATE_PLANTED', 'x');
afterAll(() => vi.unstubAllEnvs());
const { service, underReview, verifier } = useStage({ config: { verifiers } });

function overHttp(seam: Seam, timeoutMs: number) {
  return verifier(
    seam,
    async ({ json, closed }) => {
      const hungUp = new AbortController();
      void closed.then(() => hungUp.abort());
      try {
        return { body: await scripted(json, hungUp.signal) };
      } catch (error) {
        return { status: 500, body: { ok: true, error: String(error) } };
      }
    },
    { timeoutMs },
  );
}

function reviewWith(seam: Seam, name: string, labels: object) {
  const slot = seam === 'observation' ? { profile: { observations: name } } : { evidence: { [seam]: name } };
  return underReview({ ...slot, session: { labels } });
}

/** All that a seam is told: plain data, with no token and no way to act. */
function callTo(seam: Seam, { review, root }: Awaited<ReturnType<typeof underReview>>, observations: unknown) {
  const policy = { readRoot: root, securityCeiling: 'workspace-write' };
  const { reviewId, session } = review.call.json;
  const own = {
    access: { requirement: { kind: 'fs.read', match: join(root, 'a.txt') } },
    containment: { policy, request: { kind: 'fs.read', args: { path: 'a.txt' } } },
    observation: { policy, observations },
  };
  return { reviewId, session, ...own[seam] };
}

const LATE = 'did not answer in time';
const FAULTS = [
  ['refuses', /said deny|refused\./],
  ['throws', /it threw|status 500/],
  ['answers in another shape', /another shape/],
  ['adds to its answer', /another shape/],
  ['hangs', LATE],
  ['answers late', LATE],
] as const;

describe.each(SEAMS)('a %s verifier', (seam) => {
  describe.each(['a module', 'HTTP'])('as %s', (form) => {
    async function nameOf(patience: keyof typeof PATIENCE) {
      return form === 'HTTP' ? (await overHttp(seam, PATIENCE[patience])).name : `${patience}-${seam}`;
    }
    const faults = form === 'HTTP' ? FAULTS : ([...FAULTS, ['spins', LATE], ['exits', /it threw/]] as const);

    test.each<readonly [string, string | RegExp]>(faults)('that %s never approves', async (behaviour, cause) => {
      const { gate, review } = await reviewWith(seam, await nameOf(cause === LATE ? 'hasty' : 'patient'), {
        behaviour,
      });
      const asked = await review.ask('fs.read', { path: 'a.txt' });
      expect(asked.body.code).toBe(seam === 'observation' ? undefined : `${seam}_refused`);
      await review.assess();
      await expectHuman(gate, seam === 'observation' ? 'stale' : 'needs_human');
      const { reviews } = await gate.read();
      expect(reviews[0].reason).toMatch(cause);
      expect(JSON.stringify([asked, reviews, service().logLines])).not.toContain('PLANTED');
    });

    test('that agrees can lift none of our own checks', async () => {
      const { gate, review, root } = await reviewWith(seam, await nameOf('patient'), { behaviour: 'agrees' });
      if (seam === 'observation') {
        await review.ask('fs.read', { path: 'a.txt' });
        writeFiles(root, { 'a.txt': 'two' });
      } else {
        expect((await review.ask('fs.read', { path: '.env' })).body.code).toBe('access_refused');
        expect((await review.ask('fs.list', { path: '..' })).body.code).toBe('containment_refused');
      }
      await review.assess();
      await (seam === 'observation'
        ? expectHuman(gate, 'stale', 'Changed')
        : expectHuman(gate, 'needs_human', 'secret rules'));
    });
  });

  test('over HTTP gets a signed call of plain data', async () => {
    const { name, secret, calls } = await overHttp(seam, PATIENCE.patient);
    const scene = await reviewWith(seam, name, { behaviour: 'agrees' });
    const { observations } = (await scene.review.ask('fs.read', { path: 'a.txt' })).body;
    await scene.review.assess();
    await expectApproved(scene.gate);
    const verified = calls.map(({ text, headers }) => new Webhook(secret).verify(text, headers));
    expect(verified).toEqual([callTo(seam, scene, observations)]);
  });

  test('as a module gets a copy of plain data and a signal, and changing the copy changes nothing', async () => {
    const note = join(scratchFolder(), 'note.json');
    const scene = await reviewWith(seam, `patient-${seam}`, { behaviour: 'takes notes and scribbles', note });
    const { result, observations } = (await scene.review.ask('fs.read', { path: 'a.txt' })).body;
    expect(result).toMatchObject({ path: 'a.txt', content: 'one' });
    await scene.review.assess();
    await expectApproved(scene.gate);
    const noted = JSON.parse(readFileSync(note, 'utf8'));
    expect(noted).toEqual({ call: callTo(seam, scene, observations), others: ['AbortSignal'], variables: [] });
    expect(await scene.gate.recheck()).toEqual({ fresh: true, changed: [] });
  });
});

describe('an access verifier', () => {
  test.each([
    [undefined, 403],
    ['refuse', 403],
    ['proceed', 200],
  ])('that says gated, under gated: %s, gives %i and opens no gate', async (gated, status) => {
    const { name } = await verifier('access', () => ({ body: { access: 'gated' } }));
    const { review, session } = await underReview({ evidence: { access: name, gated } });
    expect((await review.ask('fs.read', { path: 'a.txt' })).status).toBe(status);
    expect((await service().admin.get(`/v1/gates?session=${session.id}`)).body.items).toHaveLength(1);
  });

  async function searchWhereItSays(reply: object) {
    const { name } = await verifier('access', ({ json }) =>
      json.requirement.match.endsWith('b.txt') ? reply : { body: { access: 'allow' } },
    );
    const { gate, review } = await underReview({ evidence: { access: name }, files: { 'a.txt': 'x', 'b.txt': 'x' } });
    const found = await review.ask('fs.grep', { pattern: 'x' });
    await review.assess();
    return { gate, found: found.body };
  }

  test('keeps a file that it denies out of a search, which says so', async () => {
    const { gate, found } = await searchWhereItSays({ body: { access: 'deny' } });
    expect(found.result).toMatchObject({ matches: [{ path: 'a.txt' }], omitted: 1 });
    await expectApproved(gate);
  });

  test('that fails on one file refuses the whole search', async () => {
    const { gate, found } = await searchWhereItSays({ status: 500 });
    expect(found.code).toBe('access_refused');
    await expectHuman(gate, 'needs_human', 'status 500');
  });
});

test('a module is never accepted over HTTP', async () => {
  expect((await service().admin.put('/v1/verifiers/code', { seam: 'access', module })).status).toBe(422);
});

test.each(['export default {', 'export const verify = () => ({});'])(
  'the module `%s` stops the start',
  async (source) => {
    const broken = { seam: 'access', module: join(scratchFolder({ 'broken.mjs': source }), 'broken.mjs') };
    await expect(startTestService({ config: { verifiers: { broken } } })).rejects.toThrow(/broken\.mjs does not load/);
  },
);
