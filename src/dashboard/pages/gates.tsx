import type { VNode } from 'preact';
import { unwrap } from '../../client/client.js';
import type { Gate, GateState, Resolution } from '../../contract/gates.js';
import { Ago, Badge, PageHeader } from '../parts/basics.js';
import { Filter, ListFilters } from '../parts/filters.js';
import { Empty, PagedList } from '../parts/states.js';
import { Excerpt } from '../parts/text.js';
import { api } from '../state/account.js';
import { usePages } from '../state/resource.js';
import { linkTo, type Route } from '../state/route.js';
import { isFiltered, listQueryOf } from '../state/scope.js';
import { GATE_STATES, originOf, resolverOf, stateOf, titleOf } from '../words.js';

const STATES = Object.entries(GATE_STATES).map(([state, { text }]): [string, string] => [state, text]);
const SOURCES: Record<Resolution['source'], string> = {
  human: 'A human',
  classifier: 'A review',
  rule: 'A rule',
  timeout: 'The timer',
  owner: 'The agent',
};

export function GatesPage({ query }: Pick<Route, 'query'>): VNode {
  const { state, source } = query as { state?: GateState; source?: Resolution['source'] };
  const gates = usePages(
    (cursor) => unwrap(api().GET('/v1/gates', { params: { query: { ...listQueryOf(query), state, source, cursor } } })),
    ({ type }) => type.startsWith('gate.'),
  );
  return (
    <>
      <PageHeader title="Gates" lead="Every request, and who answered it" />
      <search class="filters">
        <Filter name="state" label="State" options={[['', 'Any state'], ...STATES]} />
        <Filter name="source" label="Resolved by" options={[['', 'Anyone'], ...Object.entries(SOURCES)]} />
        <ListFilters list="gates" searches="Command or path" />
      </search>
      <div class="card">
        <PagedList
          from={gates}
          noun="gate"
          row={(gate) => <GateRow key={gate.id} gate={gate} />}
          empty={<Empty icon="gates" title={isFiltered(query) ? 'No gate fits these filters' : 'No gates yet'} />}
        />
      </div>
    </>
  );
}

function GateRow({ gate }: { gate: Gate }): VNode {
  const { toolName, command, requirements } = gate.request;
  const resolver = resolverOf(gate);
  return (
    <li>
      <a id={gate.id} class="row" href={linkTo(`gates/${gate.id}`)}>
        <span class="row-state">
          <Badge {...stateOf(gate)} />
        </span>
        <span class="row-main">
          <span class="strong">
            <Excerpt text={titleOf(gate)} />
          </span>
          <code class="muted">
            <Excerpt text={command ?? requirements[0]?.match ?? toolName} />
          </code>
        </span>
        <span class="row-aside">
          <span>
            <Ago at={gate.createdAt} />
            <Excerpt text={resolver && `, by ${resolver}`} />
          </span>
          <span>
            <Excerpt text={originOf(gate)} />
          </span>
        </span>
      </a>
    </li>
  );
}
