// The dashboard, on the files that a real host wrote and the gates that a real hook opened.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { button, cardOf, sees, startScene, submitToken, useBrowser } from '../../dashboard/browser.js';
import { writeFiles } from '../../support/folders.js';
import { claude, marker, sandbox, say, shell, tool } from './harness.js';

useBrowser();

test("Check flags a real session whose sub-agent edited after the tests, and warns without the sub-agent's file", async () => {
  const box = await sandbox(claude, { init: false });
  const helper = tool('Agent', { description: 'Help', prompt: marker('child'), run_in_background: false });
  await box.run({
    main: [shell('npm test'), helper, say('All tests pass.')],
    child: [shell("echo 'export const total = () => 0;' > src/cart.js"), say('I had a look.')],
  });
  const folder = join(box.home, '.claude/projects');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.jsonl'))
    .map((path) => join(folder, path));
  const own = files.filter((path) => !basename(path).startsWith('agent-'));
  expect([own.length, files.length]).toEqual([1, 2]);

  const page = await (await startScene()).signIn({ role: 'viewer', path: 'check' });
  const drop = page.getByLabel('Drop a transcript');
  await drop.setInputFiles(own);
  await sees(page.locator('.notice.warn'), /sub-agent/);
  expect(await page.locator('.result .badge').textContent()).not.toBe('Pass');
  await drop.setInputFiles(files);
  await sees(page, /src\/cart\.js was written after it/);
  expect(await page.locator('.result .badge').allTextContents()).toEqual(['Flag']);
});

test("a real hook's gate shows the reviewer's cause, and an approval in the inbox lets the call run", async () => {
  const box = await sandbox(claude, { init: ['--auto-approve', '--wait', '120'] });
  writeFiles(box.project, { 'draft.txt': 'uncommitted\n' });
  const turn = box.run([shell('rm draft.txt', { ask: true })], { approvals: true });
  const { id } = await box.waitingGate();

  const [url, token] = ['service-url', 'admin-token'].map((name) => box.read(join(box.data, name)).trim());
  const page = await (await startScene()).visit('', { url });
  await submitToken(page, token);
  await sees(cardOf(page, id), /draft\.txt.*git/);
  await button(cardOf(page, id), 'Approve').click();
  await turn;
  expect(box.exists('draft.txt')).toBe(false);
});
