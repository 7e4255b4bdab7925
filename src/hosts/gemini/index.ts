import { isBlockReason } from '../../false-green/transcript/sent-back.js';
import { isRecord } from '../../lib/record.js';
import type { Answer, HookEvent, Host } from '../core/host.js';
import { readPayload } from '../core/protocol.js';
import { recordsIn } from '../core/records.js';
import { textAt } from '../core/text.js';
import { callOf, inCoreNames, WITH_GATES } from './calls.js';

/** Its payloads are Claude Code's, under other names. */
const EVENTS = new Map([
  ['BeforeAgent', 'UserPromptSubmit'],
  ['BeforeTool', 'PreToolUse'],
  ['AfterTool', 'PostToolUse'],
  ['AfterAgent', 'Stop'],
]);

function read(payload: unknown, named?: string): HookEvent | undefined {
  const name = textAt(payload, 'hook_event_name');
  const event = readPayload(
    isRecord(payload) ? { ...payload, hook_event_name: name && (EVENTS.get(name) ?? name) } : payload,
  );
  switch (event?.kind) {
    case 'turn-start':
      return isBlockReason(textAt(payload, 'prompt') ?? '') ? undefined : event;
    case 'before-call':
      return { ...inCoreNames(event), isGated: named === WITH_GATES };
    case 'after-call':
      return inCoreNames(event);
    // `prompt_response` joins all that the turn said, so the closing message is taken from the transcript.
    case 'stop':
      return { ...event, isRepeat: event.isRepeat || mayBeSentBack(event.transcript) };
    default:
      return event;
  }
}

/** `stop_hook_active` is false again once the agent has called a tool, and blocks would then never end. */
function mayBeSentBack(transcript: string | undefined): boolean {
  const prompt = recordsIn(transcript, 'end', /"type":"user"/)
    .flatMap(({ type, content }) => (type === 'user' ? [content].flat() : []))
    .map((part) => (typeof part === 'string' ? part : textAt(part, 'text')))
    .findLast(Boolean);
  return prompt === undefined || isBlockReason(prompt);
}

/** No hook can spare a call Gemini CLI's own prompt, so an approval is no reply. */
function reply({ block, decision, notice }: Answer): object | undefined {
  const reason = block ?? (decision?.behavior === 'deny' ? decision.message : undefined);
  if (!reason && !notice) return undefined;
  return { ...(reason && { decision: 'deny', reason }), ...(notice && { systemMessage: notice }) };
}

export const gemini: Host = {
  name: 'gemini',
  title: 'Gemini CLI',
  read,
  reply,
  callOf,
  setup: async () => (await import('./setup.js')).setup,
};
