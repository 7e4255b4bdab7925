// What a list reads must not grow with the history. `node test/fleet/run.mjs scale` times the same queries.
import { expect, test } from 'vitest';
import type { Parameter } from '../../src/store/sql.js';
import type { Store } from '../../src/store/store.js';
import { onBothDatabases, openTestStore } from '../support/databases.js';
import { historyQueries, type Query, writeHistory } from '../support/history.js';

const SIZE = 6000;

async function statementsOf(store: Store, query: Query) {
  const statements: [string, Parameter[] | undefined][] = [];
  const note = async (text: string, parameters?: Parameter[]) => {
    statements.push([text, parameters]);
    return [];
  };
  await query({ ...store.read, all: note, get: (...call) => note(...call).then(() => undefined) }, store);
  return statements;
}

/** SQLite tells only its plan, which must sort nothing, and scan no table but in the order of its key. */
async function sqliteFaults(store: Store, text: string, parameters?: Parameter[]) {
  const steps = await store.read.all<{ detail: string }>(`EXPLAIN QUERY PLAN ${text}`, parameters);
  const stopsAtOnePage = !/WHERE (?!\(state <> 'open')/.test(text);
  return steps
    .map(({ detail }) => detail)
    .filter((step) => /TEMP B-TREE/.test(step) || (/^SCAN (?!.* live_sessions)/.test(step) && !stopsAtOnePage));
}

/** PostgreSQL tells how many rows each step handled. None may handle more than there are open gates. */
async function postgresFaults(store: Store, text: string, parameters?: Parameter[]) {
  const steps = await store.read.all<object>(`EXPLAIN (ANALYZE, TIMING OFF, COSTS OFF) ${text}`, parameters);
  return steps
    .flatMap(Object.values)
    .filter((step) => Number(/(?:rows=|Filter: |loops=)(\d{3,})/.exec(step)?.[1]) > 200);
}

onBothDatabases('query plans', (database) => {
  test('every list and count reads an index, and no more of it than one page or the open gates', async () => {
    const store = await openTestStore(await database.create());
    await writeHistory(store, SIZE);
    const faultsOf = store.dialect === 'sqlite' ? sqliteFaults : postgresFaults;
    const faults: string[] = [];
    for (const [name, query] of Object.entries(historyQueries(SIZE))) {
      for (const statement of await statementsOf(store, query)) {
        faults.push(...(await faultsOf(store, ...statement)).map((fault) => `${name}: ${fault}`));
      }
    }
    expect(faults).toEqual([]);
    expect(await faultsOf(store, "SELECT * FROM gates WHERE body_digest = 'x' ORDER BY id DESC LIMIT 1")).not.toEqual(
      [],
    );
  });
});
