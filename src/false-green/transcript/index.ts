export { TranscriptError, type TranscriptErrorCode } from './errors.js';
export { DEFAULT_READ_LIMITS, type ReadLimits } from './limits.js';
export { readLastTurn, readParsedTurn, readTurns } from './read.js';
export { isBlockReason } from './sent-back.js';
export type { NamedFile } from './session-files.js';
export { type ByteSource, bufferSource, fileSource } from './source.js';
export { withSubagentFiles, withSubagents } from './subagents.js';
export type * from './turn.js';
