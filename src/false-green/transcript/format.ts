import type { TurnBuilder } from './builder.js';
import { type Fields, timeOf } from './values.js';

/** What the engine has to be told about one transcript format. */
export interface Format {
  name: string;
  /** The record proves this format. */
  matches?: (record: Fields) => boolean;
  /** The record fits this format and others too, so it decides only when no record proves one. */
  resembles?: (record: Fields) => boolean;
  /** The records inside a value that holds a whole run. A value that unwraps proves the format. */
  unwrap?: (value: Fields) => unknown[] | undefined;
  /** The working folder that the record names. */
  cwd?: (record: Fields) => unknown;
  /** When the record was written, where that is not its `timestamp`. */
  time?: (record: Fields) => unknown;
  /** Says that the record starts a turn. */
  opens: (record: Fields) => Opening | undefined;
  /** Says that the record ends a turn, in a format that does not record prompts. */
  closes?: (record: Fields) => boolean;
  /** Makes a filter for records that a later one withdrew. It sees them from newest to oldest. */
  live?: () => (record: Fields) => boolean;
  /** Makes a test for records that only repeat earlier ones, and so open no turn. It sees them from oldest to newest. */
  repeats?: () => (record: Fields) => boolean;
  /** Why the record cannot be read, as the end of the sentence "The record ...". */
  flaw?: (record: Fields) => string | undefined;
  /** Writers of this format may leave out tool results altogether. */
  resultsOptional?: boolean;
  /**
   * For a list of messages, whose calls could be in a form that the reader does not know: gives a record's message,
   * in which calls are then looked for.
   */
  history?: (record: Fields) => Fields;
  /** Makes the function that takes one turn's records, in order. */
  reader: (turn: TurnBuilder) => (record: Fields) => void;
}

export interface Opening {
  prompt?: string;
  /** It starts a turn only if the agent then does something, as a local slash command or a restart may. */
  ifAnswered?: boolean;
}

export function recordTime(format: Format, record: Fields | undefined): number | undefined {
  return record && timeOf(format.time ? format.time(record) : record.timestamp);
}
