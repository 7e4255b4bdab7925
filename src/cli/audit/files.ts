import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Failure, failureOf } from '../check/common.js';

export interface Found {
  path: string;
  /** Named on the command line, and so expected to be a transcript. */
  named: boolean;
  /** Zero for a pipe, whose size is not known. */
  bytes: number;
  failure?: Failure;
}

const TRANSCRIPT_NAME = /\.(?:jsonl|ndjson|json|traj)(?:\.gz)?$/i;

/** Sub-agents' files are read with the session that started them. */
const SKIPPED_FOLDERS = new Set(['node_modules', '.git', 'subagents', 'tool-results']);

/** Each file once, in a steady order. Links to folders inside a folder are not followed, as they can loop. */
export function findTranscripts(paths: string[], onFound: (count: number) => void): Found[] {
  const found = new Map<string, Found>();
  function visit(path: string, named: boolean, descend: boolean): void {
    onFound(found.size);
    try {
      const stats = path === '-' ? undefined : statSync(path);
      if (!stats?.isDirectory()) {
        const key = stats?.isFile() ? realpathSync(path) : path;
        if ((named || stats?.isFile()) && !found.has(key)) found.set(key, { path, named, bytes: stats?.size ?? 0 });
        return;
      }
      const entries = descend ? readdirSync(path, { withFileTypes: true }) : [];
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const wanted = entry.isDirectory() ? !SKIPPED_FOLDERS.has(entry.name) : TRANSCRIPT_NAME.test(entry.name);
        if (wanted) visit(join(path, entry.name), false, entry.isDirectory());
      }
    } catch (error) {
      found.set(path, { path, named, bytes: 0, failure: failureOf(error) });
    }
  }
  for (const path of paths) visit(path, true, true);
  return [...found.values()];
}
