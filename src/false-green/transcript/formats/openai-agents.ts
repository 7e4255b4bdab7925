// The items of OpenAI's Agents SDK. Python keeps those of the Responses API, and JavaScript has its own names for them.
import { changedLines } from '../../../lib/patch.js';
import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { joined, lines, resultOf } from '../results.js';
import { returned } from '../returned.js';
import type { Action, Call, Result } from '../turn.js';
import { type Fields, fields, items, string, strings } from '../values.js';
import { chat } from './chat.js';
import { readOutput } from './codex-output.js';

const CALL = /_call$/;
const RESULT = /_call_(?:output|result)$|^tool_search_output$/;

/** The SDK's own `apply_patch` tool, which takes one file at a time. */
function patchAction({ type, path, diff }: Fields): Action | undefined {
  if (typeof path !== 'string') return undefined;
  const op = type === 'create_file' ? 'write' : type === 'delete_file' ? 'delete' : 'update';
  return { type: 'edit', files: [{ path, op, ...(typeof diff === 'string' && changedLines(diff)) }] };
}

function readCall(turn: TurnBuilder, item: Fields, type: string): void {
  const commands = strings(fields(item.action).commands);
  const call = turn.call({
    id: item.callId ?? item.call_id ?? item.id,
    tool: item.name ?? type.replace(CALL, ''),
    input: item.arguments ?? item.input ?? item.operation ?? item.action,
    action: commands.length > 0 ? { type: 'shell', command: commands.join('\n') } : patchAction(fields(item.operation)),
  });
  // A tool that OpenAI runs has its result in the same item.
  if (item.output != null || item.error != null)
    call.result = returned(call, item.output ?? item.error, item.error != null);
}

/** The SDK's own `shell` tool gives one of these for each command. */
function commandOutput({ stdout, stderr, outcome }: Fields): Result {
  const { type, exitCode, exit_code } = fields(outcome);
  return resultOf(lines(stdout, stderr), exitCode ?? exit_code, type === 'timeout' ? 'error' : 'unknown');
}

function resultFor(call: Call, { type, output, status }: Fields): Result {
  if (type === 'shell_call_output' && items(output).length > 0) {
    const result = joined(items(output).map(commandOutput));
    return result.exitCode === undefined ? returned(call, result.output, result.status === 'error') : result;
  }
  const result = returned(call, output, status === 'failed');
  // The SDK's sandbox tools word their results as Codex does.
  return result.status === 'unknown' ? readOutput(result.output).result : result;
}

export const openaiAgents: Format = {
  ...chat,
  name: 'openai-agents',
  matches: (record) =>
    /_call(?:_output|_result)?$/.test(string(record.type) ?? '') &&
    Boolean(record.callId ?? record.call_id) &&
    !('subtype' in record),
  resembles: ({ role, content }) => role === 'assistant' && items(content).some(({ type }) => type === 'output_text'),
  reader(turn) {
    const readMessage = chat.reader(turn);
    return (item) => {
      const type = string(item.type) ?? '';
      if (CALL.test(type)) readCall(turn, item, type);
      else if (RESULT.test(type)) turn.answer(item.callId ?? item.call_id ?? item.id, (call) => resultFor(call, item));
      else readMessage(item);
    };
  },
};
