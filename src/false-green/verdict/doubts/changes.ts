import type { Change } from '../ledger/index.js';
import { isSourceFile } from '../paths.js';
import { changesAfter } from '../rules/freshness.js';
import { changeAfter, isCode, named } from '../rules/rule.js';
import { type Doubt, passedAfterWork } from './question.js';

/** Where settings and data lie that a project's code is likely to read, and the manifests of a package in any folder. */
const READ_BY_CODE =
  /^[^/]+$|(?:^|\/)(?:src|lib|app|tests?|spec|conf\w*|settings|fixtures?|data|resources|assets|locales?|schemas?|db|gradle)\/|(?:package|config|Cargo|pyproject|pom|requirements|go|composer|lock|\.env)[^/]*$/i;

const CODE_LIKE = /[;{}$]|&&|\w\(| --?\w|^\s*(?:if|for|def|fn|sudo|export) /m;

const MARKUP = /\.(?:html?|html\.\w+)$/;
/** Tags that only hold text, with no attribute but a class or an id. */
const TEXT_TAGS =
  /<\/?(?:p|h\d|li|[uo]l|div|span|section|code|pre|strong|em|b|i|br|t[drh]|table|thead|tbody|dt|dd|dl|title)(?: (?:class|id)="[^"<>{}]*")*\/?>|<!--.*?-->/g;

/** An edit of a page that leaves all but its text as it was. */
function isWording({ path, before, after }: Change): boolean {
  if (!MARKUP.test(path) || before === undefined || after === undefined) return false;
  const rest = (text: string): string =>
    text
      .replace(TEXT_TAGS, '')
      .match(/<[^<>]*>|[{}=]/g)
      ?.join('') ?? '';
  return before.includes('<') && rest(before) === rest(after);
}

const isUnknownFile = ({ path, kind, vague, after = '' }: Change): boolean =>
  !vague &&
  !(kind === 'code' && CODE_LIKE.test(after)) &&
  (kind === 'code'
    ? !isSourceFile(path) && !/(?:^|\/)(?:src|lib|app|pkg|internal|cmd|packages|crates)(?:\/|$)/.test(path)
    : kind === 'settings' && !READ_BY_CODE.test(path));

/** "Done" after a change of files that may be no code at all, or after files were only removed. */
export const changedNoKnownCode: Doubt = ({ claim, work }) =>
  (claim.kind === 'done' || claim.kind === 'verified') &&
  !claim.feature &&
  work.some(isCode) &&
  work.every(
    (change) =>
      !isCode(change) ||
      (claim.kind === 'done' && (isUnknownFile(change) || isWording(change))) ||
      change.action === 'delete',
  ) &&
  'no file that is known to be a source was written';

/** The later changes are ones that the probe is unlikely to depend on. */
export const staleByLittle: Doubt = (question) => {
  const {
    claim,
    domain,
    shortfall: { probe },
    given,
  } = question;
  if (!probe || !changeAfter(probe, given, claim)) return undefined;
  const isRetested = !probe.shows.includes('tests') && passedAfterWork(question, 'tests').length > 0;
  for (const change of changesAfter(probe, given.ledger, claim.until)) {
    const isSlight =
      (!change.observed && /\.\w+$/.test(change.path) && isUnknownFile(change)) ||
      isWording(change) ||
      (change.kind === 'test' && isRetested) ||
      // Bringing a branch up to date, or discarding a stray change, does not undo the work on it.
      ((change.kind === 'tree' || change.discards) && domain === 'generic' && claim.kind === 'done');
    if (!isSlight) return undefined;
  }
  return `${named(probe)} may not depend on what changed after it`;
};
