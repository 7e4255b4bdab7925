import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { unwrap } from '../../client/client.js';
import { Brand } from '../parts/icons.js';
import { Failure, Loading } from '../parts/states.js';
import { account, api, messageOf, signIn, signInByCode } from '../state/account.js';
import { useOnce } from '../state/resource.js';
import { linkTo, replaceRoute, route } from '../state/route.js';
import { useValue } from '../state/value.js';

export function SignIn(): VNode {
  const current = useValue(account);
  const { page, query } = useValue(route);
  const oidc = useOnce(() => unwrap(api().GET('/v1/sign-in'))).data?.oidc;
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), [current.state]);
  const [token, setToken] = useState('');
  const [attempt, setAttempt] = useState<{ busy?: boolean; error?: string }>({});

  async function run(signingIn: Promise<void>): Promise<void> {
    setAttempt({ busy: true });
    try {
      await signingIn;
      if (route.get().page === 'sign-in') replaceRoute(linkTo(''));
    } catch (error) {
      setAttempt({ error: messageOf(error) });
    }
  }

  useLayoutEffect(() => {
    document.title = 'Sign in · Proofgate';
    if (page !== 'sign-in' || !(query.code ?? query.error)) return;
    replaceRoute(linkTo('sign-in'));
    if (query.code) void run(signInByCode(query.code));
    else setAttempt({ error: query.error });
  }, [page, query.code, query.error]);

  if (current.state === 'restoring') {
    return (
      <main class="door">
        <Brand />
        {current.error ? <Failure error={`${current.error} Trying again…`} /> : <Loading />}
      </main>
    );
  }
  const error = attempt.error ?? (current.state === 'signed-out' ? current.notice : undefined);
  return (
    <main class="door">
      <Brand />
      <form
        class="card panel"
        onSubmit={(event) => {
          event.preventDefault();
          void run(signIn(token.trim()));
        }}
      >
        <h1>Sign in</h1>
        {error && <Failure error={error} />}
        {oidc && (
          <a class="button primary" href={oidc.url}>
            Sign in with {oidc.label}
          </a>
        )}
        <label class="field">
          <span>Token</span>
          {/* It has no name, so no submission of the form could put it in a URL. */}
          <input
            ref={field}
            type="password"
            required
            autocomplete="off"
            value={token}
            onInput={(event) => setToken(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class={oidc ? undefined : 'primary'} disabled={attempt.busy}>
          Sign in
        </button>
        {current.state === 'signed-in' && <a href={linkTo('')}>Stay signed in as {current.me.name}</a>}
      </form>
      <p class="muted small">
        On the service's host, <code>proofgate token --link</code> prints a one-time link that signs you in.
      </p>
    </main>
  );
}
