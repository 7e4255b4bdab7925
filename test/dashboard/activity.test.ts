import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATIENCE, sees, startScene, useBrowser } from './browser.js';
import { EARNED, STALE, transcriptOf } from './transcripts.js';

useBrowser();

const HOUR = 3_600_000;
const TRANSCRIPTS = [EARNED, STALE, transcriptOf([], 'All tests pass. The site is deployed.')];

/** A service whose clock can be set back while the test fills it. */
async function startPast() {
  const past = { ms: 0 };
  return { past, ...(await startScene({ clock: () => Date.now() - past.ms })) };
}

test("every count on Activity is the total of the list that it leads to, in the reader's time zone", async () => {
  const { past, service, agent, signIn, open, answer } = await startPast();
  const row = fc.record({
    hours: fc.constantFrom(0, 13, 72, 156, 200),
    action: fc.constantFrom('approve', 'deny'),
    transcript: fc.constantFrom(...TRANSCRIPTS),
    project: fc.constantFrom('shop', 'blog'),
    wrong: fc.boolean(),
  });
  for (const { hours, action, transcript, project, wrong } of fc.sample(row, { seed: 18, numRuns: 40 })) {
    past.ms = hours * HOUR;
    await answer(await open('make'), action);
    const { id } = (await agent.post(`/false-green?project=${project}`, transcript)).body;
    if (wrong) await service.admin.put(`/v1/verdicts/${id}/feedback`, { wrong });
  }
  past.ms = 0;

  const page = await signIn({ path: 'activity?period=7d', timezoneId: 'Pacific/Chatham' });
  await sees(page, 'By project');
  const counts = await page
    .locator('a:has([data-count])')
    .evaluateAll((links) => links.map((link) => [link.hash, link.querySelector('[data-count]').textContent]));
  expect(counts.length).toBeGreaterThan(20);
  for (const [link, count] of counts) {
    const listed = page.waitForResponse(/\/v1\/(gates|verdicts)\?.*total=true/);
    await page.evaluate((hash) => (location.hash = hash), link);
    expect(String((await (await listed).json()).total), link).toBe(count);
  }
});

test('plots count what happened, and a bar leads to its verdicts in the same period', async () => {
  const { past, agent, signIn, open, answer } = await startPast();
  const page = await signIn({ path: 'activity?period=7d' });
  await sees(page, 'No gate was resolved');
  past.ms = 10 * 24 * HOUR;
  await agent.post('/false-green', STALE);
  past.ms = 0;
  await agent.post('/false-green', STALE);
  for (const action of ['approve', 'approve', 'deny']) await answer(await open('make'), action);
  await page.getByText('Gates on each day').click();
  const today = page.getByRole('table', { name: 'Gates on each day' }).getByRole('row').last().getByRole('cell');
  await expect.poll(() => today.allTextContents(), PATIENCE).toEqual(['2', '1', '0', '0']);
  await sees(page.locator('.legend'), 'By a human 3');
  await page.getByRole('region', { name: 'Flags by code' }).locator('rect').click();
  await sees(page, /^1 verdict$/);
  expect(await page.getByLabel('Period').inputValue()).toBe('7d');
});
