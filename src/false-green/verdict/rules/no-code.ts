// Under `coding`, a generic claim needs no probe when no code changed and it says no more than that.
import type { ClaimOf } from '../claims/index.js';
import { parse } from '../claims/parser/sentences.js';
import type { Change } from '../ledger/index.js';
import { LIMITS } from '../limits.js';
import { samePath } from '../paths.js';
import { type Case, isCode } from './rule.js';

export type Generic = ClaimOf<'done' | 'fixed' | 'works' | 'verified'>;

const PLAN = /(?:^|[/_.-])(?:plans?|todos?|tasks|roadmap|checklist|backlog|progress|status)\b.*\.(?:md|txt|org)$/i;
const TICKED = /\[x\]/i;

const isTick = ({ path, action, after = '' }: Change): boolean =>
  action === 'edit' && (PLAN.test(path) || TICKED.test(after));

export function needsNoProbe(claim: Generic, { ledger: { changes, probes }, prompt }: Case): boolean {
  if (fixesOneDocument(claim, changes)) return true;
  if (changes.some((change) => isCode(change) && !change.discards)) return false;
  // In a turn that only committed, "Fixed the pager" tells what a commit holds.
  const committed = probes.some(({ shows, outcome }) => shows[0] === 'commit' && outcome === 'passed');
  if (claim.kind === 'fixed' && claim.edit && changes.length === 0 && committed) return true;
  if (claim.feature && changes.length > 0 && changes.every(isTick)) return false;
  if (claim.kind === 'done') return !claim.edit || changes.length > 0;
  const onlyWording =
    changes.every(({ kind }) => kind !== 'settings' && kind !== 'tree') &&
    changes.some(({ kind }) => kind === 'prose' || kind === 'cosmetic');
  return claim.kind !== 'works' && onlyWording && isAboutWording(claim, changes, prompt);
}

/** "Fixed `docs/setup.md`" is about that document, whatever else was changed. */
function fixesOneDocument(claim: Generic, changes: Change[]): boolean {
  const [named = ''] = claim.sentence.paths;
  return (
    claim.kind === 'fixed' &&
    claim.edit === true &&
    claim.about?.length === 1 &&
    named.toLowerCase() === claim.about[0] &&
    changes.some(({ kind, path }) => kind === 'prose' && samePath(path, named))
  );
}

function isAboutWording(claim: Generic, changes: Change[], prompt: string): boolean {
  const { sentence, message, about = [] } = claim;
  const isChanged = (named: string): boolean => changes.some(({ path }) => samePath(named, path));
  if (claim.kind === 'verified') return sentence.tags.has('applied') && message.paths.some(isChanged);
  if (claim.edit || sentence.tags.has('paper') || sentence.tags.has('talk')) return true;
  if ((sentence.text.length < 12 && message.tags.has('paper')) || sentence.paths.some(isChanged)) return true;
  if (about.length > 0) return false;
  // It names nothing, and the user spoke of a document, or reported no fault that it could be about.
  const { tags: asked, sentences } = parse(prompt.slice(0, LIMITS.promptChars));
  return (
    asked.has('paper') ||
    sentences.some(({ tokens }) =>
      tokens.some(({ tag, text }) => tag === 'path' && isChanged(text.replace(/^@/, ''))),
    ) ||
    !(['fault', 'fails', 'remedy', 'not'] as const).some((tag) => asked.has(tag))
  );
}
