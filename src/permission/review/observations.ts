import type { Observation } from '../../contract/reviews.js';

const MAX_OBSERVATIONS = 256;
const MAX_FIELD_BYTES = 4096;

function isValidField(text: string): boolean {
  return text !== '' && text.isWellFormed() && !text.includes('\0') && Buffer.byteLength(text) <= MAX_FIELD_BYTES;
}

function keyOf({ target, token }: Observation): string {
  return JSON.stringify([target, token]);
}

/** Without exact repeats. Two tokens for one target both stay, and make the recheck fail. */
export function distinct(observations: Observation[]): Observation[] {
  return [...new Map(observations.map((seen) => [keyOf(seen), seen])).values()];
}

export function without(observations: Observation[], others: Observation[]): Observation[] {
  const keys = new Set(others.map(keyOf));
  return observations.filter((seen) => !keys.has(keyOf(seen)));
}

/** Why a review cannot keep these observations. None is ever dropped to make them fit. */
export function observationsFault(observations: Observation[]): string | undefined {
  if (!observations.every(({ target, token }) => isValidField(target) && isValidField(token))) {
    return `an observation's target and token must each be 1 to ${MAX_FIELD_BYTES} bytes of valid UTF-8 without NUL`;
  }
  return distinct(observations).length > MAX_OBSERVATIONS
    ? `a review has at most ${MAX_OBSERVATIONS} observations`
    : undefined;
}

export function conflictingTargets(observations: Observation[]): string[] {
  const seen = new Set<string>();
  const targets = distinct(observations).map(({ target }) => target);
  return [...new Set(targets.filter((target) => seen.has(target) || !seen.add(target)))];
}
