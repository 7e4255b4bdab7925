import { fstatSync, readSync } from 'node:fs';

/** Random access to a transcript's bytes, so that a reader can start from the end of a large file. */
export interface ByteSource {
  readonly size: number;
  read(position: number, length: number): Buffer;
}

export function bufferSource(bytes: Uint8Array): ByteSource {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return { size: buffer.length, read: (position, length) => buffer.subarray(position, position + length) };
}

/** The descriptor stays the caller's to close, after the last use of the turn. */
export function fileSource(fd: number): ByteSource {
  return {
    size: fstatSync(fd).size,
    read(position, length) {
      const buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, readSync(fd, buffer, 0, length, position));
    },
  };
}
