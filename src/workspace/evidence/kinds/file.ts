import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';
import { fingerprint, shownPath, withOpened } from '../containment.js';
import { EvidenceError } from '../types.js';
import { privateAmong, statMany } from './facts.js';
import { fit, type Kind, plain, refuseWithout } from './kind.js';
import { readMentions } from './mentions.js';
import { typeOf } from './walk.js';

export const DEFAULT_READ_BYTES = 256 * 1024;

export const stat: Kind<'fs.stat'> = {
  required: ['path'],
  optional: ['paths'],
  async look(scene) {
    if (scene.args.paths) return statMany(scene, scene.args.paths);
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
  optional: ['offset', 'limit', 'containing', 'include', 'exclude', 'skipPrivate'],
  async look(scene) {
    if (scene.args.containing) return readMentions(scene, scene.args.containing);
    refuseWithout(scene.args, 'containing', 'include', 'exclude');
    const path = shownPath(scene, scene.place.path);
    if (!scene.place.stats) return plain({ path, exists: false });
    if (scene.args.skipPrivate && (await privateAmong(scene, [scene.place.path])).size > 0)
      throw new EvidenceError('access_refused', 'The file is private.');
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
