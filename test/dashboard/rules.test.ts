import { expect, test } from 'vitest';
import { startAdapter } from '../client/adapter-server.js';
import { button, cardOf, sees, startScene, useBrowser } from './browser.js';

useBrowser();

const write = (path) => ({
  toolName: 'Write',
  summary: 'Write a file',
  command: undefined,
  input: { file_path: path, content: 'x' },
  requirements: [{ kind: 'file.write', match: path }],
});

test('"Approve always" leads to its rule, answers its twins, and each rule names its file', async () => {
  const { service, signIn, open, answer } = await startScene();
  const [first, second] = ['a.txt', 'b.txt'].map((name) => `${service.root}/${name}`);
  await service.admin.put('/v1/profiles/team', {
    deny: [{ command: 'git push --force', reason: 'History is shared.' }],
    hold: [{ path: 'infra/**', reason: 'Ask the platform team.' }],
  });
  await answer(await open('', write(second)), 'approve_always');
  const ids = [await open('', write(first)), await open('', write(first))];
  const page = await signIn({ name: 'on-call' });
  await button(cardOf(page, ids[0]), 'Approve always').click();
  await sees(cardOf(page, ids[1]), 'Approved by a stored rule');
  await cardOf(page, ids[0]).getByRole('link', { name: 'A rule was stored' }).click();
  await sees(page, `For ${service.root} · profile default · by on-call`);

  await page.getByRole('navigation').getByRole('link', { name: 'Rules' }).click();
  await sees(page.getByRole('region', { name: 'Deny and hold' }), 'Ask the platform team. · profile team');
  const stored = page.getByRole('region', { name: 'Stored rules' });
  await sees(stored, second);
  expect(await stored.locator('code').allTextContents()).toEqual([`Write: ${first}`, `Write: ${second}`]);
  await button(stored, 'Revoke').first().click();
  await stored.getByText(first).waitFor({ state: 'detached' });
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Stored rules');
});

test("a gate's page tells who asked, where it would run, and what happened", async () => {
  const { service, agent, signIn, open, answer } = await startScene();
  await startAdapter(service, async ({ ask }) => {
    await ask('fs.stat', { path: 'build' });
    return {
      recommendation: 'needs_human',
      risk: 'medium',
      authorization: 'low',
      categories: [],
      rationale: 'It deletes.',
    };
  });
  const session = (await agent.post('/v1/sessions', { profile: 'reviewed', readRoot: service.root, host: 'codex' }))
    .body;
  const id = await open('rm -r build', {}, session.id);
  const page = await signIn({ path: `gates/${id}` });
  await sees(page, 'It was left to a human');
  await answer(id, 'deny', 'Not now.');
  await sees(page.locator('.story'), 'Denied by');
  expect(await page.locator('.story span').allTextContents()).toEqual([
    'agent opened the gate.',
    'careful began to review it.',
    'careful asked for fs.stat: ok.',
    'careful recommended: needs human.',
    'The review by careful ended: needs a human.',
    'It was left to a human. Risk medium. It deletes.',
    expect.stringMatching(/^Denied by .*\. Not now\.$/),
  ]);
  expect(await page.locator('.facts').first().textContent()).toContain(
    `Agentcodex (agent)Runs in the read root${service.root}`,
  );
});
