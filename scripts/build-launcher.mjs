// Builds the `bin`, and the one script that it runs for `check` and `hook`. A first run saves that script's bytecode.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

const BUNDLED = ['commander', 'unbash'];
const COMMON_JS = { bundle: true, platform: 'node', format: 'cjs', target: 'node20', logLevel: 'warning' };
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const licenceOf = (name) => `${name}\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`;

await build({
  ...COMMON_JS,
  entryPoints: ['src/cli/launcher.ts'],
  outfile: 'dist/proofgate.cjs',
  external: ['./main.js'],
  define: { 'import.meta.dirname': '__dirname' },
});

const { outputFiles } = await build({
  ...COMMON_JS,
  entryPoints: ['src/cli/turn-commands.ts'],
  write: false,
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  supported: { 'dynamic-import': false },
  // It is only ever given to `createRequire`, which takes a path too.
  define: { 'import.meta.url': '__filename' },
  minify: true,
  footer: { js: `/*\n${BUNDLED.map(licenceOf).join('\n')}*/` },
});
// esbuild leaves regular expressions as they are, and one wide character doubles the size of the script in memory.
const escaped = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
writeFileSync('dist/turn-commands.cjs', outputFiles[0].text.replace(/[\u0080-\uffff]/g, escaped));

// Only the functions that the first run calls are saved, so its turn holds the usual kinds of command.
const COMMANDS = [
  ['cd src && grep -rn "total" . | head -20', 'cart.ts:1:export function total('],
  [
    'npx tsc --noEmit 2>&1 | tail -5; npx vitest run test/cart.test.ts',
    ' Test Files  1 passed (1)\n      Tests  14 passed (14)',
  ],
  ['git add -A && git commit -m "Round once" && git status --short', '[main 3f2a1bc] Round once'],
];
const said = (type, block) => `${JSON.stringify({ parentUuid: null, type, message: { content: [block] } })}\n`;
const sample = resolve('dist/sample.jsonl');
writeFileSync(
  sample,
  readFileSync('fixtures/earned.jsonl', 'utf8') +
    COMMANDS.map(
      ([command, content], id) =>
        said('assistant', { type: 'tool_use', id, name: 'Bash', input: { command } }) +
        said('user', { type: 'tool_result', tool_use_id: id, content }),
    ).join('') +
    said('assistant', {
      type: 'text',
      text: 'Fixed: `total` now rounds once.\n\n- All 14 tests pass, and it is committed.',
    }),
);
const input = JSON.stringify({ hook_event_name: 'Stop', session_id: 'build', transcript_path: sample });
execFileSync(process.execPath, ['dist/proofgate.cjs', 'check', sample, '--policy', 'coding']);
execFileSync(process.execPath, ['dist/proofgate.cjs', 'hook', '--data', 'dist/none'], { input });
for (const path of ['dist/none', sample]) rmSync(path, { recursive: true, force: true });
