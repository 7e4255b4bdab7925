import { describe, expect, test } from 'vitest';
import { createClient, waitForGate } from '../../src/client/index.js';
import { startAdapter } from '../client/adapter-server.js';
import { startRelay } from '../support/relay.js';
import { gateBody } from '../support/service.js';
import { armed, button, cardOf, deny, PATIENCE, PHONE, sees, startScene, submitToken, useBrowser } from './browser.js';

useBrowser();

test('a gate appears, is approved and releases its harness, and a late denial is told who won', async () => {
  const { service, agent, signIn, open } = await startScene();
  const first = await signIn({ name: 'on-call' });
  const second = await signIn({ name: 'backup' });
  await sees(first, 'Nothing is waiting');

  const command = `echo '<img src=x onerror="document.title=1"><script>document.title=1</script><b>hi</b>'`;
  const id = await open(command, { summary: '<i>Greet</i>' });
  const harness = waitForGate(createClient({ url: service.url, token: agent.token }), id);
  const card = cardOf(first, id);
  expect(await card.locator('pre').textContent()).toBe(command);
  expect(await card.getByRole('heading').textContent()).toBe('<i>Greet</i>');
  expect(await card.locator('img, script, b, i').count()).toBe(0);
  expect(await card.getByRole('timer').textContent()).toMatch(/^[45]:\d\d left$/);
  await expect.poll(() => first.title(), PATIENCE).toBe('(1) Inbox · Proofgate');

  // The denial is slow on its way, and the approval overtakes it.
  await second.route('**/response', (route) => harness.then(() => route.continue()));
  await deny(cardOf(second, id));
  await button(card, 'Approve').click();

  expect(await harness).toMatchObject({ state: 'approved', resolution: { source: 'human', by: 'on-call' } });
  await sees(card, 'Approved by on-call');
  await sees(cardOf(second, id), 'Too late: already approved by on-call');
  expect(await second.locator('#announcer').textContent()).toContain('on-call');
});

describe('a list that changes', () => {
  test.each([
    ['laptop', {}],
    ['phone', PHONE],
  ])('moves no gate on a %s', async (_name, device) => {
    const { signIn, open, answer } = await startScene();
    const ids = [await open('one'), await open('two'), await open('three')];
    const page = await signIn(device);
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 30_000);
    const boxes = () => Promise.all(ids.map((id) => cardOf(page, id).boundingBox()));
    const before = await boxes();
    await answer(ids[0], 'deny', 'A reason that runs on and on. '.repeat(40));
    const newest = await open('four');
    await expect
      .poll(() => page.clock.runFor(50).then(() => page.locator(`#${ids[0]}.denied, #${newest}`).count()), PATIENCE)
      .toBe(2);
    expect(await boxes()).toEqual(before);
    expect(await page.locator('article pre').allTextContents()).toEqual(['one', 'two', 'three', 'four']);
  });

  test('holds still under the pointer, and takes no click just after it closes up', async () => {
    const { visit, service, open, answer, statesOf } = await startScene();
    const ids = [await open('one'), await open('two'), await open('three')];
    const page = await visit();
    await page.clock.install();
    await page.reload();
    await submitToken(page, service.admin.token);
    await button(cardOf(page, ids[1]), 'Approve').hover();
    await armed(cardOf(page, ids[1]));
    const spot = await button(cardOf(page, ids[1]), 'Approve').boundingBox();

    await answer(ids[0], 'deny');
    await sees(cardOf(page, ids[0]), 'Denied by');
    await page.clock.runFor(9000);
    expect(await button(cardOf(page, ids[1]), 'Approve').boundingBox()).toEqual(spot);

    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 30_000);
    await page.mouse.move(5, 500);
    while (await cardOf(page, ids[0]).count()) await page.clock.runFor(250);
    expect(await button(cardOf(page, ids[2]), 'Approve').boundingBox()).toEqual(spot);
    await page.mouse.click(spot.x + 10, spot.y + 10);

    // Had that click counted, this denial would lose to it.
    await page.clock.resume();
    await deny(cardOf(page, ids[2]));
    await sees(cardOf(page, ids[2]), /^Denied by/);
    expect(await statesOf(...ids)).toEqual(['denied', 'open', 'denied']);
  });

  test('never hands the keys to another gate', async () => {
    const { signIn, open, answer, statesOf } = await startScene();
    const ids = [await open('one'), await open('two')];
    const page = await signIn();
    await armed(cardOf(page, ids[1]));
    await page.keyboard.press('Control+Enter');
    await page.keyboard.press('j');
    await answer(ids[0], 'deny');
    await sees(cardOf(page, ids[0]), 'Denied by');
    await page.keyboard.press('Control+Enter');
    await button(page, 'Clear answered').click();
    await armed(cardOf(page, ids[1]));
    await page.keyboard.press('Control+Enter');

    await page.keyboard.type('jd\n');
    await sees(cardOf(page, ids[1]), /^Denied by operator/);
    expect(await statesOf(...ids)).toEqual(['denied', 'denied']);
  });
});

