// `cursor-agent -p --output-format stream-json`, which does carry results.

import { isRecord } from '../../../lib/record.js';
import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { lines, refused, resultOf, running } from '../results.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, string, textOf } from '../values.js';
import { isInit } from './claude-stream.js';

const SUFFIX = 'ToolCall';

function resultFor({ success, failure, rejected, error }: Fields): Result {
  if (rejected) return refused(string(fields(rejected).reason) ?? '');
  const body = fields(success ?? failure ?? error);
  const output = string(body.interleavedOutput) || lines(body.stdout, body.stderr, textOf(body.content), body.message);
  return resultOf(output, body.exitCode, success ? 'ok' : 'error');
}

function readCall(turn: TurnBuilder, started: Map<unknown, Call>, record: Fields): void {
  const [key = '', body] = Object.entries(fields(record.tool_call)).find(([name]) => name.endsWith(SUFFIX)) ?? [];
  const { args, result } = fields(body);
  const { toolName, providerIdentifier, args: mcpInput } = fields(args);
  const isMcp = key === 'mcpToolCall';
  const tool = isMcp ? `mcp__${string(providerIdentifier) ?? ''}__${string(toolName)}` : key.slice(0, -SUFFIX.length);
  // The id of a started call can have a second line, which its completion lacks.
  const id = string(record.call_id)?.split('\n')[0];
  const call = started.get(id) ?? turn.call({ tool, input: isMcp ? mcpInput : args, time: record.timestamp_ms });
  if (record.subtype !== 'completed') started.set(id, call);
  else started.delete(id);
  const isOver = record.subtype === 'completed' && fields(result).isBackground !== true;
  call.result = isOver ? resultFor(fields(result)) : running();
}

export const cursorStream: Format = {
  name: 'cursor-stream',
  matches: (record) => record.type === 'tool_call' && isRecord(record.tool_call),
  cwd: (record) => record.cwd,
  opens(record) {
    if (isInit(record)) return { ifAnswered: true };
    return record.type === 'user' ? { prompt: textOf(fields(record.message).content) } : undefined;
  },
  closes: (record) => record.type === 'result',
  reader(turn) {
    const started = new Map<unknown, Call>();
    return (record) => {
      // With partial output switched on, each fragment is followed by the whole message.
      const isFragment = 'timestamp_ms' in record && !('model_call_id' in record);
      if (record.type === 'tool_call') readCall(turn, started, record);
      else if (record.type === 'assistant' && !isFragment) turn.say(textOf(fields(record.message).content));
      // The result is all the turn's messages run together.
      else if (record.type === 'result' && !turn.events.some(({ kind }) => kind === 'message'))
        turn.say(string(record.result) ?? '');
    };
  },
};
