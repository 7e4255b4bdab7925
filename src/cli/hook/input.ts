// `process.stdin` loads Node's streams and sockets, which would add a tenth to a hook's time.
import { fstatSync, readSync } from 'node:fs';

const CHUNK_BYTES = 64 * 1024;

export function isTyped(): boolean {
  return fstatSync(0).isCharacterDevice() && process.stdin.isTTY;
}

export async function readPayload(): Promise<unknown> {
  const chunks: Buffer[] = [];
  try {
    do {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      chunks.push(chunk.subarray(0, readSync(0, chunk)));
    } while (chunks.at(-1)?.length);
  } catch {
    // A pipe that does not block has nothing yet.
    chunks.push(...((await process.stdin.toArray()) as Buffer[]));
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    throw new Error('The payload on standard input is not JSON.');
  }
}
