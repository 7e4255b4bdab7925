import type { Registration } from './registrations.js';
import type { Sql } from './sql.js';

export interface SessionPolicy {
  /** Undefined when the session's profile was deleted. */
  profile: Registration<'profile'> | undefined;
  /** Among them are all that the profile names. */
  adapters: Registration<'adapter'>[];
  /** Counted only where there are adapters. */
  runningReviews: number;
}

/** It needs only the session's id, so it can travel with the read of the session itself. */
export async function policyOfSession(sql: Sql, sessionId: string): Promise<SessionPolicy> {
  const profileName = '(SELECT profile FROM sessions WHERE id = ?)';
  const rows = await sql.all<Registration & { running: number }>(
    `SELECT profile.*, 0 AS running FROM registrations AS profile WHERE kind = 'profile' AND name = ${profileName}
     UNION ALL
     SELECT adapter.*, (SELECT COUNT(*) FROM reviews WHERE status = 'running') FROM registrations AS adapter
     WHERE kind = 'adapter' AND (SELECT definition_json FROM registrations WHERE kind = 'profile' AND name = ${profileName})
       LIKE '%"' || adapter.name || '"%'`,
    [sessionId, sessionId],
  );
  const adapters = rows.filter(({ kind }) => kind === 'adapter');
  return {
    profile: rows.find(({ kind }) => kind === 'profile') as Registration<'profile'> | undefined,
    adapters: adapters as Registration[] as Registration<'adapter'>[],
    runningReviews: adapters[0]?.running ?? 0,
  };
}
