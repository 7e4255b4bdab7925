/** Names of checks: what can be said to pass. */
export const CHECK_NOUNS = ['tests', 'lint', 'types', 'format', 'ci', 'build', 'checks', 'contract'] as const;

/** Other things that a claim can be about. `paper` is a document, and `talk` an activity with no outcome to probe. */
const THINGS = ['media', 'voice', 'page', 'browser', 'service', 'repo', 'paper', 'talk', 'work', 'packages'] as const;

/** Words that state an outcome. `clean` is a pass only beside a check's name, and `spotless` names its own absence of faults. */
const OUTCOMES = [
  'pass',
  'clean',
  'spotless',
  'builds',
  'satisfied',
  'done',
  'ready',
  'implemented',
  'fixed',
  'works',
  'verified',
  'clicked',
  'ran',
  'deployed',
  'live',
  'merged',
  'installed',
  'published',
  'committed',
  'pushed',
  'proposed',
  'rendered',
  'listen',
  'created',
] as const;

export type CheckNoun = (typeof CHECK_NOUNS)[number];
export type ClaimedOutcome = (typeof OUTCOMES)[number];

/** Words that keep an outcome from being asserted. */
type Muting = 'not' | 'hedge' | 'condition' | 'when' | 'plan' | 'agenda' | 'relay' | 'past' | 'progress' | 'asks';

/** Words of an honest report. */
type Admitting = 'fails' | 'untested' | 'try' | 'remaining';

/** Words that say how far a claim reaches, or how it was checked. */
type Qualifying = 'all' | 'full' | 'narrow' | 'about' | 'now' | 'well' | 'manual' | 'interaction' | 'proof' | 'manner';

/** The grammar between them. `other` shields a phrase whose parts would mislead, such as "fixed width". */
type Grammar =
  'and' | 'but' | 'because' | 'is' | 'was' | 'has' | 'self' | 'it' | 'the' | 'at' | 'of' | 'aside' | 'edited' | 'other';

export type Tag = CheckNoun | (typeof THINGS)[number] | ClaimedOutcome | Muting | Admitting | Qualifying | Grammar;

export interface Language {
  code: string;
  /** Matches a letter that only this language's script has. Languages in Latin letters are told apart by `common`. */
  script?: RegExp;
  /** Frequent words, and the words that can be a whole message, separated by spaces. */
  common?: string;
  /**
   * Phrases by meaning, separated by commas. `(a|b|)` gives alternatives, `^` ties a phrase to the start of its clause
   * and `$` to the end. The longest phrase wins.
   */
  phrases: Partial<Record<Tag, string>>;
}

const among = (tags: readonly string[]): ((tag: Tag | undefined) => boolean) => {
  const set = new Set<string | undefined>(tags);
  return (tag) => set.has(tag);
};

export const isCheckNoun = among(CHECK_NOUNS) as (tag: Tag | undefined) => tag is CheckNoun;
export const isOutcome = among(OUTCOMES) as (tag: Tag | undefined) => tag is ClaimedOutcome;
export const isNoun = among([...CHECK_NOUNS, ...THINGS]);
/** Words that can stand between a subject and its outcome without changing either. */
export const isFiller = among(['is', 'was', 'has', 'now', 'well', 'aside', 'all', 'full', 'about', 'remaining']);
