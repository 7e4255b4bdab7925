import { type Caller, isInScope } from '../../access/callers.js';
import { timestamp } from '../../contract/common.js';
import { notFound } from '../../contract/errors.js';
import type { Rule, RuleDetails, RuleScope } from '../../contract/gates.js';
import { excerpt } from '../../shell/mask.js';
import type { GateRecord } from '../../store/gates.js';
import { newId } from '../../store/ids.js';
import { deleteRule, findRule, insertRule, type RuleRecord, rulesForCalls } from '../../store/rules.js';
import { type SessionRecord, sessionOf } from '../../store/sessions.js';
import type { Sql } from '../../store/sql.js';
import type { Store, Transaction } from '../../store/store.js';
import { callDigest, digestOf, subjectOf } from './subject.js';

const SHOWN_TARGETS = 20;

/** Where a rule holds. */
function placeOf({ basis }: GateRecord, session: SessionRecord): Omit<RuleScope, 'subjectDigest'> {
  const { id, tokenId, profile, readRoot, sidecar } = session;
  return {
    profile,
    securityCeiling: basis.securityCeiling,
    readRoot,
    sidecar,
    // Two laptops can have different projects at one path.
    relay: session.relay ? tokenId : undefined,
    // Without a read root nothing says that two sessions are in the same place.
    sessionId: readRoot === null ? id : null,
  };
}

export function matchingRule(
  candidates: RuleRecord[],
  gate: GateRecord,
  session: SessionRecord,
): RuleRecord | undefined {
  return candidates.find(
    ({ scope }) => digestOf({ ...scope, subjectDigest: undefined }) === digestOf(placeOf(gate, session)),
  );
}

export function describeRule({ request, project }: GateRecord): { callDigest: string; details: RuleDetails } {
  const targets = request.requirements.map(({ match }) => match).filter((match) => match !== request.command);
  return {
    callDigest: callDigest(request),
    details: {
      targets: [...new Set(targets)].slice(0, SHOWN_TARGETS).map((target) => excerpt(target)),
      workingDirectory: request.workingDirectory ?? null,
      project,
    },
  };
}

/** Stores the rule for a gate's call, unless it is there already, and gives its id. */
export async function storeRule(tx: Transaction, gate: GateRecord, by: string): Promise<string> {
  const { callDigest: digest, details } = describeRule(gate);
  const [session, candidates] = await Promise.all([
    sessionOf(tx, gate),
    rulesForCalls(tx, [digest, digest], gate.sessionId),
  ]);
  const stored = matchingRule(candidates, gate, session);
  if (stored) return stored.id;

  const id = newId('rule', tx.now);
  const scope = { subjectDigest: digest, ...placeOf(gate, session) };
  const subject = subjectOf(gate.request);
  insertRule(tx, {
    id,
    callDigest: digest,
    scopeDigest: digestOf(scope),
    scope,
    subject: { ...subject, ...details },
    gateId: gate.id,
    createdBy: by,
    createdAt: tx.now,
  });
  tx.record({
    type: 'rule.created',
    actor: by,
    sessionId: gate.sessionId,
    gateId: gate.id,
    data: { ruleId: id, ...subject },
  });
  return id;
}

export async function requireRule(sql: Sql, caller: Caller, id: string): Promise<RuleRecord> {
  const rule = await findRule(sql, id);
  if (!rule || !isInScope(caller, rule.scope.profile)) throw notFound('rule');
  return rule;
}

export function revokeRule(store: Store, caller: Caller, id: string): Promise<void> {
  return store.write(async (tx) => {
    const { scope } = await requireRule(tx, caller, id);
    deleteRule(tx, id);
    tx.record({ type: 'rule.revoked', actor: caller.name, data: { ruleId: id, profile: scope.profile } });
  });
}

export function ruleView({ id, scope, subject, gateId, createdBy, createdAt }: RuleRecord): Rule {
  return { id, ...scope, ...subject, gateId, createdBy, createdAt: timestamp(createdAt) };
}
