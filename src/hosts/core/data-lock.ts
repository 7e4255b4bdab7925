import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { DATA_FILES } from '../../contract/data-folder.js';

/** Whether a living service holds the data folder. The lock is the kernel's, so it dies with the process. */
export function isLocked(data: string): boolean {
  const file = join(data, DATA_FILES.lock);
  if (!existsSync(file)) return false;
  const lock = new Database(file, { readonly: true, timeout: 0 });
  try {
    lock.pragma('schema_version');
    return false;
  } catch (error) {
    return error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY';
  } finally {
    lock.close();
  }
}
