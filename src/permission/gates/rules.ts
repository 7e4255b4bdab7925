import { timestamp } from '../../contract/common.js';
import { notFound } from '../../contract/errors.js';
import type { Rule, RuleScope } from '../../contract/gates.js';
import type { GateRecord } from '../../store/gates.js';
import { newId } from '../../store/ids.js';
import { deleteRule, findRuleByScope, insertRule, type RuleRecord } from '../../store/rules.js';
import { type SessionRecord, sessionOf } from '../../store/sessions.js';
import type { Sql } from '../../store/sql.js';
import type { Store, Transaction } from '../../store/store.js';
import { digestOf, subjectOf } from './subject.js';

function scopeOf({ basis }: GateRecord, { id, profile, readRoot, sidecar }: SessionRecord): RuleScope {
  const { subjectDigest, securityCeiling } = basis;
  // Without a read root nothing says that two sessions are in the same place.
  return { subjectDigest, profile, securityCeiling, readRoot, sidecar, sessionId: readRoot === null ? id : null };
}

export function matchingRule(sql: Sql, gate: GateRecord, session: SessionRecord): Promise<RuleRecord | undefined> {
  return findRuleByScope(sql, digestOf(scopeOf(gate, session)));
}

export async function storeRule(tx: Transaction, gate: GateRecord, by: string): Promise<void> {
  const scope = scopeOf(gate, await sessionOf(tx, gate));
  const subject = subjectOf(gate.request);
  const id = newId('rule', tx.now);
  if (
    await insertRule(tx, {
      id,
      scopeDigest: digestOf(scope),
      scope,
      subject,
      gateId: gate.id,
      createdBy: by,
      createdAt: tx.now,
    })
  ) {
    tx.record({
      type: 'rule.created',
      actor: by,
      sessionId: gate.sessionId,
      gateId: gate.id,
      data: { ruleId: id, ...subject },
    });
  }
}

export function revokeRule(store: Store, actor: string, id: string): Promise<void> {
  return store.write(async (tx) => {
    if (!(await deleteRule(tx, id))) throw notFound('rule');
    tx.record({ type: 'rule.revoked', actor, data: { ruleId: id } });
  });
}

export function ruleView({ id, scope, subject, gateId, createdBy, createdAt }: RuleRecord): Rule {
  return { id, ...scope, ...subject, gateId, createdBy, createdAt: timestamp(createdAt) };
}
