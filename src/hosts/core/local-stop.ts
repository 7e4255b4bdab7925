import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Verdict } from '../../contract/verdicts.js';
import { readProjectSettings } from '../../false-green/settings/settings.js';
import { maskDeep } from '../../lib/mask.js';
import type { Watch } from '../observe/journal.js';
import { type Settled, settleTurn } from '../observe/settle.js';
import { countsInFolder } from './block-counts.js';
import { connectionsFor } from './connections.js';
import type { Answer, Hooked, StopEvent } from './host.js';
import { answerStop, stopRulesOf } from './stop.js';
import { finishedTurn, isHostsOwnHelper, transcriptPathOf, withTranscript } from './transcripts.js';

const REPORT_MS = 2000;

/** `proofgate hook`'s answer to a Stop or SubagentStop. The verdict is made in this process. */
export async function answerLocalStop(event: StopEvent, { data, folder }: Hooked): Promise<Answer> {
  if (isHostsOwnHelper(event, existsSync(event.subagent?.transcript ?? ''))) return {};
  const settling = settle(event, { data, folder, session: event.session });
  const settled = await settling.catch(() => undefined);
  const rules = stopRulesOf((settled ?? readProjectSettings(folder)).stop);
  return answerStop(event, rules, countsInFolder(join(data, 'hooks', 'blocks')), {
    ...settled,
    judge: async () => (await settling).verdict,
    report: (verdict) => report(event, verdict, data, folder),
  });
}

async function settle(event: StopEvent, watch: Watch): Promise<Settled> {
  const transcript = transcriptPathOf(event);
  const ending = { claim: event.claim, transcript, isSubagent: Boolean(event.subagent) };
  return withTranscript(transcript, async (fd) => settleTurn(watch, await finishedTurn(fd, transcript), ending));
}

/** Only the verdict leaves the machine, with its secrets masked. */
async function report({ session }: StopEvent, verdict: Verdict, data: string, folder: string): Promise<void> {
  const [connection] = connectionsFor(data, folder);
  if (!connection) return;
  const api = await (await import('./local-service.js')).connect(data, connection);
  const body = { session: session || undefined, verdict: maskDeep(verdict) };
  await api('POST', '/v1/hooks/verdicts', { body, timeoutMs: REPORT_MS });
}
