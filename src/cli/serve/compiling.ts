import { setFlagsFromString } from 'node:v8';

/** Each worker compiles the rules for itself, which costs as much as its first thousands of verdicts do. */
export function keepCompilingCheap(): void {
  // Inlining less takes a third off that.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
}
