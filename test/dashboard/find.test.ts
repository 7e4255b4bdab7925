import { expect, test } from 'vitest';
import { button, PATIENCE, sees, startScene, useBrowser } from './browser.js';
import { EARNED, STALE } from './transcripts.js';

useBrowser();

async function fill(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press('Enter');
}

test('gates are found by project, agent, label, short id and words', async () => {
  const { agent, signIn, open } = await startScene();
  const sessionOf = async (more) => (await agent.post('/v1/sessions', { profile: 'default', ...more })).body.id;
  const shop = await sessionOf({ project: 'shop', host: 'codex', labels: { team: 'web' } });
  await open('git push', {}, shop);
  await open('make Docs', {}, shop);
  await open('make all', {}, await sessionOf({ project: 'blog', host: 'claude-code' }));
  const page = await signIn({ path: 'gates' });
  const commands = () => expect.poll(() => page.locator('.row code').allTextContents(), PATIENCE);
  await sees(page, '3 gates');
  await sees(page.locator('.row').first(), 'blog · claude-code (agent)');

  await page.getByLabel('Project').selectOption('shop');
  await commands().toEqual(['make Docs', 'git push']);
  await fill(page, 'Search', 'docs');
  await commands().toEqual(['make Docs']);
  await sees(page, /^1 gate$/);

  await page.getByRole('link', { name: 'Gates' }).click();
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('claude-code');
  await commands().toEqual(['make all']);
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('Any agent');
  await fill(page, 'Label', 'team=web');
  await commands().toEqual(['make Docs', 'git push']);
  await fill(page, 'Label', 'team=data');
  await sees(page, 'No gate fits');

  await page.getByRole('link', { name: 'Inbox' }).click();
  await page
    .getByRole('link', { name: /^session / })
    .last()
    .click();
  await commands().toEqual(['make all']);
  expect(await page.locator(`#session-list [value="${shop.slice(-8)}"]`).count()).toBe(1);
  await fill(page, 'Session', shop.slice(-8));
  await commands().toEqual(['make Docs', 'git push']);
});

test("filters, page and selection survive Back and the page's own link", async () => {
  const { signIn, open } = await startScene();
  for (let n = 0; n < 53; n++) await open(`step ${n}`);
  const page = await signIn({ path: 'gates?state=open' });
  await button(page, 'Older').click();
  for (const goBack of [() => page.goBack(), () => page.locator('.back').click()]) {
    await page.getByRole('link', { name: 'step 1 ' }).click();
    await sees(page, 'What happened');
    await goBack();
    await expect.poll(() => page.locator('.row:focus code').allTextContents(), PATIENCE).toEqual(['step 1']);
    expect(await page.locator('.row code').allTextContents()).toEqual(['step 2', 'step 1', 'step 0']);
    expect(await page.getByLabel('State').inputValue()).toBe('open');
  }
});

test('verdicts arrive live, and are found by session, code, project and quote', async () => {
  const { agent, signIn } = await startScene();
  const page = await signIn({ path: 'verdicts' });
  await sees(page, 'posted with a token');
  await agent.post('/false-green?session=first&project=shop', STALE);
  await agent.post('/false-green?session=second&project=blog', EARNED);
  const quotes = () => expect.poll(() => page.locator('.row .strong').allTextContents(), PATIENCE);
  await quotes().toEqual(['“The tests pass.”', '“All 42 tests pass.”']);

  await fill(page, 'Session', 'second');
  await quotes().toEqual(['“The tests pass.”']);
  await page.getByLabel('Code').selectOption('FALSE_GREEN_TESTS');
  await sees(page, 'No verdict fits');
  await fill(page, 'Session', '');
  await page.getByLabel('Period').selectOption('Last hour');
  await page.reload();
  await page.getByLabel('Project').selectOption('shop');
  await fill(page, 'Search', 'all 42');
  await quotes().toEqual(['“All 42 tests pass.”']);
  await sees(page, /^1 verdict$/);
});

test('an unknown id says so, and leads to its list', async () => {
  const { service, signIn } = await startScene();
  const page = await signIn();
  for (const noun of ['gate', 'verdict', 'rule']) {
    await page.goto(`${service.url}/#/${noun}s/${noun}_0`);
    await sees(page, `There is no such ${noun}`);
    expect(await page.locator('.empty a').getAttribute('href')).toBe(`#/${noun}s`);
  }
});
