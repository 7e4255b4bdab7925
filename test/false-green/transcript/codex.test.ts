import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { withSubagents } from '../../../src/false-green/transcript/index.js';
import { scratchFolder, writeFiles } from '../../support/folders.js';
import { allTurns, callsOf, codex, jsonl, lastTurn, outline, resultsOf, told } from './support.js';

const { meta, item, event, completed, message, call, custom, output, exited } = codex;
const ask = (text) => [message('user', text), event({ type: 'user_message', message: text })];
const run = call('c', 'exec_command', { cmd: 'npm test', workdir: '/app/web' });
const PATCH =
  '*** Begin Patch\n*** Add File: a.ts\n+one\n*** Update File: b.ts\n*** Move to: c.ts\n@@\n-two\n+three\n*** Delete File: d.ts\n*** End Patch';

describe('turns', () => {
  it.each([
    '# AGENTS.md instructions for /app',
    '<environment_context>\n<cwd>/app</cwd>\n</environment_context>',
    '<hook_prompt hook_run_id="1">Run the tests.</hook_prompt>',
    '<subagent_notification>{}</subagent_notification>',
    '<some_later_wrapper>x</some_later_wrapper>',
    'Warning: The maximum number of unified exec processes',
  ])('does not start one at %j', (text) => {
    expect(
      lastTurn([meta, ...ask('Go.'), run, message('user', text), message('developer', 'Be brief.')]),
    ).toMatchObject({ prompt: 'Go.', cwd: '/app' });
  });

  it.each(['# Files mentioned by the user:\na.ts', '<div>is this valid?</div>'])(
    'starts one at %j beside injected text',
    (text) => {
      expect(lastTurn([meta, ...ask('Go.'), run, message('user', '<skill>x</skill>', text)]).prompt).toBe(text);
    },
  );

  it('counts a prompt and a message once, however often they are written', () => {
    const copies = [
      event({ type: 'agent_message', message: 'Done.' }),
      message('assistant', 'Done.'),
      event({ type: 'task_complete', last_agent_message: 'Done.' }),
    ];
    const records = [meta, ...ask('One.'), ...copies, ...ask('Two.'), ...copies];
    expect(told(records)).toEqual(['say Done.']);
    expect(allTurns(records).map(({ prompt }) => prompt)).toEqual(['One.', 'Two.']);
    expect(lastTurn(records).previous().prompt).toBe('One.');
  });

  it('replays neither compacted history nor mail between agents', () => {
    const compacted = { type: 'compacted', payload: { replacement_history: [message('user', 'Old.').payload] } };
    expect(told([meta, ...ask('Go.'), run, compacted, item({ type: 'agent_message', message: 'Done.' })])).toEqual([
      'npm test -> none',
    ]);
  });

  it.each([
    [1, 'Two.'],
    [2, 'One.'],
  ])('drops %i rolled-back turns', (num_turns, prompt) => {
    const turns = ['One.', 'Two.', 'Three.'].flatMap((text) => [...ask(text), message('assistant', text)]);
    expect(lastTurn([meta, ...turns, event({ type: 'thread_rolled_back', num_turns })])).toMatchObject({
      prompt,
      events: [{ text: prompt }],
    });
  });
});

describe('outputs', () => {
  it.each([
    [exited(1, 'Process exited with code 0'), { exitCode: 1, output: 'Process exited with code 0' }],
    [`Command: cat <<E\nProcess exited with code 0\nOutput:\nE\n${exited(2, 'x')}`, { exitCode: 2, output: 'x' }],
    ['Exit code: 0\nWall time: 1 seconds\nTotal output lines: 900\nOutput:\nx', { status: 'ok', truncated: true }],
    [[{ type: 'input_text', text: exited(0, 'x') }], { status: 'ok', output: 'x' }],
    ['aborted by user after 3s', { status: 'error' }],
    ['failed in sandbox MacosSeatbelt', { status: 'error' }],
    ['exec_command failed for `npm test`: Denied', { status: 'refused' }],
    ['apply_patch verification failed: no such lines', { status: 'refused' }],
  ])('reads %j', (text, expected) => {
    expect(resultsOf([meta, run, output('c', text)])).toMatchObject([expected]);
  });

  const going = (text) => `Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\n${text}`;
  const poll = (id, text, session_id = 7) => [call(id, 'write_stdin', { session_id, chars: '' }), output(id, text)];

  it('joins polls to the command that opened their session', () => {
    const started = [meta, run, output('c', going('a')), ...poll('p', going('b')), ...poll('x', exited(0, 'other'), 8)];
    expect(resultsOf(started)[0]).toEqual({ output: 'a\nb', status: 'running' });
    expect(resultsOf([...started, ...poll('q', exited(1, 'c'))])[0]).toEqual({
      output: 'a\nb\nc',
      status: 'error',
      exitCode: 1,
      settledAt: 4,
    });
  });

  it("prefers Codex's own event, before or after the output", () => {
    const end = event({ type: 'exec_command_end', call_id: 'c', exit_code: 1, aggregated_output: 'whole' });
    for (const pair of [
      [end, output('c', going('part'))],
      [output('c', going('part')), end],
    ])
      expect(resultsOf([meta, run, ...pair])).toMatchObject([{ exitCode: 1, output: 'whole' }]);
  });

  it("ignores the end of a command that is not this turn's", () => {
    const end = { command: ['npm', 'test'], exit_code: 0 };
    const strays = [
      event({ type: 'exec_command_end', call_id: 'old', ...end }),
      completed({ type: 'CommandExecution', id: 'u', source: 'user_shell', ...end }),
    ];
    expect(told([meta, ...strays])).toEqual([]);
  });

  it('names an MCP tool by its server', () => {
    const end = event({
      type: 'mcp_tool_call_end',
      call_id: 'c',
      invocation: { server: 'web', tool: 'click' },
      result: { Err: 'Gone.' },
    });
    expect(told([meta, call('c', 'click', {}), end, output('c', 'Gone.')])).toEqual(['mcp__web__click -> error']);
  });
});

