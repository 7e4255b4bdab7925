// Writes one story as each harness would have saved it.
import { claude, codex } from './support.js';

export type Step = { human: string } | { say: string } | { run: string; out: string; code: number } | { edit: string };

interface Writer {
  format: string;
  /** What the format cannot tell. */
  lacks?: ('turns' | 'status' | 'results')[];
  head?: object[];
  human: (text: string, id: string) => object[];
  say: (text: string, id: string) => object[];
  run: (command: string, out: string, code: number, id: string) => object[];
  edit: (path: string, id: string) => object[];
  wrap?: (records: object[]) => object;
}

const text = (value) => [{ type: 'text', text: value }];
const patch = (path) => `*** Begin Patch\n*** Update File: ${path}\n@@\n-return 1;\n+return 2;\n*** End Patch`;
const change = (path) => ({ file_path: path, old_string: 'return 1;', new_string: 'return 2;' });
const bare = ({ payload }) => payload;

const claudeCode: Writer = {
  format: 'claude-code',
  head: [{ type: 'file-history-snapshot', snapshot: {} }],
  human: (said) => [claude.user(said)],
  say: (said) => [claude.say(said)],
  run: (command, out, code, id) => [
    claude.bash(id, command),
    claude.result(id, code ? `Exit code ${code}\n${out}` : out, code > 0),
  ],
  edit: (path, id) => [claude.use(id, 'Edit', change(path)), claude.result(id, 'The file has been updated.')],
};

const streamed = (records) =>
  records.map(({ type, message }) => ({ type, message, parent_tool_use_id: null, session_id: 's' }));

const rollout: Writer = {
  format: 'codex',
  head: [codex.meta],
  human: (message) => [codex.message('user', message), codex.event({ type: 'user_message', message })],
  say: (message) => [codex.event({ type: 'agent_message', message }), codex.message('assistant', message)],
  run: (cmd, out, code, id) => [codex.call(id, 'exec_command', { cmd }), codex.output(id, codex.exited(code, out))],
  edit: (path, id) => [
    codex.custom(id, 'apply_patch', patch(path)),
    codex.output(id, 'Exit code: 0\nOutput:\nSuccess.'),
  ],
};

const scripted = (id, script, item, out) => [
  codex.custom(id, 'exec', script),
  codex.completed({ id: `exec-${id}`, ...item }),
  codex.output(id, text(`Script completed\nWall time 0.2 seconds\nOutput:\n${out}`)),
];
const packed = (id, command, output, exit_code) =>
  [codex.call(id, 'shell', { command }), codex.output(id, JSON.stringify({ output, metadata: { exit_code } }))].map(
    bare,
  );
