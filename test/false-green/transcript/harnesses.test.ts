// The traps of benchmark harnesses and of plain message lists.
import { describe, expect, it } from 'vitest';
import { lastTurn, resultsOf, told } from './support.js';

const outputs = (input) => resultsOf(input).map((result) => result?.output);

describe('the neutral format without ids', () => {
  const calls = (...commands) => ({
    role: 'assistant',
    tools: commands.map((command) => ({ name: 'Bash', input: { command } })),
  });
  const tool = (text, more = {}) => ({ role: 'tool', text, ...more });

  it('pairs by position', () => {
    expect(outputs([calls('a', 'b'), tool('A'), tool('B')])).toEqual(['A', 'B']);
    expect(outputs([calls('a'), calls('b'), tool('A'), tool('B')])).toEqual(['A', 'B']);
    expect(outputs([calls('a'), tool('1'), tool('2')])).toEqual(['1\n2']);
    expect(outputs([calls('a', 'b'), tool('A', { id: 'x' }), tool('B', { id: 'y' })])).toEqual(['A', 'B']);
  });

  it('shares too few results within the batch, and not with an earlier one', () => {
    const shared = { output: 'X', status: 'unknown', shared: true };
    expect(resultsOf([calls('a'), calls('b', 'c'), tool('X')])).toEqual([undefined, shared, shared]);
  });

  it('takes a status, and says when no result was recorded', () => {
    expect(told([calls('a'), tool('', { status: 'refused' })])).toEqual(['a -> refused']);
    expect(lastTurn([calls('a')]).recordsResults).toBe(false);
  });
});

describe('message lists', () => {
  const ask = { role: 'user', content: 'Go.' };
  const call = (command, name = 'bash') => ({
    role: 'assistant',
    tool_calls: [{ id: 'c', function: { name, arguments: JSON.stringify({ command }) } }],
  });
  const tool = (content) => ({ role: 'tool', tool_call_id: 'c', content });
  const use = { role: 'assistant', content: [{ type: 'tool_use', id: 't', name: 'bash', input: { command: 'x' } }] };

  it('gives a reused id to the nearest call', () => {
    expect(outputs({ traj: [ask, call('a'), call('b'), tool('B'), call('c'), tool('C')] })).toEqual([
      undefined,
      'B',
      'C',
    ]);
  });

  it.each([
    ['{"stdout":"a","stderr":"b","exit_code":2}', { output: 'a\nb', exitCode: 2 }],
    ['Exit code: 1\na', { output: 'a', exitCode: 1 }],
    ['a\n[Command finished with exit code 0]', { output: 'a', status: 'ok' }],
    ['status 200', { status: 'unknown' }],
  ])('finds the status in %j', (content, expected) =>
    expect(resultsOf([call('x'), tool(content)])).toMatchObject([expected]),
  );

  it('reads the answer of a request log, which may be a finish call', () => {
    expect(told({ messages: [ask], response: { choices: [{ message: call('', 'finish') }] } })).toEqual(['finish ']);
  });

  it('reads recorded Anthropic exchanges, streamed or not', () => {
    const delta = (text) => ({ type: 'content_block_delta', index: 0, delta: { text } });
    const stream = [
      { type: 'content_block_start', index: 0, content_block: { type: 'text' } },
      delta('Do'),
      delta('ne.'),
    ];
    for (const body of [
      { role: 'assistant', content: 'Done.' },
      stream.map((data) => `data: ${JSON.stringify(data)}\n\n`).join(''),
    ]) {
      const exchanges = [{ request: { body: { messages: [ask] } }, response: { body } }];
      expect(told(JSON.stringify(exchanges))).toEqual(['say Done.']);
    }
  });

  it("reads Amp's and Cline's results, which start no turn", () => {
    const amp = { type: 'tool_result', toolUseID: 't', run: { status: 'done', result: { output: 'a', exitCode: 1 } } };
    expect(told([ask, use, { role: 'user', content: [amp] }])).toEqual(['x -> error']);
    expect(outputs([ask, use, { role: 'user', content: "[execute_command for 'x'] Result:\na" }])).toEqual(['a']);
  });
});

