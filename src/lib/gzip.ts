const CHUNK_BYTES = 256 * 1024;

/** No JSON starts with the first byte of gzip's signature. */
export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f;
}

/** A stream's bytes, unzipped if they are gzip. Broken gzip throws zlib's own error. */
export async function* unzipped(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const rest = chunks[Symbol.asyncIterator]();
  const first = await rest.next();
  if (first.done) return;
  const all = startingWith(first.value, rest);
  if (!isGzip(first.value)) return yield* all;
  // Loaded only now, because `check` runs at the end of every turn.
  const [{ createGunzip }, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')]);
  // A failure anywhere in the pipeline also ends the stream that is iterated, and is thrown from there.
  yield* pipeline(all, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
}

async function* startingWith(first: Buffer, rest: AsyncIterator<Buffer>): AsyncGenerator<Buffer> {
  yield first;
  yield* { [Symbol.asyncIterator]: () => rest };
}
