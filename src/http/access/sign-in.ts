import type { FastifyReply } from 'fastify';
import Type from 'typebox';
import { type Attempt, IdentityProvider, SignInError } from '../../access/oidc.js';
import { newSignInLink, redeemSignInCode } from '../../access/sign-in.js';
import { Nullable, ShortText, Strict } from '../../contract/common.js';
import { Problem } from '../../contract/errors.js';
import { IssuedToken } from '../../contract/tokens.js';
import type { Routes } from '../route.js';

const tags = ['sign-in'];
const config = { access: 'public' } as const;
const BEGIN = '/v1/sign-in/oidc';
const CALLBACK = `${BEGIN}/callback`;
const COOKIE = 'proofgate_sign_in';
const ATTEMPT_SECONDS = 600;

const Methods = Type.Object(
  {
    oidc: Nullable(Type.Object({ label: Type.String(), url: Type.String({ description: 'Send the browser here.' }) })),
  },
  { title: 'SignInMethods' },
);

export const signInRoutes: Routes = (api, { config: { oidc, oidcClientSecret }, store, outbound, reviews, log }) => {
  const provider = oidc && new IdentityProvider({ ...oidc, clientSecret: oidcClientSecret }, outbound);
  const urlOf = (path: string): string => reviews.serviceUrl() + path;

  /** The cookie ties the provider's answer to the browser that asked, so that nobody can be signed in as another. */
  function keep(reply: FastifyReply, attempt: Attempt | undefined): void {
    const { pathname, protocol } = new URL(urlOf(BEGIN));
    const value = attempt ? [attempt.state, attempt.nonce, attempt.verifier].join('.') : '';
    const flags = `HttpOnly; SameSite=Lax${protocol === 'https:' ? '; Secure' : ''}`;
    reply.header(
      'set-cookie',
      `${COOKIE}=${value}; Path=${pathname}; Max-Age=${attempt ? ATTEMPT_SECONDS : 0}; ${flags}`,
    );
  }

  /** A person is looking at these two routes, so a failure goes to the sign-in page. */
  async function redirect(reply: FastifyReply, next: (provider: IdentityProvider) => Promise<string>): Promise<void> {
    if (!provider) throw new Problem('not_found', 'OpenID Connect is not set up. Add oidc to the config file.');
    const url = await next(provider).catch((error: unknown) => {
      if (!(error instanceof SignInError)) throw error;
      log.warn({ reason: error.message }, 'A sign-in failed');
      return urlOf(`/#/sign-in?error=${encodeURIComponent(error.message.toWellFormed())}`);
    });
    await reply.header('cache-control', 'no-store').redirect(url);
  }

  api.get(
    '/v1/sign-in',
    {
      config,
      schema: {
        tags,
        operationId: 'getSignInMethods',
        summary: 'How people can sign in, besides with a token',
        response: { 200: Methods },
      },
    },
    async () => ({ oidc: oidc ? { label: oidc.label, url: urlOf(BEGIN) } : null }),
  );

  api.post(
    '/v1/sign-in',
    {
      config,
      schema: {
        tags,
        operationId: 'signIn',
        summary: "Exchange a one-time link's code for a token that lasts a day",
        body: Strict({ code: ShortText }),
        response: { 200: IssuedToken },
      },
    },
    ({ body }) => redeemSignInCode(store, body.code),
  );

  api.get(
    BEGIN,
    {
      config,
      schema: {
        tags,
        operationId: 'beginSignIn',
        summary: 'Send a browser to the OpenID Connect provider',
        response: { 302: Type.Null({ description: 'To the provider.' }) },
      },
    },
    (_request, reply) =>
      redirect(reply, async (provider) => {
        const { url, attempt } = await provider.begin(urlOf(CALLBACK));
        keep(reply, attempt);
        return url;
      }),
  );

  api.get(
    CALLBACK,
    {
      config,
      schema: {
        tags,
        operationId: 'finishSignIn',
        summary: 'The redirect URI to register with the provider',
        response: {
          302: Type.Null({ description: "To the dashboard's sign-in page, with a one-time code or an error." }),
        },
      },
    },
    ({ headers, url }, reply) =>
      redirect(reply, async (provider) => {
        const attempt = attemptIn(headers.cookie);
        keep(reply, undefined);
        if (!attempt) throw new SignInError('The sign-in took too long, or began in another browser. Try again.');
        const person = await provider.finish(new URL(urlOf(CALLBACK) + url.replace(/^[^?]*/, '')), attempt);
        return newSignInLink(store, urlOf(''), person);
      }),
  );
};

function attemptIn(cookies = ''): Attempt | undefined {
  const [, state, nonce, verifier] =
    new RegExp(`(?:^|; *)${COOKIE}=([\\w-]+)\\.([\\w-]+)\\.([\\w-]+)`).exec(cookies) ?? [];
  return state && nonce && verifier ? { state, nonce, verifier } : undefined;
}
