import type { Origin } from '../contract/origins.js';
import type { ContextRevision, Labels } from '../contract/sessions.js';
import { addLabels, labelMatch } from './labels.js';
import { shortIdIn } from './origins.js';
import { type Condition, oneOf, type Page, type PageRequest, selectPage } from './pages.js';
import { count, json, type Sql } from './sql.js';
import type { Transaction } from './store.js';

export interface SessionRecord extends Origin {
  id: string;
  tokenId: string;
  profile: string;
  readRoot: string | null;
  sidecar: string | null;
  /** Its read root is on its owner's machine, which serves the evidence. */
  relay: boolean;
  keyDigest: string | null;
  contextRevision: ContextRevision;
  contextEpoch: number;
  labels: Labels;
  openGates: number;
  /** Reviews in a row that did not approve; the circuit breaker counts these. */
  unapprovedReviews: number;
  pausedUntil: number | null;
  createdAt: number;
  lastActiveAt: number;
  endedAt: number | null;
}

/** The hooks of 0.1.0 name their host in a label. */
export function hostInLabels(labels: Labels): string | null {
  return (!Array.isArray(labels) && labels.host) || null;
}

export function insertSession(tx: Transaction, session: SessionRecord): void {
  const { id, labels, createdAt } = session;
  tx.later(
    `INSERT INTO sessions (id, token_id, profile, read_root, sidecar, context_revision_json, labels_json, created_at,
       last_active_at, project, host, reporter, relay_json, key_digest, context_epoch, open_gates, unapproved_reviews)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, 0)`,
    [
      id,
      session.tokenId,
      session.profile,
      session.readRoot,
      session.sidecar,
      json(session.contextRevision),
      json(labels),
      createdAt,
      createdAt,
      session.project,
      session.host,
      session.reporter,
      json(session.relay),
      session.keyDigest,
    ],
  );
  addLabels(tx, 'session', id, labels);
}

export function findSession(sql: Sql, id: string): Promise<SessionRecord | undefined> {
  return sql.get('SELECT * FROM sessions WHERE id = ?', [id]);
}

export function findLiveSessionByKey(sql: Sql, keyDigest: string): Promise<SessionRecord | undefined> {
  return sql.get('SELECT * FROM sessions WHERE key_digest = ? AND ended_at IS NULL', [keyDigest]);
}

export async function sessionsWithShortId(sql: Sql, shortId: string): Promise<string[]> {
  const rows = await sql.all<{ id: string }>(`SELECT id FROM sessions WHERE ${shortIdIn('id')} = ?`, [shortId]);
  return rows.map(({ id }) => id);
}

/** A gate's session, which a foreign key keeps in place. */
export async function sessionOf(sql: Sql, gate: { sessionId: string }): Promise<SessionRecord> {
  const session = await findSession(sql, gate.sessionId);
  if (!session) throw new Error(`Session ${gate.sessionId} is missing from the database.`);
  return session;
}

export interface SessionFilter extends PageRequest {
  owner?: string;
  profiles?: readonly string[];
  label?: string;
  state?: 'live' | 'ended';
  pausedAt?: number;
}

export function listSessions(sql: Sql, filter: SessionFilter): Promise<Page<SessionRecord>> {
  const conditions: Condition[] = [
    labelMatch('session', filter.label),
    { column: 'token_id', value: filter.owner },
    oneOf('profile', filter.profiles),
    filter.state === 'live' && ['ended_at IS NULL'],
    filter.state === 'ended' && ['ended_at IS NOT NULL'],
    ['ended_at IS NULL AND paused_until > ?', filter.pausedAt],
  ];
  return selectPage(sql, { table: 'sessions', conditions }, filter);
}

export function liveSessionsOf(sql: Sql, tokenId: string): Promise<SessionRecord[]> {
  return sql.all('SELECT * FROM sessions WHERE token_id = ? AND ended_at IS NULL', [tokenId]);
}

export function countLiveSessions(sql: Sql, tokenId: string): Promise<number> {
  return count(sql, 'SELECT COUNT(*) AS n FROM sessions WHERE token_id = ? AND ended_at IS NULL', [tokenId]);
}

export function idleSessions(sql: Sql, idleSince: number, limit: number): Promise<SessionRecord[]> {
  return sql.all('SELECT * FROM sessions WHERE ended_at IS NULL AND open_gates = 0 AND last_active_at <= ? LIMIT ?', [
    idleSince,
    limit,
  ]);
}

export function changeContext(tx: Transaction, id: string, revision: ContextRevision, now: number): void {
  tx.later(
    `UPDATE sessions SET last_active_at = ?, context_revision_json = ?,
       context_epoch = context_epoch + CASE WHEN context_revision_json = ? THEN 0 ELSE 1 END
     WHERE id = ?`,
    [now, json(revision), json(revision), id],
  );
}

export function adjustOpenGates(tx: Transaction, id: string, change: 1 | -1, now: number): void {
  tx.later('UPDATE sessions SET open_gates = open_gates + ?, last_active_at = ? WHERE id = ?', [change, now, id]);
}

export function setBreaker(tx: Transaction, id: string, unapproved: number, pausedUntil: number | null): void {
  tx.later('UPDATE sessions SET unapproved_reviews = ?, paused_until = ? WHERE id = ?', [unapproved, pausedUntil, id]);
}

export function markSessionEnded(tx: Transaction, id: string, now: number): void {
  tx.later('UPDATE sessions SET ended_at = ? WHERE id = ?', [now, id]);
}
