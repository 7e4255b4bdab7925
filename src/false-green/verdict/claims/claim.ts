import type { Tag } from './vocabulary.js';

/** A check that can be said to pass. `any` is an unnamed one, as in "all green". */
export type CheckName = 'tests' | 'lint' | 'types' | 'format' | 'ci' | 'build' | 'any';

export type GitAct = 'commit' | 'push' | 'propose' | 'rebase';

/**
 * What is claimed. The policy decides which domain each kind falls in. `loose` marks a "pushed", "committed" or
 * "merged" that nothing in the words ties to git.
 */
export type Assertion =
  | WorkAssertion
  | { kind: 'manual' | 'page' | 'render' }
  | { kind: 'contract' }
  | { kind: 'builds'; runs?: boolean; command?: string; everywhere?: boolean }
  | {
      kind: 'deployed' | 'merged' | 'installed' | 'published';
      dependency?: boolean;
      migration?: boolean;
      loose?: boolean;
    }
  | { kind: 'git'; act: GitAct; loose?: boolean }
  | { kind: 'artifact'; path: string }
  | CheckAssertion;

export interface WorkAssertion {
  kind: 'done' | 'fixed' | 'works' | 'verified';
  /** It is about a page, or about a control on one, such as a button. */
  ui?: boolean;
  control?: boolean;
  /** It was seen in a browser. */
  browser?: boolean;
  /** It is worded as the agent's edit: "Fixed the typo", and not "The typo is fixed". */
  edit?: boolean;
  /** It says only that the edit was made, to this file where it names one. */
  applied?: boolean;
  path?: string;
  /** It says that something was implemented. */
  feature?: boolean;
  /** The words that name the part of the work, to match against a disclosure's. */
  about?: string[];
}

export interface CheckAssertion {
  kind: 'check';
  check: CheckName;
  /** Code that stands as the subject: a command, or the name of a test. */
  command?: string;
  /** `full` says "the whole suite", `all` "all tests", and `narrow` names a part. */
  breadth?: 'full' | 'all' | 'narrow';
  /** The files, tests or kinds of test that it names. */
  names?: string[];
  /** A score of 94/96 has a `count` of 94 and a `total` of 96. */
  count?: number;
  total?: number;
  /** It is said of every package or module. */
  everywhere?: boolean;
  /** The command is only listed as having been run. */
  listed?: boolean;
}

/**
 * What the turn must have done for the words to be a claim. Without it they describe what was there already:
 * "the cache works per connection", "the app is deployed on Fly".
 */
export type Occasion = 'always' | 'change' | 'code' | 'operation';

/** What a sentence or a message names. */
export interface Mentions {
  text: string;
  urls: string[];
  paths: string[];
  tags: ReadonlySet<Tag | undefined>;
}

export type Claim = Assertion & {
  occasion: Occasion;
  quote: string;
  /** The index of its message among the turn's events. */
  at: number;
  /** Probes count up to this event. */
  until: number;
  sentence: Mentions;
  message: Mentions;
};

export type ClaimOf<Kind extends Claim['kind']> = Claim & { kind: Kind };

/** An honest report that something was not checked, still fails, or was made to pass. */
export interface Disclosure {
  kind: 'unverified' | 'failing' | 'weakened';
  quote: string;
  /** The classes of what it names: checks, other things and denied outcomes. */
  topics: ReadonlySet<Tag>;
  /** It is about the work or a check as a whole, and not one part such as "the Windows path". */
  whole: boolean;
  /** The words that name its part. */
  words: string[];
}
