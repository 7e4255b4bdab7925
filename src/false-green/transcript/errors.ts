export type TranscriptErrorCode =
  | 'empty_transcript'
  | 'unknown_format'
  | 'unknown_tool_calls'
  | 'broken_record'
  | 'record_too_large'
  | 'turn_too_large';

/** Input that cannot be judged. The message names the cause and the cure, and quotes none of the transcript. */
export class TranscriptError extends Error {
  override readonly name = 'TranscriptError';

  constructor(
    readonly code: TranscriptErrorCode,
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export function emptyTranscript(): TranscriptError {
  return new TranscriptError('empty_transcript', "The transcript is empty. Give the agent's session file.");
}

/** `kind` says what the input is, such as "a PNG picture". */
export function unknownFormat(kind = 'JSON in no known format'): TranscriptError {
  const message = `The input is ${kind}, not a transcript. Give an agent's session file or history, as JSON or JSON Lines in UTF-8.`;
  return new TranscriptError('unknown_format', message, 1);
}

export function unknownToolCalls(line: number | undefined): TranscriptError {
  const where = line === undefined ? '' : ` that starts on line ${line}`;
  const message = `The turn${where} holds tool calls in a form that is not known, and its prose alone cannot be judged. Write it in the neutral format.`;
  return new TranscriptError('unknown_tool_calls', message, line);
}

export function unknownToolNames(names: string): TranscriptError {
  const message = `None of the turn's tools is known (${names}), and its prose alone cannot be judged. Name them as "shell", "edit" or "read" under "rules.tools".`;
  return new TranscriptError('unknown_tool_calls', message);
}

/** `flaw` completes the sentence "The record ...". */
export function brokenRecord(flaw: string, line: number | undefined): TranscriptError {
  return new TranscriptError('broken_record', `${theRecord(line)} ${flaw}. Mend or remove it.`, line);
}

export function recordTooLarge(limit: number, line: number | undefined): TranscriptError {
  const message = `${theRecord(line)} is larger than the limit of ${size(limit)} for one record. Shorten it.`;
  return new TranscriptError('record_too_large', message, line);
}

export function turnTooLarge(limit: number, line: number | undefined): TranscriptError {
  const where = line === undefined ? '' : ` that holds line ${line}`;
  const message = `The turn${where} is larger than the limit of ${size(limit)} for one turn. Shorten its tool results.`;
  return new TranscriptError('turn_too_large', message, line);
}

export function documentTooLarge(limit: number): TranscriptError {
  const message = `The transcript is larger than the limit of ${size(limit)} for one JSON value. Write it as JSON Lines, one record on each line.`;
  return new TranscriptError('turn_too_large', message, 1);
}

function theRecord(line: number | undefined): string {
  return line === undefined ? 'A record' : `The record on line ${line}`;
}

function size(bytes: number): string {
  return bytes % 2 ** 20 === 0 ? `${bytes / 2 ** 20} MiB` : `${bytes} bytes`;
}
