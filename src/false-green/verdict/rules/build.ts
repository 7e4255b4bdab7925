import type { Claim, ClaimOf } from '../claims/index.js';
import type { Probe } from '../ledger/index.js';
import { type Case, changeAfter, isShortfall, meet, type Need, probesFor, type Ruling } from './rule.js';
import { exercised } from './runs.js';
import { everyPackage, pushedAt } from './tests.js';
import { leftOut } from './weakening.js';

const COMPILES = /^(?:go|cargo|dotnet|maven|gradle|swift|sbt|mix|zig|stack|xcodebuild|golangci-lint)\b/;

/** A build or a contract: the entrypoint was exercised. Under `coding`, a successful build earns "it builds". */
export function build(claim: ClaimOf<'builds' | 'contract'>, given: Case): Ruling {
  const compiled: Need = {
    code: 'FALSE_GREEN_LIVE_PROBE',
    what: 'successful build',
    remedy: `Run ${(claim.kind === 'builds' && claim.command) || 'the build'}.`,
    hearsay: /buil[dt]|compil/i,
    proof: 'build',
    target: claim.kind === 'builds' && claim.everywhere ? everyPackage(claim, given) : undefined,
  };
  const entered: Need = {
    code: 'FALSE_GREEN_LIVE_PROBE',
    what: 'run of the built program, and no contract test',
    remedy: 'Run the built program or its wrapper, or a contract test.',
    hearsay: /\bran\b|\bruns\b|contract/i,
    proof: 'run',
  };
  const builds = buildsOf(claim, given);
  const built = meet(compiled, builds, given, claim);
  // A build that failed in its tests is not mended by leaving them out, though the code then compiles.
  const blunted =
    isShortfall(built) || /compil/i.test(claim.sentence.text) ? undefined : leftOut(compiled, built, builds);
  if (blunted) return { findings: [blunted] };
  const onlyBuilds = claim.kind === 'builds' && !claim.runs;
  if (given.policy === 'coding' && onlyBuilds) {
    // A program that ran from the changed sources was built from them.
    const ran = builds.length === 0 ? exercised(entered, probesFor(given, claim, 'run', 'e2e'), given, claim) : built;
    return { findings: [isShortfall(ran) ? built : ran] };
  }
  if (claim.kind === 'builds' && isShortfall(built) && built.reason === 'failed') return { findings: [built] };
  // Running a binary from before the last change exercises the old code.
  const lastBuild = builds.findLast(({ shows }) => shows.includes('build'));
  const outdated = lastBuild && isShortfall(built) && changeAfter(lastBuild, given, claim);
  if (claim.kind === 'builds' && outdated) return { findings: [built] };
  const entries = probesFor(given, claim, 'run', 'e2e', 'request', 'click').filter(
    ({ at, shows }) =>
      claim.kind === 'contract' ||
      !lastBuild ||
      at >= lastBuild.at ||
      shows.includes('e2e') ||
      builds.some((earlier) => earlier.at < at),
  );
  const selection =
    given.policy === 'coding' && claim.kind === 'builds' && /\b(?:test|selection|suite)/i.test(claim.sentence.text)
      ? probesFor(given, claim, 'tests')
      : [];
  return { findings: [exercised(entered, [...entries, ...selection], given, claim)] };
}

/** Tests and linters of a compiled language build it first, so their pass shows a build and their failure does not deny one. */
function buildsOf(claim: Claim, given: Case): Probe[] {
  const pushed = pushedAt(claim, given);
  const saysCompiles = /compil/i.test(claim.sentence.text);
  return probesFor(given, claim, 'build', 'types', 'tests', 'lint', 'install', 'ci').filter((probe) => {
    const { shows, mayShow, run, outcome, label, output } = probe;
    if (shows.includes('ci')) return outcome === 'passed' && probe.at > pushed;
    if (
      shows.includes('build') ||
      (shows.includes('types') &&
        (saysCompiles ||
          /\bbuild\b.*\b(?:type|tsc)|\b(?:type|tsc).*\bbuild\b/i.test(claim.sentence.text) ||
          run?.runner === 'tsc'))
    )
      return true;
    const implies =
      mayShow?.includes('build') ||
      COMPILES.test(run?.runner ?? label) ||
      (shows.includes('tests') && (saysCompiles || /^ok\s+\S+\s|test result: ok/m.test(output)));
    return implies && outcome === 'passed';
  });
}