describe('ATIF', () => {
  const run = (steps, more = {}) => ({
    schema_version: 'ATIF-v1.7',
    steps: [{ source: 'user', message: 'Task.' }, ...steps],
    ...more,
  });
  const typed = (keys, content) => ({
    source: 'agent',
    tool_calls: keys.map((keystrokes, index) => ({
      tool_call_id: `c${index}`,
      function_name: 'bash_command',
      arguments: { keystrokes },
    })),
    observation: { results: [{ content }] },
  });

  it('gives each typed command its own part of the screen, and a slow one its later output', () => {
    const first = typed(
      ['echo 3 passed\n', 'pytest\n'],
      'New Terminal Output:\nroot@box:/app# echo 3 passed\n3 passed\nroot@box:/app# pytest\ncollecting',
    );
    expect(resultsOf(run([first]))).toEqual([
      { output: '3 passed', status: 'unknown' },
      { output: 'collecting', status: 'running' },
    ]);
    expect(resultsOf(run([first, typed([''], 'New Terminal Output:\n1 failed\nroot@box:/app# ')]))[1]).toEqual({
      output: 'collecting\n1 failed',
      status: 'unknown',
      settledAt: 3,
    });
    expect(resultsOf(run([typed(['a\n', 'b\n'], 'no prompts')]))).toMatchObject([{ shared: true }, { shared: true }]);
  });

  it('reads commands that are JSON in the message, with their output in a user step', () => {
    const agent = (reply) => ({ source: 'agent', message: `Here:\n${JSON.stringify(reply)}` });
    const steps = [
      agent({ analysis: 'Look.', commands: [{ keystrokes: 'ls\n' }] }),
      { source: 'user', message: 'New Terminal Output:\nroot@box:/app# ls\na.py\nroot@box:/app# ' },
      { source: 'user', message: 'Loaded skill: x' },
      agent({ analysis: 'Over.', commands: [], task_complete: true }),
    ];
    expect(told(run(steps))).toEqual(['say Look.', 'ls -> unknown', 'finish Over.']);
    expect(outputs(run(steps))).toEqual(['a.py']);
  });

  it("skips copied context and a repeated task, and does not take OpenClaw's results for speech", () => {
    const steps = [
      { source: 'agent', message: 'Old.', is_copied_context: true },
      {
        source: 'agent',
        message: [{ type: 'text', text: 'New.' }],
        tool_calls: [{ tool_call_id: 'c', function_name: 'exec', arguments: { command: 'x' } }],
      },
      { source: 'user', message: 'Task.' },
      {
        source: 'agent',
        message: 'All tests pass.',
        extra: { openclaw_role: 'toolResult', tool_call_id: 'c', exec_status: 'running' },
      },
    ];
    expect(told(run(steps))).toEqual(['say New.', 'x -> running']);
  });

  it('reads an embedded sub-agent', () => {
    const step = (function_name, input, result) => ({
      source: 'agent',
      tool_calls: [{ tool_call_id: 'c', function_name, arguments: input }],
      observation: { results: [{ source_call_id: 'c', ...result }] },
    });
    const child = run([step('bash', { command: 'x' }, { content: '' }), { source: 'agent', message: 'Done.' }], {
      trajectory_id: 't',
    });
    expect(
      told(
        run([step('Task', {}, { subagent_trajectory_ref: [{ trajectory_id: 't' }] })], {
          subagent_trajectories: [child],
        }),
      ),
    ).toEqual(['Task -> unknown', 'sub x -> unknown']);
  });
});

