// Harbor's Agent Trajectory Interchange Format. Its producers pair calls with results in three different ways.
import type { RawCall, TurnBuilder } from '../builder.js';
import type { Format } from '../format.js';
import { parseJson } from '../json.js';
import { lines, resultOf, shellResult } from '../results.js';
import type { Call } from '../turn.js';
import { type Fields, fields, items, startsWithAny, string, textOf, withoutTag } from '../values.js';
import { piResult } from './pi.js';
import { readScreen } from './terminal-screen.js';

const TERMINAL_TEXT = ['New Terminal Output:', 'Current Terminal Screen:', 'Current terminal state:'];
const HARNESS_TEXT = [...TERMINAL_TEXT, 'Loaded skill:', 'Previous response had', 'Are you sure you want to mark'];
const MAX_NESTING = 8;

/** The steps with those of embedded sub-agents in their places, and the harness's "user" steps marked as its own. */
function stepsOf(trajectory: Fields, depth: number): Fields[] {
  const children = new Map(items(trajectory.subagent_trajectories).map((child) => [child.trajectory_id, child]));
  const unattended = /^terminus/i.test(string(fields(trajectory.agent).name) ?? '');
  let task: string | undefined;
  return items(trajectory.steps).flatMap((step) => {
    if (step.is_copied_context === true) return [];
    const text = textOf(step.message).trim();
    const isHarness = text === task || (unattended && task !== undefined) || startsWithAny(text, HARNESS_TEXT);
    if (step.source !== 'agent' && (step.source === 'user' || unattended)) task ??= text;
    const source = step.source === 'user' && (isHarness || depth > 0) ? 'harness' : step.source;
    const references = items(fields(step.observation).results).flatMap((result) =>
      items(result.subagent_trajectory_ref),
    );
    const nested = references.flatMap(({ trajectory_id: id }) => {
      const child = children.get(id);
      children.delete(id);
      return child && depth < MAX_NESTING ? stepsOf(child, depth + 1) : [];
    });
    return [{ ...step, source, subagent: depth > 0 }, ...nested];
  });
}

/** One variant of Terminus has no `tool_calls`: the message is the JSON in which the model asks for them. */
function spokenCalls(message: string): { text: string; calls: RawCall[] } | undefined {
  if (!message.includes('"commands"') && !message.includes('"task_complete"')) return undefined;
  const reply = fields(parseJson(message.slice(message.indexOf('{'), message.lastIndexOf('}') + 1)));
  if (!Array.isArray(reply.commands) && typeof reply.task_complete !== 'boolean') return undefined;
  const calls = items(reply.commands).map((input) => ({ tool: 'bash_command', input }));
  const finish = reply.task_complete === true ? [{ tool: 'mark_task_complete', input: {} }] : [];
  return { text: lines(reply.analysis, reply.plan), calls: [...calls, ...finish] };
}

function readCalls(turn: TurnBuilder, step: Fields): Call[] {
  const message = withoutTag(textOf(step.message), 'think');
  const listed = items(step.tool_calls).map(
    (call): RawCall => ({ id: call.tool_call_id, tool: call.function_name, input: call.arguments }),
  );
  const { text, calls } = (listed.length === 0 && spokenCalls(message)) || { text: message, calls: listed };
  const subagent = step.subagent === true;
  if (!subagent) turn.say(text.replace(/^(?:Analysis|Plan): /gm, ''));
  return calls.map((call) => {
    const keys = string(fields(call.input).keystrokes)?.trim();
    const typesNoCommand = keys === '' || /^C-[a-z]$/.test(keys ?? '');
    return turn.call({ ...call, time: step.timestamp, subagent, ...(typesNoCommand && { action: { type: 'other' } }) });
  });
}

function readObservation(turn: TurnBuilder, calls: Call[], results: Fields[]): void {
  if (results.length > 0 && calls.some(({ tool }) => tool === 'bash_command')) {
    readScreen(turn, calls, results.map(({ content }) => textOf(content)).join('\n'));
    return;
  }
  for (const { source_call_id: id, content } of results) {
    const text = textOf(content);
    if (calls.length === 0 && id == null) readScreen(turn, [], text);
    else
      turn.answer(id, ({ action }) =>
        action.type === 'shell' ? shellResult(text, 'unknown') : resultOf(text, undefined),
      );
  }
}

export const atif: Format = {
  name: 'atif',
  unwrap: (value) => (string(value.schema_version)?.startsWith('ATIF-v') ? stepsOf(value, 0) : undefined),
  opens: (step) => (step.source === 'user' ? { prompt: textOf(step.message) } : undefined),
  resultsOptional: true,
  reader(turn) {
    let typed: Call[] = [];
    return (step) => {
      const extra = fields(step.extra);
      const text = textOf(step.message);
      if (extra.openclaw_role === 'toolResult') {
        const details = { exitCode: extra.exec_exit_code, status: extra.exec_status };
        turn.answer(extra.tool_call_id ?? extra.toolCallId, (call) =>
          piResult(turn, call, text, extra.isError, details),
        );
      } else if (step.source === 'agent') {
        typed = readCalls(turn, step);
        readObservation(turn, typed, items(fields(step.observation).results));
      } else if (step.source === 'harness' && TERMINAL_TEXT.some((heading) => text.includes(heading))) {
        readScreen(turn, typed, text);
        typed = [];
      }
    };
  },
};
