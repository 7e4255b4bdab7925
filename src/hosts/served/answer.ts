import type { Caller } from '../../access/callers.js';
import type { Api } from '../../client/api.js';
import { DEFAULT_PROFILE } from '../../contract/registrations.js';
import type { Verdict } from '../../contract/verdicts.js';
import type { Judge } from '../../false-green/service/judge.js';
import { type ByteSource, bufferSource, fileSource, readLastTurn } from '../../false-green/transcript/index.js';
import { asksTheUser, type GateSubject, subjectOf } from '../core/gate-request.js';
import { askGate } from '../core/permission.js';
import { faultReply, type PermissionPayload, type Reply, type StopPayload } from '../core/protocol.js';
import { answerStop, type BlockCounts, DEFAULT_POLICY, stopRulesOf } from '../core/stop.js';
import { caughtUp, isHostsOwnHelper, transcriptPathOf } from '../core/transcripts.js';
import { containedPath, type Posted, withContained } from './posted.js';
import type { HookOptions } from './schemas.js';

export interface Posting {
  transcriptRoots: string[];
  judge: Pick<Judge, 'judge'>;
  caller: Caller;
  api: Api;
  options: HookOptions;
  counts: BlockCounts;
  signal: AbortSignal;
}

// The user's messages are read on the main thread, so a larger turn gives a gate without them.
const CONTEXT_LIMITS = { turnBytes: 4 * 1024 * 1024, recordBytes: 4 * 1024 * 1024 };

/** The service's answer to a hook. A fault is a reply too, since a host shows the user nothing of an error's body. */
export function answerPosted({ payload, inline }: Posted, posting: Posting): Promise<Reply | undefined> {
  if (!payload) return Promise.resolve(undefined);
  const isPermission = payload.hook_event_name === 'PermissionRequest';
  return (isPermission ? permission(payload, inline, posting) : stop(payload, inline, posting)).catch(faultReply);
}

async function stop(payload: StopPayload, inline: Buffer | undefined, posting: Posting): Promise<Reply | undefined> {
  const { transcriptRoots: roots, caller, api, options, counts } = posting;
  const hasTranscript =
    inline !== undefined || (await containedPath(payload.agent_transcript_path, roots)) !== undefined;
  if (isHostsOwnHelper(payload, hasTranscript)) return undefined;
  const judging = { policy: options.policy ?? DEFAULT_POLICY, claim: payload.last_assistant_message };
  // A call whose result has not reached the file yet shows as a probe without an outcome.
  const isBehind = ({ violations }: Verdict): boolean => violations.some(({ reason }) => reason === 'inconclusive');
  const judge = (): Promise<Verdict> =>
    inline
      ? posting.judge.judge({ bytes: inline }, judging)
      : withContained(transcriptPathOf(payload), roots, (file) =>
          caughtUp(file.fd, () => posting.judge.judge(file, judging), isBehind),
        );
  const own = { ...payload, session_id: `${caller.id} ${payload.session_id}` };
  return answerStop(own, stopRulesOf(options), counts, {
    judge,
    report: (verdict) =>
      api('POST', '/v1/hooks/verdicts', { body: { session: payload.session_id || undefined, verdict } }),
  });
}

async function permission(
  payload: PermissionPayload,
  inline: Buffer | undefined,
  posting: Posting,
): Promise<Reply | undefined> {
  if (asksTheUser(payload)) return undefined;
  const { transcriptRoots, caller, api, options, signal } = posting;
  const read = async (source: ByteSource): Promise<GateSubject> =>
    subjectOf(payload, readLastTurn(source, CONTEXT_LIMITS));
  const reading = inline
    ? read(bufferSource(inline))
    : withContained(payload.transcript_path, transcriptRoots, ({ fd }) => read(fileSource(fd)));
  return askGate(payload, await reading.catch(() => subjectOf(payload)), {
    api,
    signal,
    profile: options.profile ?? caller.bounds.profiles?.[0] ?? DEFAULT_PROFILE,
    readRoot: options.readRoot ?? (await rootHolding(payload.cwd, caller.bounds.roots)),
    waitSeconds: options.wait ?? 0,
  });
}

/** Only an admin's word, in the token, says that the agent's folder is this machine's folder of the same name. */
async function rootHolding(folder: string | undefined, roots: string[] = []): Promise<string | undefined> {
  for (const root of roots) if (await containedPath(folder, [root])) return root;
  return undefined;
}
