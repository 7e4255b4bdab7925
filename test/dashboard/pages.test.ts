import axe from 'axe-core';
import { expect, test } from 'vitest';
import { newSignInLink } from '../../src/access/sign-in.js';
import { browse, startProvider } from '../support/oidc.js';
import { button, cardOf, PATIENCE, PHONE, sees, startScene, submitToken, useBrowser } from './browser.js';
import { STALE } from './transcripts.js';

useBrowser();

const PAGES = ['inbox', 'gates', 'verdicts', 'rules', 'check', 'check/formats', 'activity', 'health'];

async function accessibilityFaults(page) {
  // The page's policy allows no script of the test's, but the debugger is not bound by it.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const faults = [];
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
    faults.push(...violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`));
  }
  return faults;
}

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
  expect(await page.getByRole('alert').textContent()).not.toContain('`');
  expect(await page.evaluate(() => document.activeElement.type)).toBe('password');
});

test("the team's provider signs a person in, and a refusal is shown", async ({ onTestFinished }) => {
  const provider = await startProvider({
    ops: { email: 'ops@example.com', email_verified: true, groups: ['platform'] },
    guest: {},
  });
  onTestFinished(() => provider.close());
  const oidc = { ...provider.config, groups: { platform: { role: 'operator' } } };
  const { service, visit } = await startScene({ config: { oidc }, env: provider.env });
  provider.admit(service.url);
  for (const [login, shown] of [
    ['ops', 'ops@example.com'],
    ['guest', /group/],
  ]) {
    const page = await visit();
    const start = await page.getByRole('link', { name: /^Sign in with/ }).evaluate((link) => link.href);
    // The provider's own pages load fonts from elsewhere, so they are filled in without the browser.
    await page.goto((await browse(start, login, (url) => url.includes('#/sign-in'))).url);
    await sees(page, shown);
  }
});

test("a wrong token and an agent's are refused, and a revoked one is signed out", async () => {
  const { service, agent, visit } = await startScene();
  const page = await visit('rules');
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
    ['rules', 'profile default'],
  ]) {
    await page.goto(`${service.url}/#/${path}`);
    await sees(page, text);
    expect(await page.getByRole('main').getByRole('button').count()).toBe(0);
    await page.keyboard.press('j');
    await page.keyboard.press('Control+Enter', { delay: 800 });
    await page.keyboard.type('d');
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

test('a list shows that it is loading, then why it failed, and pages once it loads', async () => {
  const { signIn, open } = await startScene();
  for (let n = 0; n < 51; n++) await open(`step ${n}`);
  const page = await signIn({ path: 'check' });
  const held = new Promise((resolve) => void page.route('**/v1/gates?total=true', resolve));
  await page.getByRole('link', { name: 'Gates' }).click();
  await page.getByRole('status', { name: 'Loading' }).waitFor();
  await (await held).fulfill({ status: 502, body: '<h1>Bad gateway</h1>' });
  await sees(page.getByRole('alert'), 'status 502');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await button(page, 'Older').click();
  await expect.poll(() => page.locator('.row code').allTextContents(), PATIENCE).toEqual(['step 0']);
});

test('every page fits a phone and passes axe in both themes, and the theme can be chosen', async () => {
  const { service, agent, signIn, open, answer } = await startScene();
  const long = 'x'.repeat(250);
  const { ruleId } = (await answer(await open(long), 'approve_always')).body;
  const gate = await open(`${long}y`, { summary: long, toolName: long, workingDirectory: `/${long}` });
  const verdict = (await agent.post(`/false-green?session=${long}&project=shop`, STALE)).body.id;
  const page = await signIn({ ...PHONE, colorScheme: 'dark' });
  for (const path of [...PAGES, `gates/${gate}`, `verdicts/${verdict}`, `rules/${ruleId}`]) {
    await page.goto(`${service.url}/#/${path}`);
    await page.locator('main:has(h1):not(:has(.loading))').waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(PHONE.viewport.width);
    expect(await page.locator('[style]').count(), path).toBe(0);
    expect(await accessibilityFaults(page), path).toEqual([]);
  }
  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  expect(await background()).toBe('rgb(15, 18, 21)');
  await page.getByLabel('Theme').selectOption('Light');
  await page.reload();
  expect(await background()).toBe('rgb(246, 247, 248)');
  await button(page, 'Sign out').click();
  expect(await accessibilityFaults(page)).toEqual([]);
});