test('a long request is approved only where all of it shows, with hidden characters spelt out', async () => {
  const { signIn, open, statesOf } = await startScene();
  const id = await open(`ls${'\n'.repeat(40)}rm\u00a0-r \u202egnp.\u001b[2K\r\u200b\u{e0041}\ufe0f é`);
  const page = await signIn();
  await armed(page);
  expect(await page.getByRole('button', { name: 'Approve' }).count()).toBe(0);
  await page.keyboard.press('j');
  await page.keyboard.press('Control+Enter');
  await sees(page, 'hidden or direction-changing characters');
  expect(await page.locator('pre').textContent()).toBe(
    `ls${'\n'.repeat(40)}rmU+00A0-r U+202Egnp.U+001B[2KU+000DU+200BU+E0041U+FE0F é`,
  );
  expect(await statesOf(id)).toEqual(['open']);
  await armed(page);
  await button(page, 'Approve').scrollIntoViewIfNeeded();
  await page.keyboard.press('Control+Enter');
  await expect.poll(() => statesOf(id), PATIENCE).toEqual(['approved']);
});

test('a very large request is shown whole, in few elements', async () => {
  const { signIn, open } = await startScene();
  const input = Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`field${n}`, n]));
  const page = await signIn({ path: `gates/${await open('😀\u200b'.repeat(30_000), { input })}` });
  expect(await page.locator('pre').first().textContent()).toBe('😀‹U+200B›'.repeat(30_000));
  expect(await page.locator('pre').last().textContent()).toMatch(/field4999: 4999$/);
  expect(await page.locator('main *').count()).toBeLessThan(1000);
});

test('a gate under review can be answered without waiting for it', async () => {
  const { service, agent, signIn, open } = await startScene();
  await startAdapter(service, () => new Promise(() => {}));
  const session = (await agent.post('/v1/sessions', { profile: 'reviewed', readRoot: service.root })).body;
  const page = await signIn();
  await sees(page, 'Nothing is waiting');
  const card = cardOf(page, await open('make', {}, session.id));
  await sees(card, 'Reviewing');
  expect(await page.title()).toBe('Inbox · Proofgate');
  await button(card, 'Approve').click();
  await card.getByRole('link', { name: 'Run a command' }).click();
  await sees(page.getByRole('region', { name: 'Review by careful' }), 'Cancelled');
});

test('a hidden tab frees its connection, and still counts the gates', async () => {
  const { signIn, open } = await startScene();
  const page = await signIn();
  await page.clock.install();
  const streaming = page.waitForResponse('**/v1/events');
  await page.reload();
  await streaming;
  const freed = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/v1/events'));
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  });
  await freed;
  await open('make');
  await page.clock.fastForward(10_000);
  await expect.poll(() => page.title(), PATIENCE).toBe('(1) Inbox · Proofgate');
});

