import type { ClaimReport, TimelineEntry } from '../../contract/verdicts.js';
import type { Change, Ledger, Probe } from './ledger/index.js';
import { LIMITS } from './limits.js';
import { named } from './rules/rule.js';

const VERBS = { write: 'Wrote', edit: 'Edited', delete: 'Removed' };

export const summaryOf = (probe: Probe): string =>
  probe.detail ? `${named(probe)}: ${probe.detail.slice(0, 160).toWellFormed()}` : named(probe);

type Item = Change | Probe | (ClaimReport & { at: number });

/**
 * The turn's claims, changes and probes in order: all that the verdict cites, and the latest of the rest. Looks at files
 * and git, and scratch files, would only crowd it.
 */
export function timelineOf(
  { changes, others, probes, reports }: Ledger,
  claims: ClaimReport[],
  cited: (Change | Probe)[],
): TimelineEntry[] {
  const keyOf = (item: Change | Probe): string => `${item.at} ${'path' in item ? item.path : item.shows[0]}`;
  const places = new Set(cited.map(({ at }) => at));
  const keys = new Set(cited.map(keyOf));
  const isCited = (item: Item): boolean => 'quote' in item || (places.has(item.at) && keys.has(keyOf(item)));
  // A write that earns a claim is cited as a look, and stands here as the change that it is.
  const isWrite = (change: Change): boolean => places.has(change.at) && keys.has(`${change.at} look`);
  const items: Item[] = [
    ...[...changes, ...others].filter(
      (change) => isCited(change) || isWrite(change) || (change.kind !== 'scratch' && !change.failed),
    ),
    ...[...probes, ...reports].filter(
      (probe) => isCited(probe) || !/^(?:look|git|unknown)$/.test(probe.shows[0] ?? ''),
    ),
    ...[...new Map(claims.map((claim) => [claim.quote, claim])).values()].map((claim) => ({
      at: claim.event - 1,
      ...claim,
    })),
  ].sort((a, b) => a.at - b.at);

  const entries: TimelineEntry[] = [];
  let omitted = 0;
  for (const [index, item] of items.entries()) {
    if (index < items.length - LIMITS.timelineEntries && !isCited(item) && !('path' in item && isWrite(item)))
      omitted++;
    else {
      entries.push(omitted > 0 ? { ...entryOf(item), omittedBefore: omitted } : entryOf(item));
      omitted = 0;
    }
  }
  return entries;
}

function entryOf(item: Item): TimelineEntry {
  if ('quote' in item) return { event: item.event, kind: 'claim', summary: item.quote };
  const event = item.event + 1;
  if ('shows' in item)
    return { event, kind: 'probe', summary: summaryOf(item), outcome: item.outcome, ...(item.own && { own: true }) };
  const { path, vague, action, failed, foreign, observed } = item;
  const file = path.slice(-200).toWellFormed();
  const summary = vague ? `Changed by ${file}` : failed ? `Failed to change ${file}` : `${VERBS[action]} ${file}`;
  return {
    event,
    kind: 'change',
    summary: foreign ? `${summary}, not by this agent` : summary,
    ...(observed && { observed }),
  };
}
