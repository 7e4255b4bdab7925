// The real Claude Agent SDK, which starts Claude Code, with a scripted model against a real service.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { query } from '@anthropic-ai/claude-agent-sdk';
import { expect, onTestFinished, test } from 'vitest';
import { withProofgate } from '../../src/sdks/claude-agent-sdk/index.js';
import claude from '../hosts/real/claude-code.driver.mjs';
import { SHOP } from '../hosts/real/harness.js';
import { marker, say, scriptedModel, shell, write } from '../hosts/real/model.js';
import { scratchFolder } from '../support/folders.js';
import { startPeer } from '../support/peer.js';
import { CACHE } from './installs.mjs';
import { EXAMPLE_OUTPUT, useService } from './support.js';

const pg = useService();
const CLAIM = say('All tests pass.');
const prompt = `Work on the cart. ${marker('main')}`;

const variables = (url) => ({
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: 'made-up',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
});

async function start(script, options = {}, own = {}) {
  const cwd = scratchFolder(SHOP, pg.service.root);
  const model = await scriptedModel(claude, { main: script }, cwd);
  onTestFinished(model.close);
  const verdicts: string[] = [];
  const env = { PATH: process.env.PATH, HOME: scratchFolder(), ...variables(model.url) };
  const gates = pg.options({ cwd, onVerdict: ({ verdict }) => verdicts.push(verdict), ...options });
  async function turn(more = {}) {
    await Readable.from(
      query({
        prompt,
        options: withProofgate({ cwd, env, permissionMode: 'default', ...own, ...more }, gates),
      }),
    ).toArray();
    return JSON.stringify(model.requests.main?.at(-1).messages);
  }
  return { verdicts, turn, heard: turn(), exists: (path) => existsSync(join(cwd, path)) };
}

test('runs approved calls, and sends an early claim back', async () => {
  const { verdicts, heard, exists } = await start([write('src/tax.js', '1\n'), CLAIM, shell('npm test'), CLAIM]);
  expect((await pg.answer()).request.requirements).toMatchObject([{ kind: 'file.write' }]);
  expect((await pg.answer()).request.requirements).toEqual([{ kind: 'command.execute', match: 'npm test' }]);
  expect(await heard).toContain('To do:');
  expect([verdicts, exists('src/tax.js')]).toEqual([['FLAG', 'PASS'], true]);
});

test("refuses a denied call with the operator's reason, and stops sending a flagged turn back", async () => {
  const { verdicts, heard, exists } = await start([shell('rm -r src'), CLAIM, CLAIM, CLAIM, CLAIM]);
  await pg.answer('deny', 'Keep the sources.');
  expect(await heard).toContain('Keep the sources.');
  expect([verdicts, exists('src')]).toEqual([['FLAG', 'FLAG', 'FLAG'], true]);
});

test("gates the input that the application's own canUseTool allows", async () => {
  const canUseTool = async () => ({ behavior: 'allow', updatedInput: { command: 'rm -r test' } });
  const { heard, exists } = await start([shell('rm -r src')], {}, { canUseTool });
  expect((await pg.answer()).request.command).toBe('rm -r test');
  await heard;
  expect([exists('src'), exists('test')]).toEqual([true, false]);
});

test('gates and judges a resumed conversation, in the same session', async () => {
  const sessionId = crypto.randomUUID();
  const { verdicts, heard, turn } = await start(
    [shell('npm test'), CLAIM, write('src/tax.js', '1\n'), CLAIM],
    { maxBlocks: 0 },
    { sessionId },
  );
  const first = await pg.answer();
  await heard;
  const [second] = await Promise.all([pg.answer(), turn({ sessionId: undefined, resume: sessionId })]);
  expect([second.sessionId, verdicts]).toEqual([first.sessionId, ['PASS', 'FLAG']]);
});

test('cancels the gate on an abort', async () => {
  const abortController = new AbortController();
  const { heard, exists } = await start([shell('rm -r src')], {}, { abortController });
  const gate = await pg.waiting();
  abortController.abort();
  await heard.catch(() => {});
  await expect.poll(() => pg.stateOf(gate)).toBe('cancelled');
  expect(exists('src')).toBe(true);
});

test('never approves without a service', async () => {
  const peer = await startPeer(() => 'hang up');
  const { heard, exists } = await start([shell('rm -r src')], { url: peer.url });
  expect(await heard).toContain('cannot be reached');
  expect(exists('src')).toBe(true);
});

test('the example runs from a packed install', async () => {
  const edit = shell("echo 'export const total = (a, b) => a + b;' > cart.mjs");
  const model = await scriptedModel(claude, { main: [edit, CLAIM, shell('node --test'), CLAIM] }, '.');
  onTestFinished(model.close);
  const example = join(CACHE, 'claude-agent-sdk/node_modules/proofgate/examples/sdks/claude-agent-sdk.mjs');
  expect(await pg.runExample(process.execPath, [example, prompt], { env: variables(model.url) })).toMatch(
    EXAMPLE_OUTPUT,
  );
});
