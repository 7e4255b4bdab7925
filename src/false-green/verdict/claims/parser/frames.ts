import type { Frame, Phrase } from '../frame.js';
import type { Token } from '../tokens.js';
import { among, is, type Language, type Predicate, type Tag } from '../vocabulary.js';
import { type Clause, isName } from './clauses.js';
import { type Core, inAnyOrder, inOrder } from './order.js';
import { isBlank, NOTHING, namesCheck, phraseOf, tagsOf } from './phrases.js';

/** What a sentence's frames share, and what their pronouns may point back to. */
export interface Setting extends Pick<Frame, 'sentence' | 'message' | 'role'> {
  language: Language;
  /** It opens its message or is in a short one, where a reply gives its result. */
  prominent: boolean;
  /** The checks that were last spoken of, in it or just before it. */
  checks: Phrase[];
}

interface Memory extends Setting {
  /** What the clause before was about, and the names that a list has given so far. */
  recent: Phrase[];
  listed: Phrase[];
  /** How many of the sentence's words come before this clause. */
  before: number;
  /** The sentence starts with a word such as "previously". */
  opensInPast: boolean;
}

/** No pronoun points back to a run of more nouns than this. What is said of the pronoun is still read. */
const LONGEST_ANTECEDENT = 20;
const DEEP = 16;
const isRun = among('ran done builds built typed');
const isChange = among('edited created implemented fixed');
const needsCheck = among('pass green succeeded spotless');
const offersNames = among('green succeeded clean tested verified checked proof ran');

/** A sentence's frames: one for each predicate and each thing that it is said of. */
export function framesOf(clauses: Clause[], given: Setting): Frame[] {
  const opensInPast = clauses[0]?.words[0]?.tag === 'past' && !clauses.some(({ joint }) => joint === 'label');
  const setting: Memory = Object.assign(given, { recent: [], listed: [], before: 0, opensInPast });
  const frames: Frame[] = [];
  /** The last frame, while the names that follow may be more of its objects. */
  let open: Frame | undefined;
  for (const clause of clauses) {
    const { words, joint } = clause;
    if (joint !== 'list' && joint !== 'aside') setting.listed = [];
    if (words.some(is.predicate)) {
      // An aside may point back, but nothing after it points to it.
      readPredicates(
        clause,
        joint === 'aside' ? { ...setting, listed: [], recent: setting.recent.slice(-1) } : setting,
        frames,
      );
      if (joint !== 'aside') open = frames.at(-1);
    } else if (joint !== 'aside') {
      const name = phraseOf(words, setting.language.inflections ? undefined : words.findLast(is.knownNoun));
      const known = isName(clause) && is.knownNoun(name.head) && !is.link(words[0]);
      open = open && known ? continued(open, name, clause) : undefined;
      if (open) frames.push(open);
      if (known) setting.listed.push(name);
      else setting.listed = [];
      // In "| Tests | 3 files | ✅ |" the check stays the topic.
      if (name.head && (joint !== 'label' || namesCheck(name) || !setting.recent.some(namesCheck)))
        setting.recent = known ? setting.listed : [name];
      if (namesCheck(name) && words[0]?.mood === 'fact') setting.checks = setting.recent;
    }
    setting.before += words.length;
  }
  return frames;
}

