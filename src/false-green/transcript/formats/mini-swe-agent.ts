import type { TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { unpacked } from '../json.js';
import { lines, refused, resultOf } from '../results.js';
import type { Result } from '../turn.js';
import { type Fields, fields, integer, items, string, tagged, textOf } from '../values.js';

const FENCE = /```(?:bash|mswea_bash_command)[ \t]*\r?\n/;
const SUBMITS = /\becho +["']?(?:COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|MINI_SWE_AGENT_FINAL_OUTPUT)/;

/** Version 1 runs the message's one fenced block. With none or several it runs nothing. */
function fencedCommand(text: string): { thought: string; commands: Fields[] } {
  const [thought = '', ...blocks] = text.split(FENCE);
  const end = blocks[0]?.indexOf('\n```') ?? -1;
  return { thought, commands: blocks.length === 1 && end >= 0 ? [{ command: blocks[0]?.slice(0, end).trim() }] : [] };
}

/** Gives the number of commands that the message runs. */
function readAssistant(turn: TurnBuilder, { content, extra, tool_calls: toolCalls }: Fields): number {
  const { thought, commands } = fencedCommand(textOf(content));
  const called = items(toolCalls).map(({ id, function: given }) => ({
    ...fields(unpacked(fields(given).arguments)),
    tool_call_id: id,
  }));
  const actions: Fields[] = [called, items(fields(extra).actions)].find((list) => list.length > 0) ?? commands;
  turn.say(thought.replace(/^\s*THOUGHT:\s*/, '').trim());
  for (const { command, tool_call_id: id } of actions)
    turn.call({ id, tool: SUBMITS.test(string(command) ?? '') ? 'submit' : 'bash', input: { command } });
  return actions.length;
}

function resultFor({ content, extra }: Fields): Result {
  const text = textOf(content);
  const json = fields(unpacked(text));
  const part = (name: string): string | undefined => string(json[name]) ?? tagged(text, name)?.trim();
  const stated = /^<returncode>(-?\d+)</m.exec(text)?.[1];
  const exitCode = integer(fields(extra).returncode ?? json.returncode) ?? (stated ? Number(stated) : undefined);
  if (text.startsWith('The last command <command>')) return resultOf(text, undefined, 'error');
  if (exitCode === undefined) return refused(text);
  if (exitCode === -1) return text.includes('timed out') ? resultOf(text, undefined, 'error') : refused(text);
  const whole = part('output');
  if (whole !== undefined) return resultOf(whole, exitCode);
  const cut = lines(part('output_head'), part('output_tail'));
  return cut ? { ...resultOf(cut, exitCode), truncated: true } : resultOf(text, exitCode);
}

export const miniSweAgent: Format = {
  name: 'mini-swe-agent',
  // Only the first `user` message is the task. The later ones are the harness's answers.
  unwrap({ trajectory_format: format, messages }) {
    if (!string(format)?.startsWith('mini-swe-agent')) return undefined;
    const all = items(messages);
    const task = all.find(({ role }) => role === 'user');
    return all.map((message) => (message.role === 'user' && message !== task ? { ...message, role: 'tool' } : message));
  },
  opens: ({ role, content }) => (role === 'user' ? { prompt: textOf(content) } : undefined),
  reader(turn) {
    // A complaint about the format follows a message that ran nothing, and is no result.
    let unanswered = 0;
    return (message) => {
      if (message.role === 'assistant') unanswered = readAssistant(turn, message);
      else if (message.role === 'tool' && unanswered-- > 0) turn.answer(message.tool_call_id, () => resultFor(message));
    };
  },
};
