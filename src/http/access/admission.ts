import rateLimit from '@fastify/rate-limit';
import underPressure from '@fastify/under-pressure';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { type Caller, identify, scopeOf } from '../../access/callers.js';
import type { Config } from '../../config/load.js';
import { REMOTE_REQUESTS_PER_SECOND } from '../../config/schema.js';
import { Problem } from '../../contract/errors.js';
import { isLoopback } from '../../lib/outbound/index.js';
import type { Service } from '../../service.js';
import { passes } from '../abreast.js';
import type { Access } from '../route.js';

/** Who holds each token of one pass. Its requests all arrived before the first lookup, so none misses a revocation. */
type Lookups = Map<string, Promise<Caller | undefined>>;

/** Decides, before any body is read, whether a request is served: its credential, its role, its rate and our load. */
export async function admission(api: FastifyInstance, { config, store, gates }: Service): Promise<void> {
  const allowsAnonymous = config.anonymousVerdicts && isLoopback(config.host) && config.publicUrl === undefined;
  const nextPass = passes((): Lookups => new Map());
  const isOverRate = await rateLimiter(api, config);
  const isOverloaded = await loadMeter(api, config);

  async function authenticate(
    { headers, routeOptions: { url } }: FastifyRequest,
    access: Exclude<Access, 'public'>,
    lookups: Lookups,
  ): Promise<Caller | undefined> {
    if (headers.authorization === undefined && allowsAnonymous && access.includes('anonymous')) return undefined;
    const bearer = /^bearer +(\S.*)$/i.exec(headers.authorization ?? '')?.[1];
    if (bearer === undefined) {
      throw new Problem(
        'unauthorized',
        'Send "Authorization: Bearer TOKEN". `proofgate token` on the host makes a token.',
      );
    }
    const lookup = lookups.get(bearer) ?? identify(store, bearer);
    lookups.set(bearer, lookup);
    const caller = await lookup;
    if (!caller)
      throw new Problem('unauthorized', 'The token is unknown, revoked or expired. Ask an admin for another.');
    if (url === '/metrics' && scopeOf(caller)) {
      throw new Problem('forbidden', 'Metrics count every profile, and this token is bound to some. Use /v1/stats.');
    }
    if (access.includes(caller.role)) return caller;
    const roles = access.filter((role) => role !== 'anonymous').join(', ');
    throw new Problem('forbidden', `A token with the role ${caller.role} may not do this. It takes one of: ${roles}.`);
  }

  api.decorateRequest('identity');
  api.addHook('onRoute', ({ config: route, url }) => {
    if (!route?.access) throw new Error(`The route ${url} does not say who may call it.`);
  });
  api.addHook('onRequest', async (request) => {
    const { access = [], essential } = request.routeOptions.config;
    if (!essential && (gates.feed.closed || isOverloaded())) {
      throw new Problem('overloaded', 'The service is overloaded or shutting down. Try again shortly.');
    }
    const lookups = await nextPass();
    if (access !== 'public') request.identity = await authenticate(request, access, lookups);
    if (!essential && isOverRate && (await isOverRate(request))) {
      throw new Problem('rate_limited', 'This token is past limits.requestsPerSecond. Try again in a second.');
    }
  });
}

async function rateLimiter(
  api: FastifyInstance,
  { host, limits }: Config,
): Promise<((request: FastifyRequest) => Promise<boolean>) | undefined> {
  const max = limits.requestsPerSecond ?? (isLoopback(host) ? 0 : REMOTE_REQUESTS_PER_SECOND);
  if (max === 0) return undefined;
  await api.register(rateLimit, { global: false });
  const count = api.createRateLimit({ max, timeWindow: 1000, keyGenerator: ({ identity, ip }) => identity?.id ?? ip });
  return async (request) => {
    const usage = await count(request);
    return !usage.isAllowed && usage.isExceeded;
  };
}

async function loadMeter(api: FastifyInstance, { limits }: Config): Promise<() => boolean> {
  if (limits.eventLoopDelayMs === 0) return () => false;
  // The plugin only measures. Shedding is ours, because answers to gates are exempt.
  await api.register(underPressure, { maxEventLoopDelay: limits.eventLoopDelayMs, pressureHandler: () => {} });
  return () => api.isUnderPressure();
}
