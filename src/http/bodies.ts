import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Problem } from '../contract/errors.js';
import { giveWay } from '../lib/give-way.js';

// Far past any tool's input, and far short of what would overflow the stack of code that walks it.
export const MAX_DEPTH = 100;

const SMALL_BYTES = 1024;
const LARGE_BYTES = 64 * 1024;

const decoder = new TextDecoder();

/** Every body is JSON whatever its content type says, so that plain `curl -d` works. No body is `{}`. */
export function parseBodiesAsJson(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  // Fastify caches the parser of a type that is named, and not that of `*`.
  app.addContentTypeParser(
    ['application/json', '*'],
    { parseAs: 'buffer' },
    async (request: FastifyRequest, bytes: Buffer) => {
      if ((request.headers['content-encoding'] ?? 'identity') !== 'identity') {
        throw new Problem('unsupported_encoding', 'Only a transcript may be compressed. Send this body as it is.');
      }
      const body = bytes.length === 0 ? undefined : parseJson(bytes);
      if (bytes.length > LARGE_BYTES) await giveWay();
      return body;
    },
  );
  app.addHook('preParsing', ({ headers }, _reply, payload, done) => {
    // Fastify refuses a content type that it cannot parse, before any parser is asked.
    if (headers['content-type'] !== undefined) headers['content-type'] = 'application/json';
    done(null, payload);
  });
  app.addHook('preValidation', (request, _reply, done) => {
    if (request.body === undefined) request.body = {};
    done(tidyQuery(request));
  });
}

function tidyQuery(request: FastifyRequest): Problem | undefined {
  const query = request.query as Record<string, unknown>;
  for (const [key, value] of Object.entries(query)) {
    // A form sends `?state=` for a filter that was left blank.
    if (value === '') {
      delete query[key];
      continue;
    }
    // The validator's conversion would read `true` as 1, and cut 2.5 down to 2.
    const schema = request.routeOptions.schema?.querystring as
      | { properties: Record<string, { type?: string }> }
      | undefined;
    const type = schema?.properties[key]?.type;
    if (type === 'integer' && !Number.isInteger(Number(value)))
      return new Problem('invalid_request', `${key} must be a whole number.`);
    if (type === 'number' && Number.isNaN(Number(value)))
      return new Problem('invalid_request', `${key} must be a number.`);
  }
  return undefined;
}

function parseJson(bytes: Buffer): unknown {
  let value: unknown;
  try {
    value = JSON.parse(decoder.decode(bytes));
  } catch (error) {
    // The parser's message can quote the body, so only its position is passed on.
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    throw new Problem(
      'invalid_json',
      `The body is not valid JSON${position ? ` at character ${position}` : ''}. Check its quoting.`,
    );
  }
  if ((bytes.length < SMALL_BYTES || opensMoreThan(MAX_DEPTH, bytes)) && isDeeperThan(MAX_DEPTH, value))
    throw new Problem('invalid_request', `The body is nested more than ${MAX_DEPTH} levels deep.`);
  return value;
}

/** Walking a wide object costs as much as parsing it, and one with few brackets cannot be deep. */
function opensMoreThan(most: number, bytes: Buffer): boolean {
  let count = 0;
  for (const bracket of '{[')
    for (let at = bytes.indexOf(bracket); at >= 0 && count <= most; at = bytes.indexOf(bracket, at + 1)) count++;
  return count > most;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(levels - 1, item));
}
