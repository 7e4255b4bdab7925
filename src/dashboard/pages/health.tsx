import type { VNode } from 'preact';
import { unwrap } from '../../client/client.js';
import type { Session } from '../../contract/sessions.js';
import type { Stats } from '../../contract/stats.js';
import { Action } from '../parts/action.js';
import { Ago, Badge, PageHeader, Panel, TimeLeft } from '../parts/basics.js';
import { Empty, Failure, Loaded, PagedList } from '../parts/states.js';
import { Code, Visible } from '../parts/text.js';
import { api } from '../state/account.js';
import { clock } from '../state/clock.js';
import { usePages, useResource } from '../state/resource.js';
import { linkTo } from '../state/route.js';
import { useValue } from '../state/value.js';
import { counted, type Label, REVIEW_STATUSES, shortId } from '../words.js';

export function HealthPage(): VNode {
  const stats = useResource(
    'stats',
    () => unwrap(api().GET('/v1/stats', { params: { query: { days: 7 } } })),
    ({ type }) => type === 'review.started' || type === 'review.ended' || type.startsWith('registration.'),
  );
  const paused = usePages(
    (cursor) => unwrap(api().GET('/v1/sessions', { params: { query: { paused: true, cursor } } })),
    ({ type }) => type.startsWith('session.'),
  );
  const now = useValue(clock);
  // No event tells of a pause that has run out.
  const isPaused = ({ pausedUntil }: Session): boolean => Date.parse(pausedUntil ?? '') > now;
  const stillPaused = paused.data && { ...paused.data, items: paused.data.items.filter(isPaused) };
  return (
    <>
      <PageHeader title="Health" lead="What approves gates without you" />
      <Panel title="Adapters" aside={<span class="muted small">Reviews in the last 7 days</span>}>
        <Loaded from={stats}>
          {({ adapters }) =>
            adapters.length === 0 ? (
              <Empty icon="health" title="No adapters">
                Without one, gates wait for a human.
              </Empty>
            ) : (
              <ul class="rows">{adapters.map(adapterRow)}</ul>
            )
          }
        </Loaded>
      </Panel>
      <DisabledWebhooks />
      <Panel title="Paused sessions">
        <PagedList
          from={{ ...paused, data: stillPaused }}
          noun="session"
          row={(session) => sessionRow(session, paused.reload)}
          empty={
            <Empty icon="tick" title="No session is paused">
              A session's reviews pause after a long run of them approves nothing.
            </Empty>
          }
        />
      </Panel>
    </>
  );
}

function DisabledWebhooks(): VNode {
  const webhooks = useResource(
    'webhooks',
    () => unwrap(api().GET('/v1/webhooks')),
    ({ type }) => type === 'webhook.disabled' || type.startsWith('registration.'),
  );
  return (
    <>
      {webhooks.data?.items
        .filter(({ disabled }) => disabled)
        .map(({ name }) => (
          <Failure
            key={name}
            error={`The webhook ${name} answered 410, and is disabled. Register it again to enable it.`}
          />
        ))}
    </>
  );
}

const HEALTH: Record<Stats['adapters'][number]['health'], Label> = {
  healthy: { text: 'Healthy', tone: 'good' },
  failing: { text: 'Failing', tone: 'bad' },
  not_answering: { text: 'Not answering', tone: 'bad' },
  unused: { text: 'Unused', tone: 'plain' },
};

function adapterRow({ name, health, unanswered, byStatus, latest }: Stats['adapters'][number]): VNode {
  const counts = Object.entries(REVIEW_STATUSES)
    .filter(([status]) => byStatus[status])
    .map(([status, { text }]) => `${text} ${byStatus[status]?.toLocaleString()}`);
  return (
    <li key={name} class="row">
      <span class="row-state">
        <Badge {...HEALTH[health]} />
      </span>
      <span class="row-main whole">
        <span class="strong">{name}</span>
        <span class="muted">{counts.join(' · ') || 'No reviews'}</span>
        {health === 'not_answering' && <span>It gave no answer to its latest {counted(unanswered, 'review')}.</span>}
        {health === 'failing' && latest?.reason && (
          <span>
            <Visible text={latest.reason} />
          </span>
        )}
      </span>
      {latest && (
        <a class="small" href={linkTo(`gates/${latest.gateId}`)}>
          Latest, <Ago at={latest.at} />
        </a>
      )}
    </li>
  );
}

function sessionRow({ id, profile, readRoot, pausedUntil }: Session, reload: () => void): VNode {
  const resume = (): Promise<unknown> => unwrap(api().POST('/v1/sessions/{id}/resume', { params: { path: { id } } }));
  return (
    <li key={id} class="row">
      <span class="row-main whole">
        <a class="strong" href={linkTo('gates', { session: id })}>
          Session {shortId(id)}
        </a>
        <span class="muted">
          Profile {profile} {readRoot && <Code text={readRoot} />}
        </span>
      </span>
      {pausedUntil && <TimeLeft until={pausedUntil} />}
      <Action text="Resume" done="Reviews resumed." act={resume} onDone={reload} />
    </li>
  );
}
