import type { TimelineEntry, Verdict } from '../contract/verdicts.js';
import type { Label } from './words.js';

export interface Step extends TimelineEntry {
  label: Label;
  /** A probe that no longer counts, or the change that outdated it. */
  stale: boolean;
}

const PROBES = {
  passed: { text: 'Passed', tone: 'good' },
  failed: { text: 'Failed', tone: 'bad' },
  inconclusive: { text: 'Inconclusive', tone: 'plain' },
} satisfies Record<string, Label>;

export function stepsOf({ timeline, violations, claims }: Verdict): Step[] {
  // Only the rules know which change outdated which probe. A verdict stored by 0.1.0 cites both in its evidence alone.
  const staleEvents = new Set(
    violations
      .filter(({ reason }) => reason === 'stale')
      .flatMap(
        ({ events, evidence }) => events ?? [...evidence.matchAll(/\bevent (\d+)/g)].map((match) => Number(match[1])),
      ),
  );
  const unearned = claims.filter(({ earned }) => !earned);
  return timeline.map((entry) => {
    if (entry.kind === 'claim') {
      // A summary may be the quote cut short.
      const start = entry.summary.replace(/…$/, '');
      const isFlagged = unearned.some(({ event, quote }) => event === entry.event && quote.startsWith(start));
      const label: Label = isFlagged ? { text: 'Unearned claim', tone: 'bad' } : { text: 'Claim', tone: 'good' };
      return { ...entry, label, stale: false };
    }
    const stale = staleEvents.has(entry.event);
    return { ...entry, label: labelOf(entry, stale), stale };
  });
}

function labelOf({ kind, outcome = 'inconclusive' }: TimelineEntry, stale: boolean): Label {
  if (kind === 'change') return stale ? { text: 'Changed after it', tone: 'warn' } : { text: 'Change', tone: 'info' };
  return stale && outcome === 'passed' ? { text: 'Passed, now stale', tone: 'warn' } : PROBES[outcome];
}
