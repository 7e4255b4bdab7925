import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { copyStore } from '../../src/store/copy.js';
import { lastEventId } from '../../src/store/events.js';
import { startWorld } from '../permission/gates/world.js';
import { onPostgres, openTestStore, sqlite } from '../support/databases.js';
import { scratchFolder } from '../support/folders.js';
import { writeHistory } from '../support/history.js';
import { runProofgate } from '../support/process.js';
import { gateBody, startTestService } from '../support/service.js';

const migrate = (to: string, data: string) => runProofgate(data, ['migrate', '--to', to, '--data', data]);

onPostgres('proofgate migrate', (postgres) => {
  const tablesIn = (url: string) => postgres.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'", url);

  async function newSource() {
    const file = join(scratchFolder(), 'proofgate.db');
    return { file, store: await openTestStore({ file }) };
  }

  test('the copy serves what the original did, to the same tokens, and carries on from there', async () => {
    const { service, admin, agent, session, open, answer } = await startWorld(sqlite);
    const own = await session({ profile: 'reviewed', labels: { note: 'a\0b 🧪' } });
    const odd = gateBody('echo "\0 \ud83d \\ $1 ?"');
    await answer(await open(own, odd), 'approve_always');
    const waiting = await open(own);
    await service.restart();
    const paths = [
      'gates',
      'gates?label=note',
      'sessions',
      'rules',
      'adapters',
      'profiles',
      'tokens',
      'audit?limit=1000',
      'stats',
    ];
    const snapshot = (caller: typeof admin) =>
      Promise.all(paths.map(async (path) => (await caller.get(`/v1/${path}`)).body));
    const before = await snapshot(admin);

    const url = await postgres.createDatabase();
    expect(await migrate(url, service.data)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/already serving/),
    });
    await service.restart({ databaseUrl: await postgres.createDatabase() });
    expect(await migrate(url, service.data)).toMatchObject({ code: 0, stdout: expect.stringMatching(/ 2 {2}gates\n/) });
    expect(await migrate(url, service.data)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Give an empty one/),
    });

    const copy = await startTestService({ env: { PROOFGATE_DATABASE_URL: url }, clock: service.service.store.now });
    onTestFinished(copy.close);
    expect(await snapshot(copy.admin)).toEqual(before);
    expect((await copy.admin.post(`/v1/gates/${waiting.id}/response`, { action: 'deny' })).status).toBe(200);
    const again = await copy.as(agent.token).post(`/v1/sessions/${own.id}/gates`, { ...odd, toolExecutionId: 'again' });
    expect(again.body.resolution.source).toBe('rule');
  });

  test('every table comes, in more than one batch, and ids that were used are not used again', async () => {
    const { file, store } = await newSource();
    await writeHistory(store, 2500);
    await store.write((tx) => tx.run('DELETE FROM events WHERE id > 2400'));
    const url = await postgres.createDatabase();
    const copied = await copyStore(file, url);
    const names = (await tablesIn(url)).map(({ tablename }) => tablename);
    expect([...copied.map(({ name }) => name), 'schema_migrations'].sort()).toEqual(names.sort());
    expect(copied).toEqual(
      expect.arrayContaining([
        { name: 'gates', rows: 2500 },
        { name: 'events', rows: 2400 },
      ]),
    );
    const copy = await openTestStore({ url });
    await copy.write(async (tx) => tx.record({ type: 'rule.revoked', actor: 'test', data: {} }));
    expect(await lastEventId(copy.read)).toBe(2501);
  });

  test('a copy that differs by one value is found out, and leaves nothing behind', async () => {
    const { file, store } = await newSource();
    await writeHistory(store, 100);
    const url = await postgres.createDatabase();
    await openTestStore({ url });
    await postgres.query(
      `CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.at = -1; RETURN NEW; END';
       CREATE TRIGGER spoil BEFORE INSERT ON events FOR EACH ROW WHEN (NEW.id = 50) EXECUTE FUNCTION spoil()`,
      url,
    );
    await expect(copyStore(file, url)).rejects.toThrow('The copy of events differs');
    expect(await postgres.query('SELECT id FROM sessions', url)).toEqual([]);
  });

  test('a wrong folder, URL or database is told plainly, without the password', async () => {
    const { file } = await newSource();
    const url = await postgres.createDatabase();
    const absent = `${url}_absent`.replace('@', ':planted@');
    expect(await migrate(url, scratchFolder())).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/no SQLite store/),
    });
    expect(await migrate('copy.db', join(file, '..'))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/postgres:\/\//),
    });
    const { code, stderr } = await migrate(absent, join(file, '..'));
    expect([code, /_absent" does not exist/.test(stderr), stderr.includes('planted')]).toEqual([1, true, false]);
    expect(await tablesIn(url)).toEqual([]);
  });
});
