import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { newSignInLink } from '../../src/access/sign-in.js';
import { startAdapter } from '../client/adapter-server.js';
import { button, cardOf, PATIENCE, PHONE, sees, startScene, submitToken, useBrowser } from './browser.js';
import { EARNED, STALE } from './transcripts.js';

useBrowser();

const PAGES = ['inbox', 'gates', 'verdicts', 'check', 'activity', 'health'];

test('a one-time link signs in once, and leaves the address', async () => {
  const { service, visit } = await startScene();
  const path = (await newSignInLink(service.service.store, service.url)).split('#/')[1];
  const page = await visit(path);
  await sees(page, 'Nothing is waiting');
  expect(page.url()).toBe(`${service.url}/#/`);
  await page.reload();
  await button(page, 'Sign out').click();
  await page.getByLabel('Token').waitFor();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);

  await page.goto(`${service.url}/#/${path}`);
  await sees(page.getByRole('alert'), 'was used or has expired');
});

test("a wrong token and an agent's are refused, and a revoked one is signed out", async () => {
  const { service, agent, visit } = await startScene();
  const page = await visit('health');
  for (const [token, refusal] of [
    ['wrong', /token/],
    ['“quoted”', /not a token/],
    [agent.token, /agent's token/],
  ] as const) {
    await submitToken(page, token);
    await sees(page.getByRole('alert'), refusal);
  }
  const operator = await service.issue('operator');
  await submitToken(page, ` ${operator.token} `);
  await sees(page, 'No stored rules');
  await service.admin.delete(`/v1/tokens/${operator.id}`);
  await sees(page.getByRole('alert'), 'revoked or has expired');
});

test('a viewer sees no buttons, and has no keys that answer', async () => {
  const { service, signIn, open, answer } = await startScene();
  await answer(await open('make'), 'approve_always');
  const id = await open('make install');
  const page = await signIn({ role: 'viewer' });
  const posts = [];
  page.on('request', (request) => request.method() !== 'GET' && posts.push(request.url()));
  await cardOf(page, id).waitFor();
  for (const [path, text] of [
    ['', 'open gate'],
    [`gates/${id}`, 'Requires'],
    ['health', 'profile default'],
  ]) {
    await page.goto(`${service.url}/#/${path}`);
    await sees(page, text);
    expect(await page.getByRole('main').getByRole('button').count()).toBe(0);
    await page.keyboard.type('jad', { delay: 300 });
  }
  expect(posts).toEqual([]);
});

test('the policy stops inline script and style', async () => {
  const { service, visit } = await startScene();
  const policy = (await fetch(service.url)).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'self'");
  expect(policy).not.toContain('unsafe');
  const page = await visit();
  // The reports that this test provokes would fail any other.
  page.removeAllListeners('console');
  const effects = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    document.body.setAttribute('style', 'display: none');
    return ['ran' in window, getComputedStyle(document.body).display];
  });
  expect(effects).toEqual([false, 'block']);
});

test('a review shows its evidence and its objection, and health shows what follows from it', async () => {
  const { service, agent, signIn, open, answer } = await startScene({ config: { limits: { breakerReviews: 1 } } });
  await startAdapter(service, async ({ ask }) => {
    await ask('fs.stat', { path: 'build' });
    await ask('fs.read', { path: '.env' });
    return { recommendation: 'abstain' };
  });
  const session = (await agent.post('/v1/sessions', { profile: 'reviewed', readRoot: service.root })).body;
  const id = await open('rm -r build', {}, session.id);
  const page = await signIn({ path: `gates/${id}` });
  const review = page.getByRole('region', { name: 'Review by careful' });
  await sees(review, 'Could not review');
  await sees(review, 'Why it did not approve');
  expect(await review.getByRole('listitem').allTextContents()).toEqual([
    'fs.stat {"path":"build"}ok',
    'fs.read {"path":".env"}access refused',
  ]);

  await page.getByRole('link', { name: 'Health' }).click();
  await sees(page.getByRole('region', { name: 'Adapters' }), 'Failing');
  await button(page, 'Resume').click();
  await sees(page, 'No session is paused');
  await answer(id, 'approve_always');
  await button(page, 'Revoke').click();
  await sees(page, 'No stored rules');
  expect((await service.admin.get('/v1/rules')).body.items).toEqual([]);
});

