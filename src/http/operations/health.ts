import Type from 'typebox';
import { Problem } from '../../contract/errors.js';
import { packageVersion } from '../../lib/package.js';
import { lastEventId } from '../../store/events.js';
import { READERS, type Routes } from '../route.js';

const tags = ['operations'];
const Health = Type.Object({ status: Type.Literal('ok'), version: Type.String() }, { title: 'Health' });

export const healthRoutes: Routes = (api, { store, gates, metrics }) => {
  const healthy = { status: 'ok', version: packageVersion() } as const;
  const open = { config: { access: 'public', essential: true }, exposeHeadRoute: true } as const;

  api.get(
    '/healthz',
    { ...open, schema: { tags, operationId: 'health', summary: 'The process is up', response: { 200: Health } } },
    async () => healthy,
  );

  api.get(
    '/readyz',
    {
      ...open,
      schema: {
        tags,
        operationId: 'readiness',
        summary: 'The database answers, and the service is not stopping',
        response: { 200: Health },
      },
    },
    async () => {
      if (gates.feed.closed) throw new Problem('overloaded', 'The service is shutting down.');
      store.check();
      await lastEventId(store.read);
      return healthy;
    },
  );

  api.get(
    '/metrics',
    {
      config: { access: READERS, essential: true },
      schema: {
        tags,
        operationId: 'metrics',
        summary: 'Prometheus metrics',
        response: { 200: { description: 'The text format.', content: { 'text/plain': { schema: Type.String() } } } },
      },
    },
    async (_request, reply) => {
      const text = await metrics.render();
      return reply.type(metrics.contentType).send(text);
    },
  );
};