function readPredicates({ words, joint }: Clause, setting: Memory, frames: Frame[]): void {
  const { language, sentence, message, role } = setting;
  const clause = tagsOf(words);
  if (joint === 'break' || joint === 'reason') setting.recent = [];
  let [from, skipped, relayed] = [0, false, false];
  for (const [at, word] of words.entries()) {
    if (at < from || !is.predicate(word)) continue;
    // "Ran clean" and "completed successfully" are one predicate.
    const joined = isRun(word) && is.verdict(words[at + 1]) && words[at + 1]?.tag !== 'fails';
    const wentWell =
      (word.tag === 'ran' || word.tag === 'done') && (joined || (clause.has('well') && !clause.has('is')));
    const predicate = wentWell ? 'succeeded' : (word.tag as Predicate);
    const start = at + (joined ? 2 : 1);
    let end = start;
    while (end < words.length && !is.predicate(words[end])) end++;
    const [before, after] = [words.slice(from, at), words.slice(start, language.verbFinal ? start : end)];
    const core = language.inflections ? inOrder(word, before, after, language.inflections) : inAnyOrder(before, after);
    // One adjective may stand inside the next predicate's subject.
    if (core || skipped) from = start;
    skipped = !core;
    if (!core) continue;
    relayed ||= core.doer === 'someone';
    // "Lint: passed" and "Ran clean" name no doer, and report no act.
    if (core.form === 'act' && !core.doer && (joined || (joint === 'label' && isBlank(core.subjects[0]))))
      core.form = 'label';
    const subjects = subjectsOf(core, predicate, setting);
    const { form, link, place } = core;
    const [negated, mood] = [word.negated, relayed ? 'relayed' : word.mood];
    const tense = tenseOf(core, joint, clause, setting.before + at > DEEP, setting);
    for (const subject of subjects)
      frames.push({ predicate, form, link, place, negated, mood, subject, tense, clause, sentence, message, role });
    remember(word, subjects.at(-1) ?? NOTHING, place, setting);
  }
}

/** A list's names share their predicate. A pronoun, a count or no subject at all points back. */
function subjectsOf(
  { subjects, form, doer }: Core,
  predicate: Predicate,
  { listed, recent, checks }: Memory,
): Phrase[] {
  const [own = NOTHING] = subjects;
  if (!isBlank(own)) return form === 'act' ? subjects : listed.concat(subjects);
  const far = needsCheck(predicate) && !recent.some(namesCheck) && (own.head !== undefined || recent.length === 0);
  const pointed = far ? checks : recent;
  const points = own.head === 'number' ? is.verdict(predicate) : own.head !== undefined || doer !== 'self';
  if (!points || pointed.length === 0) return subjects;
  return own.count === undefined ? pointed : pointed.map((named) => ({ ...named, count: own.count, total: own.total }));
}

function tenseOf(
  { form, link, doer }: Core,
  joint: Clause['joint'],
  clause: Set<Tag>,
  deep: boolean,
  setting: Memory,
): Frame['tense'] {
  if (clause.has('past') && !clause.has('now') && !clause.has('relative')) return 'past';
  if (setting.opensInPast && !setting.sentence.has('now')) return 'past';
  if ((deep || joint === 'aside' || joint === 'reason') && !clause.has('now') && doer !== 'self') return 'passing';
  const explains = clause.has('was') || link === 'manner' || (link === 'with' && clause.has('is'));
  const told = clause.has('now') || (form === 'act' && setting.role === 'prose') || (setting.prominent && !explains);
  return doer === 'self' || (told && !clause.has('already')) ? 'news' : 'present';
}

/** Only the last of a list is passed on, which keeps the number of frames linear. Tests just added are a part of all. */
function remember(word: Token, subject: Phrase, place: Phrase, setting: Memory): void {
  const topic: Phrase = isChange(word) && subject.head === 'tests' ? { ...subject, breadth: 'narrow' } : subject;
  setting.recent = isBlank(topic) || topic.words.length + topic.names.length > LONGEST_ANTECEDENT ? [] : [topic];
  setting.listed = [];
  const check = [...setting.recent, place].find(namesCheck);
  if (check || setting.checks.length > 1)
    setting.checks = check && word.mood === 'fact' && !word.negated ? [check] : [];
}

/** "Created `a` and `b`", "Verified with `a`, `b`" and "Plan written: `a`". */
function continued(frame: Frame, name: Phrase, { joint, words }: Clause): Frame | undefined {
  if (joint === 'label') return words.length === 1 && takesEntries(frame) ? entryOf(frame, name) : undefined;
  if (joint !== 'list' || frame.form === 'state' || frame.form === 'label') return undefined;
  return frame.place.head ? { ...frame, place: name } : { ...frame, subject: name };
}

/** Whether the names after its colon are what it speaks of. After "I checked the tags:" they are only the findings. */
export function takesEntries({ predicate, subject }: Frame): boolean {
  const general = isBlank(subject) || is.check(subject.head) || subject.head === 'work';
  return predicate === 'created' || predicate === 'pass' || (offersNames(predicate) && general);
}

export function entryOf(lead: Frame, subject: Phrase): Frame {
  return { ...lead, form: 'entry', subject, link: undefined, place: NOTHING };
}
