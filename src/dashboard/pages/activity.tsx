import type { VNode } from 'preact';
import { unwrap } from '../../client/client.js';
import type { Stats } from '../../contract/stats.js';
import { RESOLVED_STATES } from '../../contract/vocabulary.js';
import { PageHeader, Panel } from '../parts/basics.js';
import { Filter } from '../parts/filters.js';
import { type Column, RankedBars, StackedColumns } from '../parts/plots.js';
import { Empty, Loaded } from '../parts/states.js';
import { api } from '../state/account.js';
import { useResource } from '../state/resource.js';
import { linkTo, type Route } from '../state/route.js';
import { CODE_NAMES, duration, GATE_STATES, type Label } from '../words.js';

const DEFAULT_DAYS = 14;
const PERIODS: [string, string][] = [
  ['7', 'Last 7 days'],
  ['', `Last ${DEFAULT_DAYS} days`],
  ['30', 'Last 30 days'],
  ['90', 'Last 90 days'],
];
const ANSWERERS: Label[] = [
  { text: 'By a review', tone: 'good' },
  { text: 'By a human', tone: 'info' },
];

export function ActivityPage({ query }: Pick<Route, 'query'>): VNode {
  const days = Number(query.days) || DEFAULT_DAYS;
  const stats = useResource(
    String(days),
    () => unwrap(api().GET('/v1/stats', { params: { query: { days } } })),
    ({ type }) => type === 'gate.resolved' || type.startsWith('verdict.'),
  );
  return (
    <>
      <PageHeader title="Activity" lead="Gates and verdicts, by UTC day">
        <Filter name="days" label="Period" options={PERIODS} />
      </PageHeader>
      <Loaded from={stats}>{(data) => <Plots stats={data} />}</Loaded>
    </>
  );
}

function Plots({ stats }: { stats: Stats }): VNode {
  const { gates, timeToAnswer, verdicts } = stats;
  const resolved = RESOLVED_STATES.reduce((total, state) => total + (gates.byState[state] ?? 0), 0);
  const { FLAG: flagged = 0, PASS: passed = 0 } = verdicts.byVerdict;
  const { count: humanAnswers, meanMs } = timeToAnswer.human;
  const codes = Object.entries(CODE_NAMES)
    .map(([code, name]) => ({ name, value: verdicts.byCode[code] ?? 0, link: linkTo('verdicts', { code }) }))
    .filter(({ value }) => value > 0);
  const figures = {
    'Gates resolved': resolved.toLocaleString(),
    'Approved by review or rule': share((gates.bySource.classifier ?? 0) + (gates.bySource.rule ?? 0), resolved),
    'Mean wait for a human': meanMs === null ? '–' : duration(meanMs),
    'Turns flagged': share(flagged, flagged + passed),
  };
  return (
    <>
      <dl class="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div class="card" key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Panel title="Gates by outcome">
        {resolved === 0 ? (
          <Empty icon="gates" title="No gate was resolved in this period" />
        ) : (
          <StackedColumns
            caption="Gates on each day"
            series={RESOLVED_STATES.map((state) => GATE_STATES[state])}
            columns={dayColumns(stats)}
          />
        )}
      </Panel>
      <div class="pair">
        <Panel title="Time to answer">
          {humanAnswers + timeToAnswer.classifier.count === 0 ? (
            <Empty icon="clock" title="No answers in this period" />
          ) : (
            <StackedColumns caption="Gates by their wait" series={ANSWERERS} columns={waitColumns(stats)} />
          )}
        </Panel>
        <Panel title="Flags by code">
          {codes.length === 0 ? <Empty icon="tick" title="No flags in this period" /> : <RankedBars bars={codes} />}
        </Panel>
      </div>
    </>
  );
}

function share(part: number, whole: number): string {
  return whole === 0 ? '–' : (part / whole).toLocaleString([], { style: 'percent' });
}

function dayColumns({ days }: Stats): Column[] {
  return days.map(({ day, gates }) => ({
    name: new Date(day).toLocaleDateString([], { month: 'short', day: 'numeric', timeZone: 'UTC' }),
    values: RESOLVED_STATES.map((state) => gates[state] ?? 0),
  }));
}

function waitColumns({ timeToAnswer: { human, classifier } }: Stats): Column[] {
  return human.buckets.map(({ upToMs, count }, index) => ({
    name: upToMs === null ? 'more' : `≤${duration(upToMs).replace(' min', 'm').replace(' ', '')}`,
    values: [classifier.buckets[index]?.count ?? 0, count],
  }));
}
