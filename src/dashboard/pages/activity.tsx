import type { ComponentChildren, VNode } from 'preact';
import { unwrap } from '../../client/client.js';
import type { Stats } from '../../contract/stats.js';
import { type Code, RESOLVED_STATES } from '../../contract/vocabulary.js';
import { PageHeader, Panel } from '../parts/basics.js';
import { PeriodFilter } from '../parts/filters.js';
import { type Column, Count, RankedBars, StackedColumns } from '../parts/plots.js';
import { Empty, Loaded } from '../parts/states.js';
import { Visible } from '../parts/text.js';
import { api } from '../state/account.js';
import { useResource } from '../state/resource.js';
import { linkTo, type Query, type Route } from '../state/route.js';
import { scopeOf } from '../state/scope.js';
import { CODE_NAMES, duration, GATE_STATES, share } from '../words.js';

const DEFAULT_PERIOD = '14d';

/** A list, with the page's own filters and more. */
type ListLink = (list: 'gates' | 'verdicts', filters?: Query) => string;

export function ActivityPage({ query }: Pick<Route, 'query'>): VNode {
  const chosen = { period: DEFAULT_PERIOD, ...query };
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const stats = useResource(
    JSON.stringify(chosen),
    () => unwrap(api().GET('/v1/stats', { params: { query: { ...scopeOf(chosen), timeZone } } })),
    ({ type }) => type === 'gate.opened' || type === 'gate.resolved' || type.startsWith('verdict.'),
  );
  const link: ListLink = (list, filters) => linkTo(list, { ...chosen, ...filters });
  return (
    <>
      <PageHeader title="Activity" lead={`By the day in ${timeZone}. Each count leads to its list.`}>
        <PeriodFilter byDefault={DEFAULT_PERIOD} />
      </PageHeader>
      <Loaded from={stats}>
        {(data) => (
          <>
            <Figures stats={data} link={link} />
            <GatePlots stats={data} link={link} />
            <FlagPlots stats={data} link={link} />
          </>
        )}
      </Loaded>
    </>
  );
}

interface PartProps {
  stats: Stats;
  link: ListLink;
}

function resolvedIn({ gates }: Stats): number {
  return RESOLVED_STATES.reduce((total, state) => total + (gates.byState[state] ?? 0), 0);
}

function Figures({ stats, link }: PartProps): VNode {
  const { gates, timeToAnswer, verdicts } = stats;
  const { FLAG: flagged = 0, PASS: passed = 0 } = verdicts.byVerdict;
  const { meanMs } = timeToAnswer.human;
  const figures: Record<string, ComponentChildren> = {
    Gates: <Count value={resolvedIn(stats) + (gates.byState.open ?? 0)} link={link('gates')} />,
    'Approved by a review': share(gates.bySource.classifier ?? 0, resolvedIn(stats)),
    'Mean wait for a human': meanMs === null ? '–' : duration(meanMs),
    [`Turns flagged, of ${(flagged + passed).toLocaleString()}`]: (
      <Count value={flagged} link={link('verdicts', { verdict: 'FLAG' })} />
    ),
    'Flags marked wrong': share(verdicts.wrong.wrong, flagged),
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div class="card" key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function GatePlots({ stats, link }: PartProps): VNode {
  const { human, classifier } = stats.timeToAnswer;
  const days = stats.days.map(
    ({ day, since, until, gates }): Column => ({
      name: new Date(day).toLocaleDateString([], { month: 'short', day: 'numeric', timeZone: 'UTC' }),
      values: RESOLVED_STATES.map((state) => gates[state] ?? 0),
      linkOf: (series) => link('gates', { state: RESOLVED_STATES[series], period: undefined, since, until }),
    }),
  );
  const waits = human.buckets.map(({ upToMs, count }, index) => ({
    name: upToMs === null ? 'more' : `≤${duration(upToMs).replace(' min', 'm').replace(' ', '')}`,
    values: [classifier.buckets[index]?.count ?? 0, count],
  }));
  return (
    <div class="pair">
      <Panel title="Gates by outcome">
        {resolvedIn(stats) === 0 ? (
          <Empty icon="gates" title="No gate was resolved in this period" />
        ) : (
          <StackedColumns
            caption="Gates on each day"
            series={RESOLVED_STATES.map((state) => ({ ...GATE_STATES[state], link: link('gates', { state }) }))}
            columns={days}
          />
        )}
      </Panel>
      <Panel title="Time to answer">
        {human.count + classifier.count === 0 ? (
          <Empty icon="clock" title="No answers in this period" />
        ) : (
          <StackedColumns
            caption="Gates by their wait"
            series={[
              { text: 'By a review', tone: 'good', link: link('gates', { source: 'classifier' }) },
              { text: 'By a human', tone: 'info', link: link('gates', { source: 'human' }) },
            ]}
            columns={waits}
          />
        )}
      </Panel>
    </div>
  );
}

function FlagPlots({ stats: { verdicts }, link }: PartProps): VNode {
  const codes = Object.entries(CODE_NAMES)
    .map(([code, name]) => ({ name, value: verdicts.byCode[code] ?? 0, link: link('verdicts', { code }) }))
    .filter(({ value }) => value > 0);
  const none = <Empty icon="tick" title="No flags in this period" />;
  return (
    <div class="pair">
      <Panel title="Flags by code">{codes.length === 0 ? none : <RankedBars bars={codes} />}</Panel>
      <Panel title="Flags marked wrong">
        {codes.length === 0 ? (
          none
        ) : (
          <>
            <WrongTable by="code" rows={verdicts.wrong.byCode} link={link} />
            <WrongTable by="project" rows={verdicts.wrong.byProject} link={link} />
          </>
        )}
      </Panel>
    </div>
  );
}

interface WrongProps {
  by: 'code' | 'project';
  rows: Record<string, { flags: number; wrong: number }>;
  link: ListLink;
}

function WrongTable({ by, rows, link }: WrongProps): VNode | null {
  if (Object.keys(rows).length === 0) return null;
  return (
    <table aria-label={`Flags marked wrong, by ${by}`}>
      <thead>
        <tr>
          {[`By ${by}`, 'Flags', 'Wrong', 'Share'].map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.entries(rows).map(([name, { flags, wrong }]) => (
          <tr key={name}>
            <th scope="row">
              <Visible text={by === 'code' ? CODE_NAMES[name as Code] : name} />
            </th>
            <td>
              <Count value={flags} link={link('verdicts', { verdict: 'FLAG', [by]: name })} />
            </td>
            <td>
              <Count value={wrong} link={link('verdicts', { verdict: 'FLAG', [by]: name, wrong: 'true' })} />
            </td>
            <td>{share(wrong, flags)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
