import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyReply,
  FastifyRequest,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { Caller } from '../access/callers.js';
import type { ProblemCode } from '../contract/errors.js';
import type { Service } from '../service.js';

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  TypeBoxTypeProvider
>;

/** Adds one noun's routes. Each gets a scope of its own, so a hook or parser added there stays there. */
export type Routes = (api: Api, service: Service) => void;

/** `anonymous` is a caller without a token, where the configuration lets one ask for verdicts. */
export type Access = 'public' | readonly (Caller['role'] | 'anonymous')[];

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Who may call the route. One without it cannot be registered. */
    access?: Access;
    /** Never rate-limited or shed. */
    essential?: boolean;
    /** The route's own code for a body that does not fit its schema at this place. */
    faultCode?: (path: string[]) => ProblemCode | undefined;
  }
  interface FastifyRequest {
    identity: Caller | undefined;
  }
}

export const ADMINS = ['admin'] as const;
export const OPERATORS = ['admin', 'operator'] as const;
export const READERS = ['admin', 'operator', 'viewer'] as const;
export const OWNERS = ['admin', 'agent'] as const;

export function callerOf({ identity }: FastifyRequest): Caller {
  if (!identity) throw new Error('A route that admits callers without a token asked who is calling.');
  return identity;
}

/** Aborted when the caller hangs up, or has its reply. */
export function departure({ raw }: FastifyReply): AbortSignal {
  const controller = new AbortController();
  if (raw.destroyed) controller.abort();
  raw.once('close', () => controller.abort());
  return controller.signal;
}
