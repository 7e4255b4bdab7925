import { MAX_COMMANDS, MAX_DEPTH, MAX_LINE_LENGTH } from '../../shell/index.js';

/** Every bound on the verdict's work. Reaching one gives a violation or a warning, and never a silent pass. */
export const LIMITS = {
  /** A command line past one of these is not parsed to its end, and counts as a change of code. */
  lineChars: MAX_LINE_LENGTH,
  lineCommands: MAX_COMMANDS,
  lineDepth: MAX_DEPTH,
  /** A line's commands share one output, which each probe reads. Only the last ones are read as probes. */
  lineProbes: 100,
  /** Read whole at each end of an output. Between the ends, only the lines that speak of a failure are read. */
  outputEndChars: 32_000,
  outputMiddleChars: 256_000,
  /** Of a longer line of output, the start is read, and as much again around a word of failure. */
  outputLineChars: 300,
  /** Distinct claims in one turn. */
  claims: 100,
  /** Media files that one claim names. */
  mediaPaths: 20,
  /** Entries of the timeline, besides those that the verdict cites. */
  timelineEntries: 60,
  /** How far back a proof is looked for, when a turn restates one. */
  lookBackTurns: 12,
  /** How much of the user's message is read for what it asks or reports. */
  promptChars: 2000,
} as const;
