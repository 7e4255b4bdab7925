import { isDeepStrictEqual } from 'node:util';
import { notFound, Problem } from '../../contract/errors.js';
import {
  DEFAULT_PROFILE,
  type Definitions,
  isNamedBy,
  type ProfileDefinition,
  type RegistrationKind,
} from '../../contract/registrations.js';
import { newSecret } from '../../lib/signature.js';
import { newId } from '../../store/ids.js';
import { dropQueue } from '../../store/outbox.js';
import {
  deleteRegistration,
  findRegistration,
  listRegistrations,
  type Registration,
  replaceSecret,
  saveRegistration,
} from '../../store/registrations.js';
import type { Sql } from '../../store/sql.js';
import type { Store, Transaction } from '../../store/store.js';
import { type DefinitionFault, definitionFaults, isSigned } from './definition-faults.js';
import { type Catalogue, profileFaults } from './profile-faults.js';

export type Entry = Pick<Registration, 'kind' | 'name' | 'definition' | 'secret' | 'source'>;

export const ROTATION_GRACE_MS = 24 * 60 * 60 * 1000;

export interface Registered {
  registration: Registration;
  /** Present only when this call made it. */
  secret?: string;
}

export async function register(
  store: Store,
  actor: string,
  kind: RegistrationKind,
  name: string,
  definition: Definitions[RegistrationKind],
): Promise<Registered> {
  throwFaults(definitionFaults(kind, name, definition));
  return store.write(async (tx) => {
    const existing = await findChangeable(tx, kind, name);
    if (kind === 'profile') throwFaults(profileFaults(definition as ProfileDefinition, await readCatalogue(tx)));
    const made = isSigned(definition) && !existing?.secret ? newSecret() : undefined;
    const registration = await saveEntry(tx, actor, {
      kind,
      name,
      definition,
      secret: existing?.secret ?? made ?? null,
      source: 'api',
    });
    await requireValidProfiles(tx);
    return { registration, secret: made };
  });
}

export async function unregister(store: Store, actor: string, kind: RegistrationKind, name: string): Promise<void> {
  if (kind === 'profile' && name === DEFAULT_PROFILE) {
    throw new Problem('reserved_name', `The profile "${DEFAULT_PROFILE}" always exists. PUT {} to reset it.`);
  }
  await store.write(async (tx) => {
    if (!(await findChangeable(tx, kind, name))) throw notFound(kind);
    await removeEntry(tx, actor, kind, name);
    await requireValidProfiles(tx);
  });
}

/** A new secret changes no judgement, so the revision stays and no review goes stale. */
export function rotateSecret(
  store: Store,
  actor: string,
  kind: RegistrationKind,
  name: string,
  graceMs: number,
): Promise<Registered> {
  return store.write(async (tx) => {
    const existing = await findChangeable(tx, kind, name);
    if (!existing) throw notFound(kind);
    if (!existing.secret)
      throw new Problem('invalid_request', `The ${kind} "${name}" is not called over HTTP, so it has no secret.`);
    const secret = newSecret();
    replaceSecret(tx, existing, secret, tx.now + graceMs);
    tx.record({ type: 'registration.rotated', actor, data: { kind, name, graceMs } });
    return { registration: existing, secret };
  });
}

/**
 * Saving what is there already changes no revision, so a repeated PUT or a restart makes no review stale.
 * It does bring back a disabled webhook.
 */
export async function saveEntry(tx: Transaction, actor: string, entry: Entry): Promise<Registration> {
  const existing = await findRegistration(tx, entry.kind, entry.name);
  if (existing && !existing.disabledAt && isDeepStrictEqual({ ...existing, ...entry }, existing)) return existing;
  // The config file rotates a secret by giving another.
  if (existing?.secret && entry.secret && entry.secret !== existing.secret) {
    replaceSecret(tx, existing, entry.secret, tx.now + ROTATION_GRACE_MS);
  }
  const registration = { ...entry, revision: newId('rev', tx.now), updatedAt: tx.now };
  saveRegistration(tx, registration);
  for (const profile of await listRegistrations(tx, 'profile')) {
    if (isNamedBy(profile.definition, entry)) saveRegistration(tx, { ...profile, revision: newId('rev', tx.now) });
  }
  tx.record({
    type: 'registration.saved',
    actor,
    data: { kind: entry.kind, name: entry.name, revision: registration.revision },
  });
  return registration;
}

export async function removeEntry(tx: Transaction, actor: string, kind: RegistrationKind, name: string): Promise<void> {
  deleteRegistration(tx, kind, name);
  if (kind === 'webhook') await dropQueue(tx, name);
  tx.record({ type: 'registration.deleted', actor, data: { kind, name } });
}

/** Throws, and so undoes the transaction, when a change has broken a profile. */
export async function requireValidProfiles(sql: Sql): Promise<void> {
  const catalogue = await readCatalogue(sql);
  for (const { name, definition } of await listRegistrations(sql, 'profile')) {
    const [fault] = profileFaults(definition, catalogue);
    if (!fault) continue;
    const detail = `This would leave profile "${name}" invalid (${fault.code}: ${fault.message}) Change or delete that profile first.`;
    throw new Problem('in_use', detail, { profile: name });
  }
}

async function readCatalogue(sql: Sql): Promise<Catalogue> {
  const byName = async <Kind extends RegistrationKind>(kind: Kind): Promise<Map<string, Definitions[Kind]>> =>
    new Map((await listRegistrations(sql, kind)).map(({ name, definition }) => [name, definition]));
  return { adapters: await byName('adapter'), verifiers: await byName('verifier') };
}

async function findChangeable(sql: Sql, kind: RegistrationKind, name: string): Promise<Registration | undefined> {
  const existing = await findRegistration(sql, kind, name);
  if (existing?.source !== 'config') return existing;
  throw new Problem('declared_in_config', `The config file declares ${kind} "${name}". Change it there and restart.`);
}

function throwFaults(faults: DefinitionFault[]): void {
  const [first] = faults;
  if (!first) return;
  const errors = faults.map(({ code, path, message }) => ({ code, path: path.join('.'), detail: message }));
  const code = first.code === 'invalid_option' ? 'invalid_request' : first.code;
  throw new Problem(code, faults.map(({ message }) => message).join(' '), { errors });
}
