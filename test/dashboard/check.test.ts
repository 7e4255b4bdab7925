import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { button, sees, startScene, useBrowser } from './browser.js';
import { delegated, EARNED, STALE, transcriptOf } from './transcripts.js';

useBrowser();

async function startCheck() {
  const { service, signIn } = await startScene();
  const page = await signIn({ role: 'viewer', path: 'check' });
  const choose = (files) =>
    page
      .getByLabel('Drop a transcript')
      .setInputFiles(
        Object.entries(files).map(([name, bytes]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(bytes) })),
      );
  return { service, page, choose, resultOf: (name) => page.getByRole('region', { name }) };
}

test('each chosen or dropped transcript is judged, with its secrets masked, and none is stored', async () => {
  const { service, page, choose, resultOf } = await startCheck();
  const token = `ghp_${'a1B2'.repeat(9)}`;
  await choose({ 'one.gz': gzipSync(STALE), 'two.jsonl': transcriptOf([], `All tests pass with ${token}.`) });
  await sees(resultOf('one.gz'), 'FALSE_GREEN_TESTS');
  await sees(resultOf('two.jsonl'), '[masked]');
  expect(await page.content()).not.toContain(token);

  const dataTransfer = await page.evaluateHandle(
    (texts) => {
      const transfer = new DataTransfer();
      for (const [n, text] of texts.entries()) transfer.items.add(new File([text], `dropped-${n}`));
      return transfer;
    },
    [EARNED, STALE],
  );
  await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
  await sees(resultOf('dropped-0'), 'Every claim was earned');
  await sees(resultOf('dropped-1'), 'claims more than it showed');
  expect((await service.admin.get('/v1/verdicts')).body.items).toEqual([]);
});

test("a sub-agent's edit after the tests is flagged, and without its file there is no plain pass", async () => {
  const { page, choose } = await startCheck();
  await choose({ 'session.jsonl': delegated.session });
  await sees(page.locator('.notice.warn'), /sub-agent/);
  expect(await page.locator('.result .badge').textContent()).not.toBe('Pass');
  await choose({ 'session.jsonl': delegated.session, 'agent-a1.jsonl': delegated.subagent });
  await sees(page, /src\/tax\.ts was edited after it/);
  expect(await page.locator('.result .badge').allTextContents()).toEqual(['Flag']);
});

test('a last turn with no message from the agent says so, and offers the one before', async () => {
  const { page, choose } = await startCheck();
  const thanks = JSON.stringify({ type: 'user', sessionId: 's', message: { role: 'user', content: 'thanks' } });
  await choose({ 'session.jsonl': `${STALE}\n${thanks}` });
  await sees(page, 'holds no message from the agent');
  await button(page, 'Judge the last turn that has one').click();
  await sees(page, 'FALSE_GREEN_TESTS');
});

test('what is no transcript is named, with a link to what is accepted', async () => {
  const { page, choose, resultOf } = await startCheck();
  await choose({ 'shot.png': readFileSync('docs/dashboard.png'), 'chat.txt': 'User: Fix it.\nAssistant: Done.\n' });
  await sees(resultOf('shot.png'), /PNG picture/);
  await sees(resultOf('chat.txt').getByRole('alert'), /text/);
  expect(await page.locator('main').textContent()).not.toContain('docs/');
  await resultOf('chat.txt').getByRole('link', { name: 'What can be checked' }).click();
  await sees(page, 'Where to find a session');
});
