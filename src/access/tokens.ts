import { isAbsolute } from 'node:path';
import { timeOf, timestamp, timestampOrNull } from '../contract/common.js';
import { notFound, Problem } from '../contract/errors.js';
import type { IssuedToken, NewToken, Role, Token } from '../contract/tokens.js';
import { newId } from '../store/ids.js';
import type { Store, Transaction } from '../store/store.js';
import {
  deleteToken,
  findLiveTokenByHash,
  findToken,
  insertToken,
  replaceTokenHash,
  type TokenRecord,
} from '../store/tokens.js';
import { newBearer, sha256 } from './secrets.js';

const SIGN_IN_CODE_MS = 10 * 60 * 1000;
const SIGNED_IN_MS = 24 * 60 * 60 * 1000;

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
  if (bounds.roots?.some((root) => !isAbsolute(root)))
    throw new Problem('invalid_request', 'roots must be absolute paths.');
  await insertToken(tx, record);
  tx.record({ type: 'token.created', actor, data: { tokenId: id, role, name } });
  return { ...tokenView(record), token };
}

/** The token keeps its id, and so its sessions. Its old value works for `graceMs` more. */
export function rotateToken(store: Store, actor: string, id: string, graceMs: number): Promise<IssuedToken> {
  return store.write(async (tx) => {
    const record = await requireToken(tx, id);
    const token = newBearer('pg');
    await replaceTokenHash(tx, id, sha256(token), tx.now + graceMs);
    tx.record({ type: 'token.rotated', actor, data: { tokenId: id, name: record.name, graceMs } });
    return { ...tokenView(record), token };
  });
}

export async function revokeToken(tx: Transaction, actor: string, id: string): Promise<void> {
  const { name } = await requireToken(tx, id);
  await deleteToken(tx, id);
  tx.record({ type: 'token.revoked', actor, data: { tokenId: id, name } });
}

export async function requireToken(sql: Store['read'], id: string): Promise<TokenRecord> {
  const record = await findToken(sql, id);
  if (!record || record.role === 'sign-in') throw notFound('token');
  return record;
}

/** A dashboard link that works once. Its code stands in the fragment, which browsers send to no server. */
export async function newSignInLink(store: Store, serviceUrl: string): Promise<string> {
  const code = newBearer('pgc');
  await store.write((tx) =>
    insertToken(tx, {
      id: newId('token', tx.now),
      hash: sha256(code),
      role: 'sign-in',
      name: 'sign-in link',
      bounds: {},
      createdAt: tx.now,
      expiresAt: tx.now + SIGN_IN_CODE_MS,
    }),
  );
  return `${serviceUrl}/#/sign-in?code=${code}`;
}

export function redeemSignInCode(store: Store, code: string): Promise<IssuedToken> {
  return store.write(async (tx) => {
    const found = await findLiveTokenByHash(tx, sha256(code), tx.now);
    if (found?.role !== 'sign-in') {
      throw new Problem(
        'unauthorized',
        'This sign-in link was used or has expired. Run `proofgate token --link` on the host for another.',
      );
    }
    await deleteToken(tx, found.id);
    return issueToken(tx, found.name, {
      role: 'operator',
      name: 'dashboard',
      expiresAt: timestamp(tx.now + SIGNED_IN_MS),
    });
  });
}
