import type { VNode } from 'preact';
import { type Schemas, unwrap } from '../../client/client.js';
import type { Rule } from '../../contract/gates.js';
import { Action } from '../parts/action.js';
import { Ago, Badge, PageHeader, Panel } from '../parts/basics.js';
import { Empty, Loaded, LoadedItem, PagedList } from '../parts/states.js';
import { Code, Visible } from '../parts/text.js';
import { api } from '../state/account.js';
import { usePages, useResource } from '../state/resource.js';
import { linkTo } from '../state/route.js';
import { shortId } from '../words.js';

const RESTRICTIONS = { deny: { text: 'Deny', tone: 'bad' }, hold: { text: 'Hold', tone: 'warn' } } as const;

export function RulesPage(): VNode {
  const rules = usePages(
    (cursor) => unwrap(api().GET('/v1/rules', { params: { query: { cursor } } })),
    ({ type }) => type.startsWith('rule.'),
  );
  const profiles = useResource(
    'profiles',
    () => unwrap(api().GET('/v1/profiles')),
    ({ type }) => type.startsWith('registration.'),
  );
  return (
    <>
      <PageHeader title="Rules" lead="What is answered, or kept for a human, without asking" />
      <Panel
        title="Deny and hold"
        aside={<span class="muted small">Set in each profile. They come before any approval.</span>}
      >
        <Loaded from={profiles}>
          {({ items }) => {
            const rows = items.flatMap(restrictionRows);
            return rows.length > 0 ? (
              <ul class="rows">{rows}</ul>
            ) : (
              <Empty icon="rules" title="No profile denies or holds anything" />
            );
          }}
        </Loaded>
      </Panel>
      <Panel title="Stored rules">
        <PagedList
          from={rules}
          noun="rule"
          row={(rule) => <RuleRow key={rule.id} rule={rule} onRevoked={rules.reload} />}
          empty={
            <Empty icon="gates" title="No stored rules">
              “Approve always” stores one, for that exact request.
            </Empty>
          }
        />
      </Panel>
    </>
  );
}

export function RulePage({ id }: { id: string }): VNode {
  const rule = useResource(id, () => unwrap(api().GET('/v1/rules/{id}', { params: { path: { id } } })));
  return (
    <LoadedItem from={rule} noun="rule" list={['Rules', linkTo('rules')]}>
      {(data, back) => (
        <>
          <PageHeader title="A stored rule" lead="It approves this exact request, within its scope" back={back} />
          <ul class="card rows">
            <RuleRow rule={data} onRevoked={() => location.replace(linkTo('rules'))} />
          </ul>
        </>
      )}
    </LoadedItem>
  );
}

function restrictionRows(profile: Schemas['Profile']): VNode[] {
  return (['deny', 'hold'] as const).flatMap((kind) =>
    (profile[kind] ?? []).map(({ reason, ...subject }) => (
      <li class="row">
        <span class="row-state narrow">
          <Badge {...RESTRICTIONS[kind]} />
        </span>
        <span class="row-main whole">
          <Code
            text={Object.entries(subject)
              .map((pair) => pair.join(': '))
              .join(', ')}
          />
          <span class="muted">
            <Visible text={`${reason} · profile ${profile.name}`} />
          </span>
        </span>
      </li>
    )),
  );
}

function RuleRow({ rule, onRevoked }: { rule: Rule; onRevoked: () => void }): VNode {
  const { id, command, toolName, summary, targets, workingDirectory, readRoot, sessionId, profile, createdBy } = rule;
  const revoke = (): Promise<unknown> => unwrap(api().DELETE('/v1/rules/{id}', { params: { path: { id } } }));
  const scope = [
    workingDirectory && workingDirectory !== readRoot && `Run in ${workingDirectory}`,
    sessionId ? `For session ${shortId(sessionId)} alone` : `For ${readRoot}`,
    `profile ${profile}`,
    `by ${createdBy}, `,
  ];
  return (
    <li class="row">
      <span class="row-main whole">
        <a id={rule.gateId} href={linkTo(`gates/${rule.gateId}`)}>
          <Code text={command ?? (targets.length > 0 ? `${toolName}: ${targets.join(', ')}` : summary)} />
        </a>
        <span class="muted">
          <Visible text={scope.filter(Boolean).join(' · ')} />
          <Ago at={rule.createdAt} />
        </span>
      </span>
      <Action text="Revoke" done="The rule is revoked." act={revoke} onDone={onRevoked} />
    </li>
  );
}
