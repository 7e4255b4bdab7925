import { isRecord } from '../../../lib/record.js';
import type { TurnBuilder } from '../builder.js';
import type { Format, Opening } from '../format.js';
import { type Fields, fields, items, startsWithAny, string, tagged, textOf, withoutTag } from '../values.js';
import { contentFlaw, isResultBlock, readBlocks } from './blocks.js';
import { readNotifications, readResults } from './claude-results.js';

/** Text with the user's role that no person wrote, and that is not always marked `isMeta`. */
const MACHINE_TEXT = [
  'Stop hook feedback:',
  'SubagentStop hook feedback:',
  '<task-notification>',
  '[Request interrupted by user',
  '<local-command-',
  '<bash-stdout>',
  '<bash-stderr>',
  '<user-prompt-submit-hook>',
  'This session is being continued from a previous conversation',
];

/** Commands of the program itself, which never reach the model. They can be typed while the agent works, and end no turn. */
const LOCAL_COMMAND =
  /^\/(?:agents|bashes|config|context|copy|cost|doctor|effort|export|fast|help|hooks|ide|login|mcp|memory|model|permissions|plugin|rename|stats|status|tasks|theme|todos|usage)(?: |$)/;

function isMessage({ type }: Fields): boolean {
  return type === 'user' || type === 'assistant';
}

export function messageFlaw(record: Fields): string | undefined {
  return isMessage(record) ? contentFlaw(fields(record.message).content) : undefined;
}

export function humanOpening(record: Fields): Opening | undefined {
  if (record.type !== 'user' || record.isMeta === true || record.isCompactSummary === true) return undefined;
  const { content } = fields(record.message);
  if (items(content).some(isResultBlock) || fields(record.origin).kind === 'task-notification') return undefined;
  const whole = textOf(content);
  const text = withoutTag(whole, 'system-reminder').trim();
  if (startsWithAny(text, MACHINE_TEXT) || (text === '' && whole.trim() !== '')) return undefined;
  if (text.startsWith('<bash-input>')) return { prompt: text, ifAnswered: true };
  if (!startsWithAny(text, ['<command-name>', '<command-message>'])) return { prompt: text };
  const prompt = `${tagged(text, 'command-name') ?? ''} ${tagged(text, 'command-args') ?? ''}`.trim();
  const mayBeLocal = text.startsWith('<command-name>');
  return mayBeLocal && LOCAL_COMMAND.test(prompt) ? undefined : { prompt, ifAnswered: mayBeLocal };
}

/** Reads a `user` or `assistant` record, of a session file or of the stream. */
export function readMessage(turn: TurnBuilder, record: Fields, subagent: boolean): void {
  const { content, model } = fields(record.message);
  if (record.type === 'user') {
    readResults(turn, content, record.toolUseResult ?? record.tool_use_result);
    readNotifications(turn, textOf(content));
  } else if (record.type === 'assistant' && model !== '<synthetic>' && record.isApiErrorMessage !== true)
    readBlocks(turn, content, { time: record.timestamp, cwd: string(record.cwd), subagent });
}

/** In a sub-agent's own file every record is a sidechain, and the sidechain is the conversation. */
function session(isOwn: (record: Fields) => boolean): Omit<Format, 'matches'> {
  return {
    name: 'claude-code',
    cwd: (record) => record.cwd,
    opens: (record) => (isOwn(record) ? humanOpening(record) : undefined),
    flaw: messageFlaw,
    reader: (turn) => (record) => {
      if (isMessage(record)) {
        if (!isOwn(record)) turn.inlineAgents.add(record.agentId);
        readMessage(turn, record, !isOwn(record));
      } else if (record.type === 'attachment') readNotifications(turn, textOf(fields(record.attachment).prompt));
      else if (record.type === 'queue-operation') readNotifications(turn, string(record.content) ?? '');
      else if (record.type === 'progress' && fields(record.data).type === 'agent_progress') {
        turn.inlineAgents.add(fields(record.data).agentId);
        readMessage(turn, fields(fields(record.data).message), true);
      }
    },
  };
}

export const claudeCode: Format = {
  ...session((record) => record.isSidechain !== true),
  matches: (record) => 'parentUuid' in record && record.isSidechain !== true,
  resembles: (record) => isMessage(record) && isRecord(record.message),
};

export const claudeSubagent: Format = {
  ...session(() => true),
  // A session's own file can start with a sidechain too, but that one names no agent.
  matches: (record) => 'parentUuid' in record && record.isSidechain === true && 'agentId' in record,
  resembles: (record) => 'parentUuid' in record && record.isSidechain === true,
};
