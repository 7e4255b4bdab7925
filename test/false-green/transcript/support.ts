import { bufferSource, readLastTurn, readTurns } from '../../../src/false-green/transcript/index.js';

export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Records become JSON Lines, and any other value one line of JSON. */
export function sourceOf(input) {
  const text = typeof input === 'string' ? input : Array.isArray(input) ? jsonl(input) : JSON.stringify(input);
  return bufferSource(Buffer.from(text));
}

export const lastTurn = (input, limits?) => readLastTurn(sourceOf(input), limits);
export const allTurns = (input, limits?) => [...readTurns(sourceOf(input), limits)];
export const callsOf = (input) => lastTurn(input).events.filter((event) => event.kind === 'call');
export const resultsOf = (input) => callsOf(input).map(({ result }) => result);

/** A turn as one short line for each event. */
export function outline({ events }) {
  return events.map((event) => {
    if (event.kind === 'message') return `${event.finish ? 'finish' : 'say'} ${event.text}`;
    const { action, tool, result, subagent } = event;
    const what = action.command?.trim() ?? action.files?.map(({ op, path }) => `${op} ${path}`).join(', ') ?? tool;
    return `${subagent ? 'sub ' : ''}${what} -> ${result?.status ?? 'none'}`;
  });
}

export const told = (input) => outline(lastTurn(input));

export function errorOf(read) {
  try {
    read();
  } catch (error) {
    return error;
  }
  throw new Error('It did not throw.');
}

const claudeRecord = (type, content, more) => ({ parentUuid: null, type, message: { role: type, content }, ...more });

export const claude = {
  user: (content, more = {}) => claudeRecord('user', content, more),
  say: (text, more = {}) => claudeRecord('assistant', [{ type: 'text', text }], more),
  use: (id, name, input, more = {}) => claudeRecord('assistant', [{ type: 'tool_use', id, name, input }], more),
  bash: (id, command, more = {}) => claude.use(id, 'Bash', { command }, more),
  result: (id, content, isError = false, more = {}) =>
    claudeRecord('user', [{ type: 'tool_result', tool_use_id: id, content, is_error: isError }], more),
};

export const codex = {
  meta: { type: 'session_meta', payload: { id: 's', cwd: '/app' } },
  item: (payload) => ({ type: 'response_item', payload }),
  event: (payload) => ({ type: 'event_msg', payload }),
  completed: (item) => codex.event({ type: 'item_completed', item }),
  message: (role, ...texts) =>
    codex.item({ type: 'message', role, content: texts.map((text) => ({ type: 'text', text })) }),
  call: (call_id, name, input) =>
    codex.item({ type: 'function_call', call_id, name, arguments: JSON.stringify(input) }),
  custom: (call_id, name, input) => codex.item({ type: 'custom_tool_call', call_id, name, input }),
  output: (call_id, output) => codex.item({ type: 'function_call_output', call_id, output }),
  exited: (code, text) => `Chunk ID: a1\nWall time: 0.4 seconds\nProcess exited with code ${code}\nOutput:\n${text}`,
};
