import { expect, test } from 'vitest';
import { armed, button, cardOf, PATIENCE, sees, startScene, useBrowser } from './browser.js';

useBrowser();

const FOCUSABLE = 'main, main [tabindex], main :is(a, button, input, summary)';

test.each([
  ['the inbox', () => ''],
  ["a gate's page", (id) => `gates/${id}`],
])('prose typed from any focus of %s approves nothing', async (_name, pathOf) => {
  const { service, signIn, open, statesOf } = await startScene();
  const ids = [await open('one'), await open('two')];
  const page = await signIn({ path: pathOf(ids[0]) });
  await page.getByRole('button', { name: 'Approve', exact: true, disabled: false }).last().waitFor();
  const sent = [];
  page.on('request', (request) => request.method() === 'POST' && sent.push(request.postDataJSON().action));
  // A refusal keeps the gates open, so that each focus is tried on the same page.
  await page.route('**/response', (route) => route.fulfill({ status: 403, json: { detail: 'Refused.' } }));

  const places = await page.locator(FOCUSABLE).count();
  expect(places).toBeGreaterThan(6);
  for (let place = 0; place < places; place++) {
    await page.locator(FOCUSABLE).nth(place).focus();
    await page.keyboard.type(' Ask: a jk');
    await page.keyboard.press('Control+Enter');
    for (const back of await button(page, 'Back').all()) await back.click();
  }
  expect(sent.filter((action) => action !== 'deny')).toEqual([]);
  expect(await statesOf(...ids)).toEqual(['open', 'open']);
  expect((await service.admin.get('/v1/rules')).body.items).toEqual([]);
});

test('what is typed becomes the reason of a denial, and the focus stays with the gate', async () => {
  const { service, signIn, open, statesOf } = await startScene();
  const ids = [await open('one'), await open('two')];
  const reasonOf = async (id) => (await service.admin.get(`/v1/gates/${id}`)).body.resolution.reason;
  const page = await signIn();
  await armed(cardOf(page, ids[1]));
  await page.keyboard.type('jdjust a bad idea\n');
  await sees(cardOf(page, ids[0]), 'Denied by');
  expect(await page.evaluate(() => document.activeElement.id)).toBe(ids[0]);
  expect([await reasonOf(ids[0]), await statesOf(...ids)]).toEqual(['just a bad idea', ['denied', 'open']]);

  await page.keyboard.type('j\n');
  await page.getByLabel('Reason').waitFor();
  await armed(page);
  await page.keyboard.type('not on main\n');
  await sees(page.getByRole('main'), 'Denied by operator');
  expect(await reasonOf(ids[1])).toBe('not on main');
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Answer');
});

test('Ctrl+Enter approves and stores a rule, but not when held or out of sight', async () => {
  const { service, signIn, open, statesOf } = await startScene();
  const ids = [];
  for (let n = 0; n < 12; n++) ids.push(await open(`step ${n}`));
  const page = await signIn();
  await armed(cardOf(page, ids[0]));
  const { keyboard } = page;

  await keyboard.press('j');
  await keyboard.down('Control');
  await keyboard.down('Enter');
  await cardOf(page, ids[1]).focus();
  await keyboard.down('Enter');
  await keyboard.up('Enter');
  await keyboard.up('Control');
  await page.evaluate(() => scrollTo(0, 1e5));
  await keyboard.press('Control+Enter');
  await keyboard.type('jjk');
  await keyboard.press('Control+Shift+Enter');
  await expect.poll(() => statesOf(...ids.slice(0, 4)), PATIENCE).toEqual(['approved', 'open', 'approved', 'open']);
  expect((await service.admin.get('/v1/rules')).body.items).toMatchObject([{ command: 'step 2' }]);
});

test('no key approves a long command until its end is on the screen', async () => {
  const { signIn, open, statesOf } = await startScene();
  const id = await open(`${'true\n'.repeat(200)}rm -r data`);
  const page = await signIn();
  await armed(page);
  await page.keyboard.press('j');
  await page.keyboard.press('Control+Enter');
  await page.getByRole('button', { name: 'Approve', exact: true, disabled: false }).waitFor();
  for (let n = 0; n < 3; n++) await page.keyboard.press('Control+Enter');
  // Had a key counted, this denial would lose to it.
  await button(page, 'Deny').click();
  await sees(page.getByRole('main'), /^Denied by/);
  expect(await statesOf(id)).toEqual(['denied']);
});
