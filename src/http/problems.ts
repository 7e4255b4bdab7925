import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { TLocalizedValidationError } from 'typebox/error';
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

export function replyWithProblems(app: FastifyInstance, service: Service): void {
  app.setErrorHandler((error: FastifyError, request, reply) => sendProblem(service, error, request, reply));
  app.setNotFoundHandler(({ method }) => {
    throw new Problem('not_found', `No route takes ${method} at this path. /docs lists the routes.`);
  });
}

export function sendProblem(service: Service, error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const { code, message: detail, extra } = problemOf(service, error, request);
  const [status, title] = PROBLEMS[code];
  service.metrics.countError(code);
  if (status >= 500 && code !== 'overloaded') {
    service.log.error({ err: error, requestId: request.id, route: request.routeOptions.url }, title);
  }
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  if (status === 429 || status === 503) reply.header('retry-after', '1');
  // Hanging up on a caller who is still sending would cost them this reply.
  reply.removeHeader('connection');
  const body = { ...extra, type: `urn:proofgate:problem:${code}`, title, status, code, detail, requestId: request.id };
  void reply.code(status).type('application/problem+json').send(JSON.stringify(body));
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
