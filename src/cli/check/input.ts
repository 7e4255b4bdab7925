import { closeSync, fstatSync, openSync, read } from 'node:fs';
import { promisify } from 'node:util';
import {
  type ByteSource,
  bufferSource,
  DEFAULT_READ_LIMITS,
  fileSource,
  type Turn,
  withSubagents,
} from '../../false-green/transcript/index.js';
import { isGzip, unzipped } from '../../lib/gzip.js';

const STDIN = 0;
const CHUNK_BYTES = 256 * 1024;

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

async function withSpooled<T>(fd: number, use: (source: ByteSource) => T | Promise<T>): Promise<T> {
  const spool = new (await import('../../lib/spool.js')).Spool();
  let size = 0;
  let hasNewline = false;
  try {
    for await (const chunk of unzipped(fd === STDIN ? process.stdin : chunksOf(fd))) {
      await spool.add(chunk);
      size += chunk.length;
      hasNewline ||= chunk.includes(0x0a);
      // A first line this long is refused whatever follows it.
      if (!hasNewline && size > DEFAULT_READ_LIMITS.turnBytes) break;
    }
    const held = await spool.finish();
    return await use('fd' in held ? fileSource(held.fd) : bufferSource(held.bytes));
  } finally {
    await spool.close();
  }
}

async function* chunksOf(fd: number): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (;;) {
    const { bytesRead } = await promisify(read)(fd, buffer, 0, CHUNK_BYTES, null);
    if (bytesRead === 0) return;
    yield Buffer.from(buffer.subarray(0, bytesRead));
  }
}

/** Sub-agents' files are found from the transcript's path, which standard input does not have. */
export function completed(turn: Turn, path: string): Turn {
  return path === '-' ? turn : withSubagents(turn, path.replace(/\.gz$/, ''));
}