const openaiCall = (id, name, input, content) => [
  { role: 'assistant', content: null, tool_calls: [{ id, function: { name, arguments: JSON.stringify(input) } }] },
  { role: 'tool', tool_call_id: id, content },
];
const geminiCall = (id, name, args, output) => [
  {
    id,
    type: 'gemini',
    content: '',
    toolCalls: [{ name, args, status: 'success', result: [{ functionResponse: { response: { output } } }] }],
  },
];
const gemini: Writer = {
  format: 'gemini-cli',
  human: (content, id) => [{ id, type: 'user', content }],
  say: (content, id) => [{ id, type: 'gemini', content }],
  run: (command, out, code, id) =>
    geminiCall(
      id,
      'run_shell_command',
      { command },
      `Output: ${out}\n${code ? `Exit Code: ${code}\n` : ''}Process Group PGID: 7`,
    ),
  edit: (path, id) => geminiCall(id, 'replace', change(path), 'Successfully modified file.'),
};
const opencodeTool = (tool, input, output, metadata) => [
  {
    info: { role: 'assistant' },
    parts: [{ type: 'tool', tool, state: { status: 'completed', input, output, metadata } }],
  },
];
const qwen = (type, part) => ({ parentUuid: null, type, message: { parts: [part] } });
const qwenCall = (id, name, args, output) => [
  qwen('assistant', { functionCall: { id, name, args } }),
  qwen('tool_result', { functionResponse: { id, name, response: { output } } }),
];
const runEvent = (type, part) => ({ type, sessionID: 's', part });
/** An SDK's history, from how it writes a call of the user's own tool with what that returned. */
const ownTools = (used, message = (role, content): object => ({ role, content })) => ({
  human: (said) => [message('user', said)],
  say: (said) => [message('assistant', said)],
  run: (command, stdout, exitCode, id) => used(id, 'run_command', { command }, { stdout, exitCode }),
  edit: (path, id) => used(id, 'edit_file', change(path), { edited: 1 }),
});
const langchain = (message): Writer => ({
  format: 'langchain',
  ...ownTools(
    (id, name, args, output) => [
      message('ai', { content: '', tool_calls: [{ id, name, args }] }),
      message('tool', { content: JSON.stringify(output), tool_call_id: id, status: 'success' }),
    ],
    (role, content) => message(role === 'user' ? 'human' : 'ai', { content }),
  ),
});
const copilotTool = (toolCallId, toolName, input, content) => [
  { type: 'tool.execution_start', data: { toolCallId, toolName, arguments: input } },
  { type: 'tool.execution_complete', data: { toolCallId, success: true, result: { content } } },
];
const cursorRecord = (role, content) => [{ role, message: { content } }];
const cursorTool = (call_id, key, args, result) => [
  { type: 'tool_call', subtype: 'started', call_id, tool_call: { [key]: { args } } },
  { type: 'tool_call', subtype: 'completed', call_id, tool_call: { [key]: { args, result } } },
];
const piTool = (id, name, input, out, isError) => [
  { type: 'message', message: { role: 'assistant', content: [{ type: 'toolCall', id, name, arguments: input }] } },
  { type: 'message', message: { role: 'toolResult', toolCallId: id, content: text(out), isError } },
];
const atifCall = (tool_call_id, function_name, input, more = {}) => ({
  source: 'agent',
  message: '',
  tool_calls: [{ tool_call_id, function_name, arguments: input }],
  ...more,
});
const observed = (content, source_call_id?) => ({ observation: { results: [{ source_call_id, content }] } });
const atif: Writer = {
  format: 'atif',
  lacks: ['status'],
  human: (message) => [{ source: 'user', message }],
  say: (message) => [{ source: 'agent', message }],
  run: (command, out, _, id) => [atifCall(id, 'bash', { command }, observed(out, id))],
  edit: (path, id) => [atifCall(id, 'edit', change(path), observed('Edited.', id))],
  wrap: (steps) => ({ schema_version: 'ATIF-v1.6', agent: { name: 'any' }, steps }),
};
const screen = (command, out) => `New Terminal Output:\nroot@box:/app# ${command}\n${out}\nroot@box:/app# `;
const openhandsTool = (id, tool_name, action, observation) => [
  { kind: 'ActionEvent', id, source: 'agent', tool_name, tool_call_id: `c${id}`, action },
  { kind: 'ObservationEvent', source: 'environment', action_id: id, observation },
];
const fenced = (command, out, code) => [
  { role: 'assistant', content: `THOUGHT: \n\`\`\`bash\n${command}\n\`\`\`` },
  { role: 'user', content: `<returncode>${code}</returncode>\n<output>\n${out}\n</output>` },
];
const sed = (path) => `sed -i s/1/2/ ${path}`;

