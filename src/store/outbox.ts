import type { Statement } from './engine/driver.js';
import type { NewEvent } from './events.js';
import type { Registration } from './registrations.js';
import { count, json, type Sql } from './sql.js';
import type { Transaction } from './store.js';

export interface Delivery {
  id: number;
  webhook: string;
  event: NewEvent;
  createdAt: number;
  attempts: number;
}

export const ANY_WEBHOOK: Statement = ["SELECT name FROM registrations WHERE kind = 'webhook' LIMIT 1", []];

/** Queues an event that people are told of, once for each webhook. Other events cost nothing. */
export function notificationInserts(event: NewEvent, at: number): Statement[] {
  if (event.type !== 'gate.needs_human' && event.type !== 'verdict.flagged') return [];
  const insert = `INSERT INTO outbox (webhook, event_json, created_at, due_at, attempts)
    SELECT name, ?, ?, ?, 0 FROM registrations WHERE kind = 'webhook' AND disabled_at IS NULL`;
  return [[insert, [json(event), at, at]]];
}

export async function hasDueDelivery(sql: Sql, webhook: string, now: number): Promise<boolean> {
  const first = await sql.get('SELECT id FROM outbox WHERE webhook = ? AND due_at <= ? LIMIT 1', [webhook, now]);
  return first !== undefined;
}

/** Takes due rows for one attempt. If the taker dies, they come due again at `until`. */
export function leaseDeliveries(tx: Transaction, webhook: string, until: number, limit: number): Promise<Delivery[]> {
  return tx.all(
    `UPDATE outbox SET due_at = ?, attempts = attempts + 1
     WHERE id IN (SELECT id FROM outbox WHERE webhook = ? AND due_at <= ? ORDER BY due_at, id LIMIT ?) RETURNING *`,
    [until, webhook, tx.now, limit],
  );
}

export function postponeDelivery(tx: Transaction, id: number, until: number): void {
  tx.later('UPDATE outbox SET due_at = ? WHERE id = ?', [until, id]);
}

export function deleteDelivery(tx: Transaction, id: number): void {
  tx.later('DELETE FROM outbox WHERE id = ?', [id]);
}

export function dropQueue(tx: Transaction, webhook: string): Promise<number> {
  return tx.run('DELETE FROM outbox WHERE webhook = ?', [webhook]);
}

// A reply speaks only for the revision that was called: the name may stand for another endpoint by now.
const AS_CALLED = "kind = 'webhook' AND name = ? AND revision = ?";

export function pauseWebhook(tx: Transaction, { name, revision }: Registration, until: number): void {
  const pause = `UPDATE registrations SET resume_at = ? WHERE ${AS_CALLED} AND COALESCE(resume_at, 0) < ?`;
  tx.later(pause, [until, name, revision, until]);
}

/** Gives how many notifications were dropped, or undefined if the webhook has changed or was disabled already. */
export async function disableWebhook(tx: Transaction, { name, revision }: Registration): Promise<number | undefined> {
  // Otherwise a write that has not committed yet could still add to the queue.
  tx.alone();
  const disable = `UPDATE registrations SET disabled_at = ? WHERE ${AS_CALLED} AND disabled_at IS NULL`;
  return (await tx.run(disable, [tx.now, name, revision])) === 1 ? dropQueue(tx, name) : undefined;
}

export function countDisabledWebhooks(sql: Sql): Promise<number> {
  return count(sql, "SELECT COUNT(*) AS n FROM registrations WHERE kind = 'webhook' AND disabled_at IS NOT NULL");
}

export function countDeliveries(sql: Sql): Promise<number> {
  return count(sql, 'SELECT COUNT(*) AS n FROM outbox');
}
