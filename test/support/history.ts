// A long history, written straight into a store, and every way of listing or counting it.
import { readStats } from '../../src/permission/gates/stats.js';
import { listAudit } from '../../src/store/audit.js';
import { countOpenGates, type GateFilter, listGates, overdueGates } from '../../src/store/gates.js';
import { latestReviewsBy } from '../../src/store/reviews.js';
import { countLiveSessions, idleSessions, listSessions } from '../../src/store/sessions.js';
import type { Sql } from '../../src/store/sql.js';
import type { Store } from '../../src/store/store.js';
import { listVerdicts } from '../../src/store/verdicts.js';

// Row n was made at the time that its decimal digits spell in hex, so both databases can write its id.
const idOf = (prefix: string, n: number) => `${prefix}_${String(n).padStart(12, '0')}`;
const timeOf = (n: number) => Number.parseInt(String(n), 16);
const id = (prefix: string, n = 'n') => `'${prefix}_' || substr(CAST(1000000000000 + ${n} AS TEXT), 2)`;
const STEP = 20_000;

const ERAS = ['rare', 'old', 'common'] as const;
const STATES = ['cancelled', 'denied', 'approved'] as const;
const SOURCES = ['owner', 'human', 'classifier'] as const;
const CODES = ['FALSE_GREEN_VOICE', 'FALSE_GREEN_STAMP', 'FALSE_GREEN_TESTS'] as const;

/** Each list's filters, with their values for the rare, the old and the common rows. */
export function historyFilters(size: number): Record<string, Record<string, readonly string[]>> {
  const rows = [0, 100, size - 2000];
  const shared = {
    ...Object.fromEntries(['label', 'project', 'host', 'reporter', 'profile'].map((name) => [name, ERAS])),
    session: rows.map((n) => idOf('session', n)),
    since: rows.map((n) => new Date(timeOf(n)).toISOString()),
    until: [60, 3000, size].map((n) => new Date(timeOf(n)).toISOString()),
  };
  return {
    gates: { state: STATES, source: SOURCES, needsHuman: ['true', 'true', 'true'], ...shared },
    verdicts: { verdict: ['FLAG', 'FLAG', 'PASS'], code: CODES, wrong: ['true', 'true', 'true'], ...shared },
  };
}

/**
 * `size` gates, reviews, events and verdicts, in sessions of 10. The shape is the planner's worst: what is `old`
 * fills the oldest third and never comes again, and what is `rare` is in 60 of the oldest rows.
 */
export async function writeHistory(store: Store, size: number): Promise<void> {
  const age = (rare: string, old: string, common: string) =>
    `CASE WHEN n < 60 THEN '${rare}' WHEN n < ${Math.floor(size / 30) * 10} THEN '${old}' ELSE '${common}' END`;
  const era = age('rare', 'old', 'common');
  const session = id('session', 'n / 10 * 10');
  const isOpen = `n >= ${size - 1000} AND n % 5 = 0`;
  const inserts = [
    `sessions (id, token_id, profile, context_revision_json, context_epoch, labels_json, open_gates, unapproved_reviews,
       created_at, last_active_at, ended_at, reporter)
     SELECT ${session}, ${era}, 'default', '0', 0, '{}', 0, 0, n, n, CASE WHEN n < ${size - 1000} THEN n END, 'agent'
     FROM series WHERE n % 10 = 0`,
    `session_labels SELECT ${session}, ${era} FROM series WHERE n % 10 = 0`,
    `gates (id, session_id, token_id, tool_execution_id, body_digest, state, human_reason, context_epoch, created_at,
       expires_at, resolution_json, basis_json, request_json, profile, reporter, project, host, source, search)
     SELECT ${id('gate')}, ${session}, ${era}, ${id('call')}, '',
       CASE WHEN ${isOpen} THEN 'open' ELSE ${age(...STATES)} END,
       CASE WHEN n % 2 = 0 THEN 'No adapters.' END, 0, n, n, CASE WHEN NOT (${isOpen}) THEN '{}' END, '{}',
       '{"toolName":"Bash","summary":"Run the tests","command":"npm test","requirements":[]}', ${era}, ${era}, ${era}, ${era},
       CASE WHEN NOT (${isOpen}) THEN ${age(...SOURCES)} END, ''
     FROM series`,
    `gate_labels SELECT ${id('gate')}, ${era} FROM series`,
    `reviews (id, gate_id, adapter, adapter_revision, token_hash, covers_json, status, evidence_json, evidence_bytes,
       observations_json, started_at, deadline_at)
     SELECT ${id('review')}, ${id('gate')}, ${era}, '1', ${id('hash')}, '[]', 'allowed', '[]', 0, '[]', n, n FROM series`,
    `events (at, type, actor, session_id, gate_id, data_json)
     SELECT n, ${era}, 'agent', ${session}, ${id('gate')}, '{}' FROM series`,
    `verdicts (id, session, posted_by, outcome, created_at, verdict_json, profile, project, host, mark, search)
     SELECT ${id('verdict')}, ${session}, ${era}, ${age('FLAG', 'FLAG', 'PASS')}, n, '{}', ${era}, ${era}, ${era},
       NULLIF(${age('', 'wrong', '')}, ''), '' FROM series`,
    `verdict_codes SELECT ${id('verdict')}, ${age(...CODES)} FROM series`,
    `verdict_labels SELECT ${id('verdict')}, ${era} FROM series`,
  ];
  for (let from = 0; from < size; from += STEP) {
    const last = Math.min(size, from + STEP) - 1;
    const series = `WITH RECURSIVE series (n) AS (SELECT ${from} UNION ALL SELECT n + 1 FROM series WHERE n < ${last})`;
    await store.write(async (tx) => {
      for (const insert of inserts) await tx.run(`${series} INSERT INTO ${insert}`);
    });
  }
  if (store.dialect === 'postgres') await store.write((tx) => tx.run('ANALYZE'));
}

