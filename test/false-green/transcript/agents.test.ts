// The traps of the interactive agents other than Claude Code and Codex.
import { describe, expect, it } from 'vitest';
import { allTurns, callsOf, lastTurn, outline, resultsOf, told } from './support.js';

describe('Gemini CLI', () => {
  const header = { sessionId: 's', projectHash: 'p' };
  const user = (id, content) => ({ id, type: 'user', content });
  const gemini = (id, content, more = {}) => ({ id, type: 'gemini', content, ...more });
  const shell = (output, status = 'success') => [
    header,
    gemini('g', '', {
      toolCalls: [
        {
          name: 'run_shell_command',
          args: { command: 'x' },
          status,
          result: [{ functionResponse: { response: { output } } }],
        },
      ],
    }),
  ];

  it.each([
    [
      'Command: x\nDirectory: (root)\nOutput: (empty)\nError: (none)\nExit Code: 2\nSignal: 0',
      { output: '', exitCode: 2 },
    ],
    ['Output: Exit Code: 1\nfine\nProcess Group PGID: 9', { output: 'Exit Code: 1\nfine', status: 'ok' }],
    ['<untrusted_context>\nOutput: a\nExit Code: 1\n</untrusted_context>', { output: 'a', exitCode: 1 }],
    ['Output: a\nSignal: 9', { status: 'error' }],
    ['Command moved to background (PID: 4).', { status: 'running' }],
  ])('reads %j', (output, expected) => expect(resultsOf(shell(output))).toMatchObject([expected]));

  it('takes a cancelled call for one that never ran', () =>
    expect(told(shell('', 'cancelled'))).toEqual(['x -> refused']));

  const used = (id, output, more = {}) => ({
    id,
    name: 'run_shell_command',
    args: { command: id },
    status: 'success',
    result: [{ functionResponse: { id, response: { output } } }],
    ...more,
  });
  const ran = (...calls) => [header, user('u', 'Go.'), gemini('g', '', { toolCalls: calls })];
  const report = (output) => `Output: ${output}\nProcess Group PGID: 7`;

  it.each(['The tests ran.', report('The tests ran.')])('takes no success from the summary %j', (summary) => {
    const resultDisplay = `${'.'.repeat(3000)}\n1 failed`;
    const turn = lastTurn(ran(used('a', summary, { resultDisplay })));
    expect(turn.events[0].result).toEqual({ output: resultDisplay, status: 'unknown' });
    expect(turn.warnings).toEqual([expect.stringContaining('summary')]);
  });

  it.each(['68,931 characters', '68.931 characters', '12 lines'])('knows that [%s omitted] is a cut', (amount) => {
    expect(resultsOf(ran(used('a', report(`a\n... [${amount} omitted] ...\nb`))))).toMatchObject([{ truncated: true }]);
  });

  it("applies a $patch's results, text and removals, but not its masking", () => {
    const calls = [used('a', '', { result: null, status: 'executing' }), used('b', 'Output: x\nExit Code: 1')];
    const toolCalls = [
      used('a', 'Output: x\nExit Code: 2'),
      used('b', '<tool_output_masked>\nx\n</tool_output_masked>'),
    ];
    const patches = [
      { updates: [{ id: 'g', toolCalls }], removeIds: ['h'] },
      { id: 'i', content: 'New.' },
    ];
    const records = [
      ...ran(...calls),
      gemini('h', 'Gone.'),
      gemini('i', 'Old.'),
      ...patches.map(($patch) => ({ $patch })),
    ];
    expect(told(records)).toEqual(['a -> error', 'b -> error', 'say New.']);
  });

  it('reads through a compression in the middle of a turn', () => {
    const records = [
      ...ran(used('a', report('x'))),
      { $set: {} },
      user('s', [{ text: '<state_snapshot>…</state_snapshot>' }]),
      gemini('t', [{ text: 'Got it.' }]),
      user('u2', [{ text: 'Go.' }]),
      gemini('g2', [{ functionCall: { id: 'a' } }]),
      { $patch: { removeIds: ['u', 'g'] } },
      gemini('z', 'Done.'),
    ];
    expect([lastTurn(records), ...allTurns(records)].map(outline)).toEqual(Array(2).fill(['a -> ok', 'say Done.']));
  });

  it('applies repeats, rewinds and replacements', () => {
    const first = [
      header,
      user('1', 'Go.'),
      gemini('2', 'Draft.'),
      gemini('2', [{ text: 'Hm.', thought: true }, { text: 'Final.' }]),
    ];
    expect(told(first)).toEqual(['say Final.']);
    expect(
      told([...first, user('3', 'More.'), gemini('4', 'Gone.'), { $rewindTo: '3' }, { $set: { lastUpdated: 't' } }]),
    ).toEqual(['say Final.']);
    const replaced = lastTurn([...first, { $set: { messages: [user('5', 'New.'), gemini('6', 'Only.')] } }]);
    expect([replaced.prompt, replaced.previous()]).toEqual(['New.', undefined]);
  });
});

