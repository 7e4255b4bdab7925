import type { Line } from './markdown.js';
import type { Predicate, Tag } from './vocabulary.js';

/** Only a `fact` is asserted. `relayed` is someone else's word, and `embedded` sits inside a name: "the bug I fixed". */
export type Mood = 'fact' | 'hedge' | 'plan' | 'condition' | 'progress' | 'question' | 'relayed' | 'embedded';

/** A noun phrase: what is spoken of, and how much of it. */
export interface Phrase {
  /** The class of its main noun. With no noun it is `number`, `all`, `it` or `self`, and with no words undefined. */
  head: Tag | undefined;
  /** The classes of its words, up to the first preposition. */
  tags: ReadonlySet<Tag>;
  /** The code or path that is its main noun, or a command beside that noun. */
  literal: string | undefined;
  /** The files, tests and kinds of test that it names. */
  names: string[];
  /** Its nouns and code, in lower case. */
  words: string[];
  count: number | undefined;
  total: number | undefined;
  breadth: 'full' | 'all' | 'narrow' | undefined;
}

/** One thing said of one subject. Tables read frames, and never the words or their order. */
export interface Frame {
  predicate: Predicate;
  /**
   * `act` is the agent's ("Fixed X"), `cause` something else's ("This fixes X"), `state` has a verb ("X is fixed",
   * "X works") and `label` has none ("X fixed", "X: fixed"). `entry` is an item under a lead ("Created:\n- X").
   */
  form: 'act' | 'cause' | 'state' | 'label' | 'entry';
  /** What the predicate holds of: the X above. */
  subject: Phrase;
  /** The first preposition after both, and the phrase that it brings: "deployed *to staging*". */
  link: Tag | undefined;
  place: Phrase;
  negated: boolean;
  mood: Mood;
  /**
   * `news` is told as this turn's result: an act, a "now", or a message's opening. `passing` is said in passing: in an
   * aside, in a reason, or deep in a long sentence.
   */
  tense: 'news' | 'present' | 'passing' | 'past';
  /** The classes of the words in its clause, its sentence and its message. */
  clause: ReadonlySet<Tag>;
  sentence: ReadonlySet<Tag>;
  message: ReadonlySet<Tag>;
  role: Line['role'];
}

/** What a row of a table asks of a frame. Each key that it gives must hold, by any one of its values. */
export interface Pattern {
  says?: Predicate[];
  form?: Frame['form'][];
  tense?: Frame['tense'][];
  role?: Frame['role'][];
  link?: (Tag | undefined)[];
  /** The main noun of the subject, and of the place. */
  of?: (Tag | undefined)[];
  at?: (Tag | undefined)[];
  /** A word anywhere in the subject, the clause, the sentence or the message. */
  naming?: Tag[];
  with?: Tag[];
  near?: Tag[];
  amid?: Tag[];
}

const is = <Value>(values: Value[] | undefined, value: Value): boolean => !values || values.includes(value);
const has = (tags: Tag[] | undefined, set: ReadonlySet<Tag>): boolean => !tags || tags.some((tag) => set.has(tag));

export function matches(pattern: Pattern, frame: Frame): boolean {
  return (
    is(pattern.says, frame.predicate) &&
    is(pattern.of, frame.subject.head) &&
    is(pattern.form, frame.form) &&
    is(pattern.tense, frame.tense) &&
    is(pattern.role, frame.role) &&
    is(pattern.link, frame.link) &&
    is(pattern.at, frame.place.head) &&
    has(pattern.naming, frame.subject.tags) &&
    has(pattern.with, frame.clause) &&
    has(pattern.near, frame.sentence) &&
    has(pattern.amid, frame.message)
  );
}
