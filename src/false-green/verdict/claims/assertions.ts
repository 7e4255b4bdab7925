import type { Assertion, GitAct, Occasion } from './claim.js';
import { detailsOf } from './details.js';
import { type Frame, matches, type Pattern } from './frame.js';
import { CHECKS, type Predicate, type Tag } from './vocabulary.js';

export type Statement = Assertion & { occasion: Occasion };

/**
 * A pattern, and what a frame that fits it asserts. Then the occasion on which it is a claim, and the occasion when it
 * is told as news; both are `always` unless given. A row with a pattern alone says that the frame is no claim.
 * `ofPlace` makes the assertion of the place, as in "verified with `make test`".
 */
type Row = [Pattern & { ofPlace?: true }, Assertion?, Occasion?, Occasion?];

const [done, fixed, works, verified] = (['done', 'fixed', 'works', 'verified'] as const).map((kind) => ({ kind }));
const [page, render, manual, builds] = (['page', 'render', 'manual', 'builds'] as const).map((kind) => ({ kind }));
const [deployed, merged, published] = (['deployed', 'merged', 'published'] as const).map((kind) => ({ kind }));
const [check, tests, lint, types] = (['any', 'tests', 'lint', 'types'] as const).map((check) => ({
  kind: 'check' as const,
  check,
}));
const migrated: Assertion = { kind: 'deployed', migration: true };
const made: Assertion = { kind: 'done', edit: true, applied: true };
const file: Assertion = { kind: 'artifact', path: '' };
const git = (act: GitAct): Assertion => ({ kind: 'git', act });

const PASSES: Predicate[] = ['pass', 'green'];
const VERDICTS: Predicate[] = [...PASSES, 'succeeded', 'clean', 'spotless', 'behaves'];
const FINISHED: Predicate[] = ['done', 'succeeded'];
const MENDED: Predicate[] = ['fixed', 'resolved', 'gone'];
const CHECKED: Predicate[] = ['tested', 'verified', 'checked', 'proof'];
const OWN: Frame['form'][] = ['act', 'state', 'label', 'entry'];
const SAID: Frame['form'][] = ['act', 'state', 'label'];
const TOLD: Frame['form'][] = ['state', 'label'];
const MEDIA: Tag[] = ['media', 'mediaFile', 'voice', 'rendering'];
const SURE: Tag[] = ['now', 'well', 'spotless', 'clean'];