test('verdicts arrive live and filter, and a stale one shows why on its timeline', async () => {
  const { agent, signIn } = await startScene();
  const page = await signIn({ path: 'verdicts' });
  await sees(page, 'No verdicts yet');
  await agent.post('/false-green?session=first', STALE);
  await agent.post('/false-green?session=second', EARNED);
  const quotes = () => expect.poll(() => page.locator('.row .strong').allTextContents(), PATIENCE);
  await quotes().toEqual(['“The tests pass.”', '“All 42 tests pass.”']);

  await page.getByLabel('Session').fill('second');
  await page.keyboard.press('Enter');
  await quotes().toEqual(['“The tests pass.”']);
  await page.getByLabel('Code').selectOption('FALSE_GREEN_TESTS');
  await sees(page, 'No verdict fits');
  await page.getByLabel('Session').fill('');
  await page.keyboard.press('Enter');
  await page.getByLabel('Time').selectOption('Last hour');
  await page.reload();
  await quotes().toEqual(['“All 42 tests pass.”']);

  await page.getByRole('link', { name: 'All 42' }).click();
  await sees(page, 'Not probed since');
  expect(await page.locator('.steps .badge').allTextContents()).toEqual([
    'Change',
    'Passed, now stale',
    'Changed after it',
    'Unearned claim',
  ]);
});

test('a chosen or dropped transcript is judged and not stored', async () => {
  const { service, signIn } = await startScene();
  const page = await signIn({ role: 'viewer', path: 'check' });
  const choose = (buffer: Buffer) =>
    page.getByLabel('Drop a transcript').setInputFiles({ name: 'session', mimeType: 'text/plain', buffer });
  await choose(gzipSync(STALE));
  await sees(page, 'FALSE_GREEN_TESTS');
  await choose(Buffer.from('{"shopping": ["milk"]}'));
  await sees(page.getByRole('alert'), /format/);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'session.jsonl'));
    return transfer;
  }, EARNED);
  await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
  await sees(page, 'Every claim was earned');
  expect((await service.admin.get('/v1/verdicts')).body.items).toEqual([]);
});

test('plots count what happened, in words too', async () => {
  const { agent, signIn, open, answer } = await startScene();
  const page = await signIn({ path: 'activity' });
  await sees(page, 'No gate was resolved');
  for (const action of ['approve', 'approve', 'deny']) await answer(await open('make'), action);
  await agent.post('/false-green', STALE);
  const today = page.getByRole('table', { name: 'Gates on each day' }).getByRole('row').last().getByRole('cell');
  await expect.poll(() => today.allTextContents(), PATIENCE).toEqual(['2', '1', '0', '0']);
  await sees(page.locator('.legend'), 'By a human 3');
  await page.getByRole('region', { name: 'Flags by code' }).getByRole('link', { name: 'Tests' }).click();
  await sees(page, 'All 42 tests pass');
});

test('a list shows that it is loading, then why it failed, and pages once it loads', async () => {
  const { signIn, open } = await startScene();
  for (let n = 0; n < 51; n++) await open(`step ${n}`);
  const page = await signIn({ path: 'check' });
  const held = new Promise((resolve) => void page.route('**/v1/gates', resolve));
  await page.getByRole('link', { name: 'Gates' }).click();
  await page.getByRole('status', { name: 'Loading' }).waitFor();
  await (await held).fulfill({ status: 502, body: '<h1>Bad gateway</h1>' });
  await sees(page.getByRole('alert'), 'status 502');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await button(page, 'Older').click();
  await expect.poll(() => page.locator('.row code').allTextContents(), PATIENCE).toEqual(['step 0']);
});

test('every page fits a phone and names its controls, and the theme can be chosen', async () => {
  const { service, agent, signIn, open, answer } = await startScene();
  const long = 'x'.repeat(250);
  await answer(await open(long), 'approve_always');
  const gate = await open(`${long}y`, { summary: long, toolName: long, workingDirectory: `/${long}` });
  const verdict = (await agent.post(`/false-green?session=${long}`, STALE)).body.id;
  const page = await signIn({ ...PHONE, colorScheme: 'dark' });
  for (const path of [...PAGES, `gates/${gate}`, `verdicts/${verdict}`]) {
    await page.goto(`${service.url}/#/${path}`);
    await page.locator('main:has(h1):not(:has(.loading))').waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(PHONE.viewport.width);
    expect(await page.locator('[style]').count(), path).toBe(0);
    expect(await page.locator('body').ariaSnapshot(), path).not.toMatch(
      /- (button|link|textbox|searchbox|combobox|img)(:|$)/m,
    );
  }
  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  expect(await background()).toBe('rgb(15, 18, 21)');
  await page.getByLabel('Theme').selectOption('Light');
  await page.reload();
  expect(await background()).toBe('rgb(246, 247, 248)');
});
