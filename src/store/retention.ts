import { setImmediate } from 'node:timers/promises';
import { lastEventId } from './events.js';
import { GATE_PREFIX } from './gates.js';
import { firstIdAt } from './ids.js';
import type { Parameter, Sql } from './sql.js';
import type { Store } from './store.js';
import { dayOf } from './tallies.js';
import { VERDICT_PREFIX } from './verdicts.js';

const DAY_MS = 24 * 60 * 60 * 1000;
const TALLY_DAYS = 366;
// Small enough that a waiting answer is never held up for long.
const BATCH = 500;
const STRIDE = 5000;

/** Removes what is too old or too much. An open gate stays, with its session and its audit entries. */
export async function prune(store: Store, keep: { days: number; rows: number }, signal?: AbortSignal): Promise<void> {
  const now = store.now();
  const before = Math.max(0, now - keep.days * DAY_MS);

  async function remove(table: string, condition: string, parameters: Parameter[]): Promise<void> {
    const doomed = `SELECT id FROM ${table} WHERE ${condition} LIMIT ${BATCH}`;
    while (!signal?.aborted && (await store.read.get(doomed, parameters))) {
      await store.write((tx) => tx.run(`DELETE FROM ${table} WHERE id IN (${doomed})`, parameters));
    }
  }

  async function oldestKeptId(table: string, prefix: string): Promise<string> {
    const byAge = firstIdAt(prefix, before);
    const byCount = await idFromEnd<string>(store.read, table, keep.rows);
    return byCount !== undefined && byCount > byAge ? byCount : byAge;
  }

  await remove('gates', "id < ? AND state <> 'open'", [await oldestKeptId('gates', GATE_PREFIX)]);
  await remove('verdicts', 'id < ?', [await oldestKeptId('verdicts', VERDICT_PREFIX)]);
  await remove(
    'sessions',
    'id < ? AND ended_at IS NOT NULL AND NOT EXISTS (SELECT 1 FROM gates WHERE session_id = sessions.id)',
    [await oldestKeptId('sessions', 'session')],
  );
  await remove(
    'events',
    "id < ? AND NOT EXISTS (SELECT 1 FROM gates WHERE gates.id = events.gate_id AND state = 'open')",
    [await oldestKeptEvent(store.read, before, keep.rows)],
  );
  await remove('outbox', 'created_at < ? OR id < ?', [
    before,
    (await idFromEnd<number>(store.read, 'outbox', keep.rows)) ?? 0,
  ]);
  await remove('tokens', "expires_at < ? OR (role = 'sign-in' AND expires_at < ?)", [before, now]);
  await store.write((tx) => tx.run('DELETE FROM tallies WHERE day < ?', [dayOf(now - TALLY_DAYS * DAY_MS)]));
}

/** Counts back in strides, because SQLite holds the event loop while it skips rows. */
async function idFromEnd<Id extends string | number>(sql: Sql, table: string, rows: number): Promise<Id | undefined> {
  const stride = `SELECT id FROM ${table} WHERE id < ? ORDER BY id DESC LIMIT 1 OFFSET ?`;
  let id = (await sql.get<{ id: Id }>(`SELECT id FROM ${table} ORDER BY id DESC LIMIT 1`))?.id;
  for (let left = rows - 1; left > 0 && id !== undefined; left -= STRIDE) {
    await setImmediate();
    id = (await sql.get<{ id: Id }>(stride, [id, Math.min(left, STRIDE) - 1]))?.id;
  }
  return id;
}

/** The newest entry always stays, because it marks how far the log has come. */
async function oldestKeptEvent(sql: Sql, before: number, rows: number): Promise<number> {
  const byAge = await sql.get<{ id: number }>('SELECT id FROM events WHERE at >= ? ORDER BY id LIMIT 1', [before]);
  return Math.max(byAge?.id ?? (await lastEventId(sql)), (await idFromEnd<number>(sql, 'events', rows)) ?? 0);
}