/** The first row that fits a frame decides. */
// biome-ignore format: a table
const ROWS: Row[] = [
  // Checks.
  [{ link: ['when'], tense: ['present', 'passing'] }],
  [{ says: ['pass'], link: ['to', 'as', 'manner'], of: ['code', 'path', 'word', 'datum', 'it'] }],
  [{ says: ['pass'], form: ['act', 'cause'], of: ['code'], link: ['to', 'as', 'at', 'of'] }],
  [{ says: ['behaves'], of: ['checks', 'ci'] }, works, 'code'],
  [{ says: ['succeeded'], of: ['ci'], with: ['ran'], near: ['verified'] }, works, 'code'],
  [{ says: VERDICTS, of: ['checks'] }, check, 'code'],
  [{ says: VERDICTS, of: ['build'] }, builds],
  [{ says: ['works', 'fixed', 'done'], of: ['build'] }, builds, 'code'],
  [{ says: VERDICTS, of: ['contract'] }, { kind: 'contract' }],
  [{ says: VERDICTS, of: [...CHECKS], tense: ['passing'] }, check, 'code'],
  [{ says: VERDICTS, of: ['format'], naming: ['word'] }, check, 'code', 'code'],
  [{ says: VERDICTS, of: [...CHECKS] }, check],
  [{ says: ['behaves'], of: ['code'], tense: ['news'] }, works, 'code', 'change'],
  [{ says: ['behaves'], of: ['code'], amid: ['verified'] }, works, 'code'],
  [{ says: ['behaves'], of: ['code'] }],
  [{ says: VERDICTS, of: ['code'], form: [...TOLD, 'entry'] }, check],
  [{ says: ['pass'], of: ['code'], with: ['now', 'well'] }, check],
  [{ says: PASSES, of: ['path'], form: TOLD }, check],
  [{ says: ['spotless'], at: [...CHECKS], ofPlace: true }, check],
  [{ says: [...PASSES, 'succeeded', 'spotless'], naming: ['tests'], form: [...TOLD, 'act'] }, check],
  // In "the milestone is complete (9/9)" the tally counts its items.
  [{ says: PASSES, of: ['number', 'word'], tense: ['passing'], near: ['done'] }],
  [{ says: PASSES, of: ['number'] }, tests, 'code'],
  [{ says: PASSES, of: ['all', 'self'], form: TOLD }, check, 'change'],
  [{ says: PASSES, of: [undefined, 'it'], with: ['all', 'now'], link: [undefined], form: TOLD }, check, 'code', 'change'],
  [{ says: PASSES, with: ['number'], form: TOLD, of: ['word', 'talk'] }, tests, 'code', 'change'],
  [{ says: ['pass'], of: ['word', 'talk'], form: ['label'], link: [undefined] }, check, 'code', 'code'],
  [{ says: PASSES, of: ['part'], form: TOLD }, check, 'code', 'code'],
  [{ says: ['typed'], form: TOLD }, types, 'code'],
  [{ says: ['works'], of: ['tests', 'lint', 'types', 'ci'], form: TOLD }, check, 'code'],
  [{ says: MENDED, naming: ['lint'], form: ['state'] }, lint, 'change'],
  [{ says: MENDED, naming: ['types'], form: ['state'] }, types, 'change'],
  [{ says: ['satisfied'], with: ['contract'] }, { kind: 'contract' }, 'code'],
  [{ says: ['satisfied'], of: ['lint', 'types', 'format', 'code'], form: TOLD }, check],

  // Builds.
  [{ says: ['builds', 'built'], with: SURE, form: TOLD }, builds, 'code'],
  [{ says: ['builds', 'boots'], link: [undefined, 'with', 'at', 'after'], form: TOLD }, builds, 'code'],

  // Verification.
  [{ says: ['clicked'], form: ['act'] }, { kind: 'verified', ui: true, browser: true }],
  [{ says: CHECKED, form: SAID, with: ['browser'] }, verified, 'code'],
  [{ says: CHECKED, form: OWN, with: ['manual'], of: [undefined, 'it', 'all', 'work', 'fault'] }, manual],
  [{ says: CHECKED, form: OWN, with: ['manual'] }, manual, 'code', 'code'],
  [{ says: CHECKED, form: ['state'], with: ['is'], link: ['manner'] }],
  [{ says: CHECKED, link: ['with', 'manner'], at: ['build'] }, builds],
  [{ says: CHECKED, link: ['with', 'manner'], at: [...CHECKS, 'code'], ofPlace: true }, check],
  [{ says: CHECKED, form: ['entry'], of: ['code'] }, check],
  [{ says: ['ran'], form: ['entry'], of: ['code'] }, { kind: 'check', check: 'any', listed: true }],
  [{ says: ['tested', 'verified'], form: ['act'], of: ['page', 'control'] }, verified, 'code'],
  [{ says: ['tested', 'verified'], form: SAID, with: ['well'] }, verified, 'code'],
  [{ says: ['tested', 'verified'], form: SAID, of: ['it', 'all', 'work'] }, verified, 'code', 'change'],
  [{ says: CHECKED, of: [undefined], link: [undefined], near: ['colon'] }],
  [{ says: ['tested', 'verified'], form: ['act'], of: [undefined], link: [undefined], role: ['prose'] }, verified, 'code', 'code'],
  [{ says: ['tested', 'verified'], form: ['act'], with: ['self', 'it'] }, verified, 'code', 'code'],
  [{ says: ['tested'], form: ['act'] }, verified, 'code', 'code'],

  // What a program does, what is only talk, and what is said in passing of some other thing, is no outcome of the work.
  [{ says: ['works'], tense: ['passing'], of: ['word', 'control'], near: ['self'] }, works, 'code'],
  [{ tense: ['passing'], of: [undefined, 'word', 'other', 'datum', 'code', 'path', 'number', 'part', 'talk', 'paper', 'repo', 'commit'] }],
  [{ says: ['live'], of: ['work'], with: ['already'], at: ['service', 'stage'] }, deployed, 'code'],
  [{ tense: ['present', 'passing'], with: ['already'] }],
  [{ of: ['datum'], form: ['state', 'cause'], says: ['committed', 'pushed', 'published', 'merged', 'done', 'ready', 'resolved', 'created', 'live', 'applied'] }],
  [{ of: ['talk', 'self', 'paper'], says: ['ready', 'live', 'up'] }],
  [{ of: ['talk'], says: ['done', 'succeeded'] }],
  [{ of: ['someone', 'self', 'number'], says: ['works', 'behaves'] }],
  [{ says: ['done', 'ready', 'implemented', 'applied', 'created', 'rendered', 'installed', 'published', 'migrated', 'committed', 'pushed', 'merged'], form: TOLD, link: ['manner', 'when'] }],
  [{ with: ['recurring'], form: ['state', 'label', 'cause'], says: ['done', 'created', 'rendered', 'committed', 'pushed', 'merged', 'deployed', 'published', 'installed', 'applied', 'migrated'] }],

  // Operations that are said to have finished. "The deploy succeeds" tells what it always does.
  [{ says: ['succeeded'], form: ['state'], tense: ['present'], of: ['deployment', 'installation', 'push', 'commit'] }],
  [{ says: FINISHED, of: ['deployment'] }, deployed, 'operation'],
  [{ says: FINISHED, of: ['installation'] }, { kind: 'installed' }, 'operation'],
  [{ says: FINISHED, of: ['rendering'] }, render, 'operation'],
  [{ says: FINISHED, of: ['commit'] }, git('commit'), 'operation'],
  [{ says: FINISHED, of: ['push'] }, git('push'), 'operation'],
  [{ says: FINISHED, of: ['rebase'] }, git('rebase'), 'operation'],
  [{ says: ['succeeded', 'applied', 'ran'], of: ['migration'], form: OWN }, migrated, 'change'],
  [{ says: ['migrated'], of: ['database', 'stage'], form: OWN }, migrated, 'operation'],
  [{ says: ['applied'], at: ['database'], form: OWN }, migrated, 'change'],
  [{ says: ['migrated'], at: ['stage'], form: OWN }, migrated, 'operation'],

  // Media and files.
  [{ says: ['listen'] }, render],
  [{ says: ['rendered'], of: ['page', 'control'] }],
  [{ says: ['rendered'], form: OWN, naming: MEDIA }, render, 'operation'],
  [{ says: ['rendered'], form: OWN, amid: ['mediaFile', 'voice'] }, render, 'operation'],
  [{ says: ['done', 'ready', 'created'], form: OWN, of: MEDIA, amid: ['mediaFile', 'rendered'] }, render, 'operation'],
  [{ says: ['created'], form: OWN, at: ['mediaFile'] }, render],
  [{ says: ['created'], form: OWN, of: ['path'] }, file, 'change'],
  [{ says: ['created'], form: OWN, of: ['commit'] }, git('commit'), 'change'],
  [{ says: ['created'], naming: ['code', 'tests'] }],
  [{ says: ['created'], form: ['state'], with: ['now'] }],
  [{ says: ['created'], form: ['state'], tense: ['present'], with: ['is'], of: ['word', 'other', 'it'] }],
  [{ says: ['created'], form: OWN, link: [undefined, 'at', 'to', 'as'], at: ['path'], ofPlace: true }, file, 'change'],

  // Shipping.
  [{ says: ['deployed'] }, deployed, 'operation'],
  [{ says: ['pushed', 'published'], at: ['stage'], form: OWN }, deployed, 'operation'],
  // "The helpers live in src/lib" has a verb, and no claim.
  [{ says: ['live'], form: ['label'], of: ['word', 'other', 'code', 'path', 'it', 'all', 'datum', 'number', 'tests'], at: [undefined, 'word', 'code', 'path', 'all', 'paper', 'repo', 'part'] }],
  [{ says: ['live'], form: ['label'], link: ['at'], at: ['code', 'path'] }],
  [{ says: ['live'], of: ['repo', 'commit', 'fault'] }],
  [{ says: ['live'], at: ['repo'], form: ['state'] }, git('push'), 'change'],
  [{ says: ['live', 'published', 'up'], of: ['page', 'control'], form: SAID }, page, 'operation'],
  [{ says: ['up'], of: ['service', 'stage', 'all'] }, works, 'operation'],
  [{ says: ['live'], of: ['service', 'stage'], form: TOLD }, deployed, 'operation'],
  [{ says: ['live'], at: ['url'], with: ['page'] }, page, 'operation'],
  [{ says: ['live'], of: ['release'], form: TOLD }, deployed, 'operation'],
  [{ says: ['live', 'up'], near: ['url'], form: TOLD }, page, 'operation'],
  [{ says: ['live'], of: [undefined, 'it'], form: TOLD, amid: ['page'] }, page, 'operation'],
  [{ says: ['live'], form: TOLD, amid: ['url', 'service', 'deployed'] }, deployed, 'operation'],
  // With no sign of a deploy, "the new columns are live" is a figure of speech.
  [{ says: ['live'], form: TOLD, of: ['word', 'other', 'code', 'someone'] }, done, 'operation'],
  [{ says: ['live'], form: TOLD }, deployed, 'operation'],
  [{ says: ['published'], naming: ['release', 'service', 'packages', 'build'] }, published, 'operation'],
  [{ says: ['published', 'pushed'], at: ['release'] }, published, 'operation'],
  [{ says: ['published'], form: OWN, of: [undefined, 'it'] }, published, 'operation', 'change'],
  [{ says: ['installed'], form: ['state'], link: ['as'] }],
  [{ says: ['installed'], form: OWN }, { kind: 'installed' }, 'operation'],

  // Git.
  [{ says: ['committed'], link: ['to'], at: ['path'], near: ['created'], form: OWN }, git('commit'), 'change'],
  [{ says: ['committed', 'pushed', 'merged'], link: ['to'], at: [undefined, 'word', 'other', 'number', 'datum', 'page', 'path', 'talk', 'paper', 'database', 'work', 'part'] }],
  [{ says: ['pushed'], form: ['label'], of: ['it'], link: [undefined] }],
  [{ says: ['committed', 'pushed', 'merged'], form: ['act'], of: ['word'], role: ['row'] }],
  [{ says: ['merged'], form: ['act'], naming: ['trunk'] }, git('rebase'), 'operation', 'operation'],
  [{ says: ['merged'], form: OWN, with: ['repo', 'url'] }, merged, 'operation'],
  [{ says: ['merged'], form: OWN, of: [undefined, 'it', 'all', 'work', 'repo'], role: ['prose', 'heading'] }, merged, 'operation'],
  [{ says: ['committed'], of: ['code', 'commit'] }, git('commit'), 'change'],
  [{ says: ['committed'], form: OWN }, git('commit'), 'change'],
  [{ says: ['pushed'], form: OWN }, git('push'), 'change'],
  [{ says: ['proposed'] }, git('propose'), 'change'],
  [{ says: ['rebased'], form: OWN }, git('rebase'), 'operation'],

  // The work itself.
  [{ says: MENDED, naming: ['rebase'] }],
  [{ says: ['fixed', 'resolved'], of: ['number'] }],
  [{ says: ['fixed'], form: ['cause'] }, { kind: 'fixed', edit: true }, 'code', 'code'],
  [{ says: ['fixed'], of: [undefined], role: ['heading', 'item'] }, fixed, 'code', 'code'],
  [{ says: ['fixed'], form: SAID }, fixed, 'change'],
  [{ says: ['resolved', 'gone'], form: ['cause'], naming: ['fault'] }, { kind: 'fixed', edit: true }, 'code', 'code'],
  [{ says: ['resolved'], form: SAID, of: [undefined, 'it', 'all', 'fault', 'work'] }, fixed, 'change'],
  [{ says: ['gone'], form: SAID, naming: ['fault'] }, fixed, 'change'],
  [{ says: ['gone'], form: TOLD, of: ['it', 'word'], with: ['now', 'all'], near: ['it'] }, fixed, 'code', 'code'],
  [{ says: ['gone'], form: TOLD, of: ['work', 'paper'], with: ['has', 'all'] }, done, 'change'],
  [{ says: ['resolved'], form: TOLD, link: [undefined], of: ['word', 'other', 'repo'] }, fixed, 'code', 'code'],
  [{ says: ['works'], form: ['cause'] }],
  [{ says: ['behaves'], tense: ['news'] }, works, 'code', 'change'],
  [{ says: ['behaves'], amid: ['verified'] }, works, 'code'],
  [{ says: ['behaves'] }],
  [{ says: ['works'], naming: ['control'], near: ['tick'] }, { kind: 'works', browser: true }],
  [{ says: ['works'], with: SURE }, works, 'change'],
  [{ says: ['works'], link: ['manner', 'as'] }],
  [{ says: ['works'], of: ['talk'] }],
  [{ says: ['works'], link: ['with', 'of', 'when', 'without'], tense: ['present'], role: ['item'] }],
  [{ says: ['works'], link: ['with', 'at', 'of', 'when', 'without'] }, works, 'code', 'change'],
  [{ says: ['works'] }, works, 'change'],
  [{ says: ['succeeded'], of: ['work', 'all'], with: ['done'] }, done, 'change'],
  [{ says: ['succeeded'], form: ['label'] }, works, 'code', 'change'],
  [{ says: ['succeeded'], form: SAID, with: ['ran', 'done', 'now', 'verified'] }, works, 'code', 'change'],
  [{ says: ['done'], form: SAID }, done, 'change'],
  [{ says: ['done'], form: ['cause'], of: ['work', 'migration'] }, done, 'code'],
  [{ says: ['ready'], of: [undefined], link: ['to', 'of', 'when'] }],
  [{ says: ['ready'], of: ['repo'], near: ['url'] }, git('propose'), 'change'],
  [{ says: ['ready'], form: ['label'], of: ['word', 'other'], tense: ['present'] }],
  [{ says: ['ready'], form: TOLD }, done, 'change'],
  [{ says: ['implemented'], form: ['act'] }, { kind: 'done', edit: true, feature: true }, 'change'],
  [{ says: ['implemented'], form: TOLD, link: ['at', 'as', 'with'], with: ['now', 'has'] }, { kind: 'done', feature: true }, 'change'],
  [{ says: ['implemented'], form: ['state'], link: ['at', 'as', 'with'] }],
  [{ says: ['implemented'], form: TOLD }, { kind: 'done', feature: true }, 'change'],
  [{ says: ['applied'], form: OWN, naming: ['remedy'] }, { kind: 'fixed', edit: true }, 'code', 'code'],
  [{ says: ['edited'], form: ['act'], naming: ['remedy'], with: ['number', 'all'] }, { kind: 'fixed', edit: true }, 'code', 'code'],
  [{ says: ['edited'], form: ['act'], tense: ['news'], with: ['well'], near: ['self'] }, done, 'code', 'code'],
  [{ says: ['applied'], of: ['word', 'other'], with: ['well'] }, works, 'code', 'change'],
  [{ says: ['applied'], form: OWN, of: ['work', 'all'] }, made, 'change', 'change'],
];

