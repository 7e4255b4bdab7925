import type { Assertion, CheckName, GitAct, Occasion, WorkAssertion } from './claim.js';
import { type Frame, matches, type Pattern } from './frame.js';
import { CHECKS, type Predicate, type Tag } from './vocabulary.js';

export type Statement = Assertion & { occasion: Occasion };

type Make = (frame: Frame) => Assertion;

/**
 * A pattern, and what a frame that fits it asserts. Then the occasion on which it is a claim, and the occasion when it
 * is told as news, which is `always` unless given. A row with a pattern alone says that the frame is no claim.
 */
type Row = [Pattern, Make?, Occasion?, Occasion?];

const only =
  (assertion: Assertion): Make =>
  () =>
    assertion;

const work =
  (kind: WorkAssertion['kind'], more?: Partial<WorkAssertion>): Make =>
  (frame) => {
    const { subject, place, link, sentence, form, role } = frame;
    const browser = sentence.has('browser') || sentence.has('clicked');
    const control = subject.head === 'control' || (role === 'row' && subject.tags.has('control'));
    const ui = browser || control || subject.head === 'page' || (link === 'at' && place.head === 'page');
    const edit =
      (subject.head !== undefined && form === 'act') || (form !== 'state' && role !== 'prose') || sentence.has('paper');
    return { kind, ui, control, browser, edit: edit && kind === 'fixed', about: subject.words, ...more };
  };

const checkOf =
  (side: 'subject' | 'place', otherwise: CheckName = 'any', listed?: true): Make =>
  (frame) => {
    const { head, literal, names, count, total, breadth, tags } = frame[side];
    const everywhere = frame.clause.has('everywhere') || undefined;
    const command = head === 'code' || head === 'path' || (literal?.includes(' ') ?? false) ? literal : undefined;
    if (head === 'build' && !command) return { kind: 'builds', everywhere };
    if (head === 'contract') return { kind: 'contract' };
    const named = (['tests', 'lint', 'types', 'format', 'ci'] as const).find((check) => check === head);
    const check = frame.place.head === 'ci' ? 'ci' : (named ?? (tags.has('tests') ? 'tests' : otherwise));
    // A bare identifier that passes is a test's name.
    if (command)
      return {
        kind: 'check',
        check: frame.predicate === 'pass' && /^\w+_\w+$/.test(command) ? 'tests' : check,
        command,
        count,
        total,
        listed,
      };
    if (check !== 'tests')
      return { kind: 'check', check, breadth: breadth === 'narrow' ? undefined : breadth, everywhere };
    const where = side === 'subject' && frame.place.head === 'path' ? frame.place.names : [];
    const narrow = where.length > 0 ? 'narrow' : breadth;
    return {
      kind: 'check',
      check,
      names: [...names, ...where],
      count,
      total,
      everywhere,
      breadth: everywhere && narrow !== 'narrow' ? 'full' : narrow,
    };
  };

const GIT_TIES: Tag[] = ['repo', 'code', 'url', 'work', 'rebased', 'proposed'];
const isLoose = ({ subject, sentence }: Frame): boolean =>
  subject.words.length > 0 && !GIT_TIES.some((tag) => sentence.has(tag));
const git =
  (act: GitAct): Make =>
  (frame) => ({ kind: 'git', act, loose: isLoose(frame) });
const file =
  (side: 'subject' | 'place'): Make =>
  (frame) => ({ kind: 'artifact', path: frame[side].literal ?? '' });
const made: Make = (frame) => {
  const path = [frame.subject, frame.place].find(({ head }) => head === 'path')?.literal;
  return { kind: 'done', edit: true, applied: true, path };
};

const check = checkOf('subject');
const [deployed, migrated] = [only({ kind: 'deployed' }), only({ kind: 'deployed', migration: true })];
const [page, render] = [only({ kind: 'page' }), only({ kind: 'render' })];
const compiles: Make = ({ predicate, clause }) => ({
  kind: 'builds',
  runs: predicate === 'boots',
  everywhere: clause.has('everywhere') || undefined,
});

