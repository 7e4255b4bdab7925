import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readGate } from '../../src/permission/gates/read.js';
import { Pipeline } from '../../src/store/engine/pipeline.js';
import { eventsAfter } from '../../src/store/events.js';
import { listGates } from '../../src/store/gates.js';
import { pendingMigrations } from '../../src/store/migrate.js';
import { findSession } from '../../src/store/sessions.js';
import { count, StoreUnavailableError } from '../../src/store/sql.js';
import { openStore, type Store, type Transaction } from '../../src/store/store.js';
import { talliesSince } from '../../src/store/tallies.js';
import { onBothDatabases, onPostgres, onPostgresToCrash, openTestStore } from '../support/databases.js';
import { scratchFolder } from '../support/folders.js';
import { startGates } from '../support/gates.js';
import { gateBody } from '../support/service.js';

/** Leaves a row, an event and a tally. */
async function mark(tx: Transaction, name: string, padding = '') {
  tx.record({ type: 'session.updated', actor: name, data: {} });
  tx.tally('marks');
  await tx.run("INSERT INTO tallies (day, name, amount) VALUES ('', ?, 1)", [name + padding]);
  return name;
}

async function marks({ read }: Store) {
  const tallies = await talliesSince(read, '');
  return {
    rows: tallies.flatMap(({ day, name }) => (day === '' ? [name] : [])).sort(),
    events: (await eventsAfter(read, 0, 1000)).map(({ actor }) => actor),
    tally: tallies.find(({ name }) => name === 'marks')?.amount ?? 0,
  };
}

onBothDatabases('migrations', (database) => {
  test('a second start finds nothing to do, and keeps the data', async () => {
    const location = await database.create();
    const first = await openStore(location);
    await first.write((tx) => mark(tx, 'a'));
    await first.close();
    const second = await openTestStore(location);
    expect(await pendingMigrations(second.read, second.dialect)).toEqual([]);
    expect((await marks(second)).rows).toEqual(['a']);
  });

  test('a database from a newer release is refused untouched', async () => {
    const location = await database.create();
    const store = await openTestStore(location);
    await store.write((tx) => tx.run('INSERT INTO schema_migrations (version, applied_at) VALUES (9999, 0)'));
    if ('file' in location) await store.close();
    const state = async () =>
      'file' in location
        ? readFileSync(location.file).toString('hex')
        : store.read.all('SELECT xmin::text AS writer, * FROM schema_migrations');
    const before = await state();
    await expect(openStore(location)).rejects.toThrow(/schema version 9999, from a newer release/);
    expect(await state()).toEqual(before);
  });
});

