import type { Verdict } from '../contract/verdicts.js';
import { firstIdAt } from './ids.js';
import { type Page, type PageRequest, selectPage } from './pages.js';
import { json, type Sql } from './sql.js';

export interface VerdictRecord {
  id: string;
  session: string | null;
  postedBy: string;
  createdAt: number;
  verdict: Verdict;
}

export const VERDICT_PREFIX = 'verdict';

export async function insertVerdict(
  sql: Sql,
  { id, session, postedBy, createdAt, verdict }: VerdictRecord,
): Promise<void> {
  await sql.run(
    'INSERT INTO verdicts (id, session, posted_by, outcome, created_at, verdict_json) VALUES (?, ?, ?, ?, ?, ?)',
    [id, session, postedBy, verdict.verdict, createdAt, json(verdict)],
  );
  for (const code of new Set(verdict.violations.map((violation) => violation.code))) {
    await sql.run('INSERT INTO verdict_codes (verdict_id, code) VALUES (?, ?)', [id, code]);
  }
}

export function findVerdict(sql: Sql, id: string): Promise<VerdictRecord | undefined> {
  return sql.get('SELECT * FROM verdicts WHERE id = ?', [id]);
}

export interface VerdictFilter extends PageRequest {
  verdict?: string;
  code?: string;
  session?: string;
  since?: number;
  until?: number;
}

export function listVerdicts(sql: Sql, filter: VerdictFilter): Promise<Page<VerdictRecord>> {
  // With a code, its own index gives the order, so a rare code costs no scan.
  const isByCode = filter.code !== undefined && filter.session === undefined;
  const [select, key] = isByCode
    ? ['SELECT verdicts.* FROM verdict_codes JOIN verdicts ON id = verdict_id', 'verdict_id']
    : ['SELECT * FROM verdicts', 'id'];
  return selectPage(
    sql,
    select,
    [
      { column: 'session', value: filter.session },
      isByCode
        ? { column: 'code', value: filter.code }
        : ['(SELECT 1 FROM verdict_codes WHERE verdict_id = id AND code = ?) IS NOT NULL', filter.code],
      { column: 'outcome', value: filter.verdict },
      filter.since !== undefined && [`${key} >= ?`, firstIdAt(VERDICT_PREFIX, filter.since)],
      filter.until !== undefined && [`${key} < ?`, firstIdAt(VERDICT_PREFIX, filter.until)],
    ],
    filter,
    key,
  );
}
