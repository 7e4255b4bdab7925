import Type from 'typebox';
import { scopeOf } from '../../access/callers.js';
import { IdParams, NoContent, PageOf, pageQuery } from '../../contract/common.js';
import { Rule } from '../../contract/gates.js';
import { requireRule, revokeRule, ruleView } from '../../permission/gates/rules.js';
import { mapPage } from '../../store/pages.js';
import { listRules } from '../../store/rules.js';
import { callerOf, OPERATORS, READERS, type Routes } from '../route.js';

const tags = ['rules'];

export const ruleRoutes: Routes = (api, { store }) => {
  api.get(
    '/v1/rules',
    {
      config: { access: READERS },
      schema: {
        tags,
        operationId: 'listRules',
        summary: 'List what operators approved for always',
        querystring: Type.Object(pageQuery),
        response: { 200: PageOf(Rule) },
      },
    },
    async (request) =>
      mapPage(await listRules(store.read, { ...request.query, profiles: scopeOf(callerOf(request)) }), ruleView),
  );

  api.get(
    '/v1/rules/:id',
    {
      config: { access: READERS },
      schema: { tags, operationId: 'getRule', summary: 'Read a rule', params: IdParams, response: { 200: Rule } },
    },
    async (request) => ruleView(await requireRule(store.read, callerOf(request), request.params.id)),
  );

  api.delete(
    '/v1/rules/:id',
    {
      config: { access: OPERATORS, essential: true },
      schema: {
        tags,
        operationId: 'revokeRule',
        summary: 'Revoke a rule',
        params: IdParams,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await revokeRule(store, callerOf(request), request.params.id);
      return reply.code(204).send(null);
    },
  );
};