onBothDatabases('group commit', (database) => {
  test('writes that arrive together share a commit, and one that fails is undone alone', async () => {
    const store = await openTestStore(await database.create());
    const commits: number[] = [];
    store.signals.on('committed', (events) => commits.push(events.length));
    const results = await Promise.allSettled([
      store.write((tx) => mark(tx, 'a')),
      store.write((tx) => mark(tx, 'b').then(() => Promise.reject(new Error('refused')))),
      store.write((tx) => mark(tx, 'a')),
      store.write((tx) => mark(tx, 'c')),
    ]);
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected', 'fulfilled']);
    expect(await marks(store)).toEqual({ rows: ['a', 'c'], events: ['a', 'c'], tally: 2 });
    commits.length = 0;
    await Promise.all(['d', 'e', 'f'].map((name) => store.write((tx) => mark(tx, name))));
    expect(commits).toEqual([3]);
  });

  test('rows of one insert keep their order in any number, and a write whose row is refused is undone alone', async () => {
    const store = await openTestStore(await database.create());
    const actors: string[] = [];
    for (const size of [1, 2, 3, 7, 32, 33, 63, 100]) {
      const added = Array.from({ length: size }, (_, n) => `${n} of ${size}`);
      await store.write(async (tx) => {
        for (const actor of added) tx.record({ type: 'session.updated', actor, data: {} });
      });
      actors.push(...added);
    }
    const add = (name: string, key: number) =>
      store.write(
        async (tx) => tx.later('INSERT INTO tallies (day, name, amount) VALUES (?, ?, ?)', ['', name, 1]),
        `key ${key}`,
      );
    await add('taken', 0);
    const ends = await Promise.allSettled(['a', 'b', 'taken', 'c'].map(add));
    expect(ends.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'fulfilled']);
    expect(await marks(store)).toMatchObject({ events: actors, rows: ['a', 'b', 'c', 'taken'] });
  });

  test('side by side too, a write that fails at any point is undone alone', async () => {
    const store = await openTestStore(await database.create());
    const insert = "INSERT INTO tallies (day, name, amount) VALUES ('', ?, 1)";
    const works: ((tx: Transaction) => Promise<unknown>)[] = [
      (tx) => mark(tx, 'a'),
      async (tx) => Promise.reject(new Error(`unsent ${tx.later(insert, ['b'])}`)),
      (tx) => mark(tx, 'c').then(() => Promise.reject(new Error('sent'))),
      async (tx) => {
        for (const name of ['d', 'd']) tx.later(insert, [name]);
      },
      (tx) => mark(tx, 'e'),
    ];
    const results = await Promise.allSettled(works.map((work, at) => store.write(work, `key ${at}`)));
    expect(results.map(({ status }) => status === 'fulfilled')).toEqual([true, false, false, false, true]);
    expect(await marks(store)).toEqual({ rows: ['a', 'e'], events: ['a', 'e'], tally: 2 });
  });

  test('writes with one key, and writes without, each see all those before them, on any replica', async () => {
    const location = await database.create();
    const stores = [await openTestStore(location), await openTestStore(location)];
    const next = async (tx: Transaction, name: string) => {
      const seen = await count(tx, 'SELECT COUNT(*) AS n FROM tallies WHERE day = ?', [name]);
      tx.later('INSERT INTO tallies (day, name, amount) VALUES (?, ?, 1)', [name, String(seen)]);
      return seen;
    };
    const writes = Array.from({ length: 120 }, (_, n) => {
      const name = `key ${n % 3}`;
      const work = async (tx: Transaction) => {
        if (n % 11 === 0) tx.alone();
        return next(tx, name);
      };
      return stores[n % 2].write(work, n % 7 === 0 ? undefined : name).then((seen) => `${name}: ${seen}`);
    });
    expect(new Set(await Promise.all(writes)).size).toBe(120);
  });

  test('a handle that is kept past its end, a write through a reader and a write inside a write are errors', async () => {
    const store = await openTestStore(await database.create());
    const kept = await store.write(async (tx) => tx);
    await store.write(async (tx) => {
      await expect(mark(kept, 'kept')).rejects.toThrow('This transaction has ended');
      await expect(kept.get('SELECT 1')).rejects.toThrow('This transaction has ended');
      expect(() => kept.later('DELETE FROM tallies')).toThrow('This transaction has ended');
      await mark(tx, 'own');
    });
    for (const reader of [store.read, store.scan]) {
      await expect(reader.all('DELETE FROM tallies RETURNING name')).rejects.toThrow('store.read cannot write');
      expect(await count(reader, 'SELECT COUNT(*) AS n FROM events')).toBe(1);
    }
    const inner = () => store.write((tx) => mark(tx, 'inner'), 'inner');
    await expect(store.write(inner)).rejects.toThrow('called inside another');
    await expect(store.write((tx) => mark(tx, 'outer').then(inner), 'outer')).rejects.toThrow('called inside another');
    expect(await marks(store)).toEqual({ rows: ['own'], events: ['own'], tally: 1 });
  });

  test('a reader sees nothing of a group until it commits, and all of a write once it is told', async () => {
    const store = await openTestStore(await database.create());
    const told = store.write((tx) => mark(tx, 'a')).then(() => marks(store));
    const during = store.write(async (tx) => ({
      own: await count(tx, 'SELECT COUNT(*) AS n FROM tallies'),
      others: await count(store.read, 'SELECT COUNT(*) AS n FROM tallies'),
    }));
    expect(await during).toEqual({ own: 1, others: 0 });
    expect(await told).toEqual({ rows: ['a'], events: ['a'], tally: 1 });
  });

  test('more writes than fit a group keep their order, and closing waits for them', async () => {
    const location = await database.create();
    const store = await openStore(location);
    const names = Array.from({ length: 200 }, (_, index) => `n${index}`);
    const writes = Promise.all(names.map((name) => store.write((tx) => mark(tx, name))));
    await store.close();
    expect(await writes).toEqual(names);
    await expect(store.write((tx) => mark(tx, 'late'))).rejects.toThrow(StoreUnavailableError);
    await expect(marks(store)).rejects.toThrow(StoreUnavailableError);
    expect((await marks(await openTestStore(location))).events).toEqual(names);
  });

  test('commits wait for the disk', async () => {
    const store = await openTestStore(await database.create());
    const [ask, answer] = store.dialect === 'sqlite' ? ['PRAGMA synchronous', 2] : ['SHOW synchronous_commit', 'on'];
    expect(Object.values((await store.write((tx) => tx.get(ask))) as object)).toEqual([answer]);
    if (store.dialect === 'sqlite')
      expect(await store.write((tx) => tx.get('PRAGMA fullfsync'))).toEqual({ fullfsync: 1 });
  });
});