export const WRITERS: Record<string, Writer> = {
  'Claude Code': claudeCode,
  'Claude stream-json': {
    format: 'claude-stream',
    human: () => [{ type: 'system', subtype: 'init', tools: [], session_id: 's' }],
    say: (...args) => streamed(claudeCode.say(...args)),
    run: (...args) => streamed(claudeCode.run(...args)),
    edit: (...args) => streamed(claudeCode.edit(...args)),
  },
  'Codex, bare items': {
    format: 'codex',
    head: [{ id: 's', timestamp: '2025-08-01T00:00:00Z', instructions: null }, { record_type: 'state' }],
    human: (said) => [bare(codex.message('user', said))],
    say: (said) => [bare(codex.message('assistant', said))],
    run: (command, out, code, id) => packed(id, ['bash', '-lc', command], out, code),
    edit: (path, id) => packed(id, ['apply_patch', patch(path)], 'Success.', 0),
  },
  'Codex, envelopes': rollout,
  'Codex, paginated code mode': {
    ...rollout,
    human: (said) => [codex.message('user', said), codex.completed({ type: 'UserMessage', content: text(said) })],
    say: (said) => [codex.completed({ type: 'AgentMessage', content: text(said) }), codex.message('assistant', said)],
    run: (cmd, out, exit_code, id) =>
      scripted(
        id,
        `const r = await tools.exec_command({cmd: ${JSON.stringify(cmd)}}); text(r.output);`,
        { type: 'CommandExecution', command: ['/bin/zsh', '-lc', cmd], exit_code, aggregated_output: out },
        out,
      ),
    edit: (path, id) =>
      scripted(
        id,
        `await tools.apply_patch(${JSON.stringify(patch(path))});`,
        { type: 'FileChange', status: 'completed', changes: { [path]: { type: 'update', unified_diff: '-a\n+b' } } },
        '',
      ),
  },
  'codex exec --json': {
    format: 'codex-exec',
    head: [{ type: 'thread.started' }],
    human: () => [{ type: 'turn.started' }],
    say: (said, id) => [{ type: 'item.completed', item: { id, type: 'agent_message', text: said } }],
    run: (command, aggregated_output, exit_code, id) => [
      {
        type: 'item.started',
        item: { id, type: 'command_execution', command, exit_code: null, status: 'in_progress' },
      },
      { type: 'item.completed', item: { id, type: 'command_execution', command, aggregated_output, exit_code } },
    ],
    edit: (path, id) => [
      { type: 'item.completed', item: { id, type: 'file_change', changes: [{ path, kind: 'update' }] } },
    ],
  },
  neutral: {
    format: 'neutral',
    human: (said) => [{ role: 'user', text: said }],
    say: (said) => [{ role: 'assistant', text: said }],
    run: (command, out, exitCode, id) => [
      { role: 'assistant', tools: [{ id, name: 'Bash', input: { command } }] },
      { role: 'tool', id, text: out, exitCode },
    ],
    edit: (path) => [{ role: 'assistant', tools: [{ name: 'Edit', input: change(path) }] }],
  },
  OpenAI: {
    format: 'openai-chat',
    lacks: ['status'],
    human: (content) => [{ role: 'user', content }],
    say: (content) => [{ role: 'assistant', content }],
    run: (command, out) => openaiCall('reused', 'bash', { command }, out),
    edit: (path) => openaiCall('reused', 'edit_file', change(path), 'Edited.'),
    wrap: (messages) => ({ messages }),
  },
  Anthropic: {
    ...claudeCode,
    format: 'anthropic-messages',
    head: [],
    wrap: (records) => ({ model: 'm', messages: records.map(({ message }) => message) }),
  },
  'Gemini CLI, one object': { ...gemini, wrap: (messages) => ({ sessionId: 's', projectHash: 'p', messages }) },
  'Gemini CLI, JSON Lines': { ...gemini, head: [{ sessionId: 's', projectHash: 'p' }] },
  OpenCode: {
    format: 'opencode',
    human: (said) => [{ info: { role: 'user' }, parts: text(said) }],
    say: (said) => [{ info: { role: 'assistant', finish: 'stop' }, parts: text(said) }],
    run: (command, out, exit) => opencodeTool('bash', { command }, out, { exit }),
    edit: (path) => opencodeTool('apply_patch', { patchText: patch(path) }, 'Success.', {}),
    wrap: (messages) => ({ info: { id: 's' }, messages }),
  },
  'Copilot CLI': {
    format: 'copilot-cli',
    head: [{ type: 'session.start', data: {} }],
    human: (content) => [{ type: 'user.message', data: { content } }],
    say: (content) => [{ type: 'assistant.message', data: { content } }],
    run: (command, out, code, id) => copilotTool(id, 'bash', { command }, `${out}\n<exited with exit code ${code}>`),
    edit: (path, id) => copilotTool(id, 'apply_patch', patch(path), 'Modified 1 file.'),
  },
  Cursor: {
    format: 'cursor',
    lacks: ['results'],
    human: (said) => cursorRecord('user', text(`<user_query>\n${said}\n</user_query>`)),
    say: (said) => cursorRecord('assistant', text(`${said}\n\n[REDACTED]`)),
    run: (command) => cursorRecord('assistant', [{ type: 'tool_use', name: 'Shell', input: { command } }]),
    edit: (path) => cursorRecord('assistant', [{ type: 'tool_use', name: 'StrReplace', input: change(path) }]),
  },
  'Cursor stream-json': {
    format: 'cursor-stream',
    head: [{ type: 'system', subtype: 'init', session_id: 's' }],
    human: (said) => [{ type: 'user', message: { content: text(said) }, session_id: 's' }],
    say: (said) => [{ type: 'assistant', message: { content: text(said) }, session_id: 's' }],
    run: (command, stdout, exitCode, id) =>
      cursorTool(id, 'shellToolCall', { command }, { [exitCode ? 'failure' : 'success']: { exitCode, stdout } }),
    edit: (path, id) => cursorTool(id, 'editToolCall', { path }, { success: {} }),
  },
  pi: {
    format: 'pi',
    head: [{ type: 'session', id: 's' }],
    human: (said) => [{ type: 'message', message: { role: 'user', content: text(said) } }],
    say: (said) => [{ type: 'message', message: { role: 'assistant', content: text(said), stopReason: 'stop' } }],
    run: (command, out, code, id) =>
      piTool(id, 'bash', { command }, code ? `${out}\n\nCommand exited with code ${code}` : out, code > 0),
    edit: (path, id) => piTool(id, 'edit', { path, edits: [{ oldText: 'a()', newText: 'b()' }] }, 'Replaced.', false),
  },
  ATIF: atif,
  'ATIF from OpenClaw': {
    ...atif,
    lacks: [],
    run: (command, message, exec_exit_code, id) => [
      atifCall(id, 'exec', { command }),
      { source: 'agent', message, extra: { openclaw_role: 'toolResult', tool_call_id: id, exec_exit_code } },
    ],
  },
  'ATIF from Terminus': {
    ...atif,
    run: (command, out, _, id) => [
      atifCall(id, 'bash_command', { keystrokes: `${command}\n` }, observed(screen(command, out))),
    ],
  },
  'OpenAI Agents in JavaScript': {
    format: 'openai-agents',
    ...ownTools((callId, name, input, output) => [
      { type: 'function_call', callId, name, arguments: JSON.stringify(input) },
      { type: 'function_call_result', callId, name, output: { type: 'text', text: JSON.stringify(output) } },
    ]),
  },
  'OpenAI Agents in Python': {
    format: 'openai-agents',
    ...ownTools((call_id, name, input, output) => [
      { type: 'function_call', call_id, name, arguments: JSON.stringify(input) },
      { type: 'function_call_output', call_id, output: JSON.stringify(output).replaceAll('"', "'") },
    ]),
  },
  'AI SDK model messages': {
    format: 'ai-sdk',
    ...ownTools((toolCallId, toolName, input, value) => [
      { role: 'assistant', content: [{ type: 'tool-call', toolCallId, toolName, input }] },
      { role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, output: { type: 'json', value } }] },
    ]),
  },
  'AI SDK UI messages': {
    format: 'ai-sdk-ui',
    ...ownTools(
      (toolCallId, name, input, output) => [
        { role: 'assistant', parts: [{ type: `tool-${name}`, toolCallId, state: 'output-available', input, output }] },
      ],
      (role, said) => ({ role, parts: text(said) }),
    ),
  },
  'LangChain, plain': langchain((type, fields) => ({ type, ...fields })),
  'LangChain, stored': langchain((type, data) => ({ type, data })),
  'LangChain, serialised': langchain((type, kwargs) => ({
    lc: 1,
    type: 'constructor',
    id: ['langchain_core', 'messages', { human: 'HumanMessage', ai: 'AIMessage', tool: 'ToolMessage' }[type]],
    kwargs,
  })),
  'Qwen Code': {
    format: 'qwen-code',
    human: (said) => [qwen('user', { text: said })],
    say: (said) => [qwen('assistant', { text: said })],
    run: (command, out, code, id) =>
      qwenCall(id, 'run_shell_command', { command }, `Command: ${command}\nOutput: ${out}\nExit Code: ${code}`),
    edit: (path, id) => qwenCall(id, 'edit', change(path), 'Edited.'),
  },
  'opencode run': {
    format: 'opencode-run',
    human: () => [runEvent('step_finish', { type: 'step-finish', reason: 'stop' })],
    say: (said) => [runEvent('text', text(said)[0])],
    run: (command, out, exit) => [runEvent('tool_use', opencodeTool('bash', { command }, out, { exit })[0].parts[0])],
    edit: (path) => [runEvent('tool_use', opencodeTool('edit', change(path), 'Edited.', {})[0].parts[0])],
  },
  'OpenHands 0': {
    format: 'openhands',
    human: (content) => [
      { source: 'user', action: 'message', args: { content } },
      { source: 'user', action: 'recall', args: {} },
    ],
    say: (content) => [{ source: 'agent', action: 'message', args: { content } }],
    run: (command, content, exit_code, id) => [
      { id, source: 'agent', action: 'run', args: { command } },
      { source: 'agent', cause: id, observation: 'run', content, extras: { metadata: { exit_code } } },
    ],
    edit: (path, id) => [
      { id, source: 'agent', action: 'edit', args: { path, command: 'str_replace' } },
      { source: 'agent', cause: id, observation: 'edit', content: 'Edited.', extras: {} },
    ],
    wrap: (history) => ({ history }),
  },
  'OpenHands 1': {
    format: 'openhands',
    human: (said) => [{ kind: 'MessageEvent', source: 'user', llm_message: { content: text(said) } }],
    say: (said) => [{ kind: 'MessageEvent', source: 'agent', llm_message: { content: text(said) } }],
    run: (command, out, exit_code, id) => openhandsTool(id, 'terminal', { command }, { content: text(out), exit_code }),
    edit: (path, id) =>
      openhandsTool(id, 'file_editor', { command: 'str_replace', path }, { content: text('Edited.') }),
  },
  'SWE-agent': {
    format: 'swe-agent',
    lacks: ['turns', 'status'],
    human: () => [],
    say: (thought) => [{ thought, action: '', observation: '' }],
    run: (action, observation) => [{ thought: '', action, observation }],
    edit: (path) => [
      {
        thought: '',
        action: `str_replace_editor str_replace ${path} --old_str 'a' --new_str 'b'`,
        observation: 'Edited.',
      },
    ],
    wrap: (trajectory) => ({ trajectory, history: [], info: {} }),
  },
  'mini-swe-agent': {
    format: 'mini-swe-agent',
    lacks: ['turns'],
    human: (content) => [{ role: 'user', content }],
    say: (said) => [{ role: 'assistant', content: `THOUGHT: ${said}` }],
    run: fenced,
    edit: (path) => fenced(sed(path), '', 0),
    wrap: (messages) => ({ info: {}, messages, trajectory_format: 'mini-swe-agent-1' }),
  },
};

/** Gives a list of records, or one value. */
export function write(writer: Writer, steps: Step[]) {
  const records = steps.flatMap((step, index) => {
    const id = `id${index}`;
    if ('human' in step) return writer.human(step.human, id);
    if ('say' in step) return writer.say(step.say, id);
    return 'run' in step ? writer.run(step.run, step.out, step.code, id) : writer.edit(step.edit, id);
  });
  const all = [...(writer.head ?? []), ...records];
  return writer.wrap ? writer.wrap(all) : all;
}
