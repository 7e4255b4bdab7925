import { realpath, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { isInside } from './secrets.js';
import { EvidenceError } from './types.js';

/** A session's read root with its links resolved. It must be a folder inside one of each list of bounds. */
export async function resolveReadRoot(path: string, ...bounds: (readonly string[])[]): Promise<string> {
  if (!isAbsolute(path)) throw new EvidenceError('containment_refused', 'readRoot must be an absolute path.');
  const resolved = await realpath(path).catch(() => undefined);
  for (const roots of bounds) {
    const real = await Promise.all(roots.map((root) => realpath(root).catch(() => root)));
    // One message for "missing" and "outside", so that a caller cannot map the rest of the disk.
    if (!resolved || !real.some((root) => isInside(root, resolved)) || !(await stat(resolved)).isDirectory()) {
      throw new EvidenceError(
        'containment_refused',
        `readRoot must be an existing folder inside one of: ${roots.join(', ') || '(none)'}.`,
      );
    }
  }
  return resolved ?? path;
}
