import Type from 'typebox';
import { IdParams, PageOf, pageQuery, ShortText, Timestamp, timeOf } from '../../contract/common.js';
import { notFound } from '../../contract/errors.js';
import { Code, StoredVerdict, VerdictWord } from '../../contract/verdicts.js';
import { verdictView } from '../../false-green/service/record.js';
import { mapPage } from '../../store/pages.js';
import { findVerdict, listVerdicts } from '../../store/verdicts.js';
import { READERS, type Routes } from '../route.js';

const tags = ['verdicts'];
const config = { access: READERS };

const Filter = Type.Object({
  verdict: Type.Optional(VerdictWord),
  code: Type.Optional(Code),
  session: Type.Optional(ShortText),
  since: Type.Optional(Timestamp),
  until: Type.Optional(Timestamp),
  ...pageQuery,
});

export const verdictRoutes: Routes = (api, { store }) => {
  api.get(
    '/v1/verdicts',
    {
      config,
      schema: {
        tags,
        operationId: 'listVerdicts',
        summary: 'List stored verdicts',
        querystring: Filter,
        response: { 200: PageOf(StoredVerdict) },
      },
    },
    async ({ query }) =>
      mapPage(
        await listVerdicts(store.read, { ...query, since: timeOf(query.since), until: timeOf(query.until) }),
        verdictView,
      ),
  );

  api.get(
    '/v1/verdicts/:id',
    {
      config,
      schema: {
        tags,
        operationId: 'getVerdict',
        summary: 'Read a verdict',
        params: IdParams,
        response: { 200: StoredVerdict },
      },
    },
    async ({ params }) => {
      const record = await findVerdict(store.read, params.id);
      if (!record) throw notFound('verdict');
      return verdictView(record);
    },
  );
};
