import swagger from '@fastify/swagger';
import type { FastifyInstance, FastifySchema } from 'fastify';
import type { TSchema } from 'typebox';
import { Notification, ReviewCall, SEAMS } from '../contract/calls.js';
import { ProblemBody } from '../contract/common.js';
import { Assessment } from '../contract/reviews.js';
import { packageVersion } from '../lib/package.js';
import type { Access } from './route.js';

type Json = Record<string, unknown>;

const PROBLEM_REPLY = { description: 'An error.', content: { 'application/problem+json': { schema: ProblemBody } } };
const SIGNATURE_HEADERS = ['webhook-id', 'webhook-timestamp', 'webhook-signature'].map((name) => ({
  name,
  in: 'header',
  required: true,
  description: 'As in Standard Webhooks.',
  schema: { type: 'string' },
}));

function json(schema: TSchema, description: string): Json {
  return { description, content: { 'application/json': { schema } } };
}

function call(summary: string, body: TSchema, responses: Json): Json {
  const requestBody = { required: true, ...json(body, 'Signed with the secret of the registration.') };
  return { post: { summary, security: [], parameters: SIGNATURE_HEADERS, requestBody, responses } };
}

/** The calls that the service makes. */
const WEBHOOKS = {
  review: call('Asks an adapter to review a gate', ReviewCall, {
    200: json(Assessment, 'The assessment.'),
    202: { description: 'The assessment follows, by a POST to `assessmentUrl`.' },
  }),
  ...Object.fromEntries(
    Object.entries(SEAMS).map(([seam, { call: body, reply }]) => [
      `${seam}Verifier`,
      call(`Asks a verifier of the ${seam} seam`, body, { 200: json(reply, 'Any other reply is a refusal.') }),
    ]),
  ),
  notification: call('Tells a webhook that a gate needs a human, or that a verdict was flagged', Notification, {
    '2XX': { description: 'Taken. After any other reply it is sent again.' },
  }),
};

/** Collects the routes' schemas into the document that /docs serves and openapi.yaml holds. */
export async function describeApi(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Proofgate',
        version: packageVersion(),
        description:
          'Permission gates and false-green verdicts for coding agents. `x-roles` names who may call a route.',
      },
      components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
      security: [{ bearer: [] }],
    },
    transform: ({ schema, url, route }) => ({ url, schema: withAccess(schema, route.config?.access) }),
    transformObject: (document) =>
      'openapiObject' in document
        ? withComponents({ ...document.openapiObject, webhooks: WEBHOOKS })
        : document.swaggerObject,
  });
}

function withAccess(schema: FastifySchema, access: Access | undefined): FastifySchema {
  if (access === undefined) return { hide: true };
  const response = { ...(schema.response as Json), default: PROBLEM_REPLY };
  if (access === 'public') return { ...schema, response, security: [] };
  const security: FastifySchema = access.includes('anonymous') ? { security: [{ bearer: [] }, {}] } : {};
  const roles = { 'x-roles': access };
  return { ...schema, response, ...security, ...roles };
}

/** Moves each schema that has a title under `components`, so that generated clients get named types. */
function withComponents(document: Json): Json {
  const schemas: Json = {};
  const hoisted = JSON.parse(JSON.stringify(document), (key, value: Json | null) => {
    if (typeof value !== 'object' || value === null || key === 'info') return value;
    // A blank filter counts as one that was left out.
    if (value.in === 'query') return { ...value, allowEmptyValue: true };
    if (key === 'requestBody') return { ...value, required: needsBody(value, schemas) };
    if (typeof value.title !== 'string') return value;
    schemas[value.title] ??= value;
    return { $ref: `#/components/schemas/${value.title}` };
  }) as Json;
  const sorted = Object.fromEntries(Object.entries(schemas).sort(([a], [b]) => (a < b ? -1 : 1)));
  return { ...hoisted, components: { ...(hoisted.components as Json), schemas: sorted } };
}

/** A body whose every field is optional may be left out. */
function needsBody({ content }: Json, schemas: Json): boolean {
  return Object.values(content as Record<string, { schema: Json }>).some(({ schema }) => {
    const named = typeof schema.$ref === 'string' ? (schemas[schema.$ref.split('/').at(-1) ?? ''] as Json) : schema;
    return named.type !== 'object' || named.required !== undefined;
  });
}
