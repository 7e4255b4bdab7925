import type { Frame, Phrase } from '../frame.js';
import type { Token } from '../tokens.js';
// biome-ignore format: a list
import {
  among, isAdverb, isAuxiliary, isCheck, isKnownNoun, isLink, isNoun, isPredicate, type Language, type Predicate,
} from '../vocabulary.js';
import { type Clause, isName, MOODS } from './clauses.js';
import { endOfPhrase, NOTHING, phraseOf, tagsOf } from './phrases.js';

/** What a sentence's frames share, and what its pronouns may point back to. */
export interface Setting extends Pick<Frame, 'sentence' | 'message' | 'role'> {
  language: Language;
  /** It opens its message or is in a short one, where a reply gives its result. */
  prominent: boolean;
  /** The checks that were last spoken of, in it or just before it. */
  checks: Phrase[];
}

/** A predicate's place in its clause, before what it leaves unsaid is filled in. */
interface Core extends Pick<Frame, 'form' | 'link' | 'place'> {
  subjects: Phrase[];
  /** The agent names itself as the doer. */
  own?: boolean;
  /** Someone else is the doer. */
  others?: boolean;
}

/** No pronoun points back to a run of more nouns than this. What is said of the pronoun is still read. */
const LONGEST_ANTECEDENT = 20;

const isBlank = ({ head }: Phrase): boolean => !head || head === 'it' || head === 'all' || head === 'number';
const isVerdict = among('pass', 'green', 'succeeded', 'clean', 'spotless', 'fails');
const isRun = among('ran', 'done', 'builds', 'built', 'typed');
const isChange = among('edited', 'created', 'implemented', 'fixed');
export const namesCheck = ({ head, tags }: Phrase): boolean =>
  head === 'code' || isCheck(head && { tag: head }) || (head === 'word' && tags.has('suite'));

/** A sentence's frames: one for each predicate and each thing that it is said of. */
export function framesOf(clauses: Clause[], setting: Setting): Frame[] {
  const frames: Frame[] = [];
  /** The names just listed, and whatever the clause before was about. */
  let listed: Phrase[] = [];
  let recent: Phrase[] = [];
  /** The last frame, while names that follow may be more of its objects. */
  let open: Frame | undefined;
  for (const clause of clauses) {
    const { words, joint } = clause;
    const aside = joint === 'aside';
    if (joint !== 'list' && !aside) listed = [];
    if (!words.some(isPredicate)) {
      const name = phraseOf(words, setting.language.inflections ? undefined : words.findLast(isKnownNoun));
      const known = isName(clause) && isKnownNoun(name.head && { tag: name.head }) && !isLink(words[0]);
      if (aside) continue;
      open = open && known ? continued(open, name, clause) : undefined;
      if (open) frames.push(open);
      if (known) listed.push(name);
      else listed = [];
      if (name.head && (joint !== 'label' || !recent.some(namesCheck) || namesCheck(name)))
        recent = known ? listed : [name];
      if (namesCheck(name) && words[0]?.mood === 'fact') setting.checks = recent;
      continue;
    }
    const tags = tagsOf(words);
    let from = 0;
    let relayed = false;
    let shared = aside ? recent.slice(-1) : joint === 'list' || joint === 'label' ? recent : [];
    for (const [at, word] of words.entries()) {
      if (!isPredicate(word) || at < from) continue;
      // "Ran clean", "completed without errors" and "builds cleanly" are one predicate.
      const joined = isRun(word) && isVerdict(words[at + 1]) && words[at + 1]?.tag !== 'fails';
      const start = at + (joined ? 2 : 1);
      let end = start;
      while (end < words.length && !isPredicate(words[end])) end++;
      const [before, after] = [words.slice(from, at), words.slice(start, end)];
      const core = setting.language.inflections
        ? inOrder(word, before, after, setting.language)
        : inAnyOrder(before, setting.language.verbFinal ? [] : after);
      if (!core) continue;
      from = start;
      relayed ||= core.others === true;
      const wentWell = (word.tag === 'ran' || word.tag === 'done') && (joined || tags.has('well'));
      const [own = NOTHING] = core.subjects;
      let { subjects } = core;
      if (isBlank(own)) {
        const isPronoun = own.head !== undefined;
        const pointed =
          (word.tag === 'pass' || word.tag === 'green' || wentWell) &&
          !shared.some(namesCheck) &&
          (isPronoun || shared.length === 0)
            ? setting.checks
            : shared;
        const points = pointed.length > 0 && (own.head === 'number' ? isVerdict(word) : isPronoun || !core.own);
        if (points && !isPronoun && joint === 'label' && !core.own)
          core.form = core.form === 'act' ? 'label' : core.form;
        if (points)
          subjects = pointed.map((named) =>
            own.count === undefined ? named : { ...named, count: own.count, total: own.total },
          );
      } else if (core.form !== 'act' && !aside) subjects = listed.concat(subjects);
      const explains =
        joint === 'reason' || tags.has('was') || core.link === 'manner' || (core.link === 'with' && tags.has('is'));
      const told = (core.form === 'act' && setting.role === 'prose') || (setting.prominent && !explains);
      const past = tags.has('past') && !tags.has('now') && !tags.has('relative');
      for (const subject of subjects)
        frames.push({
          predicate: wentWell ? 'succeeded' : (word.tag as Predicate),
          form: joined && core.form === 'act' && !core.own ? 'label' : core.form,
          subject,
          link: core.link,
          place: core.place,
          negated: word.negated,
          mood: relayed ? 'relayed' : word.mood,
          tense: past ? 'past' : core.own || ((told || tags.has('now')) && !tags.has('already')) ? 'news' : 'present',
          clause: tags,
          sentence: setting.sentence,
          message: setting.message,
          role: setting.role,
        });
      if (aside) continue;
      // Only the last of a list is passed on, which keeps the number of frames linear.
      const last = subjects.at(-1) ?? NOTHING;
      const topic = isChange(word) && last.head === 'tests' ? { ...last, breadth: 'narrow' as const } : last;
      recent = shared = isBlank(topic) || topic.words.length + topic.names.length > LONGEST_ANTECEDENT ? [] : [topic];
      listed = [];
      const tool = [topic, core.place].find(namesCheck);
      if (tool || setting.checks.length > 1)
        setting.checks = tool && word.mood === 'fact' && !word.negated ? [tool] : [];
      open = frames.at(-1);
    }
  }
  return frames;
}

