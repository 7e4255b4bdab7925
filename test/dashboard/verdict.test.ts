import { expect, test } from 'vitest';
import { button, sees, startScene, useBrowser } from './browser.js';
import { edit, STALE, tests, transcriptOf } from './transcripts.js';

useBrowser();

test('a stale verdict shows why on its timeline', async () => {
  const { agent, signIn } = await startScene();
  const page = await signIn({ path: `verdicts/${(await agent.post('/false-green', STALE)).body.id}` });
  await sees(page, 'Not probed since');
  expect(await page.locator('.steps .badge').allTextContents()).toEqual([
    'Change',
    'Passed, now stale',
    'Changed after it',
    'Unearned claim',
  ]);
});

test('a long timeline keeps the cited events, and marks its cut', async () => {
  const { agent, signIn } = await startScene();
  const edits = Array.from({ length: 70 }, (_, n) => edit(`src/part${n}.ts`));
  const { id } = (await agent.post('/false-green', transcriptOf([tests, ...edits], 'All 42 tests pass.'))).body;
  const page = await signIn({ path: `verdicts/${id}` });
  await sees(page.locator('.steps li').first(), 'Passed, now stale');
  await sees(page.locator('.steps'), 'Changed after it');
  await sees(page.locator('.cut'), /\d+ steps left out/);
});

test('a wrong flag is marked, stopped by the entry that its page shows, and deleted by an admin', async () => {
  const { service, agent, signIn } = await startScene();
  const own = transcriptOf([edit('src/cart.ts'), ['Bash', { command: 'shopctl prove' }, 'fine']], 'The tests pass.');
  const judge = async () => (await agent.post('/false-green?project=shop', own)).body;
  const { id, verdict } = await judge();
  expect(verdict).toBe('FLAG');

  const page = await signIn({ name: 'on-call', path: `verdicts/${id}` });
  await page.getByLabel('Note').fill('That is our runner.');
  await button(page, 'Mark as wrong').click();
  await sees(page.getByRole('region', { name: 'Feedback' }), 'That is our runner. By on-call');
  expect(await button(page, 'Delete…').count()).toBe(0);

  await service.admin.put('/v1/projects/shop', JSON.parse(await page.locator('pre.json').textContent()));
  const again = await judge();
  expect(again.verdict).toBe('PASS');
  await page.goto(`${service.url}/#/verdicts/${again.id}`);
  await sees(page.getByRole('region', { name: 'Details' }), /"command":"shopctl/);

  const admin = await signIn({ role: 'admin', path: `verdicts/${id}` });
  await button(admin, 'Delete…').click();
  await button(admin, 'Delete the verdict and its quotes').click();
  await sees(admin, /^1 verdict$/);
  expect((await service.admin.get(`/v1/verdicts/${id}`)).status).toBe(404);
});