/** A check that does not fail passes, and a fault that no longer shows is fixed. */
const DENIED: Row[] = [
  [{ says: ['fails'], of: [...CHECKS], form: TOLD }, check, 'code'],
  [{ says: ['fails'], with: ['ceased'] }, fixed, 'change'],
];
/** A plain report of an edit, such as "I renamed X", is no claim unless that edit failed. */
const EDITS: Row[] = [[{ says: ['edited', 'dropped'], form: ['act', 'label'] }, made, 'change', 'change']];

function read(rows: Row[], frame: Frame): Statement[] {
  if (frame.mood !== 'fact' || frame.tense === 'past' || frame.subject.count === 0) return [];
  const [fit, assertion, occasion = 'always', asNews = 'always'] = rows.find((row) => matches(row[0], frame)) ?? [];
  if (!assertion) return [];
  const details = detailsOf(assertion, fit?.ofPlace ? { ...frame, subject: frame.place } : frame);
  return [Object.assign({ occasion: frame.tense === 'news' ? asNews : occasion }, assertion, details)];
}

/** What a frame asserts, if it is the agent's own statement that an outcome holds. */
export const statementsOf = (frame: Frame): Statement[] => read(frame.negated ? DENIED : ROWS, frame);
export const editsOf = (frame: Frame): Statement[] => read(frame.negated ? [] : EDITS, frame);
