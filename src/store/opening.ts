import type { Registration } from './registrations.js';
import type { SessionRecord } from './sessions.js';
import type { Sql } from './sql.js';
import type { Transaction } from './store.js';

export type Profile = Pick<Registration<'profile'>, 'revision' | 'definition'>;

export interface SessionPolicy {
  /** Undefined when the session's profile was deleted. */
  profile: Profile | undefined;
  /** Among them are all that the profile names. */
  adapters: Registration<'adapter'>[];
  /** Counted only where there are adapters. */
  runningReviews: number;
}

/** A session, with what decides how a call in it opens. */
export interface Prospect extends SessionRecord {
  /** The gate that this execution has opened before. */
  earlierGateId: string | null;
  /** Any one of the rules that are stored for the call, wherever it holds. */
  someRuleId: string | null;
  profileRevision: string | null;
  profileDefinition: Profile['definition'];
}

type Adapter = Registration<'adapter'> & { running: number };

const RULE = 'SELECT id FROM rules WHERE call_digest = ? AND (session_id IS NULL OR session_id = sessions.id) LIMIT 1';
const PROSPECT = `SELECT sessions.*, revision AS profile_revision, definition_json AS profile_definition_json,
    (SELECT id FROM gates WHERE session_id = sessions.id AND tool_execution_id = ?) AS earlier_gate_id,
    COALESCE((${RULE}), (${RULE})) AS some_rule_id
  FROM sessions LEFT JOIN registrations ON kind = 'profile' AND name = profile WHERE id = ?`;

export function findProspect(
  sql: Sql,
  sessionId: string,
  executionId: string,
  [callDigest, subjectDigest]: [string, string],
): Promise<Prospect | undefined> {
  return sql.get(PROSPECT, [executionId, callDigest, subjectDigest, sessionId]);
}

/** It needs only the session's id, so it can travel with the read of the session itself. */
export function adaptersOfSession(sql: Sql, sessionId: string): Promise<Adapter[]> {
  return sql.all(
    `SELECT adapter.*, (SELECT COUNT(*) FROM reviews WHERE status = 'running') AS running FROM registrations AS adapter
     WHERE kind = 'adapter' AND (
       SELECT definition_json FROM sessions JOIN registrations ON kind = 'profile' AND name = profile WHERE id = ?
     ) LIKE '%"' || adapter.name || '"%'`,
    [sessionId],
  );
}

export function profileOf({ profileRevision: revision, profileDefinition: definition }: Prospect): Profile | undefined {
  return revision === null ? undefined : { revision, definition };
}

/** A session and its profile as they were read some time ago. */
export interface Guess {
  session: SessionRecord;
  profile: Profile;
}

const COUNT_AS_GUESSED = `UPDATE sessions SET last_active_at = ?, open_gates = CASE
    WHEN open_gates < ? AND ended_at IS NULL AND context_epoch = ? AND COALESCE(paused_until, 0) = ?
      AND (SELECT revision FROM registrations WHERE kind = 'profile' AND name = profile) = ?
      AND NOT EXISTS (${RULE}) AND NOT EXISTS (${RULE})
    THEN open_gates + 1 END
  WHERE id = ?`;

/**
 * Counts a new gate in its session. Unless all is as guessed, the session has room and no rule is stored for the call,
 * the count would be null, and so the transaction fails. An execution that has a gate fails it too, by the unique index.
 */
export function countGateAsGuessed(
  tx: Transaction,
  { session, profile }: Guess,
  digests: [string, string],
  mostOpen: number,
): void {
  const { id, contextEpoch, pausedUntil } = session;
  tx.later(COUNT_AS_GUESSED, [tx.now, mostOpen, contextEpoch, pausedUntil ?? 0, profile.revision, ...digests, id]);
}

/** Without the copy of its profile, which can be large. */
export function sessionIn({
  earlierGateId,
  someRuleId,
  profileRevision,
  profileDefinition,
  ...session
}: Prospect): SessionRecord {
  return session;
}