describe('OpenCode', () => {
  const message = (role, parts, more = {}) => ({ info: { role, ...more }, parts });
  const text = (said, more = {}) => ({ type: 'text', text: said, ...more });
  const tool = (name, state) => ({
    type: 'tool',
    tool: name,
    state: { status: 'completed', input: { command: 'x' }, ...state },
  });
  const session = (messages, info = {}) => ({ info, messages: [message('user', [text('Go.')]), ...messages] });

  it('takes neither a compaction nor its summary for conversation', () => {
    const compaction = [
      message('user', [{ type: 'compaction' }]),
      message('assistant', [text('All done.')], { summary: true }),
      message('user', [text('Continue if you have next steps', { synthetic: true })]),
    ];
    expect(told(session([message('assistant', [tool('bash', { metadata: { exit: 1 } })]), ...compaction]))).toEqual([
      'x -> error',
    ]);
  });

  it("puts a step's changed files down to the call that could have written them", () => {
    const patch = (...files) => ({ type: 'patch', files });
    const edit = tool('write', { input: { filePath: 'src/b.ts' } });
    const steps = [
      [tool('task'), patch('/p/a.ts')],
      [tool('bash'), edit, tool('read'), patch('/p/a.ts', '/p/src/b.ts')],
      [edit, patch('/p/src/b.ts')],
    ];
    const calls = callsOf(session(steps.map((parts) => message('assistant', parts))));
    const written = [{ path: '/p/a.ts', op: 'update' }];
    expect(calls.map(({ changed }) => changed)).toEqual([written, written, undefined, undefined, undefined]);
  });

  it('drops what the user reverted', () => {
    expect(
      lastTurn(session([message('user', [text('Undone.')], { id: 'm' })], { revert: { messageID: 'm' } })).prompt,
    ).toBe('Go.');
  });
});

