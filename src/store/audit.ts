import type { EventRecord } from './events.js';
import { type Match, type Page, type PageRequest, selectPage, selectPageInOrder } from './pages.js';
import type { Sql } from './sql.js';

export interface AuditFilter extends PageRequest {
  type?: string;
  gate?: string;
  session?: string;
  order?: 'newest' | 'oldest';
}

export function listAudit(sql: Sql, filter: AuditFilter): Promise<Page<EventRecord>> {
  const conditions: Match[] = [
    { column: 'gate_id', value: filter.gate },
    { column: 'session_id', value: filter.session },
    { column: 'type', value: filter.type },
  ];
  const selection = { table: 'events', conditions };
  if (filter.order !== 'oldest') return selectPage(sql, selection, filter);
  const lead = conditions.find(({ value }) => value !== undefined);
  const by = lead ? `${lead.column}, id` : 'id';
  return selectPageInOrder(sql, selection, { by, after: ['id > ?', filter.cursor] }, filter.limit);
}
