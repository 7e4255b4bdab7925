// `proofgate/claude-agent-sdk`: both gates as options of the Claude Agent SDK's `query`.
import type { CanUseTool, HookCallback, HookEvent, Options } from '@anthropic-ai/claude-agent-sdk';
import type { Context } from '../../contract/gates.js';
import type { Verdict } from '../../contract/verdicts.js';
import { fileSource, NOT_RUN, readLastTurn } from '../../false-green/transcript/index.js';
import { claudeCode } from '../../hosts/claude-code/index.js';
import { recentMessages, requestOf } from '../../hosts/core/gate-request.js';
import type { CallEvent } from '../../hosts/core/host.js';
import { finishedTurn, isHostsOwnHelper, transcriptPathOf, withTranscript } from '../../hosts/core/transcripts.js';
import { gatekeeper } from '../core/gates.js';
import { type ProofgateOptions, type SdkSetup, setUp } from '../core/options.js';
import { judgeEnding } from '../core/verdicts.js';

export type { ProofgateOptions, Verdict };

/**
 * Adds both gates to a query's options. Its own hooks stay. Its own `canUseTool` is asked first, and a call that it
 * allows still needs its gate.
 */
export function withProofgate(query: Options = {}, options: ProofgateOptions = {}): Options {
  const setup = setUp('claude-agent-sdk', { ...options, cwd: options.cwd ?? query.cwd });
  const refusalsOf = gatekeeper(setup);
  /** `canUseTool` is told neither the session nor the folder. The hook that comes before it is told both. */
  const started = new Map<string | undefined, CallEvent>();

  const noteCall: HookCallback = async (payload) => {
    const event = claudeCode.read(payload);
    if (event?.kind === 'before-call') started.set(event.callId, { ...event, input: undefined });
    return {};
  };

  const canUseTool: CanUseTool = async (tool, given, details) => {
    const own = await query.canUseTool?.(tool, given, details);
    if (own?.behavior === 'deny') return own;
    const input = own?.updatedInput ?? given;
    // A question to the user is no call to approve, and only the application can put it.
    if (!claudeCode.read({ hook_event_name: 'PermissionRequest', tool_name: tool }))
      return own ?? { behavior: 'deny', message: `${NOT_RUN} Nobody is there to answer.` };
    const { toolUseID: id, signal } = details;
    const event = started.get(id);
    started.delete(id);
    const request = requestOf(claudeCode.callOf({ kind: 'permission', session: '', ...event, tool, input }));
    const occasion = { session: event?.session, context: await promptsIn(event?.transcript), signal };
    const [message] = await refusalsOf([{ id, request }], occasion);
    return message === undefined ? { behavior: 'allow', updatedInput: input } : { behavior: 'deny', message };
  };

  const stop = stopHook(setup);
  const hooks = { ...query.hooks };
  for (const [name, hook] of Object.entries({ PreToolUse: noteCall, Stop: stop, SubagentStop: stop }))
    hooks[name as HookEvent] = [...(hooks[name as HookEvent] ?? []), { hooks: [hook] }];
  return { ...query, canUseTool, hooks };
}

function promptsIn(transcript = ''): Promise<Context> {
  return withTranscript(transcript, async (fd) => recentMessages(readLastTurn(fileSource(fd)))).catch(() => []);
}

function stopHook(setup: SdkSetup): HookCallback {
  const counts = new Map<string, number>();
  return async (payload) => {
    const event = claudeCode.read(payload);
    if (event?.kind !== 'stop' || isHostsOwnHelper(event, false)) return {};
    const agent = `${event.session} ${event.subagent?.id}`;
    const blocks = event.isRepeat ? (counts.get(agent) ?? 0) : 0;
    const { feedback } = await judgeEnding(setup, { ...event, blocks }, (judge) => {
      const path = transcriptPathOf(event);
      return withTranscript(path, async (fd) => judge(await finishedTurn(fd, path)));
    });
    counts.set(agent, blocks + Number(Boolean(feedback)));
    return feedback ? { decision: 'block', reason: feedback } : {};
  };
}
