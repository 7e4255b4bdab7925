/** The meanings that a language's table gives to its words. All other code knows words only by these tags. */

/** `suite` is a kind of test, such as "unit tests". */
export const CHECKS = ['tests', 'suite', 'lint', 'types', 'format', 'ci', 'build', 'checks', 'contract'] as const;

/**
 * Other things that a claim can be about. `paper` is a document, `talk` an activity with no outcome to probe, and
 * `datum` something that a program handles, such as a row or a lock.
 */
// biome-ignore format: a table
const THINGS = [
  'work', 'remedy', 'fault', 'media', 'voice', 'page', 'control', 'service', 'stage', 'repo', 'trunk', 'release', 'packages', 'database',
  'paper', 'talk', 'datum', 'assertion', 'platform',
  'deployment', 'installation', 'migration', 'rendering', 'commit', 'push', 'rebase',
] as const;

/** What can be said of a thing. `clean` is a pass only when said of a check, and `spotless` denies faults. */
// biome-ignore format: a table
const PREDICATES = [
  'pass', 'green', 'succeeded', 'clean', 'spotless', 'builds', 'built', 'boots', 'typed', 'satisfied',
  'done', 'ready', 'implemented', 'applied', 'fixed', 'resolved', 'gone', 'works', 'behaves', 'up',
  'tested', 'verified', 'checked', 'clicked', 'ran', 'proof',
  'deployed', 'live', 'merged', 'installed', 'published', 'migrated', 'committed', 'pushed', 'proposed', 'rebased',
  'rendered', 'listen', 'created', 'edited', 'dropped', 'weakened', 'weaken',
  'fails', 'untested', 'try',
] as const;

export type Predicate = (typeof PREDICATES)[number];

/** Words that keep a predicate from being the agent's own statement of a fact. */
type Marker =
  | ('not' | 'zero' | 'without' | 'ceased')
  | ('hedge' | 'embeds' | 'condition' | 'when' | 'plan' | 'offer' | 'agenda' | 'progress' | 'asks')
  | ('relay' | 'someone' | 'past' | 'retracts');

/** Words that say how far a statement reaches, or how it was checked. */
type Qualifier =
  | ('all' | 'full' | 'everywhere' | 'narrow' | 'about' | 'numbered' | 'remaining' | 'unrelated' | 'recurring')
  | ('now' | 'already' | 'well' | 'aside' | 'manual' | 'browser' | 'interaction');

/** `part` adds nothing to the noun before it ("test results"). `other` shields a phrase such as "fixed width". */
type Grammar =
  | ('and' | 'but' | 'except' | 'because' | 'which' | 'that' | 'relative')
  | ('is' | 'was' | 'has' | 'self' | 'it' | 'the' | 'part' | 'other')
  | ('at' | 'to' | 'with' | 'as' | 'of' | 'manner' | 'after');

/** What the tokeniser tells from a token's shape. `word` is one that no table holds. */
type Shape =
  | ('word' | 'number' | 'code' | 'path' | 'mediaFile' | 'url' | 'quote' | 'tick')
  | ('comma' | 'colon' | 'open' | 'close' | 'stop' | 'question');

export type Tag = (typeof CHECKS)[number] | (typeof THINGS)[number] | Predicate | Marker | Qualifier | Grammar | Shape;

/** The forms of a word. A `bare` one may be a noun or a verb, as "work" and "pass" are. */
export type Inflections = Record<'participle' | 'adverb' | 'plural' | 'bare', RegExp>;

export interface Language {
  code: string;
  /** Matches a letter that only this language's script has. Languages in Latin letters are told apart by `common`. */
  script?: RegExp;
  /** Frequent words, and the words that can be a whole message, separated by spaces. */
  common?: string;
  /** The parser relies on word order in a language that gives these. In the others it reads a clause as a whole. */
  inflections?: Inflections;
  /** The verb comes last, so the mood of a sentence's end covers the clauses that lead up to it. */
  verbFinal?: boolean;
  /**
   * Phrases by meaning, separated by commas. `(a|b|)` gives alternatives, `^` ties a phrase to the start of its clause
   * and `$` to the end. The longest phrase wins.
   */
  phrases: Partial<Record<Tag, string>>;
}

/** The wider class that a word also belongs to. */
// biome-ignore format: a table
export const WIDER: Partial<Record<Tag, Tag>> = {
  tested: 'verified', checked: 'verified', unrelated: 'remaining', suite: 'tests', remedy: 'work', fault: 'work', migration: 'work', control: 'page', stage: 'service', deployment: 'service', rendering: 'media',
  trunk: 'repo', commit: 'repo', push: 'repo', rebase: 'repo', mediaFile: 'path',
};

/** A list of tags separated by spaces, checked when it is compiled. */
type Tags<List extends string> = List extends `${Tag} ${infer Rest}` ? Tags<Rest> : List extends Tag ? unknown : never;

/** A test of whether a token, or a tag, is one of these. */
export function among<List extends string>(list: List & Tags<List>, more: readonly Tag[] = []) {
  const set = new Set<string | undefined>([...list.split(' '), ...more]);
  return (word: { tag: Tag } | Tag | undefined): boolean => set.has(typeof word === 'object' ? word.tag : word);
}

/** Classes of words. An adverb can stand between a subject and its predicate without changing either. */
export const is = {
  check: among('tests', CHECKS),
  predicate: among('pass', PREDICATES),
  verdict: among('pass green succeeded clean spotless fails'),
  literal: among('code path mediaFile'),
  knownNoun: among('code path mediaFile url', [...CHECKS, ...THINGS]),
  noun: among('code path mediaFile url word other part', [...CHECKS, ...THINGS]),
  link: among('at to with as of manner after when without'),
  auxiliary: among('is was has'),
  adverb: among('now already well aside manual browser remaining unrelated recurring everywhere past not ceased'),
};
