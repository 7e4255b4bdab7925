import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { unwrap } from '../../client/client.js';
import type { StoredVerdict } from '../../contract/reports.js';
import { Action } from '../parts/action.js';
import { Ago, Badge, PageHeader, Panel, When } from '../parts/basics.js';
import { LoadedItem } from '../parts/states.js';
import { Code, Visible } from '../parts/text.js';
import { headlineOf, VerdictBadge, VerdictView } from '../parts/verdict.js';
import { api, mayAct } from '../state/account.js';
import { useResource } from '../state/resource.js';
import { linkTo } from '../state/route.js';
import { agentOf } from '../words.js';

export function VerdictPage({ id }: { id: string }): VNode {
  const resource = useResource(
    id,
    () => unwrap(api().GET('/v1/verdicts/{id}', { params: { path: { id } } })),
    ({ data }) => data.verdictId === id,
  );
  return (
    <LoadedItem from={resource} noun="verdict" list={['Verdicts', linkTo('verdicts')]}>
      {(verdict, back) => (
        <>
          <PageHeader title={headlineOf(verdict)} back={back}>
            <VerdictBadge verdict={verdict} />
          </PageHeader>
          <VerdictView
            verdict={verdict}
            facts={{
              Judged: <When at={verdict.createdAt} />,
              Project: verdict.project && <Visible text={verdict.project} />,
              Agent: <Visible text={agentOf(verdict)} />,
              Session: verdict.session && (
                <a href={linkTo('verdicts', { session: verdict.session })}>
                  <Visible text={verdict.session} />
                </a>
              ),
              Settings: verdict.settings && <Visible text={verdict.settings.source} />,
              'Their rules': verdict.settings?.rules && <Code text={JSON.stringify(verdict.settings.rules)} />,
            }}
          >
            {(verdict.feedback?.wrong || mayAct()) && <Feedback verdict={verdict} onChange={resource.reload} />}
          </VerdictView>
          {mayAct('admin') && <Deletion id={id} onDone={() => location.replace(back[1])} />}
        </>
      )}
    </LoadedItem>
  );
}

function Feedback({ verdict: { id, feedback }, onChange }: { verdict: StoredVerdict; onChange: () => void }): VNode {
  const [note, setNote] = useState('');
  const send = (body: { wrong: boolean; note?: string }) => () =>
    unwrap(api().PUT('/v1/verdicts/{id}/feedback', { params: { path: { id } }, body }));
  return (
    <Panel title="Feedback" aside={feedback?.wrong && <Badge text="Marked wrong" tone="warn" />}>
      {feedback?.wrong ? (
        <div class="actions">
          <p>
            <Visible text={feedback.note ?? ''} />{' '}
            <span class="muted">
              By <Visible text={feedback.by} />, <Ago at={feedback.at} />
            </span>
          </p>
          <Action text="Take the mark back" done="The mark is gone." act={send({ wrong: false })} onDone={onChange} />
        </div>
      ) : (
        <div class="actions">
          <input
            aria-label="Note"
            placeholder="What is wrong with it? (optional)"
            maxLength={2048}
            value={note}
            onInput={(event) => setNote(event.currentTarget.value)}
          />
          <Action
            text="Mark as wrong"
            done="Marked wrong."
            act={send({ wrong: true, note: note.trim() || undefined })}
            onDone={onChange}
          />
        </div>
      )}
    </Panel>
  );
}

function Deletion({ id, onDone }: { id: string; onDone: () => void }): VNode {
  const [isAsking, setAsking] = useState(false);
  const remove = (): Promise<unknown> => unwrap(api().DELETE('/v1/verdicts/{id}', { params: { path: { id } } }));
  return (
    <div class="actions">
      <button type="button" onClick={() => setAsking(!isAsking)}>
        {isAsking ? 'Keep it' : 'Delete…'}
      </button>
      {isAsking && (
        <Action
          text="Delete the verdict and its quotes"
          look="danger"
          done="The verdict is deleted."
          act={remove}
          onDone={onDone}
        />
      )}
    </div>
  );
}
