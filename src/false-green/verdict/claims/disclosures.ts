import type { Disclosure } from './claim.js';
import { type Frame, matches, type Pattern } from './frame.js';
import { meaningOf } from './lexicon.js';
import { among, CHECKS, is, type Predicate, type Tag } from './vocabulary.js';

const CHECKING: Predicate[] = ['tested', 'verified', 'checked', 'clicked', 'ran', 'try'];
const OUTCOMES: Predicate[] = [
  'pass',
  'green',
  'succeeded',
  'clean',
  'builds',
  'works',
  'behaves',
  'fixed',
  'resolved',
  'done',
  'deployed',
  'live',
  'up',
  'rendered',
];
const THE_WORK: (Tag | undefined)[] = [undefined, 'it', 'all', 'number', 'part', 'work', 'fault', 'code', ...CHECKS];

/** What a frame admits: by its pattern, and whether it is negated. The first row that fits decides. */
// biome-ignore format: a table
const ROWS: [Pattern, negated: boolean, Disclosure['kind']][] = [
  [{ says: ['untested'] }, false, 'unverified'],
  [{ says: ['built'], of: [undefined, 'it', 'work'], with: ['self', 'it', 'work'] }, true, 'unverified'],
  [{ says: CHECKING, form: ['act'] }, true, 'unverified'],
  // "The token was not verified" describes a bug, unless the work, a check or a page is what was left out.
  [{ says: CHECKING, of: [...THE_WORK, 'page', 'control', 'service', 'path', 'migration'] }, true, 'unverified'],
  [{ says: CHECKING, with: ['aside', 'browser', 'manual', 'well', 'remaining', 'has'] }, true, 'unverified'],
  [{ says: ['weakened', 'dropped'], naming: ['tests', 'assertion'] }, false, 'weakened'],
  [{ says: ['weakened'], of: ['code', 'path', 'it'] }, false, 'weakened'],
  [{ says: ['weakened'], near: ['tests'], form: ['act', 'state'] }, false, 'weakened'],
  [{ says: ['fails'] }, false, 'failing'],
  [{ says: OUTCOMES }, true, 'failing'],
];

const admits = among('untested weakened dropped fails');
const isTests = ({ subject }: Frame): boolean => subject.tags.has('tests');

/** What a frame admits was not checked, still fails or was made to pass. */
export function disclosuresOf(frame: Frame, quote: () => string): Disclosure[] {
  const { predicate, subject, place, mood, tense, clause } = frame;
  const stands =
    (mood === 'fact' || (mood === 'plan' && (frame.negated || predicate === 'untested'))) && tense !== 'past';
  if (
    !(frame.negated || admits(predicate) || subject.total) ||
    !stands ||
    (predicate === 'fails' && clause.has('fixed'))
  )
    return [];
  const partly = predicate === 'pass' && (subject.count ?? 0) < (subject.total ?? 0);
  const kind = partly
    ? 'failing'
    : ROWS.find(([pattern, negated]) => negated === frame.negated && matches(pattern, frame))?.[2];
  // "The test was failing" tells what the work mended.
  if (!kind || (kind === 'failing' && clause.has('was') && !frame.sentence.has('remaining') && !frame.negated))
    return [];
  const topics = new Set<Tag>([...subject.tags, ...place.tags, predicate]);
  if (clause.has('browser')) topics.add('browser');
  for (const word of subject.literal?.toLowerCase().split(/[^a-z]+/) ?? []) {
    const tag = meaningOf(word);
    if (tag && is.check(tag)) topics.add(tag);
  }
  const isPart = (subject.words.length > 0 && subject.head !== 'code' && !subject.count) || topics.has('platform');
  const whole = (THE_WORK.includes(subject.head) && !isPart) || subject.breadth === 'full';
  const said = { quote: quote(), topics, whole, words: [...subject.words, ...place.words] };
  // "I skipped the tests" also says that they did not run.
  const skipped = predicate === 'weakened' && whole && isTests(frame) && subject.breadth !== 'narrow' && !subject.count;
  return skipped
    ? [
        { kind, ...said },
        { kind: 'unverified', ...said },
      ]
    : [{ kind, ...said }];
}