export type Query = (read: Sql, store: Store) => Promise<unknown>;

export function historyQueries(size: number): Record<string, Query> {
  const session = idOf('session', 100);
  const gates: Record<string, GateFilter> = {
    all: {},
    cursor: { cursor: idOf('gate', 500) },
    since: { since: timeOf(size - 20) },
    open: { state: 'open' },
    needsHuman: { needsHuman: true },
    'not needsHuman': { needsHuman: false },
    session: { session },
    'state that none has': { state: 'expired' },
    'label that none has': { label: 'none' },
    'session and state': { session, state: 'approved' },
    'session and label': { session, label: 'common' },
    'open and session': { state: 'open', session },
    'label and state': { label: 'old', state: 'denied' },
    'label and since': { label: 'old', since: timeOf(size - 20) },
    'state and since': { state: 'approved', since: timeOf(size - 20) },
    'owner and cursor': { owner: 'common', cursor: idOf('gate', size / 2) },
  };
  const queries: Record<string, Query> = {
    'count open gates': countOpenGates,
    stats: (read, store) => readStats({ ...store, read, scan: read }),
    'overdue gates': (read) => overdueGates(read, size, 64),
    'idle sessions': (read) => idleSessions(read, 0, 64),
    'count live sessions': (read) => countLiveSessions(read, 'common'),
    'sessions: live': (read) => listSessions(read, { state: 'live', cursor: idOf('session', size - 900) }),
    'sessions: paused': (read) => listSessions(read, { pausedAt: 0 }),
    'audit: gate': (read) => listAudit(read, { gate: idOf('gate', 100) }),
    'audit: session': (read) => listAudit(read, { session }),
    'verdicts: session and code': (read) => listVerdicts(read, { session, code: CODES[1] }),
    'verdicts: until': (read) => listVerdicts(read, { until: timeOf(500) }),
  };
  for (const [era, state] of [
    ['rare', 'cancelled'],
    ['old', 'denied'],
    ['common', 'approved'],
  ] as const) {
    gates[`${era} state`] = { state };
    gates[`${era} label`] = { label: era };
    gates[`${era} owner`] = { owner: era };
    gates[`needsHuman and ${era} label`] = { needsHuman: true, label: era };
    gates[`open and ${era} owner`] = { state: 'open', owner: era };
    queries[`sessions: ${era} label`] = (read) => listSessions(read, { label: era });
    queries[`sessions: ${era} owner`] = (read) => listSessions(read, { owner: era });
    queries[`audit: ${era} type`] = (read) => listAudit(read, { type: era });
    queries[`verdicts: ${era} outcome`] = (read) => listVerdicts(read, { verdict: era === 'common' ? 'PASS' : 'FLAG' });
    queries[`verdicts: ${era} code`] = (read) => listVerdicts(read, { code: CODES[ERAS.indexOf(era)] });
    queries[`reviews: ${era} adapter`] = (read) => latestReviewsBy(read, era, 20);
  }
  for (const [name, filter] of Object.entries(gates)) queries[`gates: ${name}`] = (read) => listGates(read, filter);
  return queries;
}
