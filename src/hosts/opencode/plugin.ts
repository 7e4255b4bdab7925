// Runs inside OpenCode, and turns its events into runs of `proofgate hook`.

import { isBlockReason } from '../../false-green/transcript/sent-back.js';
import { messageOf } from '../core/text.js';
import type { HookEntry } from '../install/setup.js';
import { entryFor, type HookReply, type PluginSettings, runHook } from './runner.js';
import {
  type OpenCodeApi,
  parentOf,
  type SavedMessage,
  saveTranscript,
  sendBack,
  tellUser,
  transcriptFile,
} from './sessions.js';

interface ToolCall {
  tool: string;
  sessionID: string;
  callID: string;
  args?: unknown;
}

interface Asked {
  id: string;
  sessionID: string;
  permission: string;
  patterns: string[];
  tool?: { callID: string };
}

type BusEvent =
  | { type: 'session.idle'; properties: { sessionID: string } }
  | { type: 'permission.asked'; properties: Asked }
  | { type: 'permission.replied'; properties: { requestID: string } };

/** These ask under the name `edit`. Any other tool asks under its own. */
const EDITORS = new Set(['edit', 'write', 'apply_patch']);

export function pluginFor(
  settings: PluginSettings,
): (input: { client: { _client: OpenCodeApi }; directory: string }) => Promise<object> {
  return async ({ client, directory }) => {
    const bridge = new Bridge(settings, client._client, directory);
    return {
      'chat.message': ({ sessionID }: { sessionID: string }, message: SavedMessage) =>
        bridge.safely(bridge.prompted(sessionID, message)),
      'tool.execute.before': (call: ToolCall, { args }: { args: unknown }) => bridge.beforeCall({ ...call, args }),
      'tool.execute.after': (call: ToolCall) => bridge.safely(bridge.afterCall(call)),
      event: ({ event }: { event: BusEvent }) => bridge.safely(bridge.heard(event)),
      dispose: () => Promise.all(bridge.unfinished),
    };
  };
}

function isSentBack({ parts }: SavedMessage): boolean {
  return parts.some(({ text = '' }) => isBlockReason(text.trimStart()));
}

class Bridge {
  /** OpenCode does not wait for a plugin to hear an event, but it does for `dispose`. */
  readonly unfinished = new Set<Promise<void>>();
  /** The calls that have begun, by id: a permission request does not hold a call's input. */
  private readonly calls = new Map<string, ToolCall>();
  private readonly asking = new Map<string, AbortController>();
  /** For each session with a turn that is not judged yet, or is being judged: aborts at its next prompt. */
  private readonly turns = new Map<string, { isJudged: boolean; overtaken: AbortController }>();

  constructor(
    private readonly settings: PluginSettings,
    private readonly api: OpenCodeApi,
    private readonly directory: string,
  ) {}

  /** An error that left a plugin would fail the user's prompt or the agent's call. */
  async safely(work: Promise<unknown>): Promise<void> {
    const caught = work
      .catch((error: unknown) => tellUser(this.api, `Proofgate gave no answer. ${messageOf(error)}`))
      .then(
        () => {},
        () => {},
      );
    this.unfinished.add(caught);
    await caught;
    this.unfinished.delete(caught);
  }

  async prompted(session: string, message: SavedMessage): Promise<void> {
    if (await parentOf(this.api, session)) return;
    this.turns.get(session)?.overtaken.abort();
    this.turns.set(session, { isJudged: false, overtaken: new AbortController() });
    if (!isSentBack(message)) await this.fire('turn-start', session, {});
  }

  /** Throwing is how a plugin refuses a call. */
  async beforeCall(call: ToolCall): Promise<void> {
    this.calls.set(call.callID, call);
    const { hookSpecificOutput: said } = await this.fireFor('before-call', call).catch((): HookReply => ({}));
    if (said?.permissionDecision === 'deny') throw new Error(said.permissionDecisionReason);
  }

  async afterCall(call: ToolCall): Promise<void> {
    this.calls.delete(call.callID);
    await this.fireFor('after-call', call);
  }

  async heard(event: BusEvent): Promise<void> {
    if (event.type === 'session.idle') await this.stopped(event.properties.sessionID);
    if (event.type === 'permission.asked') await this.asked(event.properties);
    if (event.type === 'permission.replied') this.asking.get(event.properties.requestID)?.abort();
  }

  /** OpenCode's own prompt is already open, and the first answer counts. */
  private async asked({ id, sessionID, permission, patterns, tool }: Asked): Promise<void> {
    if (!entryFor(this.settings, 'permission')) return;
    const answered = new AbortController();
    this.asking.set(id, answered);
    try {
      const call = this.calls.get(tool?.callID ?? '');
      // A call can also ask for something else, such as leaving the project, which its review would not cover.
      const isCallItself = call && permission === (EDITORS.has(call.tool) ? 'edit' : call.tool);
      const about = isCallItself
        ? call
        : { tool: `${permission} permission`, sessionID, callID: id, args: { patterns } };
      await saveTranscript(this.api, this.settings.data, await this.topOf(sessionID));
      const { decision } = (await this.fireFor('permission', about, answered.signal)).hookSpecificOutput ?? {};
      if (!decision) return;
      const body = decision.behavior === 'allow' ? { reply: 'once' } : { reply: 'reject', message: decision.message };
      await this.api.post({ url: `/permission/${id}/reply`, body });
    } finally {
      this.asking.delete(id);
    }
  }

  private async stopped(session: string): Promise<void> {
    for (const [id, call] of this.calls) if (call.sessionID === session) this.calls.delete(id);
    const turn = this.turns.get(session);
    if (!turn || turn.isJudged) return;
    turn.isJudged = true;
    const messages = await saveTranscript(this.api, this.settings.data, session);
    const { error, finish } = messages.at(-1)?.info ?? {};
    // The user interrupted it or refused a call, or it failed.
    if (error || !finish || finish === 'tool-calls') return;
    const prompts = messages.filter(({ info }) => info.role === 'user');
    const isRepeat = prompts.slice(-1).some(isSentBack);
    const { reason } = await this.fire('stop', session, { stop_hook_active: isRepeat }, turn.overtaken.signal);
    if (reason) await sendBack(this.api, session, reason, prompts.at(-1));
  }

  private fireFor(
    kind: HookEntry['kind'],
    { tool, sessionID, callID, args }: ToolCall,
    signal?: AbortSignal,
  ): Promise<HookReply> {
    return this.fire(kind, sessionID, { tool_name: tool, tool_input: args, tool_use_id: callID }, signal);
  }

  private async fire(
    kind: HookEntry['kind'],
    session: string,
    fields: Record<string, unknown> & { tool_name?: string },
    signal?: AbortSignal,
  ): Promise<HookReply> {
    const entry = entryFor(this.settings, kind, fields.tool_name);
    if (!entry) return {};
    const top = await this.topOf(session);
    if (signal?.aborted) return {};
    const common = { session_id: top, cwd: this.directory, transcript_path: transcriptFile(this.settings.data, top) };
    const reply = await runHook(this.settings, entry, { ...common, ...fields }, signal);
    if (reply.systemMessage) await tellUser(this.api, reply.systemMessage);
    return reply;
  }

  /** A sub-agent's calls belong to the session that the user is in. */
  private async topOf(session: string): Promise<string> {
    const parent = this.turns.has(session) ? undefined : await parentOf(this.api, session);
    return parent === undefined ? session : this.topOf(parent);
  }
}