const ODD_TEXT = [
  'a\0b',
  'half \ud83d pair',
  '🧪 ě 日本 \u202e',
  `'; DROP TABLE gates; -- ? $1 "\\`,
  '%_',
  '\\u0000',
  '007',
];

onBothDatabases('odd text', (database) => {
  test("users' text comes back as it was sent, and finds its own rows", async () => {
    const { gates, store, agent, session, open } = await startGates(await database.create());
    for (const text of ODD_TEXT) {
      const own = await session({ contextRevision: text, labels: { note: text } });
      const body = gateBody(text);
      body.request.input = { [text]: [text] };
      const { id } = await open(own, body);
      expect((await readGate(gates, agent, id)).request).toEqual(body.request);
      expect(await findSession(store.read, own.id)).toMatchObject({ contextRevision: text, labels: { note: text } });
      expect((await listGates(store.read, { label: `note=${text}` })).items.map((gate) => gate.id)).toEqual([id]);
      expect(await findSession(store.read, text)).toBeUndefined();
    }
  });

  test('the longest label and execution id fit their indexes', async () => {
    const { store, session, open } = await startGates(await database.create());
    const wide = (seed: number) =>
      String.fromCodePoint(...Array.from({ length: 256 }, (_, at) => 0x20000 + ((seed * at * at + at) % 40_000)));
    const own = await session({ labels: { [wide(7919)]: wide(104_729) } });
    await open(own, gateBody('ls', { toolExecutionId: wide(31) }));
    expect((await listGates(store.read, { label: `${wide(7919)}=${wide(104_729)}` })).items).toHaveLength(1);
  });
});

