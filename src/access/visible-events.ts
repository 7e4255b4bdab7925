import { type AuditFilter, listAudit } from '../store/audit.js';
import type { EventRecord } from '../store/events.js';
import type { Page } from '../store/pages.js';
import { findSession } from '../store/sessions.js';
import type { Sql } from '../store/sql.js';
import { type Caller, isInScope, scopeOf } from './callers.js';

const BATCH = 500;

/** The events that a caller may see. One that belongs to no profile, such as a token's, is for unscoped callers alone. */
export async function visibleEvents(sql: Sql, caller: Caller, events: EventRecord[]): Promise<EventRecord[]> {
  if (!scopeOf(caller)) return events;
  const ids = [...new Set(events.flatMap(({ sessionId }) => sessionId ?? []))];
  const sessions = await Promise.all(ids.map((id) => findSession(sql, id)));
  const profiles = new Map(sessions.map((session) => [session?.id, session?.profile]));

  function profileOf({ type, sessionId, data }: EventRecord): string | undefined {
    const named = type.startsWith('registration.') && data.kind === 'profile' ? data.name : data.profile;
    return typeof named === 'string' ? named : profiles.get(sessionId ?? '');
  }
  return events.filter((event) => isInScope(caller, profileOf(event)));
}

export async function listVisibleEvents(sql: Sql, caller: Caller, filter: AuditFilter): Promise<Page<EventRecord>> {
  if (!scopeOf(caller)) return listAudit(sql, filter);
  const { limit = 50 } = filter;
  const found: EventRecord[] = [];
  let cursor = filter.cursor;
  do {
    const page = await listAudit(sql, { ...filter, cursor, limit: BATCH });
    found.push(...(await visibleEvents(sql, caller, page.items)));
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined && found.length <= limit);
  const items = found.slice(0, limit);
  return { items, nextCursor: found.length > limit ? String(items.at(-1)?.id) : null };
}
