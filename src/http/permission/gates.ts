import Type from 'typebox';
import { ownerFilter } from '../../access/callers.js';
import { IdParams, PageOf, pageQuery, Strict, Timestamp, timeOf } from '../../contract/common.js';
import { Answer, Gate, GateState, NewGate } from '../../contract/gates.js';
import { Freshness } from '../../contract/reviews.js';
import { ROLES } from '../../contract/vocabulary.js';
import { answerGate, cancelGate } from '../../permission/gates/answer.js';
import { changedSince } from '../../permission/gates/basis.js';
import { openGate } from '../../permission/gates/open.js';
import { readGate, requireGate, waitForGate } from '../../permission/gates/read.js';
import { loadGateView } from '../../permission/gates/views.js';
import { recheck } from '../../permission/review/recheck.js';
import type { Service } from '../../service.js';
import { type GateRecord, listGates } from '../../store/gates.js';
import { reviewsOf } from '../../store/reviews.js';
import { callerOf, departure, OPERATORS, OWNERS, type Routes } from '../route.js';

const tags = ['gates'];
const one = { tags, params: IdParams, response: { 200: Gate } };

const Wait = Type.Object({
  wait: Type.Optional(Type.Number({ minimum: 0, description: 'Seconds to wait for the gate to resolve.' })),
  until: Type.Optional(
    Type.Enum(['resolved', 'reviewed'], { description: '`reviewed` also ends the wait when the gate needs a human.' }),
  ),
});

const Filter = Type.Object({
  state: Type.Optional(GateState),
  needsHuman: Type.Optional(Type.Boolean()),
  session: Type.Optional(Type.String()),
  label: Type.Optional(Type.String()),
  since: Type.Optional(Timestamp),
  ...pageQuery,
});

export const gateRoutes: Routes = (api, service) => {
  const { gates, store } = service;

  api.post(
    '/v1/sessions/:id/gates',
    {
      config: { access: OWNERS },
      schema: {
        ...one,
        operationId: 'openGate',
        summary: 'Open a gate for a tool call',
        description: 'The same toolExecutionId and body again gives 200 and the same gate; another body gives 409.',
        body: NewGate,
        response: { 200: Gate, 201: Gate },
      },
    },
    async (request, reply) => {
      const { gate, created } = await openGate(gates, callerOf(request), request.params.id, request.body);
      return reply.code(created ? 201 : 200).send(gate);
    },
  );

  api.get(
    '/v1/gates',
    {
      config: { access: ROLES },
      schema: {
        tags,
        operationId: 'listGates',
        summary: 'List gates, newest first',
        querystring: Filter,
        response: { 200: PageOf(Gate) },
      },
    },
    async (request) => {
      const filter = { ...request.query, since: timeOf(request.query.since), owner: ownerFilter(callerOf(request)) };
      const { items, nextCursor } = await listGates(store.read, filter);
      return { items: await Promise.all(items.map((gate) => loadGateView(store.read, gate))), nextCursor };
    },
  );

  api.get(
    '/v1/gates/:id',
    {
      config: { access: ROLES },
      schema: { ...one, operationId: 'getGate', summary: 'Read a gate, or wait for it', querystring: Wait },
    },
    (request, reply) => {
      const { wait: seconds, until = 'resolved' } = request.query;
      if (!seconds) return readGate(gates, callerOf(request), request.params.id);
      return waitForGate(gates, callerOf(request), request.params.id, { seconds, until, signal: departure(reply) });
    },
  );

  api.post(
    '/v1/gates/:id/response',
    {
      config: { access: OPERATORS, essential: true },
      schema: {
        ...one,
        operationId: 'answerGate',
        summary: 'Approve or deny a gate',
        description: 'A late answer gets 409 `gate_resolved`, with the `state`, `resolution` and `gate` that won.',
        body: Answer,
      },
    },
    (request) => answerGate(gates, callerOf(request), request.params.id, request.body),
  );

  api.post(
    '/v1/gates/:id/cancel',
    {
      config: { access: OWNERS, essential: true },
      schema: {
        ...one,
        operationId: 'cancelGate',
        summary: 'Take a gate back',
        body: Strict({ reason: Answer.properties.reason }),
      },
    },
    (request) => cancelGate(gates, callerOf(request), request.params.id, request.body.reason),
  );

  api.post(
    '/v1/gates/:id/recheck',
    {
      config: { access: OWNERS },
      schema: {
        ...one,
        operationId: 'recheckGate',
        summary: 'Look again at what the reviews observed',
        description: 'For a harness to call just before it runs the tool. It changes nothing.',
        response: { 200: Freshness },
      },
    },
    async (request) => freshnessOf(service, await requireGate(store.read, callerOf(request), request.params.id)),
  );
};

/** A classifier's approval rests on the basis as well as on the evidence; a human's does not. */
async function freshnessOf({ store, reviews }: Service, gate: GateRecord): Promise<Freshness> {
  const evidence = await recheck(reviews, gate, await reviewsOf(store.read, gate.id));
  if (!evidence.fresh || gate.resolution?.source !== 'classifier') return evidence;
  const changed = await changedSince(store.read, gate, gate.basis);
  return changed.length === 0
    ? evidence
    : { fresh: false, changed, reason: `The basis changed: ${changed.join(', ')}.` };
}
