import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Verdict } from '../../contract/verdicts.js';
import { readProjectSettings } from '../../false-green/settings/settings.js';
import type { Watch } from '../observe/journal.js';
import { type Settled, settleTurn } from '../observe/settle.js';
import { countsInFolder } from './block-counts.js';
import { connectionsFor } from './connections.js';
import type { Answer, Hooked, StopEvent } from './host.js';
import { answerStop, stopRulesOf } from './stop.js';
import { finishedTurn, isHostsOwnHelper, transcriptPathOf, withTranscript } from './transcripts.js';

/** `proofgate hook`'s answer to a Stop or SubagentStop. The verdict is made in this process. */
export async function answerLocalStop(event: StopEvent, hooked: Hooked): Promise<Answer> {
  const { data, folder } = hooked;
  if (isHostsOwnHelper(event, existsSync(event.subagent?.transcript ?? ''))) return {};
  const settling = settle(event, { data, folder, session: event.session });
  const settled = await settling.catch(() => undefined);
  const rules = stopRulesOf((settled ?? readProjectSettings(folder)).stop);
  return answerStop(event, rules, countsInFolder(join(data, 'hooks', 'blocks')), {
    ...settled,
    judge: async () => (await settling).verdict,
    report: (verdict) => report(event, verdict, hooked),
  });
}

async function settle(event: StopEvent, watch: Watch): Promise<Settled> {
  const transcript = transcriptPathOf(event);
  await event.written?.();
  const ending = { claim: event.claim, transcript, isSubagent: Boolean(event.subagent) };
  return withTranscript(transcript, async (fd) => settleTurn(watch, await finishedTurn(fd, transcript), ending));
}

async function report({ session }: StopEvent, verdict: Verdict, hooked: Hooked): Promise<void> {
  const [connection] = connectionsFor(hooked.data, hooked.folder);
  if (connection) await (await import('./reports.js')).reportVerdict(verdict, session, connection, hooked);
}
