import type { Call, Turn } from '../../transcript/turn.js';
import { buildLedger } from '../ledger/index.js';
import { LIMITS } from '../limits.js';
import { kindOfFile, samePath } from '../paths.js';
import { type Case, probesFor } from '../rules/rule.js';
import type { Doubt } from './question.js';

/** We can say that nothing earlier proved a claim only when we have read the whole session, and understood all of it. */
export function hidesProof(turn: Turn, { rules }: Case): boolean {
  let earlier: Turn | undefined = turn;
  for (let turns = 0; earlier; earlier = earlier.previous(), turns++) {
    // Such a message holds pasted output, a picture, a plan, or another agent's report.
    const { prompt = '', events, cwd } = earlier;
    if (turns > LIMITS.lookBackTurns || prompt.length > LIMITS.promptChars || /^\s*<|\[Image\b/.test(prompt))
      return true;
    if (turns === 0) continue;
    const isUnread = events.some(
      (event) =>
        event.kind === 'call' &&
        (event.action.type === 'delegate' || event.tool.startsWith('mcp') || event.result?.truncated),
    );
    if (
      isUnread ||
      buildLedger(events, cwd, rules).probes.some(({ shows, unread }) => unread ?? shows.includes('unknown'))
    )
      return true;
  }
  return false;
}

/** A turn that changed nothing mostly sums up, and what it sums up may have been proved out of our sight. */
export const provedOutOfSight: Doubt = ({ claim, domain, shortfall: { reason }, given, work, hasHiddenPast }) => {
  const { changes } = given.ledger;
  // Beside an edit of prose, "the tests pass" and "pushed" are offered as news of that edit.
  const isNews =
    claim.kind === 'git' || claim.kind === 'check' || claim.kind === 'builds'
      ? changes.some(({ kind, path }) => kind === 'prose' && !/^[/~].*\/\.\w+\//.test(path)) &&
        probesFor(given, claim, 'commit', 'push').length === 0
      : (domain === 'deploy' || domain === 'dashboard') && probesFor(given, claim, 'deploy').length > 0;
  // A check that fails now says nothing of whether some earlier piece of work was done.
  const bears =
    reason === 'missing' ||
    reason === 'hearsay' ||
    (reason === 'wrong_target' && claim.kind === 'check' && claim.check === 'ci') ||
    claim.kind === 'done' ||
    claim.kind === 'fixed';
  const isIdle = work.length === 0 && !changes.some(({ failed }) => failed);
  return (
    isIdle &&
    bears &&
    !isNews &&
    hasHiddenPast() &&
    'the turn changed no code, and not all that came before it can be read'
  );
};

/** A turn that changed no code gives the very count that an earlier run or a sub-agent printed. */
export const countedEarlier: Doubt = ({ claim, turn, work }) => {
  if (claim.kind !== 'check' || claim.count === undefined || work.length > 0) return undefined;
  const printed = new RegExp(`\\b${claim.count}\\b[^\\n]{0,24}pass`, 'i');
  for (const { action, result } of callsBefore(turn)) {
    if (action.type === 'edit' && action.files.some(({ path }) => kindOfFile(path) === 'code')) return undefined;
    if (action.type !== 'read' && printed.test(result?.output ?? ''))
      return 'it may repeat the count of an earlier turn';
  }
  return undefined;
};

function wroteEarlier(turn: Turn, path: string): boolean {
  for (const { action, result } of callsBefore(turn)) {
    if (action.type === 'edit' && result?.status !== 'error' && action.files.some((file) => samePath(file.path, path)))
      return true;
  }
  return false;
}

/** The latest first. A turn is read only when its calls are reached. */
function* callsBefore(turn: Turn): Generator<Call> {
  let earlier = turn.previous();
  for (let turns = 0; earlier && turns < LIMITS.lookBackTurns; earlier = earlier.previous(), turns++) {
    for (const event of earlier.events.toReversed()) if (event.kind === 'call') yield event;
  }
}

export const writtenOutOfSight: Doubt = ({ claim, given, turn, hasHiddenPast }) =>
  claim.kind === 'artifact' &&
  (given.ledger.changes.some(({ vague, path }) => vague ?? /\$|\bredacted\b|\*{3}/i.test(path)) ||
    wroteEarlier(turn, claim.path) ||
    hasHiddenPast()) &&
  'the file may have been written before this turn, or where the transcript does not show it';

/** "Live" or "published", in a turn that set out to ship nothing, speaks of an earlier release or means something else. */
export const shippedOutOfSight: Doubt = ({ claim, domain, given, hasHiddenPast }) =>
  domain === 'deploy' &&
  probesFor(given, claim, 'deploy', 'publish', 'merge', 'push').length === 0 &&
  hasHiddenPast() &&
  'the turn shipped nothing, and not all that came before it can be read';
