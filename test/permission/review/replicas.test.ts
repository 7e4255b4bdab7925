import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { onPostgres } from '../../support/databases.js';
import { writeFiles } from '../../support/folders.js';
import { startTestService } from '../../support/service.js';
import { ALLOW, expectApproved, expectHuman, useStage } from './stage.js';

onPostgres('a review', (postgres) => {
  let databaseUrl: string;
  beforeAll(async () => {
    databaseUrl = await postgres.createDatabase();
  });
  const { service, underReview } = useStage(() => ({ config: { databaseUrl } }));

  /** A review that began on one replica, and a second replica that started after it. */
  async function acrossReplicas() {
    const scene = await underReview();
    const other = await startTestService({ config: { databaseUrl, roots: [service().root] } });
    onTestFinished(() => other.close());
    const { reviewId, evidence, basis } = scene.review.call.json;
    const post = (route: string, body: object) =>
      other.as(evidence.token).post(`/v1/reviews/${reviewId}/${route}`, body);
    return {
      ...scene,
      askOther: (path: string) => post('evidence', { kind: 'fs.read', args: { path } }),
      assessOnOther: () => post('assessment', { basis, ...ALLOW }),
    };
  }

  test('can be finished on another replica', async () => {
    const { gate, askOther, assessOnOther } = await acrossReplicas();
    expect((await askOther('a.txt')).body.result.content).toBe('one');
    await assessOnOther();
    await expectApproved(gate);
  });

  test("is rechecked against another replica's observations", async () => {
    const { gate, review, root, askOther } = await acrossReplicas();
    await askOther('a.txt');
    writeFiles(root, { 'a.txt': 'two' });
    await review.assess();
    await expectHuman(gate, 'stale', 'a.txt');
  });

  test('has one budget across replicas', async () => {
    const { review, askOther } = await acrossReplicas();
    const asking = Array.from({ length: 25 }, (_, index) =>
      index % 2 ? askOther('a.txt') : review.ask('fs.read', { path: 'a.txt' }),
    );
    expect((await Promise.all(asking)).filter(({ status }) => status === 200)).toHaveLength(24);
  });

  test('keeps a reason that holds a NUL', async () => {
    const { gate, review } = await underReview();
    expect((await review.ask('fs.\0')).body.code).toBe('forbidden_kind');
    expect((await review.assess({ recommendation: 'needs_human', rationale: 'a\0b' })).status).toBe(200);
    await expectHuman(gate, 'needs_human', 'forbidden_kind');
  });
});
