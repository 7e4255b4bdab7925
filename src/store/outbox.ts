import type { Statement } from './engine/driver.js';
import type { NewEvent } from './events.js';
import { count, json, type Sql } from './sql.js';

export interface Delivery {
  id: number;
  webhook: string;
  event: NewEvent;
  createdAt: number;
  attempts: number;
}

/** Queues an event that people are told of, once for each webhook. Other events cost nothing. */
export function notificationInserts(event: NewEvent, at: number): Statement[] {
  if (event.type !== 'gate.needs_human' && event.type !== 'verdict.flagged') return [];
  const insert = `INSERT INTO outbox (webhook, event_json, created_at, due_at, attempts)
    SELECT name, ?, ?, ?, 0 FROM registrations WHERE kind = 'webhook'`;
  return [[insert, [json(event), at, at]]];
}

export async function hasDueDelivery(sql: Sql, webhook: string, now: number): Promise<boolean> {
  const first = await sql.get('SELECT id FROM outbox WHERE webhook = ? AND due_at <= ? LIMIT 1', [webhook, now]);
  return first !== undefined;
}

/** Takes due rows for one attempt. If the taker dies, they come due again at `until`. */
export function leaseDeliveries(
  sql: Sql,
  webhook: string,
  now: number,
  until: number,
  limit: number,
): Promise<Delivery[]> {
  return sql.all(
    `UPDATE outbox SET due_at = ?, attempts = attempts + 1
     WHERE id IN (SELECT id FROM outbox WHERE webhook = ? AND due_at <= ? ORDER BY due_at, id LIMIT ?) RETURNING *`,
    [until, webhook, now, limit],
  );
}

export async function postponeDelivery(sql: Sql, id: number, until: number): Promise<void> {
  await sql.run('UPDATE outbox SET due_at = ? WHERE id = ?', [until, id]);
}

export async function deleteDelivery(sql: Sql, id: number): Promise<void> {
  await sql.run('DELETE FROM outbox WHERE id = ?', [id]);
}

export function countDeliveries(sql: Sql): Promise<number> {
  return count(sql, 'SELECT COUNT(*) AS n FROM outbox');
}
