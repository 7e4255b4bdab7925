import type { RelayAnswer, RelayCall } from '../contract/relay.js';
import { json, type Sql } from './sql.js';
import type { Transaction } from './store.js';

export function insertRelayCall(tx: Transaction, channel: string, call: RelayCall, expiresAt: number): void {
  tx.later('INSERT INTO relay_calls (id, channel, call_json, expires_at) VALUES (?, ?, ?, ?)', [
    call.id,
    channel,
    json(call),
    expiresAt,
  ]);
}

export async function nextRelayCall(sql: Sql, channel: string, now: number): Promise<RelayCall | undefined> {
  const row = await sql.get<{ call: RelayCall }>(
    'SELECT call_json FROM relay_calls WHERE channel = ? AND answer_json IS NULL AND expires_at > ? ORDER BY id LIMIT 1',
    [channel, now],
  );
  return row?.call;
}

export function saveRelayAnswer(tx: Transaction, channel: string, answer: RelayAnswer): void {
  tx.later('UPDATE relay_calls SET answer_json = ? WHERE id = ? AND channel = ? AND answer_json IS NULL', [
    json(answer),
    answer.id,
    channel,
  ]);
}

export async function findRelayAnswer(sql: Sql, id: string): Promise<RelayAnswer | undefined> {
  const row = await sql.get<{ answer: RelayAnswer | null }>('SELECT answer_json FROM relay_calls WHERE id = ?', [id]);
  return row?.answer ?? undefined;
}

export function deleteRelayCall(tx: Transaction, id: string): void {
  tx.later('DELETE FROM relay_calls WHERE id = ?', [id]);
}

/** Calls that a replica left behind when it died. */
export function deleteExpiredRelayCalls(tx: Transaction, before: number): void {
  tx.later('DELETE FROM relay_calls WHERE expires_at < ?', [before]);
}
