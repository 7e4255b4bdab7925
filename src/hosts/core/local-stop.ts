import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Verdict } from '../../contract/verdicts.js';
import { type ProjectSettings, readProjectSettings } from '../../false-green/settings/settings.js';
import { judgeTurn } from '../../false-green/verdict/index.js';
import { maskDeep } from '../../lib/mask.js';
import { countsInFolder } from './block-counts.js';
import { connectionsFor } from './connections.js';
import type { Answer, Hooked, StopEvent } from './host.js';
import { answerStop, DEFAULT_POLICY, stopRulesOf } from './stop.js';
import { finishedTurn, isHostsOwnHelper, transcriptPathOf, withTranscript } from './transcripts.js';

const REPORT_MS = 2000;

/** `proofgate hook`'s answer to a Stop or SubagentStop. The verdict is made in this process. */
export async function answerLocalStop(event: StopEvent, { data, folder }: Hooked): Promise<Answer> {
  if (isHostsOwnHelper(event, existsSync(event.subagent?.transcript ?? ''))) return {};
  const settings = readProjectSettings(folder);
  return answerStop(event, stopRulesOf(settings.stop), countsInFolder(join(data, 'hooks', 'blocks')), {
    judge: () => judge(event, settings),
    report: (verdict) => report(event, verdict, data, folder),
  });
}

function judge(event: StopEvent, { policy = DEFAULT_POLICY, rules }: ProjectSettings): Promise<Verdict> {
  const path = transcriptPathOf(event);
  return withTranscript(path, async (fd) =>
    judgeTurn(await finishedTurn(fd, path), { policy, rules, claim: event.claim }),
  );
}

/** Only the verdict leaves the machine, with its secrets masked. */
async function report({ session }: StopEvent, verdict: Verdict, data: string, folder: string): Promise<void> {
  const [connection] = connectionsFor(data, folder);
  if (!connection) return;
  const api = await (await import('./local-service.js')).connect(data, connection);
  const body = { session: session || undefined, verdict: maskDeep(verdict) };
  await api('POST', '/v1/hooks/verdicts', { body, timeoutMs: REPORT_MS });
}
