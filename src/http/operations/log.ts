import Type from 'typebox';
import { listVisibleEvents } from '../../access/visible-events.js';
import { Described, PageOf, pageQuery, ShortText } from '../../contract/common.js';
import { AuditEvent, EventType } from '../../contract/log.js';
import { originQuery } from '../../contract/origins.js';
import { Stats } from '../../contract/stats.js';
import { readStats } from '../../permission/gates/stats.js';
import { mapPage } from '../../store/pages.js';
import { originFilter } from '../lists.js';
import { callerOf, READERS, type Routes } from '../route.js';
import { eventView, streamEvents } from './event-stream.js';

const tags = ['log'];
const config = { access: READERS };
const Position = Type.String({ pattern: '^[0-9]{1,15}$' });

const Filter = Type.Object({
  type: Type.Optional(EventType),
  gate: Type.Optional(Type.String()),
  session: Type.Optional(Type.String()),
  order: Type.Optional(Type.Enum(['newest', 'oldest'])),
  ...pageQuery,
  cursor: Type.Optional(Position),
});

export const logRoutes: Routes = (api, service) => {
  const { store } = service;

  api.get(
    '/v1/audit',
    {
      config,
      schema: {
        tags,
        operationId: 'listAudit',
        summary: 'The audit log, newest first',
        querystring: Filter,
        response: { 200: PageOf(AuditEvent) },
      },
    },
    async (request) => mapPage(await listVisibleEvents(store.scan, callerOf(request), request.query), eventView),
  );

  api.get(
    '/v1/events',
    {
      config,
      schema: {
        tags,
        operationId: 'followEvents',
        summary: 'The audit log as server-sent events',
        description:
          'Each has `id`, `event` (the type) and `data` (an AuditEvent). It starts after Last-Event-ID, or else now.',
        headers: Type.Object({ 'last-event-id': Type.Optional(Position) }),
        response: {
          200: { description: 'An endless stream.', content: { 'text/event-stream': { schema: Type.String() } } },
        },
      },
    },
    async (request, reply) => {
      const after = request.headers['last-event-id'];
      await streamEvents(service, callerOf(request), after === undefined ? undefined : Number(after), reply);
    },
  );

  api.get(
    '/v1/stats',
    {
      config,
      schema: {
        tags,
        operationId: 'getStats',
        summary: 'Counts and waiting times',
        description:
          'With no query, or `days` alone, these are running counts for whole UTC days, which outlast retention. With ' +
          'any other, the gates and verdicts made in the period are counted, and each count is the total of a list.',
        querystring: Type.Object({
          ...originQuery,
          timeZone: Described(ShortText, 'An IANA name, for where days begin; UTC by default.'),
          days: Type.Optional(
            Type.Integer({ minimum: 1, maximum: 366, description: 'Without `since`; 30 by default.' }),
          ),
        }),
        response: { 200: Stats },
      },
    },
    (request) => {
      const { days, timeZone } = request.query;
      return readStats(store, { days, timeZone, ...originFilter(callerOf(request), request.query) });
    },
  );
};