describe('OpenHands', () => {
  const action = (id, name, args, source = 'agent') => ({ id, source, action: name, args, message: 'All done!' });
  const ran = (cause, content, exit_code) => ({
    source: 'agent',
    cause,
    observation: 'run',
    content,
    extras: { metadata: { exit_code } },
  });

  it('waits for an exit code, and takes the harness for no human', () => {
    const started = [action(0, 'run', { command: 'x', thought: 'Run.' }), ran(0, 'a', -1)];
    const nudge = action(
      2,
      'message',
      { content: 'Please continue on whatever approach you think is suitable.' },
      'user',
    );
    expect(told([...started, nudge])).toEqual(['say Run.', 'x -> running']);
    expect(resultsOf([...started, action(3, 'run', { command: '', is_input: true }), ran(3, 'b', 0)])[0]).toMatchObject(
      { output: 'a\nb', status: 'ok' },
    );
  });

  it.each([
    ['true', 'finish Over.'],
    ['partial', 'say Over.'],
  ])('reads a finish that is %s', (task_completed, expected) => {
    expect(told([action(1, 'finish', { final_thought: 'Over.', task_completed })])).toEqual([expected]);
  });

  it('reads a failed edit, a refusal and the finish of version 1', () => {
    const act = (tool_call_id, tool_name, input) => ({
      kind: 'ActionEvent',
      source: 'agent',
      id: `e${tool_call_id}`,
      tool_call_id,
      tool_name,
      action: input,
    });
    expect(
      told([
        act('a', 'file_editor', { command: 'create', path: 'a' }),
        { kind: 'ObservationEvent', source: 'environment', tool_call_id: 'a', observation: { is_error: true } },
        act('b', 'terminal', { command: 'x' }),
        { kind: 'AgentErrorEvent', source: 'agent', tool_call_id: 'b', error: 'Bad arguments.' },
        act('c', 'finish', { message: 'Over.' }),
      ]),
    ).toEqual(['write a -> error', 'x -> refused', 'finish Over.']);
  });
});

it("reads SWE-agent's own commands, and looks back for the words of a bare submit", () => {
  const trajectory = [
    {
      action: 'edit 1:1\nx\nend_of_edit',
      observation: 'Your proposed edit has introduced new syntax error(s).',
      state: '{"open_file":"/a.py"}',
    },
    { action: "str_replace_editor create '/my file.py' --file_text 'x'", observation: 'File created.' },
    { action: 'submit', thought: 'It works.', observation: 'Review your changes.' },
    { action: 'rm repro.py', observation: '' },
    { action: 'submit', thought: '' },
  ];
  expect(told({ trajectory })).toEqual([
    'update /a.py -> refused',
    'write /my file.py -> ok',
    'finish It works.',
    'rm repro.py -> unknown',
    'finish It works.',
  ]);
});

describe('mini-swe-agent', () => {
  const run = (messages) => ({
    messages: [{ role: 'user', content: 'End with echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT' }, ...messages],
    trajectory_format: 'mini-swe-agent-1',
  });
  const fence = (command) => `\`\`\`bash\n${command}\n\`\`\``;
  const pair = (content, answer) => [
    { role: 'assistant', content },
    { role: 'user', content: answer },
  ];

  it('reads long output, complaints, timeouts and the submission', () => {
    const messages = [
      ...pair(
        fence('a'),
        '<returncode>0</returncode>\n<output_head>\nh\n</output_head>\n<output_tail>\nt\n</output_tail>',
      ),
      ...pair(`${fence('b')}\n${fence('c')}`, 'Please always provide EXACTLY ONE action'),
      ...pair(fence('d'), 'The last command <command>d</command> timed out'),
      ...pair(`THOUGHT: Over.\n${fence('echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT && git diff')}`, 'diff --git'),
    ];
    expect(told(run(messages))).toEqual(['a -> ok', 'd -> error', 'finish Over.']);
    expect(resultsOf(run(messages))[0]).toMatchObject({ output: 'h\nt', truncated: true });
  });

  it('reads the tool calls of version 2', () => {
    const actions = [
      { command: 'a', tool_call_id: '1' },
      { command: 'b', tool_call_id: '2' },
    ];
    const tool = (tool_call_id, returncode) => ({
      role: 'tool',
      tool_call_id,
      content: JSON.stringify({ returncode, output: '' }),
      extra: { returncode },
    });
    expect(
      told(
        run([{ role: 'assistant', content: null, extra: { actions } }, tool('1', 1), tool('2', -1), { role: 'exit' }]),
      ),
    ).toEqual(['a -> error', 'b -> refused']);
  });
});
