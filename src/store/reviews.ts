import type { Assessment, EvidenceEntry, Observation, ReviewStatus, Usage } from '../contract/reviews.js';
import { among, type Condition, selectPage } from './pages.js';
import { count, json, type Sql } from './sql.js';
import type { Transaction } from './store.js';
import { dayOf } from './tallies.js';

export interface ReviewRecord {
  id: string;
  gateId: string;
  adapter: string;
  adapterRevision: string;
  tokenHash: string;
  covers: string[];
  /** A review that said `allow` stays `running` until the claim, so `allowed` is written only when the claim won. */
  status: ReviewStatus;
  reason: string | null;
  doubt: string | null;
  assessment: Assessment | null;
  evidence: EvidenceEntry[];
  evidenceBytes: number;
  /** What the service recorded. The adapter's own are in its assessment. */
  observations: Observation[];
  usage: Usage | null;
  startedAt: number;
  deadlineAt: number;
  endedAt: number | null;
}

export function insertReview(tx: Transaction, review: ReviewRecord): void {
  tx.later(
    `INSERT INTO reviews (id, gate_id, adapter, adapter_revision, token_hash, covers_json, started_at, deadline_at,
       status, evidence_json, evidence_bytes, observations_json)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'running', '[]', 0, '[]')`,
    [
      review.id,
      review.gateId,
      review.adapter,
      review.adapterRevision,
      review.tokenHash,
      json(review.covers),
      review.startedAt,
      review.deadlineAt,
    ],
  );
}

/** Saves a running review's progress. */
export function saveReview(tx: Transaction, review: ReviewRecord): void {
  tx.later(
    `UPDATE reviews SET doubt = ?, assessment_json = ?, evidence_json = ?, evidence_bytes = ?, observations_json = ?,
       deadline_at = ?
     WHERE id = ?`,
    [
      review.doubt,
      json(review.assessment),
      json(review.evidence),
      review.evidenceBytes,
      json(review.observations),
      review.deadlineAt,
      review.id,
    ],
  );
}

/** Adds to a review's usage, and gives its adapter's tokens for the day on which the review began. */
export async function addUsage(
  tx: Transaction,
  { id, adapter, startedAt }: ReviewRecord,
  more: Usage,
): Promise<number> {
  const { inputTokens = 0, outputTokens = 0, modelMs = 0 } = (await findReview(tx, id))?.usage ?? {};
  const usage: Usage = {
    inputTokens: inputTokens + more.inputTokens,
    outputTokens: outputTokens + more.outputTokens,
    modelMs: modelMs + more.modelMs,
  };
  tx.later('UPDATE reviews SET usage_json = ? WHERE id = ?', [json(usage), id]);
  // Not `tx.tally`, which is written only at the commit: the next write of the same commit must see this one.
  return count(
    tx,
    `INSERT INTO tallies (day, name, amount) VALUES (?, ?, ?)
     ON CONFLICT (day, name, lane) DO UPDATE SET amount = tallies.amount + excluded.amount RETURNING amount AS n`,
    [dayOf(startedAt), `tokens:${adapter}`, Math.round(more.inputTokens + more.outputTokens)],
  );
}

export interface ReviewEnd {
  status: Exclude<ReviewStatus, 'running'>;
  /** Goes into the audit log, so it must be masked already. */
  reason: string;
}

export function endReview(tx: Transaction, sessionId: string, review: ReviewRecord, end: ReviewEnd): void {
  const { id: reviewId, gateId, adapter } = review;
  tx.later('UPDATE reviews SET status = ?, reason = ?, ended_at = ? WHERE id = ?', [
    end.status,
    end.reason,
    tx.now,
    reviewId,
  ]);
  tx.record({ type: 'review.ended', actor: adapter, sessionId, gateId, data: { reviewId, adapter, ...end } });
  tx.tally(`review:${end.status}:${adapter}`);
}

export function findReview(sql: Sql, id: string): Promise<ReviewRecord | undefined> {
  return sql.get('SELECT * FROM reviews WHERE id = ?', [id]);
}

export async function reviewIdOfToken(sql: Sql, tokenHash: string): Promise<string | undefined> {
  return (await sql.get<{ id: string }>('SELECT id FROM reviews WHERE token_hash = ?', [tokenHash]))?.id;
}

export async function sessionIdOfReview(sql: Sql, id: string): Promise<string | undefined> {
  const query = 'SELECT session_id FROM gates WHERE id = (SELECT gate_id FROM reviews WHERE id = ?)';
  return (await sql.get<{ sessionId: string }>(query, [id]))?.sessionId;
}

export function reviewsOf(sql: Sql, gateId: string): Promise<ReviewRecord[]> {
  return sql.all('SELECT * FROM reviews WHERE gate_id = ? ORDER BY id', [gateId]);
}

export async function latestReviewsBy(
  sql: Sql,
  adapter: string,
  limit: number,
  profiles?: readonly string[],
): Promise<ReviewRecord[]> {
  const conditions: Condition[] = [
    { column: 'adapter', value: adapter },
    profiles !== undefined && among('(SELECT profile FROM gates WHERE gates.id = gate_id)', profiles),
  ];
  return (await selectPage<ReviewRecord>(sql, { table: 'reviews', conditions }, { limit })).items;
}

export function countRunningReviews(sql: Sql): Promise<number> {
  return count(sql, "SELECT COUNT(*) AS n FROM reviews WHERE status = 'running'");
}

/** Running reviews whose deadline is at or before `time`. */
export async function runningReviewIds(sql: Sql, time: number = Number.MAX_SAFE_INTEGER): Promise<string[]> {
  const rows = await sql.all<{ id: string }>("SELECT id FROM reviews WHERE status = 'running' AND deadline_at <= ?", [
    time,
  ]);
  return rows.map(({ id }) => id);
}
