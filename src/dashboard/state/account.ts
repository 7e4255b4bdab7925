import { ProofgateError } from '../../client/api.js';
import { createClient, type ProofgateClient, unwrap } from '../../client/client.js';
import type { Role } from '../../contract/tokens.js';
import { setClockBy } from './clock.js';
import { Value } from './value.js';

export interface Me {
  id: string;
  name: string;
  role: Role;
}

type Account =
  | { state: 'restoring'; error?: string }
  | { state: 'signed-out'; notice?: string }
  | { state: 'signed-in'; me: Me; client: ProofgateClient };

const TOKEN_KEY = 'proofgate.token';
const REVOKED = 'Your token was revoked or has expired. Sign in again.';
/** Relative to the page, so that a proxy can serve both under a path. */
const url = new URL('.', location.href).href;
const anonymous = createClient({ url });

export const account = new Value<Account>({ state: 'restoring' });

export function api(): ProofgateClient {
  const current = account.get();
  return current.state === 'signed-in' ? current.client : anonymous;
}

/** Only decides what is shown: the service checks the role on each call. */
export function mayAct(least: 'operator' | 'admin' = 'operator'): boolean {
  const current = account.get();
  return current.state === 'signed-in' && (current.me.role === 'admin' || current.me.role === least);
}

/** What the page itself refuses, in words for the user. */
export class InputError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof ProofgateError || error instanceof InputError
    ? error.message
    : 'The service cannot be reached.';
}

export async function signIn(token: string): Promise<void> {
  if (!/^[!-~]+$/.test(token)) throw new InputError('That is not a token. Paste it alone, with nothing around it.');
  const client = createClient({ url, token, fetch: fetchAsAccount });
  const me = await unwrap(client.GET('/v1/me'));
  if (me.role === 'agent') throw new InputError("An agent's token cannot sign in. Use an operator's or a viewer's.");
  localStorage.setItem(TOKEN_KEY, token);
  account.set({ state: 'signed-in', me, client });

  async function fetchAsAccount(request: Request): Promise<Response> {
    const response = await fetch(request, { cache: 'no-store' });
    setClockBy(response);
    if (response.status === 401 && api() === client) signOut(REVOKED);
    return response;
  }
}

export async function signInByCode(code: string): Promise<void> {
  await signIn((await unwrap(anonymous.POST('/v1/sign-in', { body: { code } }))).token);
}

export function signOut(notice?: string): void {
  localStorage.removeItem(TOKEN_KEY);
  account.set({ state: 'signed-out', notice });
}

/** Signs in with the kept token. It is forgotten only when the service refuses it, never for being offline. */
export async function restoreAccount(): Promise<void> {
  const token = localStorage.getItem(TOKEN_KEY);
  if (!token) return account.set({ state: 'signed-out' });
  try {
    await signIn(token);
  } catch (error) {
    if (localStorage.getItem(TOKEN_KEY) !== token) return;
    if (error instanceof InputError) return signOut(error.message);
    if (error instanceof ProofgateError && error.status === 401) return signOut(REVOKED);
    account.set({ state: 'restoring', error: messageOf(error) });
    setTimeout(() => void restoreAccount(), 3000);
  }
}

// Signing in or out in one tab does so in all.
addEventListener('storage', ({ key }) => {
  if (key === TOKEN_KEY || key === null) void restoreAccount();
});
