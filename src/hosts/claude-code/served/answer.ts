import type { Caller } from '../../../access/callers.js';
import type { Api } from '../../../client/api.js';
import { DEFAULT_PROFILE } from '../../../contract/registrations.js';
import type { Verdict } from '../../../contract/verdicts.js';
import type { Judge } from '../../../false-green/service/judge.js';
import { promptsAsContext, RECENT_MESSAGES, requestOf } from '../../core/gate-request.js';
import type { Answer, CallEvent, StopEvent } from '../../core/host.js';
import { askGate } from '../../core/permission.js';
import { endSessions } from '../../core/sessions.js';
import { answerStop, type BlockCounts, DEFAULT_POLICY, stopRulesOf } from '../../core/stop.js';
import { faultAnswer } from '../../core/text.js';
import { caughtUp, isHostsOwnHelper, transcriptPathOf } from '../../core/transcripts.js';
import { answerTo } from '../answers.js';
import { claudeCode } from '../index.js';
import { containedPath, type Posted, withContained } from './posted.js';
import type { HookOptions } from './schemas.js';

export interface Posting {
  transcriptRoots: string[];
  judge: Pick<Judge, 'judge' | 'prompts'>;
  caller: Caller;
  api: Api;
  options: HookOptions;
  counts: BlockCounts;
  signal: AbortSignal;
}

/** The service's answer to a hook. A fault is a reply too, since a host shows the user nothing of an error's body. */
export async function answerPosted({ event, inline }: Posted, posting: Posting): Promise<object | undefined> {
  if (event?.kind === 'session-end') await endSessions(posting.api, event.session);
  if (event?.kind !== 'stop' && event?.kind !== 'permission') return undefined;
  const answer = event.kind === 'stop' ? stop(event, inline, posting) : permission(event, inline, posting);
  return claudeCode.reply(await answer.catch(faultAnswer), event);
}

async function stop(event: StopEvent, inline: Buffer | undefined, posting: Posting): Promise<Answer> {
  const { transcriptRoots: roots, caller, api, options, counts } = posting;
  const hasTranscript = inline !== undefined || (await containedPath(event.subagent?.transcript, roots)) !== undefined;
  if (isHostsOwnHelper(event, hasTranscript)) return {};
  const judging = { policy: options.policy ?? DEFAULT_POLICY, claim: event.claim };
  // A call whose result has not reached the file yet shows as a probe without an outcome.
  const isBehind = ({ violations }: Verdict): boolean => violations.some(({ reason }) => reason === 'inconclusive');
  const judge = (): Promise<Verdict> =>
    inline
      ? posting.judge.judge({ bytes: inline }, judging)
      : withContained(transcriptPathOf(event), roots, (file) =>
          caughtUp(file.fd, () => posting.judge.judge(file, judging), isBehind),
        );
  const own = { ...event, session: `${caller.id} ${event.session}` };
  return answerStop(own, stopRulesOf(options), counts, {
    judge,
    report: (verdict) =>
      api('POST', '/v1/hooks/verdicts', {
        body: {
          session: event.session || undefined,
          host: claudeCode.name,
          project: options.project,
          profile: options.profile,
          verdict,
        },
      }),
  });
}

async function permission(event: CallEvent, inline: Buffer | undefined, posting: Posting): Promise<Answer> {
  const { transcriptRoots, caller, api, options, signal } = posting;
  const since = Date.now();
  const reading = inline
    ? posting.judge.prompts({ bytes: inline }, RECENT_MESSAGES)
    : withContained(event.transcript, transcriptRoots, (file) => posting.judge.prompts(file, RECENT_MESSAGES));
  const context = promptsAsContext(await reading.catch(() => []));
  const call = { request: requestOf(claudeCode.callOf(event, undefined)), context };
  const session = {
    host: claudeCode.name,
    id: event.session,
    project: options.project,
    profile: options.profile ?? caller.bounds.profiles?.[0] ?? DEFAULT_PROFILE,
    readRoot: options.readRoot ?? (await rootHolding(event.cwd, caller.bounds.roots)),
  };
  const transcript = await containedPath(event.transcript, transcriptRoots);
  const hostAnswer = transcript ? () => answerTo({ ...event, transcript }, since) : undefined;
  return askGate(call, { api, signal, session, hostAnswer, waitSeconds: options.wait ?? 0 });
}

/** Only an admin's word, in the token, says that the agent's folder is this machine's folder of the same name. */
async function rootHolding(folder: string | undefined, roots: string[] = []): Promise<string | undefined> {
  for (const root of roots) if (await containedPath(folder, [root])) return root;
  return undefined;
}
