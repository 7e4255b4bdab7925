import type { VNode } from 'preact';
import { unwrap } from '../../client/client.js';
import type { StoredVerdict } from '../../contract/reports.js';
import type { Verdict } from '../../contract/verdicts.js';
import type { Code } from '../../contract/vocabulary.js';
import { Ago, PageHeader } from '../parts/basics.js';
import { Filter, ListFilters } from '../parts/filters.js';
import { Empty, PagedList } from '../parts/states.js';
import { Excerpt } from '../parts/text.js';
import { headlineOf, VerdictBadge } from '../parts/verdict.js';
import { api } from '../state/account.js';
import { usePages } from '../state/resource.js';
import { linkTo, type Route } from '../state/route.js';
import { isFiltered, listQueryOf } from '../state/scope.js';
import { CODE_NAMES, originOf, REASON_NAMES } from '../words.js';

const OUTCOMES: [string, string][] = [
  ['', 'Any verdict'],
  ['FLAG', 'Flagged'],
  ['PASS', 'Passed'],
];
const FEEDBACK: [string, string][] = [
  ['', 'Any feedback'],
  ['true', 'Marked wrong'],
  ['false', 'Not marked wrong'],
];

export function VerdictsPage({ query }: Pick<Route, 'query'>): VNode {
  const { verdict, code } = query as { verdict?: Verdict['verdict']; code?: Code };
  const wrong = query.wrong === undefined ? undefined : query.wrong === 'true';
  const verdicts = usePages(
    (cursor) =>
      unwrap(api().GET('/v1/verdicts', { params: { query: { ...listQueryOf(query), verdict, code, wrong, cursor } } })),
    ({ type }) => type.startsWith('verdict.'),
  );
  const empty = isFiltered(query) ? (
    <Empty icon="verdicts" title="No verdict fits these filters" />
  ) : (
    <Empty icon="verdicts" title="No verdicts yet">
      Only a transcript that is posted with a token is stored. You can also{' '}
      <a href={linkTo('check')}>check one without storing it</a>.
    </Empty>
  );
  return (
    <>
      <PageHeader title="Verdicts" lead="Whether each turn earned its “done”" />
      <search class="filters">
        <Filter name="verdict" label="Verdict" options={OUTCOMES} />
        <Filter name="code" label="Code" options={[['', 'Any code'], ...Object.entries(CODE_NAMES)]} />
        <Filter name="wrong" label="Feedback" options={FEEDBACK} />
        <ListFilters list="verdicts" searches="Words of the quote" />
      </search>
      <div class="card">
        <PagedList
          from={verdicts}
          noun="verdict"
          empty={empty}
          row={(item) => <VerdictRow key={item.id} verdict={item} />}
        />
      </div>
    </>
  );
}

function VerdictRow({ verdict }: { verdict: StoredVerdict }): VNode {
  const quote = (verdict.violations[0] ?? verdict.claims[0])?.quote;
  const faults = new Set(
    verdict.violations.map(({ code, reason }) => `${CODE_NAMES[code]}: ${REASON_NAMES[reason].toLowerCase()}`),
  );
  const notes = [verdict.feedback?.wrong && 'Marked wrong', ...(faults.size > 0 ? faults : [headlineOf(verdict)])];
  return (
    <li>
      <a id={verdict.id} class="row" href={linkTo(`verdicts/${verdict.id}`)}>
        <span class="row-state">
          <VerdictBadge verdict={verdict} />
        </span>
        <span class="row-main">
          <span class="strong">
            <Excerpt text={quote ? `“${quote}”` : 'No claim'} />
          </span>
          <span class="muted">{notes.filter(Boolean).join(' · ')}</span>
        </span>
        <span class="row-aside">
          <Ago at={verdict.createdAt} />
          <span>
            <Excerpt text={originOf(verdict)} />
          </span>
        </span>
      </a>
    </li>
  );
}
