import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { unwrap } from '../../client/client.js';
import type { Answer, Gate } from '../../contract/gates.js';
import type { Labels } from '../../contract/sessions.js';
import { approvalOf, isStrayText, useKeys } from '../keys.js';
import { Badge, Facts, PageHeader, Panel, TimeLeft, When } from '../parts/basics.js';
import { ApproveButtons, isOnScreen, ReasonField, ResolutionNote } from '../parts/decision.js';
import { RequestParts } from '../parts/request.js';
import { ReviewPanel } from '../parts/review.js';
import { LoadedItem } from '../parts/states.js';
import { GateStory } from '../parts/story.js';
import { Bulk, Code, Excerpt, Visible } from '../parts/text.js';
import { partsOf } from '../request-parts.js';
import { api, mayAct } from '../state/account.js';
import { useAnswering } from '../state/answer.js';
import { readGate } from '../state/inbox.js';
import { useResource } from '../state/resource.js';
import { linkTo } from '../state/route.js';
import { agentOf, causeOf, stateOf, titleOf } from '../words.js';

export function GatePage({ id }: { id: string }): VNode {
  const gate = useResource(
    id,
    () => readGate(id),
    ({ gateId }) => gateId === id,
  );
  return (
    <LoadedItem from={gate} noun="gate" list={['Gates', linkTo('gates')]}>
      {(data, back) => <GateDetail loaded={data} back={back} />}
    </LoadedItem>
  );
}

function GateDetail({ loaded, back }: { loaded: Gate; back: [string, string] }): VNode {
  const [answered, setAnswered] = useState<Gate>();
  const gate = loaded.state === 'open' ? (answered ?? loaded) : loaded;
  const folder = gate.request.workingDirectory ?? gate.readRoot;
  const { request } = gate;
  const body = useMemo(() => <RequestParts parts={partsOf(request)} />, [gate.id]);
  return (
    <>
      <PageHeader title={<Excerpt text={titleOf(gate)} />} back={back} />
      <Panel title="Request" aside={<Badge {...stateOf(gate)} />}>
        <Facts
          facts={{
            Tool: <Visible text={request.toolName} />,
            Agent: <Visible text={agentOf(gate)} />,
            Project: gate.project && <Visible text={gate.project} />,
            [request.workingDirectory ? 'Runs in' : 'Runs in the read root']: folder && <Code text={folder} />,
            Requires: (
              <Code text={[...new Set(request.requirements.map(({ kind }) => kind))].join(', ') || 'nothing'} />
            ),
          }}
        />
        {body}
        <Decision gate={gate} onAnswered={setAnswered} />
      </Panel>
      <GateStory gate={gate} />
      {gate.reviews.map((review) => (
        <ReviewPanel key={review.id} review={review} />
      ))}
      <Details gate={gate} />
    </>
  );
}

function Decision({ gate, onAnswered }: { gate: Gate; onAnswered: (gate: Gate) => void }): VNode {
  const { ready, lost, progress, send } = useAnswering(gate, gate.id, onAnswered);
  const bar = useRef<HTMLDivElement>(null);
  const reason = useRef<HTMLInputElement>(null);
  function answer(action: Answer['action']): void {
    // The control is about to go, and would take the focus with it.
    if (send({ action, reason: reason.current?.value.trim() || undefined }))
      bar.current?.focus({ preventScroll: true });
  }
  useKeys((event) => {
    const approval = approvalOf(event);
    if (approval && isOnScreen(bar.current)) answer(approval);
    // What is typed anywhere on the page is the reason.
    if (isStrayText(event)) reason.current?.focus();
  });
  const note = gate.resolution ? gate.resolution.reason : (progress?.detail ?? causeOf(gate));
  return (
    <>
      <div ref={bar} class="decision" role="group" aria-label="Answer" tabIndex={-1}>
        {gate.state === 'open' ? <TimeLeft until={gate.expiresAt} /> : <ResolutionNote gate={gate} lost={lost} />}
        {gate.state === 'open' && mayAct() && (
          <>
            <ReasonField field={reason} onDeny={() => answer('deny')} onLeave={() => bar.current?.focus()} />
            <div class="answers">
              <button type="button" class="danger" aria-disabled={!ready} onClick={() => answer('deny')}>
                Deny
              </button>
              <ApproveButtons ready={ready} onApprove={answer} />
            </div>
          </>
        )}
      </div>
      {note && (
        <p class="muted">
          {gate.state === 'open' && progress && <Badge {...progress.label} />} <Visible text={note} />
        </p>
      )}
    </>
  );
}

function Details({ gate }: { gate: Gate }): VNode {
  const { sessionId: id, basis, resolution } = gate;
  const session = useResource(id, () => unwrap(api().GET('/v1/sessions/{id}', { params: { path: { id } } }))).data;
  const labels = session && textOf(session.labels);
  const [showsJson, setShowsJson] = useState(false);
  return (
    <Panel title="Details">
      <Facts
        facts={{
          Opened: <When at={gate.createdAt} />,
          [resolution ? 'Resolved' : 'Expires']: <When at={resolution?.at ?? gate.expiresAt} />,
          Profile: gate.profile,
          'Security ceiling': basis.securityCeiling && <Visible text={basis.securityCeiling} />,
          'Read root': gate.readRoot && <Code text={gate.readRoot} />,
          Labels: labels && <Visible text={labels} />,
          Session: (
            <a class="mono" href={linkTo('gates', { session: id })}>
              {id}
            </a>
          ),
          Gate: <Code text={gate.id} />,
        }}
      />
      <details onToggle={(event) => setShowsJson(event.currentTarget.open)}>
        <summary>The request and its basis as JSON</summary>
        {showsJson && (
          <pre class="json">
            <Bulk text={JSON.stringify({ request: gate.request, basis }, null, 2)} />
          </pre>
        )}
      </details>
    </Panel>
  );
}

function textOf(labels: Labels): string {
  return (Array.isArray(labels) ? labels : Object.entries(labels).map((pair) => pair.join('='))).join(', ');
}