test('offline, it says so and claims no answer, and it catches up after a restart', async ({ onTestFinished }) => {
  const { service, signIn, open, answer } = await startScene();
  const relay = await startRelay(() => service.url);
  onTestFinished(relay.close);
  const old = await open('before');
  const page = await signIn({ url: relay.url });
  await armed(page);

  relay.cut();
  await sees(page.getByRole('alert'), 'Offline');
  await button(page, 'Approve').click();
  await sees(cardOf(page, old), 'Outcome unknown');

  await service.restart();
  await answer(old, 'deny');
  const missed = await open('meanwhile');
  relay.mend();
  await sees(cardOf(page, old), 'Denied by');
  await cardOf(page, missed).waitFor();
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test("counts down by the service's clock, and shows 100 of many gates, the oldest first", async () => {
  const { signIn, open } = await startScene();
  for (let n = 0; n < 103; n++) await open(`step ${n}`);
  const page = await signIn();
  await page.clock.install({ time: Date.now() + 3_600_000 });
  await page.reload();
  await sees(page, '3 more gates will follow');
  expect(await page.locator('article pre').allTextContents()).toEqual(
    Array.from({ length: 100 }, (_, n) => `step ${n}`),
  );
  expect(await page.getByRole('timer').first().textContent()).toMatch(/^[345]:\d\d left$/);
});

test('a gate that expires soon is seen in time, behind however many others', async () => {
  const { agent, session, signIn, open } = await startScene();
  await Promise.all(Array.from({ length: 120 }, (_, n) => open(`step ${n}`)));
  const page = await signIn();
  await sees(page, '20 more gates');
  await agent.post(`/v1/sessions/${session.id}/gates`, { ...gateBody('make urgent'), timeoutMs: 60_000 });
  const link = page.locator('.next-to-expire').getByRole('link', { name: 'make urgent' });
  expect((await link.boundingBox()).y).toBeLessThan(200);
  await link.click();
  await button(page, 'Approve').click();
  await sees(page.getByRole('main'), 'Approved by operator');
});

test('gates that open together are in the same order in a tab that was open and in a new one', async () => {
  const { service, agent, signIn, open } = await startScene();
  await startAdapter(service, () => new Promise(() => {}));
  const session = (await agent.post('/v1/sessions', { profile: 'reviewed', readRoot: service.root })).body;
  const page = await signIn();
  await sees(page, 'Nothing is waiting');
  const ids = [await open('under review', {}, session.id), await open('for a human')];
  const order = () => page.locator('article').evaluateAll((cards) => cards.map(({ id }) => id));
  await expect.poll(order, PATIENCE).toEqual(ids);
  await page.reload();
  await expect.poll(order, PATIENCE).toEqual(ids);
});

test.each([
  ['390 px', 390, 16],
  ['344 px', 344, 16],
  ['390 px with large text', 390, 24],
])('at %s a card gives its cause in words, clear of the buttons', async (_name, width, fontSize) => {
  const { service, agent, signIn, open } = await startScene();
  await startAdapter(service, () => ({ recommendation: 'abstain' }));
  const session = (await agent.post('/v1/sessions', { profile: 'reviewed', readRoot: service.root })).body;
  const id = await open('make', { workingDirectory: '/' }, session.id);
  const page = await signIn({ ...PHONE, viewport: { width, height: 800 } });
  await page.evaluate((size) => document.documentElement.style.setProperty('font-size', `${size}px`), fontSize);
  const card = cardOf(page, id);
  await sees(card, /^Needs a humancareful: The working directory is outside/);
  const [whole, cause] = await Promise.all([card.boundingBox(), card.locator('.standing').boundingBox()]);
  for (const name of ['Deny', 'Approve']) {
    const { y, height } = await button(card, name).boundingBox();
    expect(y).toBeGreaterThanOrEqual(cause.y + cause.height);
    expect(y + height).toBeLessThan(whole.y + whole.height);
  }
});

test('an edit shows as a diff, and CR LF and emoji in a file are plain text', async () => {
  const { signIn, open } = await startScene();
  const change = { old_string: 'keep\nold', new_string: 'keep\nnew' };
  const edit = await open('e', { command: undefined, input: change, requirements: [] });
  const content = 'one ⚠️ 👩🏽‍💻 1️⃣\r\ntwo\r\n';
  const write = await open('w', { command: undefined, input: { content }, requirements: [] });
  const command = await open('ls\r\n');
  const page = await signIn();
  await sees(cardOf(page, command), 'hidden or direction-changing');
  expect(await cardOf(page, edit).locator('pre > span').allTextContents()).toEqual([' keep\n', '-old\n', '+new']);
  expect(await cardOf(page, write).locator('pre').textContent()).toBe(content);
  expect(await cardOf(page, write).locator('.caution').count()).toBe(0);
});
