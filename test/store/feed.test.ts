import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type Feed, openFeed } from '../../src/store/feed.js';
import type { Store, StoreLocation } from '../../src/store/store.js';
import { readGauge } from '../../src/store/tallies.js';
import { onBothDatabases, onPostgresToCrash, openTestStore } from '../support/databases.js';

const PATIENTLY = { timeout: 20_000 };

async function replica(location: StoreLocation) {
  const store = await openTestStore(location);
  const feed = await openFeed(store);
  onTestFinished(() => feed.close());
  return { store, feed };
}

function say(store: Store, actor: string, gateId?: string) {
  return store.write(async (tx) => tx.record({ type: 'gate.opened', actor, gateId, data: {} }));
}

function follow(feed: Feed, id = 0, signal = new AbortController().signal) {
  const actors: string[] = [];
  const ended = (async () => {
    for await (const events of feed.follow(id, signal)) actors.push(...events.map(({ actor }) => actor));
  })();
  return { actors, ended };
}

const names = (count: number, prefix = 'e') => Array.from({ length: count }, (_, index) => `${prefix}${index}`);

onBothDatabases('the feed', (database) => {
  test('gives a backlog longer than a batch, then what follows, once each and in order', async () => {
    const { store, feed } = await replica(await database.create());
    const all = names(700);
    await Promise.all(all.slice(0, 600).map((name) => say(store, name)));
    const [whole, resumed] = [follow(feed), follow(feed, 300)];
    await Promise.all(all.slice(600).map((name) => say(store, name)));
    await expect.poll(() => [whole.actors, resumed.actors], PATIENTLY).toEqual([all, all.slice(300)]);
  });

  test('a reader that pauses misses nothing', async () => {
    const { store, feed } = await replica(await database.create());
    const slow = feed.follow(0, new AbortController().signal);
    await say(store, 'first');
    await slow.next();
    for (const name of names(5)) await say(store, name);
    expect((await slow.next()).value.map(({ actor }) => actor)).toEqual(names(5));
  });

  test('an id from beyond the log, as after a restore, skips nothing new', async () => {
    const { store, feed } = await replica(await database.create());
    const { actors } = follow(feed, 5000);
    await vi.waitFor(async () => {
      await say(store, 'new');
      expect(actors).toContain('new');
    }, PATIENTLY);
  });

  test("a watcher hears its own gate alone; an abort or the feed's end lets everyone go", async () => {
    const { store, feed } = await replica(await database.create());
    const [own, other, stopped] = [vi.fn(), vi.fn(), vi.fn()];
    feed.watchGate('own', own);
    feed.watchGate('other', other);
    feed.watchGate('own', stopped)();
    const leaving = new AbortController();
    const [left, stayed] = [follow(feed, 0, leaving.signal), follow(feed)];
    await say(store, 'a', 'own');
    await vi.waitFor(() => expect(own).toHaveBeenCalledOnce(), PATIENTLY);
    expect(other).not.toHaveBeenCalled();
    leaving.abort();
    await left.ended;
    feed.close();
    await stayed.ended;
    expect(other).toHaveBeenCalledOnce();
    expect(stopped).not.toHaveBeenCalled();
  });
});

onPostgresToCrash('the feed across replicas', (postgres) => {
  const LISTENERS =
    "FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND state = 'idle' AND datname = current_database()";

  async function pair() {
    const url = await postgres.createDatabase();
    const [a, b] = [await replica({ url }), await replica({ url })];
    await expect.poll(() => postgres.query(`SELECT pid ${LISTENERS}`, url), PATIENTLY).toHaveLength(2);
    return { url, a, b };
  }

  test('both see every event of both, in one order', async () => {
    const { a, b } = await pair();
    const [onA, onB] = [follow(a.feed), follow(b.feed)];
    const lanes = [a, b, a, b].map(async ({ store }, lane) => {
      for (const name of names(50, `${lane}-`)) await say(store, name);
    });
    await Promise.all(lanes);
    await expect.poll(() => [new Set(onA.actors).size, onB.actors.length], PATIENTLY).toEqual([200, 200]);
    expect(onA.actors).toEqual(onB.actors);
  });

  test('sessions commit side by side, and an event whose id comes first is told first, unless it is rolled back', async () => {
    const { url, a, b } = await pair();
    // Holds a commit between taking its event ids and its end.
    await postgres.query(
      `CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END $$;
       CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON events INITIALLY DEFERRED FOR EACH ROW
         WHEN (NEW.actor LIKE 'slow%') EXECUTE FUNCTION hold()`,
      url,
    );
    const holder = new pg.Client(url);
    await holder.connect();
    onTestFinished(() => holder.end());
    const held = "FROM pg_locks WHERE locktype = 'advisory' AND objid = 1 AND classid = 0 AND NOT granted";
    const counted = (store: Store, actor: string) =>
      store.write(async (tx) => {
        tx.record({ type: 'gate.opened', actor, data: {} });
        tx.gauge('open', 1);
      }, actor);
    const { actors } = follow(b.feed);
    for (const [slow, ending] of [
      ['slow', 'SELECT pg_advisory_unlock(1)'],
      ['slow and lost', `SELECT pg_cancel_backend(pid) ${held}`],
    ]) {
      await holder.query('SELECT pg_advisory_lock(1)');
      const writing = counted(a.store, slow).catch(() => {});
      await expect.poll(async () => (await holder.query(`SELECT pid ${held}`)).rows, PATIENTLY).toHaveLength(1);
      await counted(b.store, `past ${slow}`);
      await holder.query(ending);
      await writing;
    }
    await expect.poll(() => actors, PATIENTLY).toEqual(['slow', 'past slow', 'past slow and lost']);
    expect(await readGauge(a.store.read, 'open')).toBe(3);
  });

  test('a dropped LISTEN connection skips nothing, and comes back', async () => {
    const { url, a, b } = await pair();
    const { actors } = follow(b.feed);
    await postgres.query(`SELECT pg_terminate_backend(pid, 10000) ${LISTENERS}`, url);
    await say(a.store, 'unannounced');
    await expect.poll(() => actors, PATIENTLY).toEqual(['unannounced']);
    await expect.poll(() => postgres.query(`SELECT pid ${LISTENERS}`, url), PATIENTLY).toHaveLength(2);
    // The poll does not signal, so this is the notification itself.
    const notified = new Promise<void>((resolve) => b.store.signals.once('changed', resolve));
    await say(a.store, 'announced');
    await notified;
    await expect.poll(() => actors, PATIENTLY).toEqual(['unannounced', 'announced']);
  });

  test('LISTEN comes back after the server was away for longer than one retry', async () => {
    const { url } = await pair();
    await postgres.crash();
    await new Promise((resolve) => setTimeout(resolve, 1200));
    await postgres.start();
    await expect.poll(() => postgres.query(`SELECT pid ${LISTENERS}`, url), PATIENTLY).toHaveLength(2);
  });
});
