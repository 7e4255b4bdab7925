import { rmSync, writeFileSync } from 'node:fs';
import { SERVICE } from '../contract/log.js';
import type { Store } from '../store/store.js';
import { countAdminTokens, deleteToken, findLiveTokenByHash } from '../store/tokens.js';
import { sha256 } from './secrets.js';
import { issueToken } from './tokens.js';

// A fixed id, so that a new value of the variable replaces the old one and keeps its sessions.
const FROM_VARIABLE = 'token_0';

/** Makes sure that someone can administer the service. Gives the token when it had to make one. */
export function ensureAdminToken(store: Store, given: string | undefined, file: string): Promise<string | undefined> {
  return store.write(async (tx) => {
    if (given !== undefined) {
      if ((await findLiveTokenByHash(tx, sha256(given), tx.now))?.hash === sha256(given)) return undefined;
      deleteToken(tx, FROM_VARIABLE);
      await issueToken(tx, SERVICE, { role: 'admin', name: 'admin' }, { id: FROM_VARIABLE, token: given });
      return undefined;
    }
    if ((await countAdminTokens(tx)) > 0) return undefined;
    const { token } = await issueToken(tx, SERVICE, { role: 'admin', name: 'admin' });
    // Written before the commit, so that the store never holds a first token that nobody has.
    rmSync(file, { force: true });
    writeFileSync(file, `${token}\n`, { mode: 0o600, flag: 'wx', flush: true });
    return token;
  });
}
