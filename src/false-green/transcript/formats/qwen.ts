// Qwen Code's chats: records chained as Claude Code's are, which hold Gemini's parts.
import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { refused, resultOf, running } from '../results.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, items, string, textOf } from '../values.js';
import { commandReport } from './gemini-results.js';

function partsOf({ message }: Fields): Fields[] {
  return items(fields(message).parts);
}

/** A sub-agent's records have the text alone, and no `details` of how the call ended. */
function resultFor(turn: TurnBuilder, call: Call, { output, error }: Fields, details: Fields): Result {
  const text = string(output ?? error) ?? '';
  const shown = fields(details.resultDisplay);
  const otherwise = error === undefined ? 'ok' : 'error';
  if (details.executionStatus === 'not_started' || details.status === 'cancelled') return refused(text);
  if (call.action.type === 'delegate' && call.id !== undefined) {
    call.action.agentId = `${string(shown.subagentName ?? fields(call.input).subagent_type) ?? 'general-purpose'}-${call.id}`;
    if (shown.executionMode === 'background') return running();
  }
  if (call.action.type !== 'shell') return resultOf(text, undefined, otherwise);
  if (fields(call.input).is_background === true && error === undefined) return running();
  if (shown.type === 'shell_result') {
    const result = resultOf(
      string(shown.output) ?? '',
      shown.exitCode,
      shown.outcome === 'completed' ? 'unknown' : 'error',
    );
    return shown.truncated === true ? { ...result, truncated: true } : result;
  }
  return text.startsWith('Command: ')
    ? commandReport(turn, text, '')
    : resultOf(text, undefined, error ? 'error' : 'unknown');
}

export const qwen: Format = {
  name: 'qwen-code',
  matches: (record) =>
    'parentUuid' in record && (Array.isArray(fields(record.message).parts) || 'systemPayload' in record),
  cwd: (record) => record.cwd,
  opens(record) {
    const isTyped = record.type === 'user' && (record.provenance ?? 'real_user') === 'real_user' && !record.subtype;
    return isTyped ? { prompt: textOf(partsOf(record)).trim() } : undefined;
  },
  reader: (turn) => (record) => {
    const parts = partsOf(record);
    if (record.type === 'assistant') turn.say(textOf(parts));
    for (const { functionCall, functionResponse } of parts) {
      const { id, name, args, response } = fields(functionCall ?? functionResponse);
      if (functionCall) turn.call({ id, tool: name, input: args, time: record.timestamp });
      else if (functionResponse)
        turn.answer(id, (call) => resultFor(turn, call, fields(response), fields(record.toolCallResult)));
    }
  },
};
