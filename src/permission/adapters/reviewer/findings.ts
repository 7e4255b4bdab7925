import type { Category } from '../../../contract/reviews.js';

/** A path as the request gives it, and the folder that it is relative to, itself relative to the working directory. */
export interface Location {
  folder: string;
  path: string;
  /** The shell expands it. */
  isGlob?: boolean;
}

export type Change = 'edit' | 'replace' | 'delete';

/** What must be true of the workspace for a request to be harmless. */
export type Need =
  | { type: 'enter'; folder: string }
  /** Only names and metadata are shown. */
  | { type: 'list'; at: Location }
  | { type: 'read'; at: Location }
  | SearchNeed
  | { type: 'change'; at: Location; change: Change }
  | GitNeed
  | TrustNeed;

export interface SearchNeed {
  type: 'search';
  at: Location;
  /** It skips hidden files, except for those with one of the extensions in `except`. */
  skipsHidden?: { except: string[] };
}

export interface GitNeed {
  type: 'git';
  folder: string;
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
  /** What the entry's `*` stood for. */
  extras: string[];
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
