import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { unwrap } from '../../client/client.js';
import type { Verdict } from '../../contract/verdicts.js';
import type { Policy } from '../../contract/vocabulary.js';
import { PageHeader } from '../parts/basics.js';
import { Choice } from '../parts/filters.js';
import { Icon } from '../parts/icons.js';
import { Loaded } from '../parts/states.js';
import { Visible } from '../parts/text.js';
import { headlineOf, VerdictBadge, VerdictView } from '../parts/verdict.js';
import { api, InputError } from '../state/account.js';
import { useOnce } from '../state/resource.js';

const POLICIES: [Policy | '', string][] = [
  ['', "The service's default"],
  ['strict', 'Strict'],
  ['coding', 'Coding'],
];

export function CheckPage(): VNode {
  const [chosen, setChosen] = useState<{ file: File; serial: number }>();
  const [policy, setPolicy] = useState('');
  const [dragging, setDragging] = useState(false);

  function choose(file: File | undefined): void {
    setDragging(false);
    if (file) setChosen({ file, serial: (chosen?.serial ?? 0) + 1 });
  }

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
          choose(event.dataTransfer?.files[0]);
        }}
      >
        <Icon name="check" />
        <span class="strong">Drop a transcript here, or choose a file</span>
        <span class="muted">A Claude Code or Codex session, or another known format; gzipped or not</span>
        <input
          type="file"
          class="sr-only"
          onChange={({ currentTarget: input }) => {
            choose(input.files?.[0]);
            // Or choosing the same file again, after it has grown, would do nothing.
            input.value = '';
          }}
        />
      </label>
      {chosen && (
        <Result key={`${chosen.serial} ${policy}`} file={chosen.file} policy={(policy as Policy) || undefined} />
      )}
    </>
  );
}

function Result({ file, policy }: { file: File; policy?: Policy }): VNode {
  const result = useOnce(() => judge(file, policy));
  return (
    <Loaded from={result}>
      {(verdict) => (
        <>
          <div class="result" role="status">
            <VerdictBadge verdict={verdict} />
            <h2>{headlineOf(verdict)}</h2>
          </div>
          <VerdictView verdict={verdict} facts={{ File: <Visible text={file.name} /> }} />
        </>
      )}
    </Loaded>
  );
}

async function judge(file: File, policy?: Policy): Promise<Verdict> {
  // A running session's file grows, and fetch would report that as a network error.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new InputError('That is a folder, or a file that has changed since you chose it. Choose the file again.');
    });
  return unwrap(
    api().POST('/false-green', {
      params: { query: { policy, store: false } },
      headers: { 'content-type': 'application/octet-stream' },
      // The browser streams the file's own bytes.
      body: '',
      bodySerializer: () => file,
    }),
  );
}
