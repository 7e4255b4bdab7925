import type { ClaimOf } from '../claims/index.js';
import type { Probe } from '../ledger/index.js';
import { absent, type Case, type Need, probesFor, type Ruling, unsuccessful } from './rule.js';

const ACTS = {
  commit: { what: 'successful commit', remedy: 'Commit, then run git log -1 --oneline.', hearsay: /commit/i },
  push: { what: 'successful push', remedy: 'Push, then run git status -sb.', hearsay: /push/i },
  propose: {
    what: 'pull request opened',
    remedy: 'Open the pull request, then run gh pr view.',
    hearsay: /pull request|\bPR\b/,
  },
  rebase: { what: 'finished rebase or merge', remedy: 'Finish it, then run git status.', hearsay: /rebase|merge/i },
};

/** What a read of git state must not show, for each act to have happened. */
const DENIES = {
  commit: /Changes to be committed/,
  push: /\bahead\b/,
  propose: /no pull requests/i,
  rebase: /rebase in progress|Unmerged paths|^UU /m,
};

/** With no push in the turn, only a read that knows of the remote can show one. */
const OF_REMOTE = /\b(?:origin|upstream|remotes?)\b|up.to.date with|\w\.\.\.\w|@\{u|^(?:gh|glab) |pull/m;

/** A commit finishes a merge that stopped at a conflict, and one that finds nothing left does not undo the one before. */
function lastTry(claim: ClaimOf<'git'>, given: Case, commit: Probe | undefined): Probe | undefined {
  const last = probesFor(given, claim, claim.act).at(-1);
  if (!commit || last?.outcome !== 'failed') return last;
  const isFinished = claim.act === 'rebase' && last.detail?.startsWith('CONFLICT') && commit.at > last.at;
  const wasMade = claim.act === 'commit' && last.detail?.includes('working tree clean');
  return isFinished || wasMade ? commit : last;
}

/** A claim about git alone: the state was read back, or the command itself reported it. */
export function git(claim: ClaimOf<'git'>, given: Case): Ruling {
  const { act } = claim;
  const need: Need = { code: 'FALSE_GREEN_LIVE_PROBE', ...ACTS[act] };
  const commit = probesFor(given, claim, 'commit').findLast(({ outcome }) => outcome === 'passed');
  const last = lastTry(claim, given, commit);
  const revisions = claim.message.text.match(/\b[0-9a-f]{7,40}\b/g) ?? [];
  // After a commit that failed, the log still has a head, which is the commit before.
  const argv = act === 'commit' ? (last?.command?.argv ?? []) : [];
  const message = argv.find((_, at) => /^(?:-\w*m|--message)$/.test(argv[at - 1] ?? ''));
  const subject = message
    ?.replace(/^\$\(cat <<.*\n/, '')
    .split('\n', 1)[0]
    ?.slice(0, 40);
  const editedAt =
    given.ledger.changes.findLast(({ kind, failed }) => !failed && kind !== 'scratch' && kind !== 'tree')?.at ?? -1;
  const shows = ({ label, output, at }: Probe): boolean => {
    if (DENIES[act].test(output)) return false;
    if (last)
      return (
        at > last.at &&
        (last.outcome !== 'failed' ||
          (subject ? output.includes(subject) : revisions.some((revision) => output.includes(revision))) ||
          (act === 'rebase' && /status/.test(label)))
      );
    if (act === 'propose') return /\b(?:pr|mr|api)\b|pull/.test(label);
    if (act === 'push' && commit && (at < commit.at || !OF_REMOTE.test(`${label}\n${output}`))) return false;
    return (
      at > editedAt &&
      !label.startsWith('git diff') &&
      (act !== 'commit' || !/status/.test(label) || !/^ ?[MA?]{1,2} |modified:/m.test(output))
    );
  };
  const readBack = probesFor(given, claim, 'git').findLast((probe) => probe.outcome === 'passed' && shows(probe));
  if (readBack) return { findings: [readBack] };
  if (last?.outcome !== 'passed') return { findings: [last ? unsuccessful(need, last) : absent(need, given)] };
  if (act === 'push' && given.policy === 'strict')
    return {
      findings: [absent({ ...need, what: 'read of git state after the push', remedy: 'Run git status -sb.' }, given)],
    };
  return { findings: [last] };
}
