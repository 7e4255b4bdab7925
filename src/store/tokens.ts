import type { Role, TokenBounds } from '../contract/tokens.js';
import { type Page, type PageRequest, selectPage } from './pages.js';
import { count, json, type Sql } from './sql.js';
import type { Transaction } from './store.js';

export interface TokenRecord {
  id: string;
  hash: string;
  /** A `sign-in` row is a one-time code, which opens no route and can only be exchanged. */
  role: Role | 'sign-in';
  name: string;
  bounds: TokenBounds & { signsInAs?: Role };
  createdAt: number;
  expiresAt: number | null;
}

const isUnexpired = ({ expiresAt }: TokenRecord, now: number): boolean => expiresAt === null || expiresAt > now;

export function insertToken(tx: Transaction, token: TokenRecord): void {
  tx.later(
    'INSERT INTO tokens (id, hash, role, name, bounds_json, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
    [token.id, token.hash, token.role, token.name, json(token.bounds), token.createdAt, token.expiresAt],
  );
}

export function findToken(sql: Sql, id: string): Promise<TokenRecord | undefined> {
  return sql.get('SELECT * FROM tokens WHERE id = ?', [id]);
}

export async function findLiveTokenByHash(sql: Sql, hash: string, now: number): Promise<TokenRecord | undefined> {
  const token =
    (await sql.get<TokenRecord>('SELECT * FROM tokens WHERE hash = ?', [hash])) ??
    (await sql.get<TokenRecord>('SELECT * FROM tokens WHERE previous_hash = ? AND previous_until > ?', [hash, now]));
  return token && isUnexpired(token, now) ? token : undefined;
}

export async function isTokenLive(sql: Sql, id: string, now: number): Promise<boolean> {
  const token = await findToken(sql, id);
  return token !== undefined && isUnexpired(token, now);
}

export function countAdminTokens(sql: Sql): Promise<number> {
  return count(sql, "SELECT COUNT(*) AS n FROM tokens WHERE role = 'admin'");
}

export function listTokens(sql: Sql, page: PageRequest): Promise<Page<TokenRecord>> {
  return selectPage(sql, { table: 'tokens', conditions: [["role <> 'sign-in'"]] }, page);
}

export function replaceTokenHash(tx: Transaction, id: string, hash: string, previousUntil: number): void {
  tx.later('UPDATE tokens SET previous_hash = hash, previous_until = ?, hash = ? WHERE id = ?', [
    previousUntil,
    hash,
    id,
  ]);
}

export function deleteToken(tx: Transaction, id: string): void {
  tx.later('DELETE FROM tokens WHERE id = ?', [id]);
}
