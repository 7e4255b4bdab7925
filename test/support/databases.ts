import { join } from 'node:path';
import { beforeAll, describe, inject, onTestFinished } from 'vitest';
import { openStore, type Store, type StoreLocation } from '../../src/store/store.js';
import { scratchFolder } from './folders.js';
import { connectPostgres, hasPostgres, type Postgres, startPostgres } from './postgres.js';

export interface Database {
  dialect: Store['dialect'];
  /** Where a new, empty store can go. */
  create(): Promise<StoreLocation>;
}

/** A store that is closed when the running test ends. */
export async function openTestStore(location: StoreLocation, clock?: () => number): Promise<Store> {
  const store = await openStore(location, clock);
  onTestFinished(() => store.close());
  return store;
}

const withServer = (find: () => Promise<Partial<Postgres>>) => (name: string, suite: (postgres: Postgres) => void) => {
  describe.skipIf(!hasPostgres)(`${name} on PostgreSQL`, () => {
    const postgres = {} as Postgres;
    beforeAll(async () => {
      Object.assign(postgres, await find());
      return postgres.stop;
    });
    suite(postgres);
  });
};

/** A suite on the PostgreSQL that all files share. The server that it is given works from its first test on. */
export const onPostgres = withServer(async () => connectPostgres(inject('postgresPort')));
/** The same on a server of its own, for a suite that crashes it. */
export const onPostgresToCrash = withServer(() => startPostgres());

export const sqlite: Database = {
  dialect: 'sqlite',
  create: async () => ({ file: join(scratchFolder(), 'proofgate.db') }),
};

export function onBothDatabases(name: string, suite: (database: Database) => void): void {
  describe(`${name} on SQLite`, () => suite(sqlite));
  onPostgres(name, (postgres) => {
    suite({ dialect: 'postgres', create: async () => ({ url: await postgres.createDatabase() }) });
  });
}