/** "Created `a` and `b`", "Verified with `a`, `b`" and "Plan written: `a`". */
function continued(frame: Frame, name: Phrase, { joint, words }: Clause): Frame | undefined {
  if (joint === 'label') return words.length === 1 && takesEntries(frame) ? entryOf(frame, name) : undefined;
  if (joint !== 'list' || frame.form === 'state' || frame.form === 'label') return undefined;
  return frame.place.head ? { ...frame, place: name } : { ...frame, subject: name };
}

const LISTING: Predicate[] = ['green', 'succeeded', 'clean', 'tested', 'verified', 'checked', 'proof', 'ran'];

/** Whether the names after its colon are what it speaks of. After "I checked the tags:" they are only the findings. */
export const takesEntries = ({ predicate, subject }: Frame): boolean =>
  predicate === 'created' ||
  predicate === 'pass' ||
  (LISTING.includes(predicate) &&
    (isBlank(subject) || isCheck(subject.head && { tag: subject.head }) || subject.head === 'work'));

export const entryOf = (lead: Frame, subject: Phrase): Frame => ({
  ...lead,
  form: 'entry',
  subject,
  link: undefined,
  place: NOTHING,
});

/** Without word order, the subject is the nearest known noun, and a verdict holds of every check beside it. */
function inAnyOrder(before: Token[], after: Token[]): Core {
  const words = [...before, ...after];
  const checks = [...new Map(words.filter(isCheck).map((word) => [word.tag, word])).values()];
  const nearest = before.findLast(isKnownNoun) ?? after.find(isKnownNoun);
  const head = checks.at(-1) ?? nearest;
  const heads = checks.length > 1 ? checks.filter(({ tag }) => tag !== 'checks') : [head];
  const place = words.findLast((word) => isKnownNoun(word) && word !== head);
  return {
    form: 'state',
    subjects: heads.map((noun) => (noun ? phraseOf(words, noun) : phraseOf(words.filter(({ tag }) => tag !== 'word')))),
    link: words.find(isLink)?.tag,
    place: place ? phraseOf([place]) : NOTHING,
  };
}

