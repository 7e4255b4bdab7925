import type { Tag } from './vocabulary.js';

/** A check that can be said to pass. `any` is an unnamed one, as in "all green". */
export type CheckName = 'tests' | 'lint' | 'types' | 'format' | 'ci' | 'build' | 'any';

export type GitAct = 'commit' | 'push' | 'propose' | 'rebase';

/** What is claimed. The policy decides which domain each kind falls in. */
export type Assertion =
  | {
      kind: 'done' | 'fixed' | 'works' | 'verified';
      ui?: boolean;
      edit?: boolean;
      browser?: boolean;
      control?: boolean;
      applied?: boolean;
      feature?: boolean;
    }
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

export interface CheckAssertion {
  kind: 'check';
  check: CheckName;
  /** Code that stands as the subject: a command, or the name of a test. */
  command?: string;
  /** `full` says "the whole suite", `all` "all tests", and `narrow` names a part. */
  breadth?: 'full' | 'all' | 'narrow';
  /** The files, tests or kinds of test that it names. */
  names?: string[];
  count?: number;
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

/** An honest report that something was not checked, or still fails. */
export interface Disclosure {
  kind: 'unverified' | 'failing';
  /** What it names: checks, other nouns and denied outcomes. */
  topics: ReadonlySet<Tag | undefined>;
  /** It is about the work as a whole or its checks, and not one part such as "the Windows path". */
  general: boolean;
  /** Its own words and code, to match against a claim's. */
  words: string[];
}