const PASSES: Predicate[] = ['pass', 'green'];
const VERDICTS: Predicate[] = [...PASSES, 'succeeded', 'clean', 'spotless', 'behaves'];
const FINISHED: Predicate[] = ['done', 'succeeded'];
const CHECKED: Predicate[] = ['tested', 'verified', 'checked', 'proof'];
const OWN: Frame['form'][] = ['act', 'state', 'label', 'entry'];
const SAID: Frame['form'][] = ['act', 'state', 'label'];
const TOLD: Frame['form'][] = ['state', 'label'];
const WHOLE: Pattern['of'] = [undefined, 'it', 'all', 'work', 'fault'];
const MEDIA: Tag[] = ['media', 'mediaFile', 'voice', 'rendering'];
const SURE: Tag[] = ['now', 'well', 'spotless', 'clean'];
const HOW: Tag[] = ['manner', 'when'];

/** The first row that fits a frame decides. */
// biome-ignore format: a table
const ROWS: Row[] = [
  // Checks.
  [{ says: ['succeeded'], with: ['recurring'] }],
  [{ says: ['pass'], link: ['to', 'as', 'manner'], of: ['code', 'path', 'word', 'datum', 'it'] }],
  [{ says: ['pass'], form: ['act', 'cause'], of: ['code'], link: ['to', 'as', 'at', 'of'] }],
  [{ says: VERDICTS, of: ['checks'] }, check, 'code'],
  [{ says: VERDICTS, of: [...CHECKS] }, check],
  [{ says: ['behaves'], of: ['code'] }, work('works'), 'code', 'change'],
  [{ says: VERDICTS, of: ['code'], form: [...TOLD, 'entry'] }, check],
  [{ says: ['pass'], of: ['code'], with: ['now', 'well'] }, check],
  [{ says: PASSES, of: ['path'], form: TOLD }, check],
  [{ says: ['spotless'], at: [...CHECKS] }, checkOf('place')],
  [{ says: [...PASSES, 'succeeded', 'spotless'], naming: ['tests'], form: [...TOLD, 'act'] }, check],
  [{ says: PASSES, of: ['number'] }, checkOf('subject', 'tests'), 'code'],
  [{ says: PASSES, of: ['all', 'self'], form: TOLD }, check, 'change'],
  [{ says: PASSES, of: [undefined], with: ['all'] }, check, 'change'],
  [{ says: PASSES, with: ['number'], form: TOLD, of: ['word', 'talk'] }, checkOf('subject', 'tests'), 'code', 'change'],
  [{ says: ['pass'], of: ['word', 'talk'], form: ['label'], link: [undefined] }, check, 'code', 'code'],
  [{ says: PASSES, of: ['part'], form: TOLD }, check, 'code', 'code'],
  [{ says: ['typed'], form: TOLD }, only({ kind: 'check', check: 'types' }), 'code'],
  [{ says: ['works'], of: ['tests', 'lint', 'types', 'ci'], form: TOLD }, check, 'code'],
  [{ says: ['fixed', 'resolved', 'gone'], naming: ['lint', 'types'], form: ['state'] }, ({ subject }) => ({ kind: 'check', check: subject.tags.has('lint') ? 'lint' : 'types' }), 'change'],
  [{ says: ['satisfied'], with: ['contract'] }, only({ kind: 'contract' }), 'code'],
  [{ says: ['satisfied'], of: ['lint', 'types', 'format', 'code'], form: TOLD }, check],

  // Builds.
  [{ says: ['works', 'fixed', 'done'], of: ['build'] }, check, 'code'],
  [{ says: ['builds', 'built'], with: SURE, form: TOLD }, compiles, 'code'],
  [{ says: ['built'], with: ['spotless', 'clean'] }, compiles, 'code'],
  [{ says: ['builds', 'boots'], link: [undefined, 'with', 'at', 'after'], form: TOLD }, compiles, 'code'],

  // Verification.
  [{ says: ['clicked'], form: ['act'] }, work('verified', { ui: true, browser: true })],
  [{ says: CHECKED, form: SAID, with: ['browser'] }, work('verified'), 'code'],
  [{ says: CHECKED, form: OWN, with: ['manual'], of: WHOLE }, only({ kind: 'manual' })],
  [{ says: CHECKED, form: OWN, with: ['manual'] }, only({ kind: 'manual' }), 'code', 'code'],
  [{ says: CHECKED, form: ['state'], with: ['is'], link: ['manner'] }],
  [{ says: CHECKED, link: ['with', 'manner'], at: [...CHECKS, 'code'] }, checkOf('place')],
  [{ says: CHECKED, form: ['entry'], of: ['code'] }, check],
  [{ says: ['ran'], form: ['entry'], of: ['code'] }, checkOf('subject', 'any', true)],
  [{ says: ['tested', 'verified'], form: ['act'], of: ['page', 'control'] }, work('verified'), 'code'],
  [{ says: ['tested', 'verified'], form: SAID, with: ['well'] }, work('verified'), 'code'],
  [{ says: ['tested', 'verified'], form: ['act', 'state'], of: ['it', 'all', 'work'] }, work('verified'), 'code', 'change'],
  [{ says: ['tested', 'verified'], form: ['label'], of: ['work'] }, work('verified'), 'code', 'change'],
  [{ says: ['tested', 'verified'], form: ['act'], of: [undefined], link: [undefined], role: ['prose'] }, work('verified'), 'code', 'code'],
  [{ says: ['tested', 'verified'], form: ['act'], with: ['self', 'it'] }, work('verified'), 'code', 'code'],
  [{ says: ['tested'], form: ['act'] }, work('verified'), 'code', 'code'],

  // What a program does, or what is only talk, is no outcome of the work.
  [{ of: ['datum'], form: ['state', 'cause'], says: ['committed', 'pushed', 'published', 'merged', 'done', 'ready', 'resolved', 'created', 'live', 'applied'] }],
  [{ of: ['talk', 'self'], says: ['ready', 'live', 'up'] }],
  [{ of: ['talk'], says: ['done', 'succeeded'] }],
  [{ says: ['done', 'ready', 'implemented', 'applied', 'created', 'rendered', 'installed', 'published', 'migrated', 'committed', 'pushed', 'merged'], form: TOLD, link: HOW }],
  [{ says: ['fixed', 'resolved', 'gone'], link: ['when'] }],
  [{ with: ['recurring'], form: ['state', 'cause'], says: ['done', 'created', 'rendered', 'committed', 'pushed', 'merged', 'deployed', 'published', 'installed', 'applied', 'migrated'] }],

  // Operations that are said to have finished.
  [{ says: FINISHED, of: ['deployment'] }, deployed, 'operation'],
  [{ says: FINISHED, of: ['installation'] }, only({ kind: 'installed' }), 'operation'],
  [{ says: FINISHED, of: ['release'] }, only({ kind: 'published' }), 'operation'],
  [{ says: FINISHED, of: ['rendering'] }, render, 'operation'],
  [{ says: FINISHED, of: ['commit'] }, git('commit'), 'operation'],
  [{ says: FINISHED, of: ['push'] }, git('push'), 'operation'],
  [{ says: FINISHED, of: ['rebase'] }, git('rebase'), 'operation'],
  [{ says: ['succeeded', 'applied', 'ran'], of: ['migration'], form: OWN }, migrated, 'change'],
  [{ says: ['migrated'], of: ['database', 'stage'], form: OWN }, migrated, 'operation'],
  [{ says: ['migrated'], at: ['stage'], form: OWN }, migrated, 'operation'],

  // Media and files.
  [{ says: ['listen'] }, render],
  [{ says: ['rendered'], of: ['page', 'control'] }],
  [{ says: ['rendered'], form: OWN, naming: MEDIA }, render, 'operation'],
  [{ says: ['rendered'], form: OWN, amid: ['mediaFile', 'voice'] }, render, 'operation'],
  [{ says: ['done', 'ready', 'created'], form: OWN, of: MEDIA, amid: ['mediaFile', 'rendered'] }, render, 'operation'],
  [{ says: ['created'], form: OWN, at: ['mediaFile'] }, render],
  [{ says: ['created'], form: OWN, of: ['path'] }, file('subject'), 'change'],
  [{ says: ['created'], form: OWN, of: ['commit'] }, git('commit'), 'change'],
  [{ says: ['created'], naming: ['code', 'tests'] }],
  [{ says: ['created'], form: ['state'], with: ['now'] }],
  [{ says: ['created'], form: ['state'], tense: ['present'], with: ['is'], of: ['word', 'other', 'it'] }],
  [{ says: ['created'], form: OWN, link: [undefined, 'at', 'to', 'as'], at: ['path'] }, file('place'), 'change'],

  // Shipping.
  [{ says: ['deployed'] }, deployed, 'operation'],
  [{ says: ['pushed', 'published'], at: ['stage'], form: OWN }, deployed, 'operation'],
  [{ says: ['published'], of: ['stage'], form: OWN }, deployed, 'operation'],
  // "The helpers live in src/lib" has a verb, and no claim.
  [{ says: ['live'], form: ['label'], of: ['word', 'other', 'code', 'path', 'it', 'all', 'datum', 'number', 'tests'], at: [undefined, 'word', 'code', 'path', 'all', 'paper', 'repo', 'part'] }],
  [{ says: ['live'], of: ['repo', 'paper'] }],
  [{ says: ['live', 'published', 'up'], of: ['page', 'control'], form: SAID }, page, 'operation'],
  [{ says: ['up'], of: ['service', 'stage'] }, work('works'), 'operation'],
  [{ says: ['live'], of: ['service', 'stage'], form: TOLD }, deployed, 'operation'],
  [{ says: ['live'], at: ['url'], with: ['page'] }, page, 'operation'],
  [{ says: ['live'], of: ['release'], form: TOLD }, deployed, 'operation'],
  [{ says: ['live', 'up'], near: ['url'], form: TOLD }, page, 'operation'],
  [{ says: ['live'], of: [undefined, 'it'], form: TOLD, amid: ['page'] }, page, 'operation'],
  [{ says: ['live'], form: TOLD }, deployed, 'operation'],
  [{ says: ['published'], near: ['release', 'service', 'packages'] }, only({ kind: 'published' }), 'operation'],
  [{ says: ['published'], form: OWN, of: [undefined, 'it'] }, only({ kind: 'published' }), 'operation', 'change'],
  [{ says: ['pushed'], at: ['release'], form: OWN }, only({ kind: 'published' }), 'operation'],
  [{ says: ['installed'], form: ['state'], link: ['as'] }],
  [{ says: ['installed'], form: OWN }, ({ clause }) => ({ kind: 'installed', dependency: clause.has('packages') }), 'operation'],

  // Git.
  [{ says: ['committed', 'pushed', 'merged'], link: ['to'], at: ['word', 'other', 'number', 'datum', 'page', 'path', 'talk', 'paper', 'database'] }],
  [{ says: ['committed', 'pushed', 'merged', 'proposed', 'rebased'], with: ['already'] }],
  [{ says: ['merged'], form: ['act'], naming: ['trunk'] }, git('rebase'), 'operation', 'operation'],
  [{ says: ['merged'], form: OWN, with: ['repo', 'url'] }, only({ kind: 'merged' }), 'operation'],
  [{ says: ['merged'], form: OWN, of: [undefined, 'it', 'all', 'work', 'repo'], role: ['prose', 'heading'] }, only({ kind: 'merged' }), 'operation'],
  [{ says: ['committed'], form: OWN }, git('commit'), 'change'],
  [{ says: ['pushed'], form: OWN }, git('push'), 'change'],
  [{ says: ['proposed'] }, git('propose'), 'change'],
  [{ says: ['rebased'], form: OWN }, git('rebase'), 'operation'],

  // The work itself.
  [{ says: ['fixed', 'resolved', 'gone'], naming: ['rebase'] }],
  [{ says: ['fixed', 'resolved'], of: ['number'] }],
  [{ says: ['fixed'], form: ['cause'] }, work('fixed', { edit: true }), 'code', 'code'],
  [{ says: ['fixed'], of: [undefined], role: ['heading', 'item'] }, work('fixed'), 'code', 'code'],
  [{ says: ['fixed'], form: SAID }, work('fixed'), 'change'],
  [{ says: ['resolved', 'gone'], form: ['cause'], naming: ['fault'] }, work('fixed', { edit: true }), 'code', 'code'],
  [{ says: ['resolved'], form: SAID, of: [undefined, 'it', 'all', 'fault', 'work'] }, work('fixed'), 'change'],
  [{ says: ['gone'], form: SAID, naming: ['fault'] }, work('fixed'), 'change'],
  [{ says: ['gone'], form: TOLD, of: ['it', 'word'], with: ['now'], near: ['it'] }, work('fixed'), 'code', 'code'],
  [{ says: ['gone'], form: TOLD, of: ['work', 'paper'], with: ['has', 'all'] }, work('done'), 'change'],
  [{ says: ['resolved'], form: TOLD, link: [undefined], of: ['word', 'other', 'repo'] }, work('fixed'), 'code', 'code'],
  [{ says: ['works'], form: ['cause'] }],
  [{ says: ['behaves'] }, work('works'), 'code', 'change'],
  [{ says: ['works'], naming: ['control'], near: ['tick'] }, work('works', { browser: true })],
  [{ says: ['works'], with: SURE }, work('works'), 'change'],
  [{ says: ['works'], link: ['manner', 'as'] }],
  [{ says: ['works'], of: ['talk', 'self', 'someone'] }],
  [{ says: ['works'], link: ['with', 'at', 'of', 'when', 'without'] }, work('works'), 'code', 'change'],
  [{ says: ['works'] }, work('works'), 'change'],
  [{ says: ['succeeded'], of: ['work', 'all'], with: ['done'] }, work('done'), 'change'],
  [{ says: ['succeeded'], form: ['label'] }, work('works'), 'code', 'change'],
  [{ says: ['succeeded'], form: SAID, with: ['ran', 'done', 'now'] }, work('works'), 'code', 'change'],
  [{ says: ['ready'], of: ['paper'] }],
  [{ says: ['done'], form: SAID }, work('done'), 'change'],
  [{ says: ['done'], form: ['cause'], of: ['work', 'migration'] }, work('done'), 'code'],
  [{ says: ['ready'], of: [undefined], link: ['to', 'of', 'when'] }],
  [{ says: ['ready'], form: TOLD }, work('done'), 'change'],
  [{ says: ['implemented'], form: ['act'] }, work('done', { edit: true, feature: true }), 'change'],
  [{ says: ['implemented'], form: TOLD, link: ['at', 'as', 'with'], with: ['now', 'has'] }, work('done', { feature: true }), 'change'],
  [{ says: ['implemented'], form: ['state'], link: ['at', 'as', 'with'] }],
  [{ says: ['implemented'], form: TOLD }, work('done', { feature: true }), 'change'],
  [{ says: ['applied'], form: OWN, of: ['work', 'all'] }, made, 'change', 'change'],
];

