import { type Basis, differingFields } from '../../contract/basis.js';
import type { GateRecord } from '../../store/gates.js';
import type { Profile } from '../../store/opening.js';
import { findRegistration } from '../../store/registrations.js';
import { type SessionRecord, sessionOf } from '../../store/sessions.js';
import type { Sql } from '../../store/sql.js';
import { subjectDigest } from './subject.js';

export function basisOf(
  gate: Pick<GateRecord, 'id' | 'toolExecutionId'>,
  subject: string,
  session: SessionRecord,
  profile: Profile | undefined,
): Basis {
  return {
    gateId: gate.id,
    toolExecutionId: gate.toolExecutionId,
    contextRevision: session.contextRevision,
    securityCeiling: profile?.definition.securityCeiling ?? null,
    policyRevision: profile?.revision ?? 'deleted',
    subjectDigest: subject,
  };
}

/** The fields of a basis that no longer hold. One that changed and changed back counts. */
export async function changedSince(sql: Sql, gate: GateRecord, basis: Basis): Promise<(keyof Basis)[]> {
  const session = await sessionOf(sql, gate);
  const profile = await findRegistration(sql, 'profile', session.profile);
  const live = basisOf(gate, subjectDigest(gate.request), session, profile);
  const changed = new Set(differingFields(basis, live));
  if (session.contextEpoch !== gate.contextEpoch) changed.add('contextRevision');
  return [...changed];
}
