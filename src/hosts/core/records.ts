import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { isRecord } from '../../lib/record.js';

const WINDOW_BYTES = { start: 128 * 1024, end: 1024 * 1024 };

/**
 * A quick look at one end of a JSON Lines file, without the transcript readers: the whole records there whose text
 * matches. A file that cannot be read has none.
 */
export function recordsIn(path: string | undefined, side: 'start' | 'end', pattern: RegExp): Record<string, unknown>[] {
  return windowOf(path ?? '', side)
    .split('\n')
    .filter((line) => pattern.test(line))
    .map(parsed)
    .filter(isRecord);
}

function windowOf(path: string, side: 'start' | 'end'): string {
  let fd: number | undefined;
  try {
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const { size } = fstatSync(fd);
    const bytes = Buffer.allocUnsafe(Math.min(size, WINDOW_BYTES[side]));
    const read = readSync(fd, bytes, 0, bytes.length, side === 'start' ? 0 : size - bytes.length);
    return new TextDecoder().decode(bytes.subarray(0, read));
  } catch {
    return '';
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