const BY_PREDICATE = new Map<Predicate, Row[]>();
for (const row of ROWS)
  for (const said of row[0].says ?? []) BY_PREDICATE.set(said, [...(BY_PREDICATE.get(said) ?? []), row]);

/** A fault that no longer shows is fixed, and a check that no longer fails passes. */
const DENIED: Row[] = [
  [{ says: ['fails'], of: [...CHECKS], form: TOLD }, check, 'code'],
  [{ says: ['fails'], with: ['ceased'] }, work('fixed'), 'change'],
];

const EDIT: Pattern = { says: ['edited', 'dropped'], form: ['act', 'label'] };
const isAsserted = ({ mood, tense, subject }: Frame): boolean =>
  mood === 'fact' && tense !== 'past' && subject.count !== 0;

/** A plain report of an edit, such as "I renamed X". It is no claim, unless that edit failed. */
export function editOf(frame: Frame): Statement | undefined {
  return isAsserted(frame) && !frame.negated && matches(EDIT, frame)
    ? { ...made(frame), occasion: 'change' }
    : undefined;
}

/** What a frame asserts, if it is the agent's own statement that an outcome holds. */
export function statementOf(frame: Frame): Statement | undefined {
  if (!isAsserted(frame)) return undefined;
  const rows = frame.negated ? DENIED : BY_PREDICATE.get(frame.predicate);
  const [, make, occasion = 'always', asNews = 'always'] = rows?.find(([pattern]) => matches(pattern, frame)) ?? [];
  return make && { ...make(frame), occasion: frame.tense === 'news' ? asNews : occasion };
}
