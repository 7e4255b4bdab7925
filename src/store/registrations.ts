import { type Definitions, isNamedBy, type RegistrationKind } from '../contract/registrations.js';
import { json, type Sql } from './sql.js';
import type { Transaction } from './store.js';

export interface Registration<Kind extends RegistrationKind = RegistrationKind> {
  kind: Kind;
  name: string;
  definition: Definitions[Kind];
  /** Kept as it is, because calls are signed with it. */
  secret: string | null;
  /** After a rotation, calls are signed with this one too, until that time. */
  previousSecret?: string | null;
  previousUntil?: number | null;
  /** When a webhook answered 410. */
  disabledAt?: number | null;
  /** The end of a webhook's `Retry-After`. */
  resumeAt?: number | null;
  /** New on every change. A profile's is the policy revision. */
  revision: string;
  source: 'api' | 'config' | 'builtin';
  updatedAt: number;
}

export function findRegistration<Kind extends RegistrationKind>(
  sql: Sql,
  kind: Kind,
  name: string,
): Promise<Registration<Kind> | undefined> {
  return sql.get('SELECT * FROM registrations WHERE kind = ? AND name = ?', [kind, name]);
}

export function listRegistrations<Kind extends RegistrationKind>(sql: Sql, kind: Kind): Promise<Registration<Kind>[]> {
  return sql.all('SELECT * FROM registrations WHERE kind = ? ORDER BY name', [kind]);
}

/** The same, confined to some profiles and the adapters and verifiers that they name. */
export async function visibleRegistrations<Kind extends RegistrationKind>(
  sql: Sql,
  kind: Kind,
  profiles: readonly string[] | undefined,
): Promise<Registration<Kind>[]> {
  const all = await listRegistrations(sql, kind);
  if (!profiles) return all;
  const own = (await listRegistrations(sql, 'profile')).filter(({ name }) => profiles.includes(name));
  return all.filter((entry) =>
    own.some(({ name, definition }) => (kind === 'profile' ? name === entry.name : isNamedBy(definition, entry))),
  );
}

export function saveRegistration(tx: Transaction, entry: Registration): void {
  tx.later(
    `INSERT INTO registrations (kind, name, definition_json, secret, revision, source, updated_at)
     VALUES (?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT (kind, name) DO UPDATE SET definition_json = excluded.definition_json, secret = excluded.secret,
       revision = excluded.revision, source = excluded.source, updated_at = excluded.updated_at,
       disabled_at = NULL, resume_at = NULL`,
    [entry.kind, entry.name, json(entry.definition), entry.secret, entry.revision, entry.source, entry.updatedAt],
  );
}

export function replaceSecret(
  tx: Transaction,
  { kind, name }: Registration,
  secret: string,
  previousUntil: number,
): void {
  tx.later(
    'UPDATE registrations SET previous_secret = secret, previous_until = ?, secret = ? WHERE kind = ? AND name = ?',
    [previousUntil, secret, kind, name],
  );
}

export function deleteRegistration(tx: Transaction, kind: RegistrationKind, name: string): void {
  tx.later('DELETE FROM registrations WHERE kind = ? AND name = ?', [kind, name]);
}
