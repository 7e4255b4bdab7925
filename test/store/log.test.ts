import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LOG_BYTES } from '../../src/store/engine/sqlite-log.js';
import { lastEventId } from '../../src/store/events.js';
import { openStore, type Store } from '../../src/store/store.js';
import { openTestStore } from '../support/databases.js';
import { scratchFolder } from '../support/folders.js';

const MB = 1024 * 1024;
const padding = 'x'.repeat(MB);

async function write(store: Store, megabytes: number) {
  for (let n = 0; n < megabytes; n++)
    await store.write(async (tx) => tx.record({ type: 'session.updated', actor: 'a', data: { padding } }));
}

test("SQLite's log is copied into the database before it is full, and nothing is lost", async () => {
  const file = join(scratchFolder(), 'proofgate.db');
  const store = await openStore({ file });
  await write(store, 56);
  await vi.waitFor(() => expect(statSync(file).size).toBeGreaterThan(50 * MB), { timeout: 20_000 });
  expect(statSync(`${file}-wal`).size).toBeLessThan(LOG_BYTES);

  await write(store, 60);
  await store.close();
  expect(existsSync(`${file}-wal`)).toBe(false);
  const reopened = await openTestStore({ file });
  expect(await lastEventId(reopened.read)).toBe(116);
  expect(await reopened.read.all('SELECT * FROM pragma_integrity_check')).toEqual([{ integrityCheck: 'ok' }]);
});

test('a reader that stays in the log holds up no write, and the log shrinks once it has left', async () => {
  const file = join(scratchFolder(), 'proofgate.db');
  const store = await openTestStore({ file });
  const reader = new Database(file, { readonly: true });
  onTestFinished(() => void reader.close());
  reader.exec('BEGIN; SELECT * FROM events');
  await write(store, 70);
  expect(statSync(`${file}-wal`).size).toBeGreaterThan(LOG_BYTES);

  reader.exec('ROLLBACK');
  const shrinks = async () => {
    await write(store, 1);
    expect(statSync(`${file}-wal`).size).toBeLessThanOrEqual(LOG_BYTES);
  };
  await vi.waitFor(shrinks, { timeout: 20_000, interval: 200 });
});
