import { timestamp } from '../contract/common.js';
import { Problem } from '../contract/errors.js';
import type { IssuedToken, Role } from '../contract/tokens.js';
import { newId } from '../store/ids.js';
import type { Store } from '../store/store.js';
import { deleteToken, findLiveTokenByHash, insertToken } from '../store/tokens.js';
import { newBearer, sha256 } from './secrets.js';
import { issueToken, requireUsable } from './tokens.js';

const CODE_MS = 10 * 60 * 1000;
const SIGNED_IN_MS = 24 * 60 * 60 * 1000;

/** Who a sign-in is for. The audit log shows the name. */
export interface Person {
  name: string;
  role: Role;
  profiles?: string[];
}

/** A dashboard link that works once. Its code stands in the fragment, which browsers send to no server. */
export async function newSignInLink(
  store: Store,
  serviceUrl: string,
  { name = 'dashboard', role = 'operator', profiles }: Partial<Person> = {},
): Promise<string> {
  requireUsable(role, { profiles });
  const code = newBearer('pgc');
  await store.write(async (tx) =>
    insertToken(tx, {
      id: newId('token', tx.now),
      hash: sha256(code),
      role: 'sign-in',
      name,
      bounds: { profiles, signsInAs: role },
      createdAt: tx.now,
      expiresAt: tx.now + CODE_MS,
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
        'This sign-in link was used or has expired. For another, run "proofgate token --link" on the host.',
      );
    }
    deleteToken(tx, found.id);
    const { name, bounds } = found;
    const { signsInAs: role = 'operator', profiles } = bounds;
    return issueToken(tx, name, { role, name, profiles, expiresAt: timestamp(tx.now + SIGNED_IN_MS) });
  });
}
