import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import type { BigIntStats, Dirent } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import type { EntryType } from '../../../contract/evidence-results.js';
import { fingerprint, shownPath, withOpened } from '../containment.js';
import { fit, type Kind, plain } from './kind.js';

export const DEFAULT_READ_BYTES = 256 * 1024;

export function typeOf(entry: BigIntStats | Dirent): EntryType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'symlink' : 'other';
}

export const stat: Kind<'fs.stat'> = {
  required: ['path'],
  optional: [],
  async look(scene) {
    const path = shownPath(scene, scene.place.path);
    if (!scene.place.stats) return plain({ path, exists: false });
    const stats = await withOpened(scene.place.path, scene.place.stats, async (opened) => opened.stats);
    const result = {
      path,
      exists: true as const,
      type: typeOf(stats),
      size: Number(stats.size),
      mode: (stats.mode & 0o7777n).toString(8),
      links: Number(stats.nlink),
      modifiedAt: stats.mtime.toISOString(),
    };
    return { state: fingerprint(stats), present: () => ({ result }) };
  },
};

export const read: Kind<'fs.read'> = {
  required: ['path'],
  optional: ['offset', 'limit'],
  async look(scene) {
    const path = shownPath(scene, scene.place.path);
    if (!scene.place.stats) return plain({ path, exists: false });
    const { offset = 0, limit = DEFAULT_READ_BYTES } = scene.args;
    return withOpened(scene.place.path, scene.place.stats, async ({ handle, stats }) => {
      const size = stats.isFile() ? Number(stats.size) : 0;
      const buffer = Buffer.alloc(Math.max(0, Math.min(limit, size - offset)));
      const bytes =
        buffer.length > 0
          ? buffer.subarray(0, (await handle.read(buffer, 0, buffer.length, offset)).bytesRead)
          : buffer;
      const isCut = offset + bytes.length < size;
      // A cut can split a character. The decoder holds such a tail back, and the rest is text if it encodes back.
      const textOf = (count: number): string => new StringDecoder('utf8').write(bytes.subarray(0, count));
      const isText = isUtf8(isCut ? bytes.subarray(0, Buffer.byteLength(textOf(bytes.length))) : bytes);
      const head = {
        path,
        exists: true as const,
        type: typeOf(stats),
        size,
        offset,
        encoding: isText ? ('utf8' as const) : ('base64' as const),
      };
      return {
        state: [fingerprint(stats), createHash('sha256').update(bytes).digest('hex')],
        present: ({ maxBytes }) =>
          fit(
            bytes.length,
            maxBytes,
            (count) => ({ ...head, content: isText ? textOf(count) : bytes.toString('base64', 0, count) }),
            isCut,
          ),
      };
    });
  },
};
