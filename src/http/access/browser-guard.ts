import type { FastifyRequest, onRequestHookHandler } from 'fastify';
import type { Config } from '../../config/load.js';
import { Problem } from '../../contract/errors.js';
import { isLoopback } from '../../lib/outbound/index.js';

/** Keeps a page in the user's browser from driving the service, whether across origins or by rebinding its own name. */
export function browserGuard({ host, publicUrl, allowedHosts, corsOrigins }: Config): onRequestHookHandler {
  const published = publicUrl === undefined ? [] : [new URL(publicUrl)];
  const hosts = new Set([
    ...allowedHosts.map((name) => name.toLowerCase()),
    ...published.map(({ hostname }) => hostname),
  ]);
  const origins = new Set([...corsOrigins.map((origin) => new URL(origin)), ...published].map(({ origin }) => origin));
  const checksHost = isLoopback(host);

  function refusal({ headers, hostname }: FastifyRequest): Problem | undefined {
    const named = headers.host?.toLowerCase() ?? '';
    if (checksHost && !isLoopback(hostname) && !hosts.has(hostname.toLowerCase()) && !hosts.has(named)) {
      return new Problem(
        'forbidden_host',
        `The service listens on loopback and does not know the name "${hostname.slice(0, 256)}". Behind a proxy, set publicUrl in its config file to the URL that callers use, or add the name to allowedHosts.`,
      );
    }
    const { origin } = headers;
    if (origin === undefined || origins.has(origin) || origin === `http://${named}` || origin === `https://${named}`)
      return undefined;
    return new Problem(
      'forbidden_origin',
      'If this is the dashboard behind a proxy, set publicUrl to its URL. For another page, add its origin to corsOrigins.',
    );
  }

  return (request, reply, done) => {
    reply.header('x-request-id', request.id);
    done(refusal(request));
  };
}
