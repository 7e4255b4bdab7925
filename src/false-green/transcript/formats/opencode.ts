// `opencode export`

import { posix } from 'node:path';
import { isRecord } from '../../../lib/record.js';
import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { refused, resultOf, running } from '../results.js';
import type { Call, FileEdit, Result } from '../turn.js';
import { type Fields, fields, items, string, strings, textOf, timeOf } from '../values.js';

const NEVER_RAN =
  /^(?:Error: )?The user (?:rejected permission|has specified a rule)|was called with invalid arguments/;

function resultFor({ action }: Call, { status, output, error, metadata }: Fields): Result | undefined {
  const { exit, truncated } = fields(metadata);
  const text = string(output ?? error) ?? '';
  if (status === 'pending') return undefined;
  if (status === 'running') return running(string(fields(metadata).output));
  if (status === 'error') return NEVER_RAN.test(text) ? refused(text) : resultOf(text, undefined, 'error');
  // A command that was killed is "completed" too, with a null exit code.
  const otherwise = action.type !== 'shell' ? 'ok' : exit === null ? 'error' : 'unknown';
  return { ...resultOf(text, exit, otherwise), ...(truncated === true && { truncated }) };
}

/** Makes the function that takes an agent's parts, in order. */
export function partReader(turn: TurnBuilder): (part: Fields) => void {
  let step: Call[] = [];
  return (part) => {
    const state = fields(part.state);
    if (part.type === 'step-start') step = [];
    else if (part.type === 'text' && part.synthetic !== true) turn.say(textOf(part));
    else if (part.type === 'patch') noteChanges(step, strings(part.files));
    else if (part.type === 'tool') {
      const raw = { id: part.callID, tool: part.tool, input: state.input, time: fields(state.time).start };
      const call = turn.answered(raw, (answered) => resultFor(answered, state));
      if (call.result && fields(state.time).end) call.result.time = timeOf(fields(state.time).end);
      if (call.action.type === 'delegate') call.action.agentId = string(fields(state.metadata).sessionId);
      step.push(call);
    }
  };
}

/** A step's changed files that none of its edits names are put down to the last call that could have written them. */
function noteChanges(step: Call[], files: string[]): void {
  const edited = step.flatMap(({ action }) => (action.type === 'edit' ? action.files : []));
  const named = new Set(edited.map(({ path }) => posix.normalize(path)));
  const isNamed = (path: string): boolean =>
    path.split('/').some((_, from, folders) => named.has(folders.slice(from).join('/')));
  const others = files.filter((path) => !isNamed(path));
  const writer = step.findLast(({ action }) => action.type !== 'edit' && action.type !== 'read') ?? step.at(-1);
  if (writer && others.length > 0) writer.changed = others.map((path): FileEdit => ({ path, op: 'update' }));
}

function isMessage(record: Fields): boolean {
  return typeof fields(record.info).role === 'string' && Array.isArray(record.parts);
}

export const opencode: Format = {
  name: 'opencode',
  matches: isMessage,
  unwrap({ info, messages }) {
    if (!Array.isArray(messages) || !isRecord(info) || !isMessage(fields(messages[0]))) return undefined;
    const { messageID } = fields(info.revert);
    const undone = messageID ? messages.findIndex((message) => fields(fields(message).info).id === messageID) : -1;
    return undone < 0 ? messages : messages.slice(0, undone);
  },
  cwd: ({ info }) => fields(fields(info).path).cwd ?? fields(info).directory,
  time: ({ info }) => fields(fields(info).time).created,
  opens({ info, parts }) {
    if (fields(info).role !== 'user') return undefined;
    const typed = items(parts).filter((part) => part.synthetic !== true && part.type !== 'compaction');
    return typed.length > 0 ? { prompt: textOf(typed) } : undefined;
  },
  reader(turn) {
    let ranByUser = false;
    return (message) => {
      const { role, summary } = fields(message.info);
      if (role === 'assistant' && summary !== true && !ranByUser) items(message.parts).forEach(partReader(turn));
      ranByUser = role === 'user' && textOf(message.parts).startsWith('The following tool was executed by the user');
    };
  },
};
