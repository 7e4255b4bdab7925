import { printable } from './printable.js';

export interface Progress {
  /** Replaces the line, at most ten times a second. */
  show(text: string): void;
  /** Call it before printing anything, and at the end. */
  clear(): void;
}

const REDRAW_MS = 100;
const ERASE_LINE = '\r\x1b[K';

/** One line on standard error that tells how far long work has got. It writes nothing unless that is a terminal. */
export function progressLine(stream: NodeJS.WriteStream = process.stderr): Progress {
  let shownAt: number | undefined;
  return {
    show(text) {
      if (!stream.isTTY || Date.now() - (shownAt ?? 0) < REDRAW_MS) return;
      shownAt = Date.now();
      // A line that wrapped could not be erased.
      stream.write(ERASE_LINE + printable(text).slice(0, (stream.columns || 80) - 1));
    },
    clear() {
      if (shownAt !== undefined) stream.write(ERASE_LINE);
      shownAt = undefined;
    },
  };
}
