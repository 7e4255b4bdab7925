import { randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type {
  ConnectionError,
  FastifyError,
  FastifyInstance,
  FastifyReply,
  FastifyRequest,
  onRequestHookHandler,
} from 'fastify';
import type { Static } from 'typebox';
import type { TLocalizedValidationError } from 'typebox/error';
import type { ProblemBody } from '../contract/common.js';
import { PROBLEMS, Problem } from '../contract/errors.js';
import { describeFaults, schemaFaults } from '../contract/faults.js';
import type { Service } from '../service.js';
import { StoreUnavailableError } from '../store/sql.js';

const PARTS: Record<string, string> = {
  body: 'the body',
  querystring: 'the query',
  params: 'the path',
  headers: 'a header',
};

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;

const UNREADABLE: Record<string, Problem> = {
  HPE_HEADER_OVERFLOW: new Problem('headers_too_large', 'The URL and headers may have 128 KiB together. Send less.'),
  ERR_HTTP_REQUEST_TIMEOUT: new Problem(
    'request_timeout',
    'The request took longer than limits.requestTimeoutMs to arrive. Send it again.',
  ),
};

export function replyWithProblems(app: FastifyInstance, service: Service): void {
  app.setErrorHandler((error: FastifyError, request, reply) => sendProblem(service, error, request, reply));
  app.setNotFoundHandler(() => {
    throw new Problem('not_found', 'There is nothing at this path.');
  });
}

/** Refuses a request for which there is no route, before its body is read. */
export function refuseUnrouted(app: FastifyInstance): onRequestHookHandler {
  return (request, reply, done) => {
    if (!request.is404) return done();
    const url = request.url.replace(/\?.*/s, '');
    // `/v1/verdicts/facets` is a path of its own, though it also fits `/v1/verdicts/:id`.
    const exact = METHODS.filter((method) => !url.includes(':') && app.hasRoute({ method, url }));
    const allowed = (exact.length > 0 ? exact : METHODS.filter((method) => app.findRoute({ method, url }))).join(', ');
    if (!allowed) return done(new Problem('not_found', 'There is no route at this path. /docs lists the routes.'));
    reply.header('allow', allowed);
    done(new Problem('method_not_allowed', `This path takes ${allowed}.`));
  };
}

/** Answers a request that Node's parser gave up on, for which there is no reply object. */
export function refuseUnreadable({ code }: ConnectionError, socket: Socket): void {
  if (code === 'ECONNRESET' || !socket.writable) return void socket.destroy();
  const problem = bodyOf(
    UNREADABLE[code] ??
      new Problem('bad_request', `The request is not valid HTTP (${code}). Check its first line and headers.`),
    randomUUID(),
  );
  const text = JSON.stringify(problem);
  const head = [
    `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`,
    'Content-Type: application/problem+json; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(text)}`,
    'Connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${text}`, () => socket.destroy());
}

function bodyOf({ code, message: detail, extra }: Problem, requestId: string): Static<typeof ProblemBody> {
  const [status, title] = PROBLEMS[code];
  return { ...extra, type: `urn:proofgate:problem:${code}`, title, status, code, detail, requestId };
}

export function sendProblem(service: Service, error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const problem = problemOf(service, error, request);
  const { code } = problem;
  const [status, title] = PROBLEMS[code];
  service.metrics.countError(code);
  if (status >= 500 && code !== 'overloaded') {
    service.log.error({ err: error, requestId: request.id, route: request.routeOptions.url }, title);
  }
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  if (status === 429 || status === 503) reply.header('retry-after', '1');
  // Hanging up on a caller who is still sending would cost them this reply.
  reply.removeHeader('connection');
  void reply
    .code(status)
    .type('application/problem+json')
    .send(JSON.stringify(bodyOf(problem, request.id)));
}

function problemOf({ config }: Service, error: FastifyError, request: FastifyRequest): Problem {
  const cause: unknown = error;
  if (cause instanceof Problem) return cause;
  if (cause instanceof StoreUnavailableError) {
    return new Problem('store_unavailable', 'The database cannot be reached or written; the log says why. Try again.');
  }
  if (error.validation) {
    const faults = schemaFaults(error.validation as unknown as TLocalizedValidationError[]);
    const code = request.routeOptions.config.faultCode?.(faults[0]?.path ?? []) ?? 'invalid_request';
    return new Problem(code, `${describeFaults(PARTS[error.validationContext ?? 'body'] ?? 'the request', faults)}.`);
  }
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return new Problem(
      'body_too_large',
      `This body may have ${request.routeOptions.bodyLimit ?? config.limits.bodyBytes} bytes. Nothing is cut for you: send less.`,
    );
  }
  if (error.statusCode === 403 || error.statusCode === 404 || error.code === 'FST_ERR_MAX_PARAM_LENGTH') {
    return new Problem('not_found', 'There is nothing at this path.');
  }
  if (error.statusCode !== undefined && error.statusCode < 500) {
    return new Problem('bad_request', `The request could not be read (${error.code}). Check its URL and headers.`);
  }
  return new Problem('internal_error', "This is a fault in Proofgate. The service's log has it under this requestId.");
}
