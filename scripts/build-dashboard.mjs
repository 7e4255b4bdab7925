// Bundles src/dashboard into dist/dashboard, which the service serves at `/`.
import { build } from 'esbuild';

await build({
  entryPoints: [
    { in: 'src/dashboard/main.tsx', out: 'app' },
    { in: 'src/dashboard/styles/index.css', out: 'app' },
    'src/dashboard/index.html',
    'src/dashboard/icon.svg',
  ],
  outdir: 'dist/dashboard',
  loader: { '.html': 'copy', '.svg': 'copy' },
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['chrome123', 'firefox128', 'safari18'],
  banner: {
    js: '/*! Bundles Preact, openapi-fetch and eventsource-parser (MIT licence), and jsdiff (BSD 3-Clause licence). */',
  },
  logLevel: 'warning',
});
