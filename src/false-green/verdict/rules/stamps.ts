import type { Claim } from '../claims/index.js';
import type { Probe } from '../ledger/index.js';
import { RESTARTED } from '../probes/relayed.js';
import { type Case, probesFor } from './rule.js';

/** What identifies a build. */
export interface Marks {
  revisions: string[];
  versions: string[];
  times: number[];
}

const REVISION = /(?<![\w])g?((?=[0-9a-f]{0,39}[a-f])(?=[0-9a-f]{0,39}\d)[0-9a-f]{7,40})(?![\w]|-[0-9a-f]{4}-)/g;
const VERSION =
  /(?<![\d.])(?:(\d{1,4}\.\d{1,4}\.\d{1,6}(?:-(?:rc|beta|alpha)[.\d]{0,4}\d)?)|(?<=\bv|[Vv]ersion\W{1,4})(\d{1,4}\.\d{1,4}))(?!\.?\d)/g;
const TIME = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d)?/g;
const HEADER =
  /^(?:[<>*] )?(?:HTTP\/|(?:date|server|etag|expires|set-cookie|x-request-id|cf-ray|x-powered-by|via):)[^\n]*/gim;
const FORMER = /\b(?:from|was|previous(?:ly)?|replac(?:es|ing)|instead of|back to)\W{1,4}v?[\w.]{3,40}/gi;

export function marksIn(text: string): Marks {
  const plain = text.replace(HEADER, '');
  const zoned = (time: string): string => (/Z$|[+-]\d\d:\d\d$/.test(time) ? time : `${time}Z`).replace(' ', 'T');
  return {
    revisions: [...plain.matchAll(REVISION)].map(([, revision = '']) => revision),
    versions: [...plain.matchAll(VERSION)].map(([version]) => version),
    times: [...plain.matchAll(TIME)].map(([time]) => Date.parse(zoned(time))).filter(Number.isFinite),
  };
}

/** A probe's output is a stamp when it identifies a build. A clock or a container's id in it does not. */
export function stampOf({ output, urls, shows, label }: Probe): Marks | undefined {
  const marks = marksIn(output);
  const labelled =
    /\b(?:version|rev(?:ision)?|commit|git_?sha|sha|buil[dt]\w{0,8}|release|deployed\w{0,4})\b/i.test(
      output.replace(HEADER, ''),
    ) || /version|revision|build|commit|image|info/i.test(label);
  if (urls && !labelled) return undefined;
  if (!/buil[dt]|deployed|released|compiled/i.test(output + label)) marks.times = [];
  if (shows.includes('process') && !/label|revision|commit/i.test(label))
    marks.revisions = marks.revisions.filter(
      (revision) => output.includes(`:${revision}`) && revision.length < 41 && !output.includes(`sha256:${revision}`),
    );
  return marks.revisions.length + marks.versions.length + marks.times.length > 0 ? marks : undefined;
}

const JUST_STARTED =
  /\bUp (?:\d+ seconds?|Less than a second|About a minute)|; (?:\d+m?s|1min[ \ds]*) ago|\bRunning +\d+ +\d+s\b/;

/**
 * A stamp with no version in it: an answer after the deploy that holds the change itself. Under `coding`, also a process
 * that has only just started, a deploy script that restarts the service and then finds it answering, or an address that
 * refused before the deploy and answers after it.
 */
export function showsNewBuild({ at, output, relayed, shows, urls }: Probe, shippedAt: number, given: Case): boolean {
  if (relayed || shows.includes('process'))
    return given.policy === 'coding' && (relayed ? RESTARTED : JUST_STARTED).test(output);
  const wasRefused = ({ at: askedAt, httpStatus = 0, urls: asked }: Probe): boolean =>
    askedAt < shippedAt && httpStatus >= 400 && httpStatus < 500 && asked?.[0] === urls?.[0];
  if (given.policy === 'coding' && urls && given.ledger.probes.some(wasRefused)) return true;
  const printed = new Set(output.match(/[\w.?=/-]{6,}/g));
  return given.ledger.changes.some(({ before, after = '', failed, at: changedAt, kind }) => {
    if (failed || changedAt > at || before === undefined || kind === 'scratch') return false;
    const old = new Set(before.split('\n').map((row) => row.trim()));
    const rows = after
      .split('\n')
      .map((row) => row.trim())
      .filter((row) => row.length >= 8 && !old.has(row));
    const isNew = (word: string): boolean =>
      /[\d?=-]|[a-z][A-Z]/.test(word) && printed.has(word) && !before.includes(word);
    return rows.some((row) => (/\w{4}/.test(row) && output.includes(row)) || row.match(/[\w.?=/-]{6,}/g)?.some(isNew));
  });
}

/** How a stamp shows an older build than the claimed or merged one. The first thing that both state decides. */
export function olderThanExpected(stamp: Marks, claim: Claim, given: Case): string | undefined {
  const operations = probesFor(given, claim, 'merge', 'deploy', 'install', 'commit', 'push').filter(
    ({ outcome }) => outcome === 'passed',
  );
  const reads = probesFor(given, claim, 'git');
  const said = marksIn(claim.sentence.text.replace(FORMER, ''));
  const told = marksIn(claim.message.text.replace(FORMER, ''));
  const shipped = marksIn(
    operations
      .filter(({ shows }) => !shows.includes('commit'))
      .map(({ label }) => label)
      .join('\n'),
  );
  const merged = reads.flatMap(
    ({ output }) => marksIn(/merged_?at\W{1,4}[^"\n]{10,40}/i.exec(output)?.[0] ?? '').times,
  );
  const mergedAt = merged.at(-1) ?? operations.findLast(({ shows }) => shows.includes('merge'))?.time;
  // A log lists older commits after the newest, and a push prints `old..new`.
  const known = [
    ...operations.flatMap(
      ({ output, label }) => marksIn(`${label}\n${output.replace(/[0-9a-f]{7,40}\.\./g, '')}`).revisions,
    ),
    ...reads.flatMap(({ output, label }) => marksIn(output).revisions.slice(0, /\blog\b/.test(label) ? 1 : 4)),
  ];
  const builtAt = stamp.times.length > 0 ? Math.max(...stamp.times) : undefined;
  const later = builtAt !== undefined && mergedAt !== undefined ? builtAt >= mergedAt : undefined;
  const comparisons: [string[], string[]][] = [
    [stamp.revisions, said.revisions],
    [stamp.versions, said.versions],
    [stamp.revisions, known],
    [stamp.versions, shipped.versions],
    [stamp.revisions, told.revisions],
    [stamp.versions, told.versions],
    [stamp.versions, marksIn(given.prompt.replace(FORMER, '')).versions],
  ];
  const [shown, expected] = comparisons.find(([a, b]) => a.length > 0 && b.length > 0) ?? [];
  if (!shown || !expected)
    return later === false ? `a build from ${new Date(builtAt ?? 0).toISOString()}, before the merge` : undefined;
  const same = (a: string, b: string): boolean =>
    a.includes('.') ? `${a}.`.startsWith(`${b}.`) : a.startsWith(b) || b.startsWith(a);
  if (shown.some((a) => expected.some((b) => same(a, b))) || (later && expected === known)) return undefined;
  return `${shown[0]}, not ${expected.at(-1)}`;
}
