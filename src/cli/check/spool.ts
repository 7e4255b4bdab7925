// A transcript is read from its end, which a stream does not allow, so the stream is first put where that can be done.
import { closeSync, mkdtempSync, openSync, read, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type ByteSource, bufferSource, DEFAULT_READ_LIMITS, fileSource } from '../../false-green/transcript/index.js';
import { unzipped } from '../../lib/gzip.js';

const IN_MEMORY_BYTES = 4 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;

export async function withSpooled<T>(fd: number, use: (source: ByteSource) => T | Promise<T>): Promise<T> {
  const held: Buffer[] = [];
  let spool: number | undefined;
  let size = 0;
  let hasNewline = false;
  try {
    for await (const chunk of unzipped(fd === 0 ? process.stdin : chunksOf(fd))) {
      size += chunk.length;
      held.push(chunk);
      if (size <= IN_MEMORY_BYTES) continue;
      spool ??= await openNamelessFile();
      for (const piece of held.splice(0)) {
        hasNewline ||= piece.includes(0x0a);
        writeFileSync(spool, piece);
      }
      // A first line this long is refused whatever follows it.
      if (!hasNewline && size > DEFAULT_READ_LIMITS.turnBytes) break;
    }
    return await use(spool === undefined ? bufferSource(Buffer.concat(held)) : fileSource(spool));
  } finally {
    if (spool !== undefined) closeSync(spool);
  }
}

/** With no name the file is gone however the process ends, and no one else can open it. */
async function openNamelessFile(): Promise<number> {
  const { tmpdir } = await import('node:os');
  const folder = mkdtempSync(join(tmpdir(), 'proofgate-'));
  try {
    return openSync(join(folder, 'transcript'), 'wx+', 0o600);
  } finally {
    rmSync(folder, { recursive: true, force: true });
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
