import { Problem } from '../contract/errors.js';
import type { Role, TokenBounds } from '../contract/tokens.js';
import { reviewIdOfToken } from '../store/reviews.js';
import type { Store } from '../store/store.js';
import { findLiveTokenByHash } from '../store/tokens.js';
import { sha256 } from './secrets.js';

/** Whoever holds a token. For a review token, `id` is the review's. */
export interface Caller {
  id: string;
  role: Role | 'review';
  name: string;
  bounds: TokenBounds;
}

/** Nothing is cached, so a revoked token stops working on every replica at once. */
export async function identify(store: Store, bearer: string): Promise<Caller | undefined> {
  const hash = sha256(bearer);
  const token = await findLiveTokenByHash(store.read, hash, store.now());
  if (token)
    return token.role === 'sign-in'
      ? undefined
      : { id: token.id, role: token.role, name: token.name, bounds: token.bounds };
  const reviewId = await reviewIdOfToken(store.read, hash);
  return reviewId === undefined ? undefined : { id: reviewId, role: 'review', name: reviewId, bounds: {} };
}

/** The token whose sessions this caller is confined to. Only agents are confined. */
export function ownerFilter(caller: Caller): string | undefined {
  return caller.role === 'agent' ? caller.id : undefined;
}

/** The only profiles that a person may see, or undefined for all. 0.1.0 stored empty lists, which bound nothing. */
export function scopeOf({ role, bounds: { profiles } }: Caller): readonly string[] | undefined {
  return (role === 'operator' || role === 'viewer') && profiles?.length ? profiles : undefined;
}

/** The profiles that a list is confined to: the one that was asked for, within the caller's scope. */
export function profilesFor(caller: Caller, asked: string | undefined): readonly string[] | undefined {
  return asked === undefined ? scopeOf(caller) : [asked].filter((profile) => isInScope(caller, profile));
}

export function isInScope(caller: Caller, profile: string | null | undefined): boolean {
  return scopeOf(caller)?.some((own) => own === profile) ?? true;
}

/** For a session or a gate. */
export function maySee(caller: Caller, { tokenId, profile }: { tokenId: string; profile: string }): boolean {
  return caller.role === 'agent' ? caller.id === tokenId : isInScope(caller, profile);
}

/** Throws unless the token's bounds let it choose this profile or sidecar. */
export function requireAllowed(thing: string, name: string, allowed: string[] | undefined): void {
  if (!allowed || allowed.includes(name)) return;
  throw new Problem(
    'forbidden',
    `This token may not choose ${thing} "${name}". It may choose: ${allowed.join(', ') || 'none'}.`,
  );
}