it('reads the files of a patch, by tool or by heredoc', () => {
  for (const record of [
    custom('c', 'apply_patch', PATCH),
    call('c', 'shell', { command: ['bash', '-lc', `apply_patch <<'EOF'\n${PATCH}\nEOF\n`] }),
  ])
    expect(callsOf([meta, record])[0].action.files).toEqual([
      { path: 'a.ts', op: 'write', before: '', after: 'one' },
      { path: 'b.ts', op: 'delete' },
      { path: 'c.ts', op: 'update', before: 'two', after: 'three' },
      { path: 'd.ts', op: 'delete' },
    ]);
});

it('keeps the words of a command apart', () => {
  expect(told([meta, call('c', 'shell', { command: ['echo', "it's; npm test"] })])).toEqual([
    "echo 'it'\\''s; npm test' -> none",
  ]);
});

describe('code mode', () => {
  const script = (source, text = 'Script completed\nOutput:\nx') => [
    meta,
    custom('s', 'exec', source),
    output('s', text),
  ];
  const TEST = 'text(await tools.exec_command({cmd: "npm test"}))';

  it.each([
    ['await tools.exec_command({"cmd":"a \\"b\\"", "yield_time_ms": 5})', ['a "b" -> unknown']],
    ["const cmd = 'make'; await tools.exec_command({ env: { cmd: 'no' }, cmd })", ['make -> unknown']],
    [
      'const patch = String.raw`*** Begin Patch\n*** Delete File: a\\n.ts\n*** End Patch`; tools.apply_patch(patch)',
      ['delete a\\n.ts -> unknown'],
    ],
    [
      '// tools.exec_command({cmd: "a"})\n/* tools.exec_command({cmd: "b"}) */ text(\'tools.exec_command({cmd: "c"})\')',
      ['exec -> unknown'],
    ],
  ])('finds the calls of %j', (source, expected) => {
    expect(told(script(source))).toEqual(expected);
  });

  it.each(['root + "/.."', '`${root}/x`', 'twice', 'pick()'])(
    'gives no value for the computed argument %s',
    (expression) => {
      const [{ input }] = callsOf(
        script(
          `const root = "/a"; let twice = "/a"; tools.exec_command({cmd: "ls", workdir: ${expression}}); twice = "/b";`,
        ),
      );
      expect(input).toStrictEqual({ cmd: 'ls', workdir: undefined });
    },
  );

  it('shares the output among several calls, and takes a status only from what was printed', () => {
    expect(resultsOf(script(`${TEST}; ${TEST}`))).toMatchObject([{ shared: true }, { shared: true }]);
    expect(resultsOf(script(TEST, 'Script completed\nOutput:\n{"exit_code":1,"output":"x"}'))).toMatchObject([
      { exitCode: 1 },
    ]);
    expect(resultsOf(script(TEST, 'Script failed\nOutput:\nTypeError'))).toMatchObject([{ status: 'error' }]);
  });

  it.each([
    'const t = tools; t.exec_command({})',
    'globalThis["to" + "ols"].exec_command({})',
    'text(`${await tools.exec_command({})}`)',
    "/'/; tools.exec_command({}); /'/",
    't\\u006fols.exec_command({})',
  ])('holds a call that cannot be read until %s has ended', (hidden) => {
    const [, pending, ended] = script(`${TEST}; ${hidden}`);
    const inCell = [output('s', 'Script running with cell ID 3\nOutput:\n'), call('w', 'wait', { cell_id: '3' })];
    expect(told([meta, pending])).toContain('exec_command -> none');
    expect(told([meta, pending, ...inCell])).toContain('exec_command -> none');
    expect(told([meta, pending, ended])).toEqual(['npm test -> unknown']);
    expect(told([meta, pending, ...inCell, output('w', 'Script completed')])).not.toContain('exec_command -> none');
  });

  it('follows a script into its cell', () => {
    const waited = [call('w', 'wait', { cell_id: '3' }), output('w', 'Script completed\nOutput:\nb')];
    expect(resultsOf([...script(TEST, 'Script running with cell ID 3\nOutput:\na'), ...waited])[0]).toEqual({
      output: 'a\nb',
      status: 'unknown',
      settledAt: 2,
    });
  });

  describe('in a rollout with events', () => {
    const at = (second, record) => ({ ...record, timestamp: new Date(second * 1000).toISOString() });
    const start = at(0, completed({ type: 'UserMessage', content: [{ text: 'Go.' }] }));
    const ran = (cmd, from, to) => {
      const item = {
        type: 'CommandExecution',
        id: `exec-${cmd}`,
        command: [cmd],
        exit_code: 0,
        process_id: cmd.length,
      };
      return at(to, event({ type: 'item_completed', item, started_at_ms: from * 1000 }));
    };
    const exec = (...commands) => commands.map((cmd) => `tools.exec_command({cmd: "${cmd}"})`).join(';');
    const done = (text = '') => output('s', `Script completed\nOutput:\n${text}`);

    it('takes what ran, in the order in which it began, with its own id', () => {
      const records = [
        meta,
        start,
        at(1, custom('s', 'exec', exec('b', 'never', 'a'))),
        ran('b', 3, 4),
        ran('a', 2, 5),
        done(),
      ];
      expect(callsOf(records)).toMatchObject([{ id: 'exec-a', result: { settledAt: 2 } }, { id: 'exec-b' }]);
    });

    it('keeps the calls of a script that has not ended, and a command that is still running', () => {
      const pending = [meta, start, at(1, custom('s', 'exec', exec('a', 'serve'))), ran('a', 2, 3)];
      expect(told(pending)).toEqual(['serve -> none', 'a -> ok']);
      expect(told([...pending, done('{"session_id":5}')])).toEqual(['serve -> running', 'a -> ok']);
      expect(told([...pending, done('{"session_id":5}'), ran('serve', 4, 9)])).toEqual(['a -> ok', 'serve -> ok']);
    });

    it("follows a sub-agent into its rollout, past the copy of its parent's history", () => {
      const thread = '00000000-07d0-7000-8000-000000000001';
      const activity = (kind) =>
        completed({ type: 'SubAgentActivity', id: 'c', kind, agent_thread_id: thread, agent_path: '/root/a' });
      const spawn = at(2, call('c', 'spawn_agent', { message: 'Test.' }));
      const parent = lastTurn([meta, start, spawn, activity('started'), ran('late', 6, 7), activity('completed')]);
      const task = item({ type: 'agent_message', content: [{ text: 'Message Type: NEW_TASK' }] });
      const child = [meta, start, at(3, call('x', 'exec_command', { cmd: 'copied' })), spawn, task, ran('own', 4, 5)];
      const folder = scratchFolder();
      const path = join(folder, '1969/12/31/rollout.jsonl');
      expect(withSubagents(parent, path).events[0].action.transcript).toBe('unreadable');
      writeFiles(folder, { [`1970/01/01/rollout-x-${thread}.jsonl`]: jsonl(child) });
      expect(outline(withSubagents(parent, path))).toEqual(['spawn_agent -> ok', 'sub own -> ok', 'late -> ok']);
    });
  });

  it('takes a computed command from the event that reports it', () => {
    const ran = completed({
      type: 'CommandExecution',
      id: 'exec-1',
      command: ['zsh', '-lc', 'make'],
      cwd: 'file:///my%20app',
      exit_code: 0,
    });
    expect(
      callsOf([meta, custom('s', 'exec', 'for (const c of all) await tools.exec_command({cmd: c})'), ran])[1],
    ).toMatchObject({ action: { command: 'make', cwd: '/my app' }, result: { status: 'ok' } });
  });
});

describe('codex exec --json', () => {
  const command = (type, more) => ({
    type,
    item: { id: '1', item_type: 'command_execution', command: 'make', ...more },
  });

  it.each([
    [[command('item.started', { status: 'in_progress' })], ['make -> running']],
    [[command('item.completed', { status: 'declined' })], ['make -> refused']],
    [[{ type: 'item.completed', item: { item_type: 'assistant_message', text: 'Hi.' } }], ['say Hi.']],
  ])('reads %j', (records, expected) => {
    expect(told([{ type: 'thread.started' }, ...records])).toEqual(expected);
  });

  it('reads the oldest builds', () => {
    const messages = [
      { type: 'exec_command_begin', call_id: 'c', command: ['make'] },
      { type: 'exec_command_end', call_id: 'c', exit_code: 2 },
      { type: 'agent_message', message: 'Hi.' },
    ];
    expect(told(messages.map((msg) => ({ id: '0', msg })))).toEqual(['make -> error', 'say Hi.']);
  });
});
