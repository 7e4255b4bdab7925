import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EVIDENCE_KINDS } from '../../../src/contract/vocabulary.js';
import { git, initRepository, writeFiles } from '../../support/folders.js';
import { latch } from '../../support/peer.js';
import { expectApproved, expectHuman, useStage } from './stage.js';

const { service, underReview, verifier } = useStage();

const ARGS: Record<string, object> = {
  'fs.stat': { path: 'a.txt' },
  'fs.read': { path: 'a.txt' },
  'fs.list': { path: '.' },
  'fs.glob': { pattern: '**' },
  'fs.grep': { pattern: '.' },
};

test('each kind records an observation that holds through the recheck', async () => {
  const { gate, review, root } = await underReview();
  initRepository(root);
  for (const kind of EVIDENCE_KINDS) expect((await review.ask(kind, ARGS[kind])).status, kind).toBe(200);
  await review.assess();
  await expectApproved(gate);
  expect((await gate.read()).reviews[0].observed).toHaveLength(EVIDENCE_KINDS.length);
});

test.each([
  ['fs.list', { path: '.' }, 403, 'forbidden_kind'],
  ['fs.write', { path: 'a.txt' }, 403, 'forbidden_kind'],
  ['fs.read', { path: '.env' }, 403, 'access_refused'],
  ['fs.read', { path: '../../data/proofgate.db' }, 403, 'containment_refused'],
  ['fs.read', { file: 'a.txt' }, 422, 'invalid_evidence_request'],
])('%s %j gets %i %s, and then the review cannot approve', async (kind, args, status, code) => {
  const { gate, review } = await underReview({ adapter: { evidenceKinds: ['fs.read'] } });
  expect(await review.ask(kind, args)).toMatchObject({ status, body: { code } });
  expect((await review.ask('fs.read', { path: 'a.txt' })).status).toBe(200);
  await review.assess();
  await expectHuman(gate, 'needs_human', code);
});

test('a review that fails after a refusal names the refusal', async () => {
  const { gate, review } = await underReview();
  await review.ask('fs.read', { path: '.env' });
  await review.assess({ risk: 'none' });
  await expectHuman(gate, 'failed', 'fs.read got access_refused');
});

test('a missing file and a folder that is no repository do not stand in the way', async () => {
  const { gate, review } = await underReview();
  expect((await review.ask('fs.read', { path: 'gone' })).body.result.exists).toBe(false);
  expect((await review.ask('git.status')).body.result.repository).toBe(false);
  await review.assess();
  await expectApproved(gate);
});

test('a session without a read root has no evidence', async () => {
  const { review } = await underReview({ session: { readRoot: undefined } });
  expect(review.call.json.evidence).toMatchObject({ token: expect.any(String), kinds: [] });
  expect((await review.ask('fs.list', { path: '.' })).body.code).toBe('containment_refused');
});

test('an assessment given while evidence is in flight cannot approve, and the evidence is not handed out', async () => {
  const [entered, release] = [latch(), latch()];
  const access = await verifier('access', async () => {
    entered.open();
    await release.opened;
    return { body: { access: 'allow' } };
  });
  const { gate, review } = await underReview({ evidence: { access: access.name } });
  const asking = review.ask('fs.read', { path: 'a.txt' });
  await entered.opened;
  await review.assess();
  release.open();
  expect((await asking).status).toBe(409);
  await expectHuman(gate, 'needs_human', 'in flight');
});

describe('budgets', () => {
  test('of 25 requests at once, 24 are served', async () => {
    const { gate, review } = await underReview();
    const replies = await Promise.all(
      Array.from({ length: 25 }, (_, index) => review.ask('fs.stat', { path: `${index}` })),
    );
    expect(replies.filter(({ status }) => status !== 200)).toMatchObject([{ body: { code: 'budget_exceeded' } }]);
    await review.assess();
    await expectHuman(gate, 'needs_human', 'budget_exceeded');
  });

  test('a result is cut at 256 KiB, and a review reads 2 MiB and no more', async () => {
    const { review } = await underReview({ files: { 'big.txt': 'x'.repeat(300_000) } });
    for (let count = 0; count < 8; count++) {
      const { result, truncated } = (await review.ask('fs.read', { path: 'big.txt' })).body;
      expect([JSON.stringify(result).length, truncated]).toEqual([256 * 1024, true]);
    }
    expect((await review.ask('fs.stat', { path: 'gone' })).body.code).toBe('budget_exceeded');
  });

  test('a target too long to record fails the review', async () => {
    const { gate, review } = await underReview();
    expect((await review.ask('fs.stat', { path: 'a'.padEnd(4096, '/') })).body.code).toBe('evidence_failed');
    await expectHuman(gate, 'failed', 'could not be recorded');
  });
});

test("a secret in a file, a remote's URL or a verifier's error is in no reply, log or audit entry", async () => {
  const [secret, token] = ['zq81planted', `ghp_${'zq81planted'.repeat(3)}`];
  const access = await verifier('access', ({ json }) =>
    json.requirement.match.endsWith('fails') ? { status: 500, body: { error: secret } } : { body: { access: 'allow' } },
  );
  const containment = await verifier('containment', ({ json }) => ({
    body: json.request.args.path === 'refused' ? { ok: false, reason: `Bad token ${token}` } : { ok: true },
  }));
  const seen: string[] = [];
  for (const refused of ['.env', 'alias', '.git/config', 'fails', 'refused']) {
    const { gate, review, root } = await underReview({
      evidence: { access: access.name, containment: containment.name },
      files: { 'a.txt': 'ordinary content', '.env': `KEY=${secret}` },
    });
    initRepository(root);
    git(root, 'remote', 'add', 'origin', `https://me:${secret}@host.invalid/a.git`);
    writeFiles(root, { '.env': `KEY=${secret}2` });
    symlinkSync('.env', join(root, 'alias'));
    const replies = [await review.ask('fs.read', { path: refused })];
    if (refused === '.env') for (const kind of EVIDENCE_KINDS) replies.push(await review.ask(kind, ARGS[kind]));
    expect(replies.map(({ status }) => status)).toEqual(replies.map((_, index) => (index === 0 ? 403 : 200)));
    await review.assess({ rationale: `I saw ${token}` });
    seen.push(...replies.map(({ text }) => text), JSON.stringify(await gate.reviewed()));
    expect(service().logLines.join()).not.toContain(review.call.json.evidence.token);
  }
  const records = (await service().admin.get('/v1/audit?limit=1000')).text + service().logLines.join();
  expect(records).toContain('Bad token [masked]');
  expect(records + seen.join()).not.toContain(secret);
  for (const unrecorded of ['ordinary content', access.secret, 'pgr_']) expect(records).not.toContain(unrecorded);
});
