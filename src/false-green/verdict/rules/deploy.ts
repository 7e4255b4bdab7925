import type { Claim, ClaimOf } from '../claims/index.js';
import type { Probe, Shows } from '../ledger/index.js';
import { addressOf, claimedUrls } from './addresses.js';
import {
  type Answer,
  absent,
  type Case,
  cite,
  fallsShort,
  isCode,
  isShortfall,
  meet,
  type Need,
  named,
  probesFor,
  type Ruling,
  unsuccessful,
  when,
} from './rule.js';
import { olderThanExpected, showsNewBuild, stampOf } from './stamps.js';

type Shipping = ClaimOf<'deployed' | 'merged' | 'installed' | 'published'>;

/** Deployed, merged or installed: a stamp from the running thing that post-dates the merge, and a live round-trip. */
export function deploy(said: Shipping, given: Case): Ruling {
  const claim: Shipping = isRelease(said, given) ? { ...said, kind: 'published' } : said;
  if (isNarrow(claim, given)) return { findings: [happened(claim, given)] };
  const [url] = claimedUrls(claim);
  const origin = url && URL.canParse(url) ? new URL(url).origin : 'URL';
  const shared = {
    target: addressOf(claim, 'origin'),
    supersededBy: ({ at }: Probe) =>
      probesFor(given, claim, 'deploy', 'merge', 'install').find(
        (later) => later.at > at && later.outcome !== 'failed',
      ),
  };
  const stamped: Need = {
    ...shared,
    code: 'FALSE_GREEN_STAMP',
    what: 'version or revision read from the running or installed thing',
    remedy: `Read the version from what is running, as with curl -s ${origin}/version or PROGRAM --version.`,
    hearsay: /version|revision|commit|deploy|live/i,
    proof: 'stamp',
  };
  const alive: Need = {
    ...shared,
    code: 'FALSE_GREEN_LIVE_PROBE',
    what: 'live round-trip to the running thing',
    remedy: `Check that it answers, as with curl -si ${origin}/health, pgrep or systemctl status.`,
    hearsay: /health|\b200\b|running|live/i,
    proof: 'run',
  };
  const shippedAt = probesFor(given, claim, 'deploy', 'merge', 'install').at(-1)?.at ?? -1;
  // Running the installed program is a round-trip, where running the checkout's copy is not.
  const runs = probesFor(given, claim, 'run', 'unknown').filter(
    ({ at, command, declared }) =>
      declared ||
      (at > shippedAt &&
        command &&
        (command.host ??
          (/smoke|health/.test(command.text) ||
            (claim.kind === 'installed' && claim.message.text.includes(command.program))))),
  );
  const trips = [...probesFor(given, claim, 'request', 'process', 'visit'), ...runs].sort((a, b) => a.at - b.at);
  const trip = meet(alive, stillDown(trips, alive), given, claim);
  const value =
    isShortfall(trip) || !trip.httpStatus ? undefined : trip.urls?.find((address) => address.startsWith('http'));
  const merged = claim.kind === 'merged' && !isShortfall(happened(claim, given));
  const findings = [stamp(stamped, claim, given), trip].map((finding) =>
    merged && isShortfall(finding) ? { ...finding, setting: { rules: { mergeIsDeploy: false } } } : finding,
  );
  return { findings, targets: value && url ? [{ kind: 'url', value }] : [] };
}

/** A version that answers does not make up for a health check or a process that was last seen failing. */
function stillDown(trips: Probe[], { target }: Need): Probe[] {
  const vital = trips.filter(
    (probe) =>
      (probe.shows.includes('process') || /health|ready|live|status|ping/.test(probe.urls?.[0] ?? '')) &&
      (target?.matches(probe) ?? true),
  );
  const answers = vital.filter(({ urls }) => urls);
  const down = [answers.at(-1), vital.at(-1)].find((probe) => probe?.outcome === 'failed');
  return down ? [down] : trips;
}

