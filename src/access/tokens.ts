import { isAbsolute } from 'node:path';
import { timeOf, timestamp, timestampOrNull } from '../contract/common.js';
import { notFound, Problem } from '../contract/errors.js';
import type { IssuedToken, NewToken, Role, Token, TokenBounds } from '../contract/tokens.js';
import { newId } from '../store/ids.js';
import type { Store, Transaction } from '../store/store.js';
import { deleteToken, findToken, insertToken, replaceTokenHash, type TokenRecord } from '../store/tokens.js';
import { newBearer, sha256 } from './secrets.js';

const BOUNDS_OF: Record<Role, string[]> = {
  admin: [],
  operator: ['profiles'],
  viewer: ['profiles'],
  agent: ['profiles', 'roots', 'sidecars'],
};

export function tokenView({ id, role, name, bounds, createdAt, expiresAt }: TokenRecord): Token {
  return {
    id,
    role: role as Role,
    name,
    ...bounds,
    createdAt: timestamp(createdAt),
    expiresAt: timestampOrNull(expiresAt),
  };
}

export async function issueToken(
  tx: Transaction,
  actor: string,
  { role, name, expiresAt, ...bounds }: NewToken,
  { id = newId('token', tx.now), token = newBearer('pg') }: { id?: string; token?: string } = {},
): Promise<IssuedToken> {
  const record = {
    id,
    hash: sha256(token),
    role,
    name,
    bounds,
    createdAt: tx.now,
    expiresAt: timeOf(expiresAt) ?? null,
  };
  if (record.expiresAt !== null && !(record.expiresAt > tx.now)) {
    throw new Problem('invalid_request', 'expiresAt has passed. Give a time in the future, or leave it out.');
  }
  requireUsable(role, bounds);
  insertToken(tx, record);
  tx.record({ type: 'token.created', actor, data: { tokenId: id, role, name, profiles: bounds.profiles } });
  return { ...tokenView(record), token };
}

/** A bound that was accepted and ignored would give a token more power than its maker meant. */
export function requireUsable(role: Role, bounds: TokenBounds): void {
  const [unused] = Object.entries(bounds).find(([key, value]) => value && !BOUNDS_OF[role].includes(key)) ?? [];
  if (unused) {
    throw new Problem(
      'invalid_request',
      `${unused} cannot bound a token with the role ${role}. Leave it out, or choose another role.`,
    );
  }
  if (role !== 'agent' && bounds.profiles?.length === 0) {
    throw new Problem('invalid_request', 'profiles is empty. Name at least one, or leave it out for all of them.');
  }
  if (bounds.roots?.some((root) => !isAbsolute(root))) {
    throw new Problem('invalid_request', 'roots must be absolute paths.');
  }
}

/** The token keeps its id, and so its sessions. Its old value works for `graceMs` more. */
export function rotateToken(store: Store, actor: string, id: string, graceMs: number): Promise<IssuedToken> {
  return store.write(async (tx) => {
    const record = await requireToken(tx, id);
    const token = newBearer('pg');
    replaceTokenHash(tx, id, sha256(token), tx.now + graceMs);
    tx.record({ type: 'token.rotated', actor, data: { tokenId: id, name: record.name, graceMs } });
    return { ...tokenView(record), token };
  });
}

export async function revokeToken(tx: Transaction, actor: string, id: string): Promise<void> {
  const { name } = await requireToken(tx, id);
  deleteToken(tx, id);
  tx.record({ type: 'token.revoked', actor, data: { tokenId: id, name } });
}

export async function requireToken(sql: Store['read'], id: string): Promise<TokenRecord> {
  const record = await findToken(sql, id);
  if (!record || record.role === 'sign-in') throw notFound('token');
  return record;
}
