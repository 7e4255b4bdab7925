import type { Feedback } from '../contract/reports.js';
import type { Labels } from '../contract/sessions.js';
import type { Verdict } from '../contract/verdicts.js';
import type { EventRecord } from './events.js';
import { addLabels } from './labels.js';
import { isShortId, type Listed, type OriginFilter, searchText, selectionOf, shortIdIn } from './origins.js';
import { type Page, type Selection, selectPage } from './pages.js';
import { json, type Sql } from './sql.js';
import type { Transaction } from './store.js';

export interface VerdictRecord {
  id: string;
  session: string | null;
  postedBy: string;
  profile: string | null;
  project: string | null;
  host: string | null;
  labels: Labels;
  reportKey: string | null;
  feedback: Feedback | null;
  createdAt: number;
  verdict: Verdict;
}

export const VERDICT_PREFIX = 'verdict';

export const VERDICTS: Listed = {
  table: 'verdicts',
  prefix: VERDICT_PREFIX,
  reporterColumn: 'posted_by',
  sessionColumn: 'session',
  largeColumn: 'verdict_json',
};

export function codesOf({ violations }: Verdict): string[] {
  return [...new Set(violations.map(({ code }) => code))];
}

export function searchTextOfVerdict({ violations, claims }: Verdict): string {
  return searchText([...violations, ...claims].map(({ quote }) => quote));
}

export function insertVerdict(tx: Transaction, record: VerdictRecord): void {
  const { id, verdict } = record;
  tx.later(
    `INSERT INTO verdicts (id, session, posted_by, profile, project, host, labels_json, report_key, created_at, outcome,
       verdict_json, search)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [
      id,
      record.session,
      record.postedBy,
      record.profile,
      record.project,
      record.host,
      json(record.labels),
      record.reportKey,
      record.createdAt,
      verdict.verdict,
      json(verdict),
      searchTextOfVerdict(verdict),
    ],
  );
  for (const code of codesOf(verdict)) {
    tx.later('INSERT INTO verdict_codes (verdict_id, code) VALUES (?, ?)', [id, code]);
  }
  addLabels(tx, 'verdict', id, record.labels);
}

export function findVerdict(sql: Sql, id: string): Promise<VerdictRecord | undefined> {
  return sql.get('SELECT * FROM verdicts WHERE id = ?', [id]);
}

export async function verdictIdOfReport(sql: Sql, reportKey: string): Promise<string | undefined> {
  return (await sql.get<{ id: string }>('SELECT id FROM verdicts WHERE report_key = ?', [reportKey]))?.id;
}

export function setFeedback(tx: Transaction, id: string, feedback: Feedback): void {
  const mark = feedback.wrong ? 'wrong' : null;
  tx.later('UPDATE verdicts SET feedback_json = ?, mark = ? WHERE id = ?', [json(feedback), mark, id]);
}

function mentioning(id: string): string {
  return `%"verdictId":"${id}"%`;
}

/** The audit entry that quotes a flagged verdict. No index leads to it, so this can read every flag's entry. */
export function findFlagEvent(sql: Sql, id: string): Promise<EventRecord | undefined> {
  return sql.get("SELECT * FROM events WHERE type = 'verdict.flagged' AND data_json LIKE ? LIMIT 1", [mentioning(id)]);
}

/** Removes a verdict, its quotes in its audit entry, and the notifications of it that are still to be sent. */
export function deleteVerdict(tx: Transaction, id: string, flagEvent: EventRecord | undefined): void {
  tx.later('DELETE FROM verdicts WHERE id = ?', [id]);
  tx.later('DELETE FROM outbox WHERE event_json LIKE ?', [mentioning(id)]);
  if (!flagEvent) return;
  const data = { ...flagEvent.data, quote: undefined, evidence: undefined };
  tx.later('UPDATE events SET data_json = ? WHERE id = ?', [json(data), flagEvent.id]);
}

export interface VerdictFilter extends OriginFilter {
  verdict?: string;
  code?: string;
  wrong?: boolean;
}

export function selectVerdicts(filter: VerdictFilter): Selection {
  const { session, wrong } = filter;
  return selectionOf(VERDICTS, filter, [
    { column: isShortId(session) ? shortIdIn('session') : 'session', value: session },
    { column: 'code', value: filter.code, side: { table: 'verdict_codes', key: 'verdict_id' } },
    { column: 'outcome', value: filter.verdict },
    wrong === true && { column: 'mark', value: 'wrong' },
    wrong === false && ['mark IS NULL'],
  ]);
}

export function listVerdicts(sql: Sql, filter: VerdictFilter): Promise<Page<VerdictRecord>> {
  return selectPage(sql, selectVerdicts(filter), filter);
}
