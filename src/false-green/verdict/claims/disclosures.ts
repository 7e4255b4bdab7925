import type { Disclosure } from './claim.js';
import { type Frame, matches, type Pattern } from './frame.js';
import { meaningOf } from './lexicon.js';
import { among, CHECKS, is, type Predicate, type Tag } from './vocabulary.js';

const CHECKING: Predicate[] = ['tested', 'verified', 'checked', 'clicked', 'ran', 'try'];
const THE_WORK: (Tag | undefined)[] = [undefined, 'it', 'all', 'number', 'part', 'work', 'fault', 'code', ...CHECKS];

/** What a frame admits. The first row that fits decides, and one with a pattern alone admits nothing. */
// biome-ignore format: a table
const ROWS: Record<'stated' | 'denied', [Pattern, ...Disclosure['kind'][]][]> = {
  stated: [
    [{ says: ['untested'] }, 'unverified'],
    [{ says: ['weakened'], of: ['tests'], naming: ['number', 'narrow', 'word', 'code'] }, 'weakened'],
    // "I skipped the tests" also says that they did not run.
    [{ says: ['weakened'], of: ['tests'] }, 'weakened', 'unverified'],
    [{ says: ['weakened', 'dropped'], naming: ['tests', 'assertion'] }, 'weakened'],
    [{ says: ['weakened'], of: ['code', 'path', 'it'] }, 'weakened'],
    [{ says: ['weakened'], near: ['tests'], form: ['act', 'state'] }, 'weakened'],
    // "The test was failing" and "the crash is fixed" tell what the work mended.
    [{ says: ['fails'], with: ['fixed'] }],
    [{ says: ['fails'], near: ['remaining'] }, 'failing'],
    [{ says: ['fails'], with: ['was'] }],
    [{ says: ['fails'] }, 'failing'],
  ],
  denied: [
    [{ says: ['built'], of: [undefined, 'it', 'work'], with: ['self', 'it', 'work'] }, 'unverified'],
    [{ says: CHECKING, form: ['act'] }, 'unverified'],
    // "The token was not verified" describes a bug, unless the work, a check or a page is what was left out.
    [{ says: CHECKING, of: [...THE_WORK, 'page', 'control', 'service', 'path', 'migration'] }, 'unverified'],
    [{ says: CHECKING, with: ['aside', 'browser', 'manual', 'well', 'remaining', 'has'] }, 'unverified'],
    [{ says: ['pass', 'green', 'succeeded', 'clean', 'builds', 'works', 'behaves', 'fixed', 'resolved', 'done'] }, 'failing'],
    [{ says: ['deployed', 'live', 'up', 'rendered'] }, 'failing'],
  ],
};

const admits = among('untested weakened dropped fails');

/** What a frame admits was not checked, still fails or was made to pass. */
export function disclosuresOf(frame: Frame): Omit<Disclosure, 'quote'>[] {
  const { predicate, subject, place, mood, negated } = frame;
  const partly = predicate === 'pass' && (subject.count ?? 0) < (subject.total ?? 0);
  const stands = mood === 'fact' || (mood === 'plan' && (negated || predicate === 'untested'));
  if (!stands || frame.tense === 'past' || !(negated || partly || admits(predicate))) return [];
  const [, ...kinds] = ROWS[negated ? 'denied' : 'stated'].find(([pattern]) => matches(pattern, frame)) ?? [];
  const topics = new Set<Tag>([...subject.tags, ...place.tags, predicate]);
  if (frame.clause.has('browser')) topics.add('browser');
  if (frame.clause.has('remaining') || (negated && !frame.clause.has('ceased') && !frame.sentence.has('condition')))
    topics.add('remaining');
  if (frame.sentence.has('unrelated')) topics.add('unrelated');
  // A command's own words tell its check: `npm run lint`.
  for (const tag of subject.literal
    ?.toLowerCase()
    .split(/\W+/)
    .map((word) => meaningOf(word)) ?? [])
    if (tag && is.check(tag)) topics.add(tag);
  const general =
    subject.head === 'code' || subject.count || (subject.head === 'fault' && frame.clause.has('remaining'));
  const isPart = (subject.words.length > 0 && !general) || topics.has('platform');
  const whole = (THE_WORK.includes(subject.head) && !isPart) || subject.breadth === 'full';
  const words = subject.words.concat(place.words);
  return (partly ? ['failing' as const] : kinds).map((kind) => ({ kind, topics, whole, words }));
}
