// GitHub Copilot CLI's events.jsonl.

import { isRecord } from '../../../lib/record.js';
import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { refused, resultOf, running, splitTrailer } from '../results.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, startsWithAny, string } from '../values.js';

const MARKS = new Set<unknown>(['session.start', 'user.message', 'assistant.message', 'tool.execution_start']);
const EXITED = /^<(?:exited|shellId: \S+ completed) with exit code (-?\d+)>$/;
const STILL_RUNNING = /^<command (?:with|started in [a-z ]*with) (?:shellId|sessionId|id): ([\w-]+)/;

function isSubagent(record: Fields): boolean {
  return Boolean(fields(record.data).parentToolCallId ?? record.agentId);
}

/** A failed command is a successful call. Its exit code is the last line of the text. */
function resultFor(turn: TurnBuilder, call: Call, data: Fields): Result {
  const { message, code } = fields(data.error);
  if (data.success === false)
    return code === 'denied' || code === 'rejected'
      ? refused(string(message) ?? '')
      : resultOf(string(message) ?? '', undefined, 'error');
  const text = string(fields(data.result).content) ?? '';
  const verb = /^(read|write|stop)_(?:bash|powershell)$/.exec(call.tool)?.[1];
  if (call.action.type !== 'shell' && !verb) return resultOf(text, undefined, 'ok');

  const exited = splitTrailer(text, EXITED);
  const going = splitTrailer(text, STILL_RUNNING);
  const result = going ? running(going.output) : resultOf(exited?.output ?? text, exited && Number(exited.match[1]));
  const { shellId, sessionId } = fields(call.input);
  if (verb === 'stop') turn.report(shellId ?? sessionId, { output: '', status: 'error' });
  else if (verb) turn.report(shellId ?? sessionId, exited ? result : running(result.output));
  else if (going) turn.startJob(going.match[1], call);
  return result;
}

export const copilot: Format = {
  name: 'copilot-cli',
  matches: (record) => MARKS.has(record.type) && isRecord(record.data),
  cwd: ({ data }) => fields(fields(data).context).cwd,
  opens(record) {
    if (record.type !== 'user.message' || isSubagent(record)) return undefined;
    const { source, content, isAutopilotContinuation } = fields(record.data);
    const injected = isAutopilotContinuation || startsWithAny(string(source) ?? '', ['skill-', 'agent-', 'system']);
    return injected ? undefined : { prompt: string(content) };
  },
  reader: (turn) => (record) => {
    const { type, timestamp: time } = record;
    const data = fields(record.data);
    const subagent = isSubagent(record);
    if (subagent) turn.inlineAgents.add(data.parentToolCallId);
    if (type === 'assistant.message' && !subagent) turn.say(string(data.content) ?? '');
    else if (type === 'tool.execution_start') {
      const server = string(data.mcpServerName);
      const tool = server ? `mcp__${server}__${string(data.mcpToolName)}` : data.toolName;
      turn.call({ id: data.toolCallId, tool, input: data.arguments, time, subagent });
    } else if (type === 'tool.execution_complete') turn.answer(data.toolCallId, (call) => resultFor(turn, call, data));
    else if (type === 'system.notification' && fields(data.kind).type === 'shell_completed')
      turn.report(fields(data.kind).shellId, resultOf('', fields(data.kind).exitCode));
    else if (type === 'session.task_complete' && data.success !== false) {
      const last = turn.events.at(-1);
      if (last?.kind !== 'message' || !last.finish) turn.sayFinished(string(data.summary) ?? '');
    }
  },
};
