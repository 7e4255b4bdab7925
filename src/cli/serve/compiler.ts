import { setFlagsFromString } from 'node:v8';

/**
 * A verdict spreads its time over thousands of functions, and each worker compiles them for itself. With V8's defaults
 * that takes two fifths of the first minutes' work. Code is therefore compiled plainly at once, and inlined less later.
 */
export function compileMoreCheaply(): void {
  setFlagsFromString('--always-sparkplug');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
}
