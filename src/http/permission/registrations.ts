import Type, { type TObject, type TProperties } from 'typebox';
import { type Caller, isInScope, requireAllowed, scopeOf } from '../../access/callers.js';
import {
  Duration,
  Name,
  NoContent,
  Nullable,
  PageOf,
  pageQuery,
  Strict,
  Timestamp,
  timestamp,
  timestampOrNull,
} from '../../contract/common.js';
import { notFound, Problem } from '../../contract/errors.js';
import {
  DEFINITIONS,
  type Definitions,
  NameParams,
  ProfileRules,
  type ProjectDefinition,
  REGISTRATION_KINDS,
  type RegistrationKind,
} from '../../contract/registrations.js';
import { ROLES } from '../../contract/vocabulary.js';
import { projectFault } from '../../false-green/service/project-settings.js';
import { schemaFaultCode } from '../../permission/registry/definition-faults.js';
import { whyCannotApprove } from '../../permission/registry/profile-faults.js';
import { ROTATION_GRACE_MS, register, rotateSecret, unregister } from '../../permission/registry/registry.js';
import { findRegistration, type Registration, visibleRegistrations } from '../../store/registrations.js';
import { ADMINS, callerOf, READERS, type Routes } from '../route.js';

const Listing = Type.Object({ ...pageQuery, cursor: Type.Optional(Name) });
const Rotation = Strict({
  graceMs: Type.Optional({
    ...Duration,
    minimum: 0,
    description: "How long calls carry the old secret's signature too. A day, if left out.",
  } as typeof Duration),
});

/** Adapters, verifiers, profiles, sidecars, webhooks and projects all have the same four routes. */
export const registrationRoutes: Routes = (api, { store }) => {
  for (const kind of REGISTRATION_KINDS) {
    const title = kind.replace(/^./, (letter) => letter.toUpperCase());
    const View = viewSchema(kind, title);
    const tags = [`${kind}s`];
    const one = { tags, params: NameParams, response: { 200: View } };

    api.put(
      `/v1/${kind}s/:name`,
      {
        config: { access: ADMINS, faultCode: (path) => schemaFaultCode(kind, path) },
        schema: { ...one, operationId: `put${title}`, summary: `Add or replace one ${kind}`, body: DEFINITIONS[kind] },
      },
      async (request) => {
        const caller = callerOf(request);
        const fault = kind === 'project' && projectFault(request.body as ProjectDefinition);
        if (fault) throw new Problem('invalid_request', fault);
        const { registration, secret } = await register(
          store,
          caller.name,
          kind,
          request.params.name,
          request.body as Definitions[RegistrationKind],
        );
        return { ...viewOf(registration, caller), secret };
      },
    );

    api.get(
      `/v1/${kind}s`,
      {
        config: { access: READERS },
        schema: {
          tags,
          operationId: `list${title}s`,
          summary: `List ${kind}s, by name`,
          querystring: Listing,
          response: { 200: PageOf(View) },
        },
      },
      async (request) => {
        const { cursor = '', limit = 50 } = request.query;
        const all = (await visibleRegistrations(store.read, kind, scopeOf(callerOf(request))))
          .filter(({ name }) => name > cursor)
          .sort((a, b) => (a.name < b.name ? -1 : 1));
        const items = all.slice(0, limit).map((registration) => viewOf(registration, callerOf(request)));
        return { items, nextCursor: all.length > limit ? (all[limit - 1]?.name ?? null) : null };
      },
    );

    api.get(
      `/v1/${kind}s/:name`,
      { config: { access: READERS }, schema: { ...one, operationId: `get${title}`, summary: `Read one ${kind}` } },
      async (request) => {
        const visible = await visibleRegistrations(store.read, kind, scopeOf(callerOf(request)));
        const registration = visible.find(({ name }) => name === request.params.name);
        if (!registration) throw notFound(kind);
        return viewOf(registration, callerOf(request));
      },
    );

    api.delete(
      `/v1/${kind}s/:name`,
      {
        config: { access: ADMINS },
        schema: { ...one, operationId: `delete${title}`, summary: `Delete one ${kind}`, response: { 204: NoContent } },
      },
      async (request, reply) => {
        await unregister(store, callerOf(request).name, kind, request.params.name);
        return reply.code(204).send(null);
      },
    );

    if (!('url' in DEFINITIONS[kind].properties)) continue;
    api.post(
      `/v1/${kind}s/:name/rotate`,
      {
        config: { access: ADMINS },
        schema: {
          ...one,
          operationId: `rotate${title}Secret`,
          summary: `Give one ${kind} a new secret`,
          body: Rotation,
        },
      },
      async (request) => {
        const caller = callerOf(request);
        const { graceMs = ROTATION_GRACE_MS } = request.body;
        const { registration, secret } = await rotateSecret(store, caller.name, kind, request.params.name, graceMs);
        return { ...viewOf(registration, caller), secret };
      },
    );
  }

  api.get(
    '/v1/profiles/:name/rules',
    {
      config: { access: ROLES },
      schema: {
        tags: ['profiles'],
        operationId: 'getProfileRules',
        summary: "A profile's deny and hold lists, and whether it can approve anything",
        description: 'For a hook, which applies the lists itself to the calls that its host would not ask about.',
        params: NameParams,
        response: { 200: ProfileRules },
      },
    },
    async (request) => {
      const { name } = request.params;
      const caller = callerOf(request);
      if (caller.role === 'agent') requireAllowed('profile', name, caller.bounds.profiles);
      const profile = await findRegistration(store.read, 'profile', name);
      if (!profile || !isInScope(caller, name)) throw notFound('profile');
      const { deny = [], hold = [] } = profile.definition;
      return { deny, hold, policyRevision: profile.revision, cannotApprove: whyCannotApprove(profile.definition) };
    },
  );
};

function viewSchema(kind: RegistrationKind, title: string): TObject {
  const forAdmins = Type.Optional(Type.String({ description: 'Only an admin sees it.' }));
  const secret = Type.Optional(Type.String({ description: 'Signs our calls. Only the call that made it shows it.' }));
  const endpoint = 'url' in DEFINITIONS[kind].properties ? { url: forAdmins, secret } : {};
  const own = kind === 'profile' ? { policyRevision: Type.String() } : endpoint;
  const source = Type.Enum(['api', 'config', 'builtin']);
  const module = kind === 'verifier' ? { module: forAdmins } : {};
  const disabledAt = Nullable({
    ...Timestamp,
    description: 'When it answered 410. A PUT enables it again.',
  } as typeof Timestamp);
  return Type.Object(
    {
      name: Type.String(),
      ...DEFINITIONS[kind].properties,
      ...own,
      ...module,
      ...(kind === 'webhook' && { disabled: Type.Boolean(), disabledAt }),
      source,
      updatedAt: Timestamp,
    } as TProperties,
    { title },
  );
}

function viewOf(
  { kind, name, definition, revision, source, updatedAt, disabledAt = null }: Registration,
  caller: Caller,
): Record<string, unknown> {
  const model = 'model' in definition ? { ...definition.model, baseUrl: undefined } : undefined;
  const hidden = caller.role === 'admin' ? {} : { url: undefined, module: undefined, model };
  const policyRevision = kind === 'profile' ? revision : undefined;
  const state = kind === 'webhook' && { disabled: disabledAt !== null, disabledAt: timestampOrNull(disabledAt) };
  return { name, ...definition, ...hidden, ...state, policyRevision, source, updatedAt: timestamp(updatedAt) };
}
