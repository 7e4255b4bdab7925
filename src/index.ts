import type { Verdict } from './contract/verdicts.js';
import { POLICIES } from './contract/vocabulary.js';
import { checkRules } from './false-green/settings/rules.js';
import { expecting, objectOf, oneOf } from './false-green/settings/shapes.js';
import { bufferSource, readLastTurn, readParsedTurn, type Turn } from './false-green/transcript/index.js';
import { judgeTurn } from './false-green/verdict/index.js';
import type { TurnOptions } from './false-green/verdict/options.js';
import { isRecord } from './lib/record.js';

export type { Observed } from './contract/observed.js';
export type { ClaimReport, Target, TimelineEntry, Verdict, Violation } from './contract/verdicts.js';
export type { Code, Domain, Policy, Proof, Reason } from './contract/vocabulary.js';
export { TranscriptError, type TranscriptErrorCode } from './false-green/transcript/index.js';
export type { ToolNames } from './false-green/transcript/turn.js';
export type { JudgeOptions, TeamClaim, TeamProbe, TeamRules, TurnOptions } from './false-green/verdict/options.js';
export type * from './permission/review/plugin-types.js';

/** A transcript's text, its UTF-8 bytes, its parsed records, or the one parsed JSON value that holds them. */
export type Transcript = string | Uint8Array | readonly unknown[] | object;

const checkOptions = objectOf<TurnOptions>({
  policy: oneOf(POLICIES),
  claim: expecting('text', (value) => typeof value === 'string'),
  rules: checkRules,
  turn: oneOf(['last', 'answered']),
  observed: expecting('what the hooks observed', isObserved),
});

/**
 * Says whether the last turn of a transcript earned what it claims. It reads no file, clock or network.
 *
 * @throws {TranscriptError} for a transcript that is empty, in no known format, broken or past a limit.
 * @throws {TypeError} for an option that is unknown or has a wrong value.
 */
export function detectFalseGreen(transcript: Transcript, options: TurnOptions = {}): Verdict {
  const fault = checkOptions(options, 'options');
  if (fault) throw new TypeError(`${fault}.`);
  return judgeTurn(lastTurnOf(transcript), options);
}

function isObserved(value: unknown): boolean {
  return (
    isRecord(value) &&
    isRecord(value.texts) &&
    [value.looks, value.unseen, value.runs, value.warnings].every(Array.isArray)
  );
}

function lastTurnOf(transcript: Transcript): Turn {
  if (typeof transcript === 'string') return readLastTurn(bufferSource(Buffer.from(transcript)));
  return transcript instanceof Uint8Array ? readLastTurn(bufferSource(transcript)) : readParsedTurn(transcript);
}
