import { expect, test } from 'vitest';
import { scratchFolder } from '../support/folders.js';
import { runProofgate } from '../support/process.js';

test('each command has an example of itself in its help', async () => {
  const home = scratchFolder();
  const { stdout } = await runProofgate(home, ['--help']);
  const commands = [...stdout.split('Commands:')[1].matchAll(/^ {2}(?!help)(\w+) /gm)].map(([, name]) => name);
  expect(commands).toContain('serve');
  const lacking = [];
  for (const name of commands) {
    const help = (await runProofgate(home, [name, '--help'])).stdout;
    if (!new RegExp(`Examples?:\\n.*proofgate ${name}`, 's').test(help)) lacking.push(name);
  }
  expect(lacking).toEqual([]);
});
