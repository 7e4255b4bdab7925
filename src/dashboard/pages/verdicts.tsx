import type { VNode } from 'preact';
import { unwrap } from '../../client/client.js';
import type { StoredVerdict } from '../../contract/verdicts.js';
import type { Code } from '../../contract/vocabulary.js';
import { Ago, PageHeader, When } from '../parts/basics.js';
import { Filter, SessionFilter, sinceOf, TimeFilter } from '../parts/filters.js';
import { Empty, Loaded, PagedList } from '../parts/states.js';
import { Excerpt, Visible } from '../parts/text.js';
import { headlineOf, VerdictBadge, VerdictView } from '../parts/verdict.js';
import { api } from '../state/account.js';
import { usePages, useResource } from '../state/resource.js';
import { linkTo, type Route } from '../state/route.js';
import { CODE_NAMES, REASON_NAMES } from '../words.js';

const OUTCOMES: [string, string][] = [
  ['', 'Any verdict'],
  ['FLAG', 'Flagged'],
  ['PASS', 'Passed'],
];

export function VerdictsPage({ query }: Pick<Route, 'query'>): VNode {
  const { verdict, code, session, hours } = query as { verdict?: 'PASS' | 'FLAG'; code?: Code } & Route['query'];
  const verdicts = usePages(
    JSON.stringify(query),
    (cursor) =>
      unwrap(
        api().GET('/v1/verdicts', { params: { query: { verdict, code, session, since: sinceOf(hours), cursor } } }),
      ),
    ({ type }) => type.startsWith('verdict.'),
  );
  const empty =
    (verdict ?? code ?? session ?? hours) ? (
      <Empty icon="verdicts" title="No verdict fits these filters" />
    ) : (
      <Empty icon="verdicts" title="No verdicts yet">
        They appear as agents' turns are posted. You can also <a href={linkTo('check')}>check a transcript</a>.
      </Empty>
    );
  return (
    <>
      <PageHeader title="Verdicts" lead="Whether each turn earned its “done”" />
      <search class="filters">
        <Filter name="verdict" label="Verdict" options={OUTCOMES} />
        <Filter name="code" label="Code" options={[['', 'Any code'], ...Object.entries(CODE_NAMES)]} />
        <TimeFilter />
        <SessionFilter />
      </search>
      <div class="card">
        <PagedList from={verdicts} empty={empty} row={(item) => <VerdictRow key={item.id} verdict={item} />} />
      </div>
    </>
  );
}

function VerdictRow({ verdict }: { verdict: StoredVerdict }): VNode {
  const quote = (verdict.violations[0] ?? verdict.claims[0])?.quote;
  const faults = new Set(
    verdict.violations.map(({ code, reason }) => `${CODE_NAMES[code]}: ${REASON_NAMES[reason].toLowerCase()}`),
  );
  return (
    <li>
      <a class="row" href={linkTo(`verdicts/${verdict.id}`)}>
        <span class="row-state narrow">
          <VerdictBadge verdict={verdict} />
        </span>
        <span class="row-main">
          <span class="strong">
            <Excerpt text={quote ? `“${quote}”` : 'No claim'} />
          </span>
          <span class="muted">{[...faults].join(' · ') || headlineOf(verdict)}</span>
        </span>
        <span class="row-aside">
          <Ago at={verdict.createdAt} />
          <span>
            <Excerpt text={verdict.session ?? verdict.postedBy} />
          </span>
        </span>
      </a>
    </li>
  );
}

export function VerdictPage({ id }: { id: string }): VNode {
  const resource = useResource(id, () => unwrap(api().GET('/v1/verdicts/{id}', { params: { path: { id } } })));
  return (
    <Loaded from={resource}>
      {(verdict) => (
        <>
          <PageHeader title={headlineOf(verdict)} back={['Verdicts', linkTo('verdicts')]}>
            <VerdictBadge verdict={verdict} />
          </PageHeader>
          <VerdictView
            verdict={verdict}
            facts={{
              Judged: <When at={verdict.createdAt} />,
              'Posted by': <Visible text={verdict.postedBy} />,
              Session: verdict.session && (
                <a href={linkTo('verdicts', { session: verdict.session })}>
                  <Visible text={verdict.session} />
                </a>
              ),
            }}
          />
        </>
      )}
    </Loaded>
  );
}
