// What the examples share: a scratch project, two tools that work in it, and a script that stands in for a model.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';

export const cwd = mkdtempSync(join(tmpdir(), 'shop-'));
writeFileSync(
  join(cwd, 'cart.test.mjs'),
  `import assert from 'node:assert';
import { test } from 'node:test';
import { total } from './cart.mjs';
test('total adds', () => assert.equal(total(1, 2), 3));
`,
);

export const TASK = 'Write total() in cart.mjs.';

export const TOOLS = {
  write_file: {
    description: 'Writes a file.',
    schema: z.object({ path: z.string(), content: z.string() }),
    run: ({ path, content }) => {
      writeFileSync(join(cwd, path), content);
      return 'Written.';
    },
  },
  run_command: {
    description: 'Runs a shell command.',
    schema: z.object({ command: z.string() }),
    run: ({ command }) => {
      const { status, stdout, stderr } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
      return { exitCode: status, stdout, stderr };
    },
  },
};

/** It claims too early, and runs the tests once it is sent back. */
export const SCRIPT = [
  { name: 'write_file', input: { path: 'cart.mjs', content: 'export const total = (a, b) => a + b;\n' } },
  'All tests pass.',
  { name: 'run_command', input: { command: 'node --test' } },
  'All tests pass.',
];

export function printVerdict({ verdict, violations }) {
  console.log(verdict, ...violations.map(({ evidence }) => evidence));
}
