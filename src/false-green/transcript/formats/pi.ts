// pi's session files. OpenClaw writes the same format.

import { isRecord } from '../../../lib/record.js';
import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { resultOf, running, splitTrailer } from '../results.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, integer, items, textOf } from '../values.js';

const EXITED = /^\(?(?:Command|Process) exited with code (-?\d+)\)?\.?$/;

/** `process` is OpenClaw's way to poll a command that is still running. */
export function piResult(turn: TurnBuilder, call: Call, text: string, isError: unknown, details: Fields): Result {
  const otherwise = isError === true || details.status === 'failed' || details.status === 'error' ? 'error' : 'ok';
  const isPoll = call.tool === 'process';
  if (call.action.type !== 'shell' && !isPoll) return resultOf(text, undefined, otherwise);
  const session = /^Command still running \(session ([\w-]+)/.exec(text)?.[1];
  if (!isPoll && (details.status === 'running' || session)) {
    turn.startJob(details.sessionId ?? session, call);
    return running();
  }
  const trailer = splitTrailer(text, EXITED);
  const exitCode = integer(details.exitCode) ?? (trailer && Number(trailer.match[1]));
  const result = resultOf(trailer?.output ?? text, exitCode, otherwise);
  if (isPoll) turn.report(fields(call.input).sessionId, exitCode === undefined ? running(result.output) : result);
  return fields(details.truncation).truncated === true ? { ...result, truncated: true } : result;
}

/** From version 2 the file is a tree, and the conversation is the path to its last entry. */
function live(): (record: Fields) => boolean {
  let wanted: unknown;
  return ({ id, parentId }) => {
    if (typeof wanted === 'string' && id !== wanted) return false;
    wanted = parentId;
    return true;
  };
}

export const pi: Format = {
  name: 'pi',
  matches: (record) =>
    (record.type === 'session' && 'id' in record) || (record.type === 'message' && isRecord(record.message)),
  cwd: (record) => record.cwd,
  opens: ({ message }) => (fields(message).role === 'user' ? { prompt: textOf(fields(message).content) } : undefined),
  live,
  reader: (turn) => (record) => {
    const { role, content, toolCallId, isError, details, stopReason } = fields(record.message);
    if (role === 'toolResult')
      turn.answer(toolCallId, (call) => piResult(turn, call, textOf(content), isError, fields(details)));
    // A message that was cut short is not an answer, and its calls never run.
    if (role !== 'assistant' || stopReason === 'error' || stopReason === 'aborted') return;
    turn.say(textOf(content));
    for (const { type, id, name, arguments: input } of items(content))
      if (type === 'toolCall') turn.call({ id, tool: name, input, time: record.timestamp });
  },
};
