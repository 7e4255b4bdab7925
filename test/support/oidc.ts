import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';

export const CLIENT = { id: 'proofgate', secret: 'a-secret-for-tests' };

/** A real OpenID Connect provider on loopback. `people` maps each login to its claims, and any password will do. */
export async function startProvider(people: Record<string, object>) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    issuer,
    /** The settings of a service that uses it, less its groups. */
    config: { issuer, clientId: CLIENT.id, clientSecretEnv: 'OIDC_SECRET', scope: 'openid email groups' },
    env: { OIDC_SECRET: CLIENT.secret },
    /** Starts to answer, once the service's address is known. */
    admit(serviceUrl: string) {
      const provider = new Provider(issuer, {
        clients: [
          {
            client_id: CLIENT.id,
            client_secret: CLIENT.secret,
            redirect_uris: [`${serviceUrl}/v1/sign-in/oidc/callback`],
          },
        ],
        claims: { openid: ['sub'], email: ['email', 'email_verified'], groups: ['groups'] },
        cookies: { keys: ['a-key-for-tests'] },
        ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
        findAccount: (_context: unknown, sub: string) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
      });
      server.removeAllListeners('request').on('request', provider.callback());
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Follows redirects and fills in the provider's forms as a browser would, up to the first URL that `stop` accepts. */
export async function browse(
  start: string,
  login: string,
  stop: (url: string) => boolean,
  cookies = new Map<string, string>(),
) {
  let url = start;
  let body: URLSearchParams | undefined;
  while (!stop(url)) {
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const reply = await fetch(url, { redirect: 'manual', headers: { cookie }, ...(body && { method: 'POST', body }) });
    for (const line of reply.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!;
      cookies.set(name, value);
    }
    const page = await reply.text();
    const next = reply.headers.get('location') ?? /action="([^"]+)"/.exec(page)?.[1];
    if (!next) throw new Error(`${url} gave ${reply.status}: ${page}`);
    const prompt = /name="prompt" value="(\w+)"/.exec(page)?.[1];
    body = prompt ? new URLSearchParams({ prompt, login, password: 'any' }) : undefined;
    url = new URL(next, url).href;
  }
  return { url, cookies };
}
