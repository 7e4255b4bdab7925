import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import cors from '@fastify/cors';
import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox';
import Fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify';
import type { Service } from '../service.js';
import { admission } from './access/admission.js';
import { browserGuard } from './access/browser-guard.js';
import { signInRoutes } from './access/sign-in.js';
import { tokenRoutes } from './access/tokens.js';
import { parseBodiesAsJson } from './bodies.js';
import { falseGreenRoutes } from './false-green/transcripts.js';
import { verdictRoutes } from './false-green/verdicts.js';
import { hookRoutes } from './hosts/hooks.js';
import { describeApi } from './openapi.js';
import { healthRoutes } from './operations/health.js';
import { logRoutes } from './operations/log.js';
import { pages } from './pages.js';
import { gateRoutes } from './permission/gates.js';
import { registrationRoutes } from './permission/registrations.js';
import { relayRoutes } from './permission/relay.js';
import { reviewRoutes } from './permission/reviews.js';
import { ruleRoutes } from './permission/rules.js';
import { sessionRoutes } from './permission/sessions.js';
import { refuseUnreadable, refuseUnrouted, replyWithProblems, sendProblem } from './problems.js';
import type { Routes } from './route.js';
import { validatorOf } from './validators.js';

const ROUTES: Routes[] = [
  falseGreenRoutes,
  verdictRoutes,
  hookRoutes,
  sessionRoutes,
  gateRoutes,
  relayRoutes,
  reviewRoutes,
  ruleRoutes,
  logRoutes,
  registrationRoutes,
  tokenRoutes,
  signInRoutes,
  healthRoutes,
];

// Room for a closing message in `?claim=`.
const HEADER_BYTES = 128 * 1024;
const DRAIN_MS = 5000;

export async function buildApp(service: Service): Promise<FastifyInstance> {
  const { config } = service;
  const app = Fastify({
    loggerInstance: service.log as FastifyBaseLogger,
    // Fastify's own lines hold the URL, whose query can hold a claim.
    logController: new LogController({ disableRequestLogging: true }),
    childLoggerFactory: (logger) => logger,
    genReqId: requestId,
    bodyLimit: config.limits.bodyBytes,
    requestTimeout: config.limits.requestTimeoutMs,
    // Node must hear of the timeout when it makes the server, or its default for headers outlasts a shorter one.
    http: {
      maxHeaderSize: HEADER_BYTES,
      connectionsCheckingInterval: 1000,
      requestTimeout: config.limits.requestTimeoutMs,
    },
    exposeHeadRoutes: false,
    return503OnClosing: false,
    clientErrorHandler: refuseUnreadable,
    frameworkErrors: (error, request, reply) => sendProblem(service, error, request, reply),
  });
  app.setValidatorCompiler(validatorOf);
  app.setSerializerCompiler(() => (value) => JSON.stringify(value));
  replyWithProblems(app, service);
  parseBodiesAsJson(app);
  closeGracefully(app, service);
  if (config.logLevel === 'debug') logRequests(app);

  app.addHook('onRequest', browserGuard(config));
  if (config.corsOrigins.length > 0) {
    await app.register(cors, {
      origin: config.corsOrigins.map((origin) => new URL(origin).origin),
      methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
      exposedHeaders: ['x-request-id', 'retry-after'],
      maxAge: 600,
    });
  }
  app.addHook('onRequest', refuseUnrouted(app));
  await describeApi(app);
  await app.register(pages);
  await app.register(async (api) => {
    await admission(api, service);
    for (const routes of ROUTES)
      await api.register(async (scope) => routes(scope.withTypeProvider<TypeBoxTypeProvider>(), service));
  });
  return app;
}

function requestId({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:-]{1,64}$/.test(given) ? given : randomUUID();
}

function logRequests(app: FastifyInstance): void {
  app.addHook('onResponse', async ({ id, method, routeOptions, log }, { statusCode, elapsedTime }) => {
    log.debug(
      { requestId: id, method, route: routeOptions.url, status: statusCode, ms: Math.round(elapsedTime) },
      'Request',
    );
  });
}

/** Waits and streams are answered at once, other requests get a few seconds, and then their sockets are cut. */
function closeGracefully(app: FastifyInstance, { gates }: Service): void {
  const timers: NodeJS.Timeout[] = [];
  app.addHook('preClose', async () => {
    gates.feed.close();
    timers.push(
      setInterval(() => app.server.closeIdleConnections(), 20),
      setTimeout(() => app.server.closeAllConnections(), DRAIN_MS),
    );
  });
  app.addHook('onClose', async () => timers.forEach(clearTimeout));
}
