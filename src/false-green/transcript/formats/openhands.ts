// OpenHands: the event list of version 0, and the events of the version 1 SDK.

import { isRecord } from '../../../lib/record.js';
import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { refused, resultOf, running } from '../results.js';
import type { Action, Call, Result } from '../turn.js';
import { type Fields, fields, integer, string, textOf, withoutTag } from '../values.js';

const NOT_CALLS = new Set<unknown>(['system', 'recall', 'think', 'change_agent_state', 'condensation', 'null']);
const REFUSALS = new Set<unknown>(['error', 'user_rejected', 'AgentErrorEvent', 'UserRejectObservation']);
const TERMINALS = new Set<unknown>(['run', 'terminal', 'execute_bash']);
const HARNESS_PROMPT = /^Please continue (?:on whatever approach|working on the task)/;
const FOREGROUND = 'foreground';

function actionFor(tool: unknown, input: Fields): Action | undefined {
  // Keys for the command that is running, or a wait for more of its output.
  if (TERMINALS.has(tool) && (input.is_input === true || input.is_input === 'true' || input.command === ''))
    return { type: 'other' };
  if (tool === 'run_ipython') return { type: 'shell', command: `python - <<'CELL'\n${string(input.code)}\nCELL` };
  if (tool === 'browse' && typeof input.url === 'string') return { type: 'fetch', url: input.url };
  if (tool === 'edit' && input.command === 'create')
    return { type: 'edit', files: [{ path: string(input.path) ?? '', op: 'write', after: string(input.file_text) }] };
  return undefined;
}

/** An exit code of -1 says that there is none yet. */
function resultFor(turn: TurnBuilder, call: Call, text: string, facts: Fields): Result {
  const { exit_code: inMetadata, suffix } = fields(facts.metadata);
  const exitCode = integer(facts.exit_code) ?? integer(inMetadata);
  const failed =
    facts.is_error === true || facts.error === true || (call.action.type !== 'shell' && text.startsWith('ERROR:'));
  if (!TERMINALS.has(call.tool))
    return resultOf(text, undefined, failed ? 'error' : call.action.type === 'shell' ? 'unknown' : 'ok');
  if ((failed && (exitCode ?? -1) === -1) || string(suffix)?.includes('is NOT executed')) return refused(text);
  const result = exitCode === -1 ? running(text) : resultOf(text, exitCode);
  if (call.action.type !== 'shell') turn.report(FOREGROUND, result);
  else if (exitCode === -1) turn.startJob(FOREGROUND, call);
  return result;
}

function messageOf(event: Fields): string | undefined {
  if (event.kind === 'MessageEvent') return textOf(fields(event.llm_message).content);
  return event.action === 'message' ? textOf(fields(event.args).content ?? event.message) : undefined;
}

function readAction(turn: TurnBuilder, event: Fields, id: unknown): void {
  const tool = event.tool_name ?? event.action;
  const input = fields(event.args ?? event.action);
  if (NOT_CALLS.has(tool)) return;
  turn.say(withoutTag(textOf(event.thought ?? input.thought), 'think'));
  turn.call({ id, tool, input, time: event.timestamp, action: actionFor(tool, input) });
}

export const openhands: Format = {
  name: 'openhands',
  matches: (event) =>
    'source' in event &&
    (Boolean(string(event.kind)?.endsWith('Event')) || (typeof event.action === 'string' && isRecord(event.args))),
  opens(event) {
    const prompt = event.source === 'user' ? messageOf(event) : undefined;
    return prompt === undefined || HARNESS_PROMPT.test(prompt) ? undefined : { prompt };
  },
  reader(turn) {
    const actionIds = new Map<unknown, unknown>();
    return (event) => {
      const message = messageOf(event);
      const cause = event.cause ?? event.action_id ?? actionIds.get(event.tool_call_id);
      if (message !== undefined) {
        if (event.source === 'agent') turn.say(withoutTag(message, 'think'));
      } else if ('action' in event && event.source === 'agent') {
        if (event.tool_call_id) actionIds.set(event.tool_call_id, event.id ?? event.tool_call_id);
        readAction(turn, event, event.id ?? event.tool_call_id);
      } else if (cause != null) {
        const facts = fields(event.extras ?? event.observation);
        const text = textOf(event.content ?? facts.content ?? facts.output ?? event.error);
        const isRefusal = REFUSALS.has(event.kind ?? event.observation);
        turn.answer(cause, (call) => (isRefusal ? refused(text) : resultFor(turn, call, text, facts)));
      }
    };
  },
};
