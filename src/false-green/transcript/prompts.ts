import type { Turn } from './turn.js';

/** The user's messages of a turn and those before it, newest first. An earlier turn is read only when it is asked for. */
export function* promptsBefore(last: Turn | undefined, turns: number): Generator<string> {
  for (let turn = last, read = 1; turn; turn = read++ < turns ? turn.previous() : undefined)
    if (turn.prompt) yield turn.prompt;
}
