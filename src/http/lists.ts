import type { Static, TObject } from 'typebox';
import { type Caller, profilesFor } from '../access/callers.js';
import { timeOf } from '../contract/common.js';
import type { originQuery } from '../contract/origins.js';
import type { OriginFilter } from '../store/origins.js';

type OriginQuery = Static<TObject<typeof originQuery>>;

/** The part of a query that gates, verdicts and statistics share, within the caller's scope. */
export function originFilter(
  caller: Caller,
  query: OriginQuery,
): OriginFilter & Record<'since' | 'until', number | undefined> {
  const { project, host, reporter, profile, label, since, until } = query;
  const profiles = profilesFor(caller, profile);
  return { project, host, reporter, profiles, label, since: timeOf(since), until: timeOf(until) };
}
