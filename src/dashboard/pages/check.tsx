import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { unwrap } from '../../client/client.js';
import type { Verdict } from '../../contract/verdicts.js';
import type { Policy } from '../../contract/vocabulary.js';
import { PageHeader } from '../parts/basics.js';
import { Choice } from '../parts/filters.js';
import { Icon } from '../parts/icons.js';
import { Failure, Loading } from '../parts/states.js';
import { Visible } from '../parts/text.js';
import { headlineOf, isUnjudged, VerdictBadge, VerdictView } from '../parts/verdict.js';
import { api, InputError } from '../state/account.js';
import { useOnce } from '../state/resource.js';
import { linkTo } from '../state/route.js';
import { droppedFiles, type Upload, uploadsOf } from '../uploads.js';

const POLICIES: [Policy | '', string][] = [
  ['', "The service's default"],
  ['strict', 'Strict'],
  ['coding', 'Coding'],
];
const NOT_A_TRANSCRIPT = new Set(['unknown_format', 'empty_transcript']);

interface Asked {
  policy?: Policy;
  turn?: 'answered';
}

export function CheckPage(): VNode {
  const [chosen, setChosen] = useState<{ uploads: Upload[]; serial: number }>();
  const [policy, setPolicy] = useState('');
  const [dragging, setDragging] = useState(false);
  const choose = (files: File[]): void => setChosen({ uploads: uploadsOf(files), serial: (chosen?.serial ?? 0) + 1 });

  return (
    <>
      <PageHeader title="Check a transcript" lead="Judges its last turn. Nothing is stored.">
        <Choice label="Policy" value={policy} options={POLICIES} onChoose={setPolicy} />
      </PageHeader>
      <label
        class={`drop ${dragging ? 'dragging' : ''} ${chosen ? 'compact' : ''}`}
        onDragOver={(event) => {
          event.preventDefault();
          setDragging(true);
        }}
        onDragLeave={() => setDragging(false)}
        onDrop={(event) => {
          event.preventDefault();
          setDragging(false);
          if (event.dataTransfer) void droppedFiles(event.dataTransfer).then(choose, () => choose([]));
        }}
      >
        <Icon name="check" />
        <span class="strong">Drop a transcript here, or choose files</span>
        <span class="muted">Add its sub-agents' files, or drop their folder with it</span>
        <input
          type="file"
          multiple
          class="sr-only"
          onChange={({ currentTarget: input }) => {
            if (input.files?.length) choose([...input.files]);
            // Or choosing the same file again, after it has grown, would do nothing.
            input.value = '';
          }}
        />
      </label>
      {!chosen && <FormatsLink />}
      {chosen?.uploads.length === 0 && (
        <Failure error="That holds no transcript that could be read.">
          <FormatsLink />
        </Failure>
      )}
      {chosen?.uploads.map((upload, index) => (
        <FileResult key={`${chosen.serial} ${index}`} upload={upload} policy={(policy as Policy) || undefined} />
      ))}
    </>
  );
}

function FormatsLink(): VNode {
  return <a href={linkTo('check/formats')}>What can be checked</a>;
}

function FileResult({ upload, policy }: { upload: Upload; policy?: Policy }): VNode {
  const [turn, setTurn] = useState<Asked['turn']>();
  const { name } = upload.transcript;
  return (
    <section class="judged" aria-label={name}>
      <h2>
        <Visible text={turn ? `${name}: the last turn that has a message` : name} />
      </h2>
      <Judged
        key={`${policy} ${turn}`}
        upload={upload}
        asked={{ policy, turn }}
        onEarlier={() => setTurn('answered')}
      />
    </section>
  );
}

function Judged({ upload, asked, onEarlier }: { upload: Upload; asked: Asked; onEarlier: () => void }): VNode {
  const { data: verdict, error, code = '', reload } = useOnce(() => judge(upload, asked));
  if (error && NOT_A_TRANSCRIPT.has(code)) {
    return (
      <Failure error={error}>
        <FormatsLink />
      </Failure>
    );
  }
  if (!verdict) return error ? <Failure error={error} retry={reload} /> : <Loading />;
  return (
    <>
      <div class="result" role="status">
        <VerdictBadge verdict={verdict} />
        <p class="strong">{headlineOf(verdict)}</p>
        {isUnjudged(verdict) && !asked.turn && (
          <button type="button" onClick={onEarlier}>
            Judge the last turn that has one
          </button>
        )}
      </div>
      <VerdictView verdict={verdict} />
    </>
  );
}

async function judge({ transcript, subagents }: Upload, asked: Asked): Promise<Verdict> {
  // A running session's file grows, and fetch would report that as a network error.
  await Promise.all([transcript, ...subagents].map((file) => file.slice(0, 1).arrayBuffer())).catch(() => {
    throw new InputError('A file has changed since you chose it. Choose it again.');
  });
  const form = new FormData();
  form.append('transcript', transcript);
  for (const file of subagents) form.append('subagent', file);
  return unwrap(
    api().POST('/false-green', {
      params: { query: { ...asked, store: false, mask: true } },
      // The browser streams the files' own bytes.
      body: '',
      bodySerializer: () => (subagents.length > 0 ? form : transcript),
    }),
  );
}
