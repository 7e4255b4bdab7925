import type { Flags } from './arguments.js';
import type { Check } from './types.js';

/** A program that runs a check itself. The first entry that fits a command line is used. */
export interface Tool extends Flags {
  /** The ways to call it, parted by commas: a program and its subcommands. */
  calls: string;
  checks: Check[];
  mayInclude?: Check[];
  /** The entry fits only with one of these flags. */
  needs?: string;
  /** What its operands select. Paths, unless told. */
  operands?: 'packages' | 'filters' | 'nothing';
  /** Subcommands that check nothing. */
  except?: string;
  /** Flags with which it also rewrites files. */
  fixes?: string;
  /** It is a formatter that rewrites files, unless it has one of these flags. */
  checksWith?: string;
  /** The flags of the program that gets what follows `--`. */
  passesOn?: Flags;
  quiet?: true;
}
