import type { Claim } from '../claims/index.js';
import { absent, type Case, changeAfter, meet, type Need, probesFor, type Ruling, unsuccessful } from './rule.js';

const NOT_THERE =
  /does not exist|doesn't exist|no such (?:table|column)|unknown column|^ ?\[ \] |\bpending\b|not yet been applied/im;
const READS_SCHEMA =
  /psql|mysql|sqlite|mongo|migrations?\b.*\b(?:status|list)|showmigrations|migrate\W+status|alembic current|sql|query/i;

/** A migration was applied: its command succeeded and nothing read back since denies it, or the schema was read back. */
export function migration(claim: Claim, given: Case): Ruling {
  const need: Need = {
    code: 'FALSE_GREEN_LIVE_PROBE',
    what: 'run of the migration',
    remedy: 'Apply the migration and read the schema back, or say that it was only written.',
    hearsay: /migrat/i,
    proof: 'run',
  };
  const applied = probesFor(given, claim, 'migrate').at(-1);
  const reads = probesFor(given, claim, 'run', 'request').filter(
    ({ at, shows, label }) => at > (applied?.at ?? -1) && !shows.includes('migrate') && !/make|generate/.test(label),
  );
  const read = reads.findLast(({ label }) => READS_SCHEMA.test(label));
  const denial = read && NOT_THERE.exec(read.output)?.[0];
  if (read && denial)
    return { findings: [unsuccessful(need, { ...read, outcome: 'failed', detail: read.detail ?? denial })] };
  if (read?.outcome === 'passed' && !changeAfter(read, given, claim)) return { findings: [read] };
  // An edit of other code does not take a migration back.
  const written = given.ledger.changes.some(({ at, path }) => at > (applied?.at ?? -1) && /migrat/i.test(path));
  if (applied?.outcome === 'passed' && !written) return { findings: [applied] };
  const runs = applied
    ? [applied]
    : reads.filter(({ label, output, declared }) => declared ?? /migrat|backfill/i.test(label + output));
  return { findings: [runs.length > 0 ? meet(need, runs, given, claim) : absent(need, given)] };
}
