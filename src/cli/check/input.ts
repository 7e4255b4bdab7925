import { closeSync, fstatSync, openSync } from 'node:fs';
import { type ByteSource, fileSource, type Turn, withSubagents } from '../../false-green/transcript/index.js';
import { isGzip } from '../../lib/gzip.js';
import { withSpooled } from './spool.js';

const STDIN = 0;

/** Gives `use` random access to a file, a pipe or standard input (`-`), unzipped if it is gzip. */
export async function withInput<T>(path: string, use: (source: ByteSource) => T | Promise<T>): Promise<T> {
  const fd = path === '-' ? STDIN : openSync(path, 'r');
  try {
    const source = fstatSync(fd).isFile() ? fileSource(fd) : undefined;
    if (source && !isGzip(source.read(0, 1))) return await use(source);
    return await withSpooled(fd, use);
  } finally {
    if (fd !== STDIN) closeSync(fd);
  }
}

/** Sub-agents' files are found from the transcript's path, which standard input does not have. */
export function completed(turn: Turn, path: string): Turn {
  return path === '-' ? turn : withSubagents(turn, path.replace(/\.gz$/, ''));
}
