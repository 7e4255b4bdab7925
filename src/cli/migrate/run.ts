import { existsSync } from 'node:fs';
import { loadConfig } from '../../config/load.js';
import { progressLine } from '../../lib/progress.js';
import { databaseFile, lockData } from '../../operations/data.js';
import { copyStore } from '../../store/copy.js';

export interface MigrateFlags {
  to: string;
  data?: string;
  config?: string;
}

export async function migrateToPostgres({ to, ...flags }: MigrateFlags): Promise<void> {
  const { data } = loadConfig(flags);
  const file = databaseFile(data);
  if (!existsSync(file)) throw new Error(`There is no SQLite store at ${file}. Name its folder with --data.`);
  const unlock = lockData(data);
  const progress = progressLine();
  try {
    const tables = await copyStore(file, to, (text) => progress.show(text)).finally(() => progress.clear());
    for (const { name, rows } of tables) console.log(`${String(rows).padStart(10)}  ${name}`);
    console.log(
      'Copied, and every row read back the same. Start the service with PROOFGATE_DATABASE_URL set to that URL.',
    );
  } finally {
    unlock();
  }
}
