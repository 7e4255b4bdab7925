import type { Category } from '../../../contract/reviews.js';

/** A path as the request gives it, and the folder that it is relative to, itself relative to the working directory. */
export interface Location {
  folder: string;
  path: string;
  /** The shell expands it. */
  isGlob?: boolean;
}

/**
 * `edit` and `format` keep what the file holds, or show in the request what they take out. `rewrite` runs a script over
 * the file, and `folder` makes a folder.
 */
export type Change = 'edit' | 'format' | 'rewrite' | 'replace' | 'delete' | 'folder';

/** What must be true of the workspace for a request to be harmless. */
export type Need =
  | { type: 'enter'; folder: string }
  /** Only names and metadata are shown. */
  | { type: 'list'; at: Location; mustExist?: boolean }
  | { type: 'read'; at: Location }
  /** A word of an unknown command, which may name a file. */
  | { type: 'mention'; at: Location }
  | SearchNeed
  | ChangeNeed
  | MoveNeed
  | GitNeed
  | TrustNeed;

export interface ChangeNeed {
  type: 'change';
  at: Location;
  change: Change;
}

export interface MoveNeed {
  type: 'move';
  at: Location;
  to: Location;
  copies?: boolean;
}

export interface SearchNeed {
  type: 'search';
  at: Location;
  reach: Reach;
}

/** Which files under its folder a search opens. */
export interface Reach {
  /** A glob for their names. */
  names: string;
  /** Of what git ignores, and of what starts with a dot: nothing, files but no folders, or all. */
  ignored: 'none' | 'files' | 'all';
  hidden: 'none' | 'files' | 'all';
  /** Globs for what it leaves out. */
  skipped: string[];
  /** A `!` line in an ignore file widens it. */
  obeysIgnoreFiles?: boolean;
}

export interface GitNeed {
  type: 'git';
  folder: string;
  /** It would run the repository's commit or checkout hooks. */
  runsHooks?: boolean;
  printsRemotes?: boolean;
  /** What it adds to the index. */
  stages?: Location[];
  stagesAll?: boolean;
  commits?: boolean;
  /** For a subcommand that can print what files hold. */
  shows?: {
    subcommand: 'diff' | 'show' | 'log';
    patch: boolean;
    /** Revisions when `--` follows them, and otherwise revisions or paths. */
    operands: string[];
    hasDashes: boolean;
    paths: string[];
  };
}

export interface TrustNeed {
  type: 'trust';
  folder: string;
  /** The program and its wrappers. */
  tools: string[];
  /** The words of the trusted entry, any of which may name a script or a folder. */
  words: string[];
  /** The paths that follow the entry. */
  extras: string[];
  /** What those must be, where the entry has no `*` for them. */
  onlyOrdinary?: 'tests' | 'sources';
}

/** With a category it goes to a human. Without one the reviewer does not know, and another adapter may decide. */
export interface Objection {
  type: 'objection';
  category?: Category;
  reason: string;
}

export type Finding = Need | Objection;

export function human(category: Category, reason: string): Objection {
  return { type: 'objection', category, reason };
}

export function unknown(reason: string): Objection {
  return { type: 'objection', reason };
}

/** A user's text inside a reason, which has a size limit. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 100 ? `${text.slice(0, 100).toWellFormed()}…` : text);
}
