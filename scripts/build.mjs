// Bundles src into dist. One bundle loads several times faster than its modules one by one, and the hook pays
// for that on every turn. `--types` also writes the declarations, which only the package needs.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';

const workers = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.worker.ts'));
const entryPoints = Object.entries({
  index: 'src/index.ts',
  main: 'src/cli/main.ts',
  'opencode-plugin': 'src/hosts/opencode/plugin.ts',
  client: 'src/client/index.ts',
  ai: 'src/sdks/ai/index.ts',
  'claude-agent-sdk': 'src/sdks/claude-agent-sdk/index.ts',
  langgraph: 'src/sdks/langgraph/index.ts',
  'openai-agents': 'src/sdks/openai-agents/index.ts',
}).concat(workers.map((path) => [path.replace(/^.*[\\/]|\.ts$/g, ''), `src/${path}`]));

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: Object.fromEntries(entryPoints),
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
});
await import('./build-launcher.mjs');
await import('./build-dashboard.mjs');

if (process.argv.includes('--types')) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const flags =
    '--noEmit false --incremental false --tsBuildInfoFile null --noCheck --declaration --emitDeclarationOnly';
  execFileSync(process.execPath, [tsc, ...flags.split(' '), '--outDir', 'dist/types'], { stdio: 'inherit' });
}
