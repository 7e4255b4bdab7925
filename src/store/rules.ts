import type { RuleDetails, RuleScope, Subject } from '../contract/gates.js';
import { oneOf, type Page, type PageRequest, selectPage } from './pages.js';
import { json, type Sql } from './sql.js';
import type { Transaction } from './store.js';

export interface RuleRecord {
  id: string;
  callDigest: string;
  scopeDigest: string;
  scope: RuleScope;
  subject: Subject & RuleDetails;
  gateId: string;
  createdBy: string;
  createdAt: number;
}

export function insertRule(tx: Transaction, rule: RuleRecord): void {
  const { id, callDigest, scopeDigest, scope, subject, gateId, createdBy, createdAt } = rule;
  tx.later(
    `INSERT INTO rules (id, call_digest, scope_digest, profile, session_id, scope_json, subject_json, gate_id,
       created_by, created_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [
      id,
      callDigest,
      scopeDigest,
      scope.profile,
      scope.sessionId,
      json(scope),
      json(subject),
      gateId,
      createdBy,
      createdAt,
    ],
  );
}

export function findRule(sql: Sql, id: string): Promise<RuleRecord | undefined> {
  return sql.get('SELECT * FROM rules WHERE id = ?', [id]);
}

/** The rules for either of two calls, less those that are for another session alone. */
export function rulesForCalls(sql: Sql, digests: [string, string], sessionId: string): Promise<RuleRecord[]> {
  return sql.all('SELECT * FROM rules WHERE call_digest IN (?, ?) AND (session_id IS NULL OR session_id = ?)', [
    ...digests,
    sessionId,
  ]);
}

export function listRules(sql: Sql, filter: PageRequest & { profiles?: readonly string[] }): Promise<Page<RuleRecord>> {
  return selectPage(sql, { table: 'rules', conditions: [oneOf('profile', filter.profiles)] }, filter);
}

export function deleteRule(tx: Transaction, id: string): void {
  tx.later('DELETE FROM rules WHERE id = ?', [id]);
}
