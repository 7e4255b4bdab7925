import Type from 'typebox';
import { ownerFilter, scopeOf } from '../../access/callers.js';
import { IdParams, NoContent, PageOf, pageQuery, Strict } from '../../contract/common.js';
import { ContextRevision, NewSession, Session } from '../../contract/sessions.js';
import { ROLES } from '../../contract/vocabulary.js';
import {
  endSession,
  openSession,
  requireSession,
  resumeSession,
  reviseContext,
} from '../../permission/gates/sessions.js';
import { sessionView } from '../../permission/gates/views.js';
import { mapPage } from '../../store/pages.js';
import { listSessions } from '../../store/sessions.js';
import { callerOf, OPERATORS, OWNERS, type Routes } from '../route.js';

const tags = ['sessions'];
const one = { tags, params: IdParams, response: { 200: Session } };

const Filter = Type.Object({
  state: Type.Optional(Type.Enum(['live', 'ended'])),
  paused: Type.Optional(Type.Boolean({ description: '`true` lists only sessions whose reviews are paused.' })),
  label: Type.Optional(Type.String()),
  ...pageQuery,
});

export const sessionRoutes: Routes = (api, { gates, store }) => {
  api.post(
    '/v1/sessions',
    {
      config: { access: OWNERS },
      schema: {
        tags,
        operationId: 'createSession',
        summary: 'Create a session',
        description: 'With a `key` that a live session has, it gives 200 and that session.',
        body: NewSession,
        response: { 200: Session, 201: Session },
      },
    },
    async (request, reply) => {
      const { session, created } = await openSession(gates, callerOf(request), request.body);
      return reply.code(created ? 201 : 200).send(session);
    },
  );

  api.get(
    '/v1/sessions',
    {
      config: { access: ROLES },
      schema: {
        tags,
        operationId: 'listSessions',
        summary: 'List sessions',
        querystring: Filter,
        response: { 200: PageOf(Session) },
      },
    },
    async (request) => {
      const now = store.now();
      const filter = {
        ...request.query,
        owner: ownerFilter(callerOf(request)),
        profiles: scopeOf(callerOf(request)),
        pausedAt: request.query.paused ? now : undefined,
      };
      return mapPage(await listSessions(store.read, filter), (session) => sessionView(session, now));
    },
  );

  api.get(
    '/v1/sessions/:id',
    { config: { access: ROLES }, schema: { ...one, operationId: 'getSession', summary: 'Read a session' } },
    async (request) => sessionView(await requireSession(store.read, callerOf(request), request.params.id), store.now()),
  );

  api.patch(
    '/v1/sessions/:id',
    {
      config: { access: OWNERS },
      schema: {
        ...one,
        operationId: 'reviseContext',
        summary: "Change a session's context revision",
        body: Strict({ contextRevision: ContextRevision }),
      },
    },
    (request) => reviseContext(gates, callerOf(request), request.params.id, request.body.contextRevision),
  );

  api.delete(
    '/v1/sessions/:id',
    {
      config: { access: OWNERS },
      schema: {
        ...one,
        operationId: 'endSession',
        summary: 'End a session and cancel its open gates',
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      const caller = callerOf(request);
      const { id } = await requireSession(store.read, caller, request.params.id);
      await endSession(gates, id, { by: caller.name, reason: 'The session ended.' });
      return reply.code(204).send(null);
    },
  );

  api.post(
    '/v1/sessions/:id/resume',
    {
      config: { access: OPERATORS },
      schema: { ...one, operationId: 'resumeSession', summary: "End the pause of a session's reviews" },
    },
    (request) => resumeSession(gates, callerOf(request), request.params.id),
  );
};
