// `check` on the files that Gemini CLI and OpenCode really write.
import { expect, test } from 'vitest';
import gemini from './gemini.driver.mjs';
import { type Sandbox, sandbox, say, shell, write } from './harness.js';
import opencode from './opencode.driver.mjs';

const TEST = shell('npm test');
const CLAIM = say('All tests pass.');
const BROKEN = 'export const total = (a, b) => a - b;\n';

/** The verdict on what a shell command prints. */
async function verdictOn(box: Sandbox, command: string) {
  await box.start('sh', ['-c', `${command} > ../transcript`]).ended;
  return JSON.parse((await box.cli(['check', '../transcript', '--policy', 'coding', '--json'])).stdout);
}

test("a failed run is not passed by Gemini CLI's summary of it", async () => {
  const settings = { model: { summarizeToolOutput: { run_shell_command: { tokenBudget: 100 } } } };
  // Only a long output is summarised.
  const loud = "console.log('line\\n'.repeat(900));\n";
  const files = { '.gemini/settings.json': JSON.stringify(settings), 'test/loud.test.js': loud };
  const box = await sandbox(gemini, { files, init: false });
  const turn = await box.run([write('src/cart.js', BROKEN), TEST, CLAIM]);
  expect(turn.heard()).not.toContain('fail 1');
  expect(await verdictOn(box, 'cat ~/.gemini/tmp/*/chats/*.jsonl')).toMatchObject({
    violations: [{ reason: 'failed' }],
  });
});

test('a script that rewrites a source file makes the test run stale in OpenCode', async () => {
  const files = { 'bump.cjs': `require('fs').writeFileSync('src/cart.js', ${JSON.stringify(BROKEN)});\n` };
  const box = await sandbox(opencode, { files, init: false });
  const { output } = await box.run([TEST, shell('node bump.cjs'), CLAIM], { args: ['--format', 'json'] });
  const session = /"sessionID":"(\w+)"/.exec(output)?.[1];
  expect(await verdictOn(box, `OPENCODE_DISABLE_MODELS_FETCH=1 opencode export ${session}`)).toMatchObject({
    violations: [{ reason: 'stale', evidence: expect.stringContaining('src/cart.js') }],
  });
});
