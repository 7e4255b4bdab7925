import type * as Client from 'openid-client';
import { excerpt } from '../lib/mask.js';
import { isLoopback, type Outbound } from '../lib/outbound/index.js';
import type { Person } from './sign-in.js';

export interface ProviderSettings {
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  scope: string;
  groupsClaim: string;
  nameClaim: string;
  allowInsecure: boolean;
  groups: Record<string, Omit<Person, 'name'>>;
}

/** The secrets of one sign-in, which its browser keeps until the provider sends it back. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

/** Its message is for the person who tried to sign in. */
export class SignInError extends Error {
  override readonly name = 'SignInError';
}

const ROLES_BY_POWER = ['admin', 'operator', 'viewer'];
const TIMEOUT_SECONDS = 10;

/** Signs people in with the authorization code flow. It keeps no state, so any replica can finish what another began. */
export class IdentityProvider {
  #discovered: Promise<Client.Configuration> | undefined;

  constructor(
    private readonly settings: ProviderSettings,
    private readonly outbound: Outbound,
  ) {}

  async begin(redirectUri: string): Promise<{ url: string; attempt: Attempt }> {
    const [client, configuration] = await this.#connect();
    const attempt = {
      state: client.randomState(),
      nonce: client.randomNonce(),
      verifier: client.randomPKCECodeVerifier(),
    };
    const url = client.buildAuthorizationUrl(configuration, {
      redirect_uri: redirectUri,
      scope: this.settings.scope,
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await client.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, attempt };
  }

  /** `returned` is the redirect URI with the query that the provider gave it. */
  async finish(returned: URL, { state, nonce, verifier }: Attempt): Promise<Person> {
    const [client, configuration] = await this.#connect();
    const { groupsClaim, nameClaim } = this.settings;
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await client.authorizationCodeGrant(configuration, returned, checks).catch(refused);
    const identity = tokens.claims();
    if (!identity) throw new SignInError('The provider gave no ID token. Add openid to oidc.scope.');
    // Many providers keep the ID token small, and give the rest only when asked.
    const isWhole =
      (groupsClaim in identity && nameClaim in identity) || !configuration.serverMetadata().userinfo_endpoint;
    const more = isWhole
      ? {}
      : await client.fetchUserInfo(configuration, tokens.access_token, identity.sub).catch(refused);
    return personOf({ ...more, ...identity }, this.settings);
  }

  /** The library loads, and the provider is asked, at the first sign-in: the service must start while it is down. */
  async #connect(): Promise<[typeof Client, Client.Configuration]> {
    const client = await import('openid-client');
    const { issuer, clientId, clientSecret, allowInsecure } = this.settings;
    const url = new URL(issuer);
    const authentication = clientSecret === undefined ? client.None() : client.ClientSecretBasic(clientSecret);
    const mayBePlain = allowInsecure || isLoopback(url.hostname);
    this.#discovered ??= client.discovery(url, clientId, undefined, authentication, {
      timeout: TIMEOUT_SECONDS,
      execute: [client.enableNonRepudiationChecks, ...(mayBePlain ? [client.allowInsecureRequests] : [])],
      [client.customFetch]: (target, init) =>
        this.outbound.fetch(target, {
          ...init,
          body: init.body instanceof URLSearchParams ? init.body.toString() : undefined,
        }),
    });
    const configuration = await this.#discovered.catch((cause: Error) => {
      this.#discovered = undefined;
      throw new SignInError(`The provider at ${issuer} cannot be used: ${excerpt(cause.message, 200)}.`, { cause });
    });
    return [client, configuration];
  }
}

function refused(cause: Error & { error?: string }): never {
  throw new SignInError(`The provider did not sign you in: ${excerpt(cause.error ?? cause.message, 200)}.`, { cause });
}

/** Of a person's groups, those with the highest role count, and their profiles add up. */
export function personOf(
  claims: Record<string, unknown>,
  { groups, groupsClaim, nameClaim }: Pick<ProviderSettings, 'groups' | 'groupsClaim' | 'nameClaim'>,
): Person {
  // An address that the provider has not verified could be anybody's.
  const stated = nameClaim === 'email' && String(claims.email_verified) === 'false' ? undefined : claims[nameClaim];
  const name = (typeof stated === 'string' && stated ? stated : String(claims.sub))
    .replace(/\p{Cc}/gu, ' ')
    .slice(0, 256);
  const memberOf = [claims[groupsClaim]].flat();
  const grants = Object.entries(groups).flatMap(([group, grant]) => (memberOf.includes(group) ? [grant] : []));
  const best = ROLES_BY_POWER.map((role) => grants.filter((grant) => grant.role === role)).find(
    (some) => some.length > 0,
  );
  if (!best?.[0]) {
    const cause =
      groupsClaim in claims
        ? 'is in no group that may use Proofgate. Ask an admin to add one under oidc.groups'
        : `came with no "${groupsClaim}" claim. Ask an admin to check oidc.scope and oidc.groupsClaim`;
    throw new SignInError(`${name} ${cause}.`);
  }
  const isBound = best.every(({ profiles }) => profiles);
  return {
    name,
    role: best[0].role,
    profiles: isBound ? [...new Set(best.flatMap(({ profiles = [] }) => profiles))] : undefined,
  };
}