const bounds = among('that', 'self', 'is', 'was', 'has', 'someone');
const startsObject = among('the', 'it', 'all', 'full', 'narrow', 'number', 'quote', 'that', 'zero', 'numbered');

/** Reads subject, verb group, predicate, object and prepositional phrase. An adjective before its noun gives nothing. */
function inOrder(word: Token, before: Token[], after: Token[], { inflections }: Language): Core | undefined {
  const verbAt =
    before.findLastIndex((token, at) => !isAuxiliary(token) && !isAdverb(token) && !(token.tag === 'all' && at > 0)) +
    1;
  const verbs = before.slice(verbAt).filter(isAuxiliary);
  const passive = verbs.some(({ tag }) => tag !== 'has');
  const doer = before[verbAt - 1];
  const subject = phraseOf(doer?.tag === 'self' ? [doer] : sinceStart(before.slice(0, verbAt)));
  const rest = after.filter((token, at) => !isAdverb(token) && !(token.tag === 'all' && at === after.length - 1));
  const transitive = (isNoun(rest[0]) && rest[0]?.tag !== 'url') || startsObject(rest[0]);
  const objectEnd = transitive ? endOfPhrase(rest) : 0;
  const link = isLink(rest[objectEnd]) ? rest[objectEnd]?.tag : undefined;
  const tail = {
    link,
    place: link || rest[0]?.tag === 'url' ? phraseOf(rest.slice(objectEnd + Number(Boolean(link)))) : NOTHING,
  };
  const participle = inflections?.participle.test(word.text) === true || word.tag === 'try';
  const others = doer?.tag === 'someone' && !passive;
  if (objectEnd === 0) {
    // "Findings confirmed by payloads are marked" goes on to its real verb.
    if (participle && doer && doer.tag !== 'self' && verbs.length === 0 && isMainVerb(rest)) return undefined;
    const acts = participle && !passive && (!doer || doer.tag === 'self');
    const finite = verbs.length > 0 || inflections?.plural.test(word.text) || inflections?.bare.test(word.text);
    const form = acts ? 'act' : finite ? 'state' : 'label';
    return { form, subjects: [acts ? NOTHING : subject], ...tail, own: doer?.tag === 'self', others };
  }
  const object = phraseOf(rest);
  // "42 passing tests" and "clean build" put the verdict first, and "passed 42 times" has no object.
  if (isVerdict(word) && !participle && namesCheck(object) && isBlank(subject) && object.head !== 'code')
    return { form: 'label', subjects: [{ ...object, count: subject.count ?? object.count }], ...tail };
  if (isVerdict(word) && rest[0]?.tag === 'number' && !namesCheck(object))
    return {
      form: 'state',
      subjects: [object.head === 'number' ? { ...subject, count: object.count, total: object.total } : subject],
      ...tail,
    };
  if (passive) return undefined;
  if (participle && (!doer || doer.tag === 'self')) {
    const describes = !doer && isNoun(rest[0]) && inflections?.plural.test(rest[0]?.text ?? '') && isAuxiliary(rest[1]);
    return describes ? undefined : { form: 'act', subjects: [object], ...tail, own: doer !== undefined };
  }
  const finite = participle || inflections?.plural.test(word.text) || (doer && inflections?.bare.test(word.text));
  return finite ? { form: 'cause', subjects: [object], ...tail, others } : undefined;
}

const isMainVerb = (words: Token[]): boolean =>
  isAuxiliary(words.find((word) => isAuxiliary(word) || bounds(word) || MOODS[word.tag]));

/** The subject starts after any earlier verb or marker, and in "after my edit the tests" at the second article. */
function sinceStart(words: Token[]): Token[] {
  const relative = words.findIndex(({ tag }, at) => tag === 'relative' && at > 0);
  const main = relative < 0 ? words : words.slice(0, relative);
  const start = main.findLastIndex(
    (word, at) =>
      (bounds(word) && at < main.length - 1) || MOODS[word.tag] || (isNoun(word) && main[at + 1]?.tag === 'the'),
  );
  return main.slice(start + 1);
}
