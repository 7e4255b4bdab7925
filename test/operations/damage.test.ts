import { closeSync, cpSync, openSync, rmSync, statSync, truncateSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { backup, restore } from '../../src/operations/backup.js';
import { databaseFile, openData } from '../../src/operations/data.js';
import { eventsAfter } from '../../src/store/events.js';
import { StoreUnavailableError } from '../../src/store/sql.js';
import type { Store } from '../../src/store/store.js';
import { scratchFolder } from '../support/folders.js';
import { startTestService } from '../support/service.js';

const say = (store: Store, actor: string) =>
  store.write(async (tx) => tx.record({ type: 'token.revoked', actor, data: {} }));

async function said(data: string) {
  const store = await openData({ data });
  return (await eventsAfter(store.read, 0, 10).finally(() => store.close())).map(({ actor }) => actor);
}

async function usedFolder() {
  const data = scratchFolder();
  const store = await openData({ data });
  await say(store, 'first');
  await store.close();
  return { data, file: databaseFile(data) };
}

async function scribble(file: string, table: string) {
  const database = new Database(file, { timeout: 0 });
  const page = database.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(table) as number;
  // A page that is still in the log would hide the damage.
  while (database.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0) await setImmediate();
  database.close();
  const descriptor = openSync(file, 'r+');
  writeSync(descriptor, Buffer.alloc(4096, 0x55), 0, 4096, (page - 1) * 4096);
  closeSync(descriptor);
}

test.each<[string, (file: string) => unknown]>([
  ['is missing', rmSync],
  ['is empty', truncateSync],
  ['is damaged', (file) => writeFileSync(file, 'not a database '.repeat(500))],
  ['is damaged', (file) => scribble(file, 'gates')],
])('a database that %s is refused, by its name and with the cure', async (finding, harm) => {
  const { data, file } = await usedFolder();
  await harm(file);
  await expect(said(data)).rejects.toThrow(new RegExp(`${file} ${finding}.*proofgate restore.*afresh`));
  // The first refusal must leave nothing that lets a second start through.
  await expect(said(data)).rejects.toThrow(finding);
});

test('a folder that 0.1.0 used is known by its lock, and a backup can go where the database was', async () => {
  const { data, file } = await usedFolder();
  const copy = join(scratchFolder(), 'backup.db');
  backup(data, copy);
  const store = await openData({ data });
  await say(store, 'after the backup');
  await store.close();
  rmSync(file);
  restore(copy, data);
  expect(await said(data)).toEqual(['first']);

  const old = scratchFolder();
  writeFileSync(join(old, 'serve.lock'), '');
  await expect(said(old)).rejects.toThrow('is missing');
});

test('a log that was lost with a killed service stops the next start, until the user accepts the loss', async () => {
  const { data } = await usedFolder();
  const store = await openData({ data });
  await say(store, 'only in the log');
  const killed = scratchFolder();
  cpSync(data, killed, { recursive: true, filter: (path) => !/-(wal|shm)$/.test(path) });
  await store.close();
  await expect(said(killed)).rejects.toThrow(/has lost writes.*revoked tokens.*delete \S+proofgate.db-mark/);
  rmSync(`${databaseFile(killed)}-mark`);
  expect(await said(killed)).toEqual(['first']);
});

test('a log that is deleted while in use ends the writing, and what it held is saved', async () => {
  const { data, file } = await usedFolder();
  const store = await openData({ data });
  await say(store, 'only in the log');
  const { mtimeMs } = statSync(file);
  rmSync(`${file}-wal`);
  await expect(say(store, 'late')).rejects.toThrow(StoreUnavailableError);
  await expect.poll(() => statSync(file).mtimeMs, { timeout: 20_000 }).not.toBe(mtimeMs);
  await store.close();
  expect(await said(data)).toEqual(['first', 'only in the log']);
});

test.each<[string, (file: string) => unknown]>([
  ['deleted', rmSync],
  ['damaged', (file) => scribble(file, 'sessions')],
])('a service whose database is %s acknowledges nothing more, and is not ready', async (_harm, harm) => {
  const service = await startTestService();
  try {
    expect((await service.admin.get('/readyz')).status).toBe(200);
    await harm(databaseFile(service.service.config.data));
    expect((await service.admin.post('/v1/sessions', { profile: 'default' })).status).toBe(503);
    expect((await service.admin.post('/v1/tokens', { role: 'viewer', name: 'late' })).status).toBe(503);
    expect((await service.admin.get('/readyz')).status).toBe(503);
  } finally {
    await service.close();
  }
});
