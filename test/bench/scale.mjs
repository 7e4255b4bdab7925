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
const SIZES = [10_000, 1_000_000];
const local = (path) => fileURLToPath(new URL(path, import.meta.url));

async function loadStore() {
  const outfile = local('../../.cache/bench-store.mjs');
  const contents = `export { openStore } from '../../src/store/store.ts'; export { historyFilters, writeHistory } from '../support/history.ts';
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

/** Every two filters of a list, each time with values that no row or few rows have together: the longest search. */
function pairsOf(list, filters) {
  const names = Object.keys(filters);
  const pair = (a, eraOfA, b, eraOfB) => `/v1/${list}?${a}=${filters[a][eraOfA]}&${b}=${filters[b][eraOfB]}`;
  return names.flatMap((a) => names.filter((b) => b !== a).flatMap((b) => [pair(a, 0, b, 1), pair(a, 1, b, 2)]));
}

export async function scale(scratch, options) {
  const { openStore, historyFilters, writeHistory, DATA_FILES } = await loadStore();
  const services = [];
  for (const size of SIZES) {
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
  async function compare(paths, samples) {
    const round = async () => [await timeOf(services[0], paths[0]), await timeOf(services[1], paths[1])];
    const rounds = (await times(samples, round, 1)).slice(samples / 4);
    const [few, many] = [0, 1].map((side) =>
      quantile(
        rounds.map((taken) => taken[side]),
        0.5,
      ),
    );
    return { paths, value: many / few, atMost: 2, from: `${many.toFixed(2)} and ${few.toFixed(2)} ms` };
  }
  const figures = [];
  for (const path of PATHS) {
    figures.push({ what: `${path} at 1,000,000 gates, against 10,000`, ...(await compare([path, path], 400)) });
  }
  for (const list of ['gates', 'verdicts']) {
    const [few, many] = SIZES.map((size) => pairsOf(list, historyFilters(size)[list]));
    const worstFirst = (results) => results.toSorted((a, b) => b.value - a.value);
    const all = worstFirst(await times(few.length, (at) => compare([few[at], many[at]], 12), 1));
    // The worst of many short samples is mostly noise, so the worst few are measured again at length.
    const [worst] = worstFirst(await times(10, (at) => compare(all[at].paths, 100), 1));
    figures.push({ what: `the worst of ${all.length} pairs of filters, ${worst.paths[1]}`, ...worst });
  }
  return figures;
}
