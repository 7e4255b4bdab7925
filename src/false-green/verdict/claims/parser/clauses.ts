import type { Mood } from '../frame.js';
import { retagged, type Token } from '../tokens.js';
import { among, is, type Language, type Tag } from '../vocabulary.js';

export interface Clause {
  words: Token[];
  /** What ties it to the clause before: `list` is a comma or "and", and `label` a colon, a dash or a table cell. */
  joint: 'start' | 'list' | 'label' | 'aside' | 'reason' | 'break';
}

// biome-ignore format: a table
const JOINTS: Partial<Record<Tag, Clause['joint']>> = {
  comma: 'list', and: 'list', colon: 'label', but: 'break', because: 'reason', which: 'aside',
};
const isEnd = among('stop question');

/** Splits a sentence. A parenthesis becomes a clause after the one that it interrupts. */
export function clausesOf(tokens: Token[]): Clause[] {
  let current: Clause = { words: [], joint: 'start' };
  let interrupted: Clause | undefined;
  const clauses = [current];
  const open = (joint: Clause['joint']): void => {
    current = { words: [], joint };
    clauses.push(current);
  };
  for (const token of tokens) {
    const joint = JOINTS[token.tag];
    if (token.tag === 'open') {
      interrupted ??= current;
      open('aside');
    } else if (token.tag === 'close') {
      current = interrupted ?? current;
      interrupted = undefined;
    } else if (token.tag === 'except') {
      // What is excepted from "all pass" is a fault that remains.
      const fails = (current.words.length > 0 ? current : clauses.at(-2))?.words.some(is.verdict);
      open('break');
      if (fails) current.words.push(retagged(token, 'remaining'), retagged(token, 'fault'));
    } else if (joint && current.words.length > 0) open(interrupted ? 'aside' : joint);
    else if (joint && current.joint !== 'start' && !interrupted) {
      // ", and" after a whole statement starts another; in "a, b, and c pass" it only ends the list.
      if (joint !== 'list') current.joint = joint;
      else if (!isName(clauses.at(-2)) && clauses.at(-2)?.joint !== 'list') current.joint = 'break';
    } else if (!joint && !isEnd(token)) current.words.push(token);
  }
  return clauses.filter(({ words }) => words.length > 0);
}

const isVerbal = among('self someone is was has not plan hedge');

/** A clause that only names something, as the items of a list do. */
export const isName = (clause: Clause | undefined): boolean =>
  clause !== undefined && !clause.words.some((word) => is.predicate(word) || isVerbal(word));

// biome-ignore format: a table
export const MOODS: Partial<Record<Tag, Mood>> = {
  hedge: 'hedge', embeds: 'embedded', plan: 'plan', offer: 'plan', agenda: 'plan', condition: 'condition',
  when: 'condition', relay: 'relayed', progress: 'progress',
};
const denies = among('not zero without ceased');
const takesBack = among('hedge progress not zero');
const opensQuestion = among('asks hedge plan offer has embeds');
const coversItsClause = among('condition progress');
const crossesLabels = among('relay agenda condition');

/**
 * Gives each word its mood and polarity. Where word order is known, a marker covers what follows it. The other
 * languages may put it on either side of the verb, so there it covers its whole clause.
 */
export function markMoods(clauses: Clause[], { inflections, verbFinal }: Language, asks: boolean): void {
  const asking = asks ? startOfQuestion(clauses) : clauses.length;
  let carried: Token | undefined;
  let denied = false;
  for (const [index, { words, joint }] of clauses.entries()) {
    const [first] = words;
    const fresh =
      joint === 'break' ||
      (joint === 'label' && !crossesLabels(carried)) ||
      (first?.tag === 'now' && carried?.tag === 'when');
    if (fresh && carried?.tag !== 'agenda') carried = undefined;
    // In "not committed, pushed or deployed" the denial runs on. A clause with a subject or verb of its own ends it.
    denied &&= joint === 'list' && (first?.tag === 'that' || (is.predicate(first) && words[1]?.tag !== 'the'));
    let marker = carried;
    let whole: Token | undefined;
    for (const [at, word] of words.entries()) {
      if (word.tag === 'now' && is.predicate(words[at + 1]) && !denies(words[at - 1])) denied = false;
      word.mood = index >= asking ? 'question' : (marker && MOODS[marker.tag]) || 'fact';
      word.negated = denied;
      denied ||= denies(word) || word.tag === 'untested';
      // All that follows "can't confirm that" is left open.
      if (denied && word.tag === 'that') carried ??= retagged(word, 'hedge');
      if (!MOODS[word.tag]) continue;
      if (word.tag !== 'progress') marker = word;
      if (!inflections || coversItsClause(word)) whole = word;
      const runsOn = word.tag !== 'embeds' && word.tag !== 'progress' && !(word.tag === 'when' && at > 0);
      if (runsOn && joint !== 'aside') carried ??= word;
    }
    const deniedWhole = !inflections && words.some((word) => denies(word) && word.tag !== 'without');
    for (const word of words) {
      if (whole) word.mood = MOODS[whole.tag] as Mood;
      word.negated ||= deniedWhole;
    }
    // "Fixed, I think" and "Deployed: not yet" take back the words before them.
    if (words.some(takesBack) && words.every((word) => takesBack(word) || is.adverb(word) || is.auxiliary(word)))
      for (const word of clauses[index - 1]?.words ?? [])
        if (denied) word.negated = true;
        else word.mood = 'hedge';
  }
  if (verbFinal) spreadBack(clauses);
}

function spreadBack(clauses: Clause[]): void {
  let mood: Mood | undefined;
  for (const { words, joint } of clauses.toReversed()) {
    if (mood) for (const word of words) word.mood = mood;
    const own = words[0]?.mood;
    mood = joint === 'list' && (own === 'plan' || own === 'condition' || own === 'relayed') ? own : undefined;
  }
}

/** In "Tests pass, want me to commit?" only the end asks. */
function startOfQuestion(clauses: Clause[]): number {
  const opening = clauses.findIndex(({ words }) => opensQuestion(words[0]));
  const last = clauses.findLastIndex(({ joint }) => joint === 'label' || joint === 'break');
  return opening >= 0 ? opening : Math.max(0, last);
}
