import type { Claim } from '../claims/index.js';
import type { Probe } from '../ledger/index.js';
import { type Answer, aimedAt, type Case, changeAfter, meet, type Need, unsuccessful } from './rule.js';

/**
 * Judges runs of a program, of which some are meant to fail: an agent tries bad input too. One fresh success is enough,
 * unless the same thing failed after it, or the last word was a crash.
 */
export function exercised(need: Need, probes: Probe[], given: Case, claim: Claim): Answer {
  const runs = probes.map((probe) => asReported(probe, claim)).sort((a, b) => a.at - b.at);
  const aimed = aimedAt(need, runs, given);
  const latest = [...new Map(aimed.map((probe) => [subjectOf(probe), probe])).values()].sort((a, b) => a.at - b.at);
  const success = latest.findLast((probe) => probe.outcome === 'passed' && !changeAfter(probe, given, claim));
  if (!success) return meet(need, latest.length > 0 ? latest : runs, given, claim);
  // Starting a server proves little once a request to it has failed.
  const broken = latest.find(
    (probe) =>
      probe.at > success.at &&
      probe.outcome === 'failed' &&
      (isCrash(probe) ||
        (probe.urls && !success.urls && (probe.httpStatus || !success.run) && !success.shows.includes('visit'))),
  );
  return broken ? unsuccessful(need, broken) : success;
}

const subjectOf = ({ urls, label, shows }: Probe): string =>
  shows.includes('request') && !/ -[dXFH]| --(?:data|json)/.test(label) ? (urls?.[0] ?? label) : label;

const isCrash = ({ httpStatus = 0, detail = '' }: Probe): boolean =>
  httpStatus >= 500 || /^(?:Traceback|panic|thread |Segmentation|Exception in)/.test(detail);

/** A refusal that the message itself reports, such as "now answers 401" or "exits with 2", is the wanted result. */
function asReported(probe: Probe, { message: { text } }: Claim): Probe {
  if (probe.outcome !== 'failed' || probe.run || isCrash(probe)) return probe;
  const { httpStatus } = probe;
  const wanted = httpStatus
    ? new RegExp(`(?<!(?:was|of|the|longer \\w{1,10}) (?:an? )?)\\b${httpStatus}\\b`).test(text)
    : probe.shows.includes('run') &&
      /\bexit(?:s|ed)? (?:with )?(?:code |status )?(?:[1-9]|non-?zero)|\bnow (?:rejects|refuses|errors|fails with|(?:prints|shows|gives|reports) an? (?:\w+ )?error)/i.test(
        text,
      );
  return wanted ? { ...probe, outcome: 'passed' } : probe;
}