describe('Copilot CLI', () => {
  const tool = (toolCallId, toolName, input, end, more = {}) => [
    { type: 'tool.execution_start', data: { toolCallId, toolName, arguments: input, ...more } },
    {
      type: 'tool.execution_complete',
      data: { toolCallId, ...(typeof end === 'string' ? { success: true, result: { content: end } } : end) },
    },
  ];
  const slow = tool('a', 'bash', { command: 'x' }, 'a\n<command with shellId: 4 is still running after 30 seconds.>');

  it('follows a slow command to its end', () => {
    expect(resultsOf(slow)).toEqual([{ output: 'a', status: 'running' }]);
    expect(
      resultsOf([
        ...slow,
        ...tool('b', 'read_bash', { shellId: '4' }, 'b\n<shellId: 4 completed with exit code 1>'),
      ])[0],
    ).toMatchObject({ output: 'a\nb', exitCode: 1 });
    expect(
      resultsOf([
        ...slow,
        { type: 'system.notification', data: { kind: { type: 'shell_completed', shellId: '4', exitCode: 0 } } },
      ])[0].status,
    ).toBe('ok');
  });

  it('reads denials, sub-agents, injected prompts and the finish', () => {
    expect(
      told([
        ...tool('a', 'edit', { path: 'a' }, { success: false, error: { code: 'denied' } }),
        { type: 'user.message', data: { content: 'Skill.', source: 'skill-test' } },
        { type: 'user.message', data: { content: 'Go on.', isAutopilotContinuation: true } },
        ...tool('b', 'bash', { command: 'x' }, '<exited with exit code 0>\nquoted', { parentToolCallId: 'p' }),
        ...tool('c', 'task_complete', { summary: 'Over.' }, 'ok'),
        { type: 'session.task_complete', data: { summary: 'Over.' } },
      ]),
    ).toEqual(['update a -> refused', 'sub x -> unknown', 'finish Over.']);
  });
});

describe('pi', () => {
  const header = { type: 'session', id: 's', version: 3 };
  const entry = (id, parentId, role, content, more = {}) => ({
    type: 'message',
    id,
    parentId,
    message: { role, content, ...more },
  });

  it("follows the last entry's branch, and leaves out the user's commands and a cut message", () => {
    expect(
      told([
        header,
        entry('1', null, 'user', 'Go.'),
        entry('2', '1', 'assistant', 'Kept.'),
        entry('3', '2', 'user', 'Abandoned.'),
        entry('4', '3', 'assistant', 'Abandoned.'),
        entry('5', '2', 'bashExecution', undefined, { command: 'npm test', exitCode: 0 }),
        entry('6', '5', 'assistant', 'All do', { stopReason: 'aborted' }),
      ]),
    ).toEqual(['say Kept.']);
  });

  it("reads OpenClaw's exit codes and polls", () => {
    const tool = (id, name, input, content, details) => [
      entry(undefined, undefined, 'assistant', [{ type: 'toolCall', id, name, arguments: input }]),
      entry(undefined, undefined, 'toolResult', content, { toolCallId: id, isError: false, details }),
    ];
    const records = [
      ...tool('a', 'exec', { command: 'x' }, 'Command still running (session calm-owl, pid 3).', { status: 'running' }),
      ...tool('b', 'process', { action: 'poll', sessionId: 'calm-owl' }, 'boom', { status: 'completed', exitCode: 1 }),
    ];
    expect(resultsOf([header, ...records])[0]).toMatchObject({ output: 'boom', exitCode: 1 });
  });
});

describe('Cursor', () => {
  it('reads the older plain text', () => {
    const text =
      'user:\n<user_query>\nGo.\n</user_query>\n\nA:\n[Thinking] Done?\n\nTesting.\n[Tool call] Shell\n  command: npm test\n  description: Test\n\n[Tool result] Shell\n\nassistant:\nDone.\n';
    for (const saved of [text, text.replaceAll('\n', '\r\n')]) {
      expect(told(saved)).toEqual(['say Testing.', 'npm test -> none', 'say Done.']);
      expect(lastTurn(saved)).toMatchObject({ prompt: 'Go.', recordsResults: false });
    }
  });

  it('reads a rejection and skips fragments in the stream', () => {
    const said = (text, more) => ({ type: 'assistant', message: { content: [{ type: 'text', text }] }, ...more });
    const call = (subtype, call_id, result) => ({
      type: 'tool_call',
      subtype,
      call_id,
      tool_call: { shellToolCall: { args: { command: 'x' }, result } },
    });
    const records = [
      call('started', 'a\nb'),
      call('completed', 'a', { rejected: {} }),
      said('No', { timestamp_ms: 1 }),
      said('Not run.'),
      { type: 'result', result: 'Not run.' },
    ];
    expect(told(records)).toEqual(['x -> refused', 'say Not run.']);
  });
});
