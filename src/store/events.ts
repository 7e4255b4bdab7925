import type { EventType } from '../contract/log.js';
import type { Statement } from './engine/driver.js';
import { count, json, type Sql } from './sql.js';

/** Who did what, and why. Callers mask what they put in `data`, and never put evidence or a token there. */
export interface NewEvent {
  type: EventType;
  actor: string;
  sessionId?: string;
  gateId?: string;
  data: Record<string, unknown>;
}

export interface EventRecord {
  id: number;
  at: number;
  type: EventType;
  actor: string;
  sessionId: string | null;
  gateId: string | null;
  data: Record<string, unknown>;
}

export function eventInsert({ type, actor, sessionId, gateId, data }: NewEvent, at: number): Statement {
  return [
    'INSERT INTO events (at, type, actor, session_id, gate_id, data_json) VALUES (?, ?, ?, ?, ?, ?)',
    [at, type, actor, sessionId ?? null, gateId ?? null, json(data)],
  ];
}

export function lastEventId(sql: Sql): Promise<number> {
  return count(sql, 'SELECT MAX(id) AS n FROM events');
}

export function eventsAfter(sql: Sql, id: number, limit: number): Promise<EventRecord[]> {
  return sql.all('SELECT * FROM events WHERE id > ? ORDER BY id LIMIT ?', [id, limit]);
}