describe('faults of SQLite', () => {
  test("a write with a key that read before another process's commit is run again", async () => {
    const file = join(scratchFolder(), 'proofgate.db');
    const store = await openTestStore({ file });
    await store.write((tx) => mark(tx, 'first'));
    const other = new Database(file);
    const seen: number[] = [];
    await store.write(async (tx) => {
      seen.push(await count(tx, 'SELECT COUNT(*) AS n FROM gauges'));
      if (seen.length === 1) other.exec("INSERT INTO gauges (name, amount) VALUES ('other', 1)").close();
      tx.record({ type: 'session.updated', actor: `saw ${seen.at(-1)}`, data: {} });
    }, 'key');
    expect((await marks(store)).events).toEqual(['first', 'saw 1']);
  });

  test('only its owner can read the database and its journal', async () => {
    const file = join(scratchFolder(), 'proofgate.db');
    await openTestStore({ file });
    expect([file, `${file}-wal`].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  test('a full database fails the whole group, keeps none of it, and recovers', async () => {
    const store = await openTestStore({ file: join(scratchFolder(), 'proofgate.db') });
    await store.write((tx) => tx.get('PRAGMA max_page_count = 1'));
    const results = await Promise.allSettled([
      store.write((tx) => mark(tx, 'small')),
      store.write((tx) => Promise.all([mark(tx, 'large', 'x'.repeat(100_000)), mark(tx, 'after')])),
    ]);
    for (const result of results) expect(result).toMatchObject({ reason: expect.any(StoreUnavailableError) });
    expect(await marks(store)).toEqual({ rows: [], events: [], tally: 0 });
    await store.write((tx) => tx.get('PRAGMA max_page_count = 1000000'));
    await store.write((tx) => mark(tx, 'large', 'x'.repeat(100_000)));
    expect((await marks(store)).events).toEqual(['large']);
  });
});

onPostgres('round trips', (postgres) => {
  test('gates take two, with or without reviews, however many sessions open one together', async () => {
    const { session, open } = await startGates({ url: await postgres.createDatabase() });
    const sessions = await Promise.all(['default', 'reviewed', 'reviewed'].map((profile) => session({ profile })));
    const trips = vi.spyOn(Pipeline.prototype, 'runOn');
    onTestFinished(() => trips.mockRestore());
    const gates = await Promise.all(sessions.map((own) => open(own, gateBody())));
    expect(gates.map(({ reviews }) => reviews.length)).toEqual([0, 1, 1]);
    // The feed reads the log meanwhile, which no gate waits for.
    const sent = trips.mock.contexts.map((pipeline) => JSON.stringify(Reflect.get(pipeline as object, 'statements')));
    expect(sent.filter((statements) => !statements.includes('FROM events'))).toHaveLength(2);
  });
});

onPostgresToCrash('faults', (postgres) => {
  async function configure(url: string, setting: string) {
    const name = new URL(url).pathname.slice(1);
    await postgres.query(`ALTER DATABASE ${name} SET ${setting}`);
    await postgres.query(`SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '${name}'`);
  }

  test('replicas that start together migrate once', async () => {
    const url = await postgres.createDatabase();
    const stores = await Promise.all(Array.from({ length: 6 }, () => openTestStore({ url })));
    await Promise.all(stores.map((store, index) => store.write((tx) => mark(tx, `r${index}`))));
    expect((await marks(stores[0])).tally).toBe(6);
  });

  test('a read-only database refuses writes, still reads, and recovers', async () => {
    const url = await postgres.createDatabase();
    const store = await openTestStore({ url });
    await configure(url, 'default_transaction_read_only = on');
    await expect(store.write((tx) => mark(tx, 'a'))).rejects.toThrow(StoreUnavailableError);
    await expect(store.write((tx) => mark(tx, 'a'))).rejects.toThrow(/unavailable: .* read-only transaction/);
    await expect.poll(() => marks(store)).toEqual({ rows: [], events: [], tally: 0 });
    await configure(url, 'default_transaction_read_only = off');
    expect(await store.write((tx) => mark(tx, 'a'))).toBe('a');
  });

  test('a crash in mid-transaction fails it, loses no earlier write, and needs no restart of ours', async () => {
    const store = await openTestStore({ url: await postgres.createDatabase() });
    await store.write((tx) => mark(tx, 'before'));
    await expect(store.write((tx) => mark(tx, 'during').then(postgres.crash))).rejects.toThrow(StoreUnavailableError);
    await expect(marks(store)).rejects.toThrow(StoreUnavailableError);
    await postgres.start();
    await store.write((tx) => mark(tx, 'after'));
    expect((await marks(store)).events).toEqual(['before', 'after']);
  });

  test('commits wait for the disk even where the database is set not to', async () => {
    const url = await postgres.createDatabase();
    await configure(url, 'synchronous_commit = off');
    const store = await openTestStore({ url });
    expect(await store.write((tx) => tx.get('SHOW synchronous_commit'))).toEqual({ synchronousCommit: 'on' });
  });

  test('a write that hides its own failed statement is not reported as committed', async () => {
    const store = await openTestStore({ url: await postgres.createDatabase() });
    await expect(store.write((tx) => tx.run('SELECT 1 / 0').catch(() => 0))).rejects.toThrow('division by zero');
  });

  test('a database that cannot hold every character is refused', async () => {
    const url = await postgres.createDatabase("ENCODING 'LATIN1' TEMPLATE template0");
    await expect(openStore({ url })).rejects.toThrow(/encoding is LATIN1/);
  });

  test("ids sort by their bytes, whatever the database's locale", async () => {
    const url = await postgres.createDatabase();
    await openTestStore({ url });
    const collations = await postgres.query(
      "SELECT DISTINCT collation_name FROM information_schema.columns WHERE table_schema = 'public' AND data_type = 'text'",
      url,
    );
    expect(collations).toEqual([{ collation_name: 'C' }]);
  });
});
