import Type from 'typebox';
import { ownerFilter, scopeOf } from '../../access/callers.js';
import { CountedPageOf, IdParams } from '../../contract/common.js';
import { Problem } from '../../contract/errors.js';
import { Answer, AnsweredGate, Cancellation, Gate, GateState, NewGate, Source } from '../../contract/gates.js';
import { Facets, listQuery } from '../../contract/origins.js';
import { Freshness } from '../../contract/reviews.js';
import { ROLES } from '../../contract/vocabulary.js';
import { excerpt } from '../../lib/mask.js';
import { answerGate, cancelGate } from '../../permission/gates/answer.js';
import { changedSince } from '../../permission/gates/basis.js';
import { openGate } from '../../permission/gates/open.js';
import { readGate, requireGate, waitForGate } from '../../permission/gates/read.js';
import { loadGateView } from '../../permission/gates/views.js';
import { recheck } from '../../permission/review/recheck.js';
import type { Service } from '../../service.js';
import { GATES, type GateRecord, listGates, selectGates } from '../../store/gates.js';
import { facetsOf } from '../../store/origins.js';
import { countSelected } from '../../store/pages.js';
import { reviewsOf } from '../../store/reviews.js';
import { sessionOf } from '../../store/sessions.js';
import { ABREAST } from '../abreast.js';
import { originFilter } from '../lists.js';
import { callerOf, departure, OPERATORS, OWNERS, READERS, type Routes } from '../route.js';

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
  source: Type.Optional(Source),
  order: Type.Optional(
    Type.Enum(['newest', 'expiry'], { description: '`expiry` puts first the open gates that expire soonest.' }),
  ),
  ...listQuery,
});

export const gateRoutes: Routes = (api, service) => {
  const { gates, store } = service;

  api.post(
    '/v1/sessions/:id/gates',
    {
      ...ABREAST,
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
      reply.code(created ? 201 : 200);
      return gate;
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
        response: { 200: CountedPageOf(Gate) },
      },
    },
    async (request) => {
      const { query } = request;
      const caller = callerOf(request);
      if (query.order === 'expiry' && query.state !== 'open' && !query.needsHuman) {
        throw new Problem('invalid_request', 'order=expiry is for open gates. Add state=open.');
      }
      const filter = { ...query, ...originFilter(caller, query), owner: ownerFilter(caller) };
      const { items, nextCursor } = await listGates(store.scan, filter);
      const page = { items: await Promise.all(items.map((gate) => loadGateView(store.read, gate))), nextCursor };
      return query.total
        ? { ...page, total: await countSelected(store.scan, await selectGates(store.read, filter)) }
        : page;
    },
  );

  api.get(
    '/v1/gates/facets',
    {
      config: { access: READERS },
      schema: {
        tags,
        operationId: 'getGateFacets',
        summary: 'What gates can be filtered by',
        response: { 200: Facets },
      },
    },
    (request) => facetsOf(store.scan, GATES, scopeOf(callerOf(request))),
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
        response: { 200: AnsweredGate },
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
        description:
          'With `host` it also records what the host did, and gives 200 even for a gate that is resolved already.',
        body: Cancellation,
      },
    },
    (request) => cancelGate(gates, callerOf(request), request.params.id, request.body),
  );

  api.post(
    '/v1/gates/:id/recheck',
    {
      config: { access: OWNERS },
      schema: {
        ...one,
        operationId: 'recheckGate',
        summary: 'Look again at the files that it writes, and at what its reviews observed',
        description: 'For a harness to call just before it runs the tool. It changes nothing.',
        response: { 200: Freshness },
      },
    },
    async (request) => freshnessOf(service, await requireGate(store.read, callerOf(request), request.params.id)),
  );
};

/** Every approval rests on the files that the call writes, and on the evidence. A classifier's rests on the basis too. */
async function freshnessOf(service: Service, gate: GateRecord): Promise<Freshness> {
  const { store, reviews } = service;
  const evidence = await recheck(reviews, gate, await reviewsOf(store.read, gate.id));
  if (!evidence.fresh) return evidence;
  const files = await freshnessOfTargets(service, gate);
  if (!files.fresh || gate.resolution?.source !== 'classifier') return files;
  const changed = await changedSince(store.read, gate, gate.basis);
  return changed.length === 0 ? files : { fresh: false, changed, reason: `The basis changed: ${changed.join(', ')}.` };
}

async function freshnessOfTargets({ store, gates }: Service, gate: GateRecord): Promise<Freshness> {
  if (gate.targets.length === 0) return { fresh: true, changed: [] };
  const paths = gate.targets.map(({ path }) => path);
  const now = await gates.stampFiles(await sessionOf(store.read, gate), gate.toolExecutionId, paths);
  const stamps = new Map(now.map(({ path, stamp }) => [path, stamp]));
  const changed = gate.targets
    .filter(({ path, stamp }) => stamp === null || stamps.get(path) !== stamp)
    .map(({ path }) => path);
  if (changed.length === 0) return { fresh: true, changed };
  const isUnknown = [...gate.targets, ...now].some(({ stamp }) => stamp === null);
  const cause = isUnknown ? 'The workspace could not say whether this changed' : 'Changed since the gate opened';
  return { fresh: false, changed, reason: excerpt(`${cause}: ${changed.join(', ')}`) };
}
