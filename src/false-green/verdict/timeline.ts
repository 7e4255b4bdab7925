import type { ClaimReport, TimelineEntry } from '../../contract/verdicts.js';
import type { Ledger, Probe } from './ledger/index.js';
import { named } from './rules/rule.js';

const MAX_ENTRIES = 60;
const VERBS = { write: 'Wrote', edit: 'Edited', delete: 'Removed' };

export const summaryOf = (probe: Probe): string =>
  probe.detail ? `${named(probe)}: ${probe.detail.slice(0, 160).toWellFormed()}` : named(probe);

/** The turn's claims, changes and probes in order. Looks at files and git, and scratch files, would only crowd it. */
export function timelineOf({ changes, probes }: Ledger, claims: ClaimReport[]): TimelineEntry[] {
  const entries: (TimelineEntry & { at: number })[] = [
    ...changes
      .filter(({ kind, failed }) => kind !== 'scratch' && !failed)
      .slice(-MAX_ENTRIES)
      .map(({ at, event, path, kind, action }) => ({
        at,
        event: event + 1,
        kind: 'change' as const,
        summary: kind === 'tree' ? path : `${VERBS[action]} ${path.slice(-200)}`,
      })),
    ...probes
      .filter(({ shows }) => !shows.includes('look') && !shows.includes('git'))
      .slice(-MAX_ENTRIES)
      .map((probe) => ({
        at: probe.at,
        event: probe.event + 1,
        kind: 'probe' as const,
        summary: summaryOf(probe),
        outcome: probe.outcome,
      })),
    ...[...new Map(claims.map((claim) => [claim.quote, claim])).values()].map(({ event, quote }) => ({
      at: event - 1,
      event,
      kind: 'claim' as const,
      summary: quote,
    })),
  ];
  return entries
    .sort((a, b) => a.at - b.at)
    .slice(-MAX_ENTRIES)
    .map(({ at: _, ...entry }) => entry);
}
