// SQLite goes on writing to files that were deleted, and starts happily without its log. These checks notice both.
import { constants, existsSync, openSync, readFileSync, statSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';

export class DamagedError extends Error {
  override readonly name = 'DamagedError';
}

export function damaged(file: string, finding: string): DamagedError {
  return new DamagedError(`${file} ${finding}. ${cureFor(file)}`);
}

export function cureFor(file: string): string {
  return (
    `Stop the service and move the folder ${dirname(file)} aside. ` +
    'Then run `proofgate restore BACKUP`, or just start again to begin afresh with no gates, rules or tokens.'
  );
}

/** Gives a check that throws, then and ever after, once the database or its log is no longer the file that is open. */
export function watchFiles(file: string): () => void {
  const files = [file, `${file}-wal`, `${file}-shm`].map((path) => ({
    path,
    opened: statSync(path, { bigint: true }),
  }));
  let fault: DamagedError | undefined;
  return () => {
    for (const { path, opened } of fault ? [] : files) {
      const found = statSync(path, { bigint: true, throwIfNoEntry: false });
      if (found?.ino === opened.ino && found.dev === opened.dev && (path !== file || found.size > 0)) continue;
      const finding = 'was deleted, emptied or replaced while in use, so nothing more is written';
      fault ??= path === file ? damaged(file, finding) : new DamagedError(`${path} ${finding}. Restart the service.`);
    }
    if (fault) throw fault;
  };
}

/** Holds the id of the last committed event. It is written after the commit, so it can lag the database but never lead it. */
export function markFile(file: string): string {
  return `${file}-mark`;
}

export function requireNothingLost(file: string, lastEventId: number): void {
  const mark = markFile(file);
  const acknowledged = existsSync(mark) ? Number(readFileSync(mark, 'utf8')) : 0;
  if (!(acknowledged > lastEventId)) return;
  throw new DamagedError(
    `${file} has lost writes: its audit log ends at entry ${lastEventId}, and had reached ${acknowledged}. ` +
      `Its -wal file was deleted, or it was replaced by an older copy, so revoked tokens and rules may work again. ` +
      `To go on with it as it is, delete ${mark} and revoke them anew. Otherwise: ${cureFor(file)}`,
  );
}

export class Mark {
  readonly descriptor: number;

  constructor(file: string) {
    this.descriptor = openSync(markFile(file), constants.O_WRONLY | constants.O_CREAT, 0o600);
  }

  set(lastEventId: number): void {
    try {
      writeSync(this.descriptor, `${String(lastEventId).padStart(16)}\n`, 0);
    } catch {
      // The commit is on disk and must be acknowledged. A mark that lags only notices less.
    }
  }
}
