// `opencode export`

import { isRecord } from '../../../lib/record.js';
import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { refused, resultOf, running } from '../results.js';
import type { Call, FileEdit, Result } from '../turn.js';
import { type Fields, fields, items, string, textOf } from '../values.js';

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

function readParts(turn: TurnBuilder, parts: Fields[]): void {
  let explained = false;
  for (const part of parts) {
    const state = fields(part.state);
    if (part.type === 'text' && part.synthetic !== true) turn.say(textOf(part));
    else if (part.type === 'tool')
      turn.answered({ tool: part.tool, input: state.input, time: fields(state.time).start }, (call) => {
        explained ||= call.action.type === 'shell' || call.action.type === 'edit';
        return resultFor(call, state);
      });
    // The files that changed during the step. They are news only when no edit or command in it accounts for them.
    else if (part.type === 'patch' && !explained && Array.isArray(part.files) && turn.events.at(-1)?.kind === 'call') {
      const files = part.files.map((path): FileEdit => ({ path: string(path) ?? '', op: 'update' }));
      turn.answered({ tool: 'patch', input: {}, action: { type: 'edit', files } }, () => resultOf('', undefined, 'ok'));
    }
  }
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
  opens({ info, parts }) {
    if (fields(info).role !== 'user') return undefined;
    const typed = items(parts).filter((part) => part.synthetic !== true && part.type !== 'compaction');
    return typed.length > 0 ? { prompt: textOf(typed) } : undefined;
  },
  reader(turn) {
    let ranByUser = false;
    return (message) => {
      const { role, summary } = fields(message.info);
      if (role === 'assistant' && summary !== true && !ranByUser) readParts(turn, items(message.parts));
      ranByUser = role === 'user' && textOf(message.parts).startsWith('The following tool was executed by the user');
    };
  },
};
