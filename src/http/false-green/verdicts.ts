import Type from 'typebox';
import { type Caller, isInScope, scopeOf } from '../../access/callers.js';
import { CountedPageOf, IdParams, NoContent } from '../../contract/common.js';
import { notFound } from '../../contract/errors.js';
import { Facets, listQuery } from '../../contract/origins.js';
import { NewFeedback, StoredVerdict } from '../../contract/reports.js';
import { Code, VerdictWord } from '../../contract/verdicts.js';
import { giveFeedback, removeVerdict, verdictView } from '../../false-green/service/record.js';
import { facetsOf } from '../../store/origins.js';
import { countSelected, mapPage } from '../../store/pages.js';
import { findVerdict, listVerdicts, selectVerdicts, VERDICTS, type VerdictRecord } from '../../store/verdicts.js';
import { originFilter } from '../lists.js';
import { ADMINS, callerOf, OPERATORS, READERS, type Routes } from '../route.js';

const tags = ['verdicts'];
const config = { access: READERS };
const one = { tags, params: IdParams, response: { 200: StoredVerdict } };

const Filter = Type.Object({
  verdict: Type.Optional(VerdictWord),
  code: Type.Optional(Code),
  wrong: Type.Optional(Type.Boolean({ description: 'Whether someone marked it wrong.' })),
  ...listQuery,
});

export const verdictRoutes: Routes = (api, { store }) => {
  async function requireVerdict(caller: Caller, id: string): Promise<VerdictRecord> {
    const record = await findVerdict(store.read, id);
    if (!record || !isInScope(caller, record.profile)) throw notFound('verdict');
    return record;
  }

  api.get(
    '/v1/verdicts',
    {
      config,
      schema: {
        tags,
        operationId: 'listVerdicts',
        summary: 'List stored verdicts',
        querystring: Filter,
        response: { 200: CountedPageOf(StoredVerdict) },
      },
    },
    async (request) => {
      const filter = { ...request.query, ...originFilter(callerOf(request), request.query) };
      const page = mapPage(await listVerdicts(store.scan, filter), verdictView);
      return request.query.total ? { ...page, total: await countSelected(store.scan, selectVerdicts(filter)) } : page;
    },
  );

  api.get(
    '/v1/verdicts/facets',
    {
      config,
      schema: {
        tags,
        operationId: 'getVerdictFacets',
        summary: 'What verdicts can be filtered by',
        response: { 200: Facets },
      },
    },
    (request) => facetsOf(store.scan, VERDICTS, scopeOf(callerOf(request))),
  );

  api.get(
    '/v1/verdicts/:id',
    { config, schema: { ...one, operationId: 'getVerdict', summary: 'Read a verdict' } },
    async (request) => verdictView(await requireVerdict(callerOf(request), request.params.id)),
  );

  api.put(
    '/v1/verdicts/:id/feedback',
    {
      config: { access: OPERATORS },
      schema: { ...one, operationId: 'giveFeedback', summary: 'Mark a verdict wrong, or right', body: NewFeedback },
    },
    async (request) => {
      const caller = callerOf(request);
      const { id } = await requireVerdict(caller, request.params.id);
      return verdictView(await giveFeedback(store, caller.name, id, request.body));
    },
  );

  api.delete(
    '/v1/verdicts/:id',
    {
      config: { access: ADMINS },
      schema: {
        ...one,
        operationId: 'deleteVerdict',
        summary: 'Remove a verdict, and its quotes from the audit log',
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await removeVerdict(store, callerOf(request).name, request.params.id);
      return reply.code(204).send(null);
    },
  );
};