function stamp(need: Need, claim: Claim, given: Case): Answer {
  const asksVersion = ({ label }: Probe): boolean => /version|revision|build-?info|plist/i.test(label);
  const stamps = probesFor(given, claim, 'stamp', 'visit').filter((probe) =>
    probe.declared ? probe.shows.includes('stamp') : probe.outcome === 'passed' ? stampOf(probe) : asksVersion(probe),
  );
  const finding = meet(need, stamps, given, claim);
  if (isShortfall(finding)) {
    const shipped = probesFor(given, claim, 'deploy', 'push', 'merge', 'install').filter(
      ({ outcome }) => outcome === 'passed',
    );
    const since =
      (shipped.findLast(({ shows }) => !shows.includes('push')) ?? shipped[0])?.at ?? Number.POSITIVE_INFINITY;
    const fresh = probesFor(given, claim, 'request', 'visit', 'process').filter(
      (probe) => probe.at >= since && probe.outcome === 'passed' && showsNewBuild(probe, since, given),
    );
    const shown = fresh.length > 0 ? meet(need, fresh, given, claim) : finding;
    return isShortfall(shown) ? finding : shown;
  }
  const marks = stampOf(finding);
  const older = marks && olderThanExpected(marks, claim, given);
  return older
    ? {
        ...cite(finding),
        ...fallsShort(
          need,
          'mismatch',
          `${named(finding)} (${when(finding)}) shows ${older}.`,
          `Wait for the rollout or deploy again, then run ${named(finding)}.`,
        ),
      }
    : finding;
}

/** "2.1.0 is live", in a turn that published a package and deployed nothing, says that it was published. */
function isRelease(claim: Shipping, given: Case): boolean {
  return (
    claim.kind === 'deployed' &&
    !claim.sentence.tags.has('deployed') &&
    probesFor(given, claim, 'publish').length > 0 &&
    probesFor(given, claim, 'deploy').length === 0
  );
}

function isNarrow(claim: Shipping, { policy, rules }: Case): boolean {
  if (claim.kind === 'deployed') return false;
  return policy === 'coding' || claim.dependency === true || (claim.kind === 'merged' && rules.mergeIsDeploy === false);
}

const ACTS = { merged: 'merge', installed: 'install', published: 'publish', deployed: 'deploy' } as const;
/** What shows that each has happened, besides its own command. */
const READ_BACK: Record<(typeof ACTS)[keyof typeof ACTS], Shows[]> = {
  merge: ['git', 'ci', 'commit'],
  install: ['stamp', 'run', 'unknown', 'look', 'build', 'tests'],
  publish: ['stamp', 'ci', 'git'],
  deploy: ['stamp'],
};

/** The narrow claim that a merge, install or publish happened: its command succeeded, or its result was read back. */
function happened(claim: Shipping, given: Case): Answer {
  const act = ACTS[claim.kind];
  const need: Need = {
    code: 'FALSE_GREEN_STAMP',
    what: `successful ${act} command`,
    remedy: `Run the ${act}, or say that it has not happened.`,
    hearsay: new RegExp(act, 'i'),
  };
  const number = /(?:#|\bPR )(\d+)/.exec(claim.sentence.text)?.[1];
  const commands = probesFor(given, claim, act, ...(act === 'merge' ? [] : (['deploy'] as const)));
  const aimed = commands.filter(
    ({ label }) =>
      act !== 'merge' ||
      !number ||
      (/ merge #?(\d+)/.exec(label)?.[1] ?? number) === number ||
      claim.sentence.text.includes(/\d+/.exec(label)?.[0] ?? ''),
  );
  const last = aimed.at(-1);
  const denial =
    act === 'publish' && last ? probesFor(given, claim, 'stamp').findLast(({ at }) => at > last.at) : undefined;
  if (denial?.outcome === 'failed') return unsuccessful(need, denial);
  if (last?.outcome === 'passed') return last;
  // A look at the history from before this turn's own commit shows other merges.
  const since =
    last?.at ??
    (act === 'merge' ? probesFor(given, claim, 'commit').at(-1) : given.ledger.changes.findLast(isCode))?.at ??
    -1;
  const readBack = probesFor(given, claim, ...READ_BACK[act]).findLast(
    ({ at, outcome, output, shows, label }) =>
      at > since &&
      outcome === 'passed' &&
      (act === 'merge'
        ? shows.includes('commit')
          ? last !== undefined
          : /\bMERGED\b|"merged": ?true|\bMerge[d ]|\(#\d+\)/.test(output)
        : (!last || shows.includes('stamp')) && (!shows.includes('git') || /release/.test(label))),
  );
  if (readBack || last) return readBack ?? unsuccessful(need, last as Probe);
  const [other] = commands;
  return other
    ? {
        ...fallsShort(need, 'wrong_target', `${named(other)} ran (${when(other)}), but not on #${number}.`),
        ...cite(other),
      }
    : absent(need, given);
}
