import Type from 'typebox';
import { issueToken, requireToken, revokeToken, rotateToken, tokenView } from '../../access/tokens.js';
import { Duration, IdParams, NoContent, PageOf, pageQuery, Strict } from '../../contract/common.js';
import { IssuedToken, NewToken, Token } from '../../contract/tokens.js';
import { ROLES } from '../../contract/vocabulary.js';
import { endSessionsOfToken } from '../../permission/gates/sessions.js';
import { mapPage } from '../../store/pages.js';
import { listTokens } from '../../store/tokens.js';
import { ADMINS, callerOf, type Routes } from '../route.js';

const tags = ['tokens'];
const config = { access: ADMINS };
const Rotation = Strict({
  graceMs: Type.Optional({
    ...Duration,
    minimum: 0,
    description: 'How long the old value still works; 0 by default.',
  } as typeof Duration),
});

export const tokenRoutes: Routes = (api, { store, gates }) => {
  api.post(
    '/v1/tokens',
    {
      config,
      schema: {
        tags,
        operationId: 'createToken',
        summary: 'Make a token',
        body: NewToken,
        response: { 201: IssuedToken },
      },
    },
    async (request, reply) =>
      reply.code(201).send(await store.write((tx) => issueToken(tx, callerOf(request).name, request.body))),
  );

  api.get(
    '/v1/tokens',
    {
      config,
      schema: {
        tags,
        operationId: 'listTokens',
        summary: 'List tokens',
        querystring: Type.Object(pageQuery),
        response: { 200: PageOf(Token) },
      },
    },
    async ({ query }) => mapPage(await listTokens(store.read, query), tokenView),
  );

  api.post(
    '/v1/tokens/:id/rotate',
    {
      config,
      schema: {
        tags,
        operationId: 'rotateToken',
        summary: 'Give a token a new value, keeping its sessions',
        params: IdParams,
        body: Rotation,
        response: { 200: IssuedToken },
      },
    },
    (request) => rotateToken(store, callerOf(request).name, request.params.id, request.body.graceMs ?? 0),
  );

  api.delete(
    '/v1/tokens/:id',
    {
      config: { ...config, essential: true },
      schema: {
        tags,
        operationId: 'revokeToken',
        summary: 'Revoke a token and end its sessions',
        params: IdParams,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      const { name } = callerOf(request);
      await store.write((tx) => revokeToken(tx, name, request.params.id));
      await endSessionsOfToken(gates, request.params.id, { by: name, reason: "The session's token was revoked." });
      return reply.code(204).send(null);
    },
  );

  api.get(
    '/v1/me',
    {
      config: { access: ROLES },
      schema: { tags, operationId: 'getOwnToken', summary: "The caller's own token", response: { 200: Token } },
    },
    async (request) => tokenView(await requireToken(store.read, callerOf(request).id)),
  );
};
