import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { quantile, serve, times } from '../support/served.mjs';
import { databaseUrl } from './tools.mjs';

const PATHS = [
  '/v1/gates',
  '/v1/gates?state=denied',
  '/v1/gates?state=expired&label=none',
  '/v1/gates?label=old',
  '/v1/stats',
];
const local = (path) => fileURLToPath(new URL(path, import.meta.url));

async function loadStore() {
  const outfile = local('../../.cache/bench-store.mjs');
  const contents = `export { openStore } from '../../src/store/store.ts'; export { writeHistory } from '../support/history.ts';
    export { DATA_FILES } from '../../src/contract/data-folder.ts';`;
  await build({
    stdin: { contents, resolveDir: local('.') },
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  return import(outfile);
}

export async function scale(scratch, options) {
  const { openStore, writeHistory, DATA_FILES } = await loadStore();
  const services = [];
  for (const size of [10_000, 1_000_000]) {
    const name = `gates-${size}`;
    const url = await databaseUrl(scratch, options);
    mkdirSync(join(scratch.folder, name), { mode: 0o700 });
    const store = await openStore(url ? { url } : { file: join(scratch.folder, name, DATA_FILES.database) });
    await writeHistory(store, size);
    await store.close();
    // The history is dated 1970.
    services.push(await serve(scratch, { name, config: { databaseUrl: url, retention: { days: 100_000 } } }));
  }

  async function timeOf(service, path) {
    const started = performance.now();
    await service.must('GET', path);
    return performance.now() - started;
  }
  const figures = [];
  for (const path of PATHS) {
    const rounds = await times(400, async () => [await timeOf(services[0], path), await timeOf(services[1], path)], 1);
    const [few, many] = [0, 1].map((side) =>
      quantile(
        rounds.slice(100).map((round) => round[side]),
        0.5,
      ),
    );
    figures.push({
      what: `${path} at 1,000,000 gates, against 10,000`,
      value: many / few,
      atMost: 2,
      from: `${many.toFixed(2)} and ${few.toFixed(2)} ms`,
    });
  }
  return figures;
}
