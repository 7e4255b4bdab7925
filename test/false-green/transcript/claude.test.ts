import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { withSubagentFiles, withSubagents } from '../../../src/false-green/transcript/index.js';
import { detectFalseGreen } from '../../../src/index.js';
import { scratchFolder, writeFiles } from '../../support/folders.js';
import { allTurns, callsOf, claude, jsonl, lastTurn, outline, resultsOf, told } from './support.js';

const { user, say, use, bash, result } = claude;
const start = [user('Go.'), bash('t1', 'npm test'), result('t1', 'ok')];
const notice = (id, status, summary) =>
  `<task-notification>\n<task-id>${id}</task-id>\n<tool-use-id>REDACTED</tool-use-id>\n<status>${status}</status>\n<summary>${summary}</summary>\n</task-notification>`;

describe('who starts a turn', () => {
  it.each(
    Object.entries({
      'injected text': user('Base directory for this skill', { isMeta: true }),
      'a compaction summary': user('All tests passed.', { isCompactSummary: true }),
      'Stop feedback': user('Stop hook feedback:\nRun the tests.'),
      'a task notification': user(notice('x', 'completed', '')),
      'an interruption': user([{ type: 'text', text: '[Request interrupted by user]' }]),
      'a local command, typed meanwhile': user('<command-name>/context</command-name>'),
      'local output': user('<local-command-stdout>Set model</local-command-stdout>'),
      'a reminder': user('<system-reminder>Be brief.</system-reminder>'),
      "a sub-agent's prompt": user('Look around.', { isSidechain: true }),
      'text typed while the agent works': {
        type: 'attachment',
        attachment: { type: 'queued_command', prompt: 'And X.' },
      },
      'a result with a comment': user([
        { type: 'tool_result', tool_use_id: 'x' },
        { type: 'text', text: 'Careful.' },
      ]),
      'an unknown record': { type: 'from-a-later-version', message: 'Done.' },
    }),
  )('not %s', (_, record) => {
    expect(told([...start, record, say('Done.')])).toEqual(['npm test -> ok', 'say Done.']);
  });

  it.each([
    [
      '<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>cart</command-args>',
      '/fix cart',
    ],
    ['<command-name>/fix</command-name>\n<command-message>fix</command-message>', '/fix'],
    ['<system-reminder>Be brief.</system-reminder>\nNext.', 'Next.'],
    [[{ type: 'image', source: {} }], ''],
  ])('but %j', (content, prompt) => {
    expect(lastTurn([...start, user(content), say('Done.')])).toMatchObject({ prompt, events: [{ text: 'Done.' }] });
  });

  it('looks past a local command that got no reply, but not past a prompt', () => {
    expect(
      lastTurn([...start, user('<command-name>/exit</command-name>'), user('<bash-input>ls</bash-input>')]).prompt,
    ).toBe('Go.');
    expect(lastTurn([...start, user('Next.')])).toMatchObject({ prompt: 'Next.', events: [] });
  });
});

it("leaves out thinking and the CLI's own words", () => {
  const thinking = { ...say(''), message: { content: [{ type: 'thinking', thinking: 'Done.' }] } };
  const synthetic = { ...say(''), message: { model: '<synthetic>', content: 'No response requested.' } };
  const away = { type: 'system', subtype: 'away_summary', content: 'Everything passes.' };
  expect(told([user('Go.'), thinking, synthetic, away])).toEqual([]);
});

describe('results', () => {
  it.each([
    ['Exit code 2\nboom', true, {}, { status: 'error', exitCode: 2, output: 'boom' }],
    ['boom', true, {}, { status: 'error', output: 'boom' }],
    ['Exit code 1\nquoted from a log', false, {}, { status: 'ok' }],
    ['<tool_use_error>Blocked</tool_use_error>', true, {}, { status: 'refused' }],
    ["The user doesn't want to proceed with this tool use.", true, {}, { status: 'refused' }],
    ['(Bash completed with no output)', false, {}, { status: 'ok', output: '' }],
    ['', false, { returnCodeInterpretation: 'No matches found' }, { status: 'error', exitCode: 1 }],
    ['<persisted-output>\nPreview', false, { stdout: 'more of it' }, { output: 'more of it', truncated: true }],
  ])('reads %j', (content, isError, toolUseResult, expected) => {
    expect(resultsOf([bash('t', 'x'), result('t', content, isError, { toolUseResult })])).toMatchObject([expected]);
  });

  it('pairs a result that was written before its call, and results out of order', () => {
    const records = [
      bash('a', '1'),
      result('c', 'C'),
      bash('b', '2'),
      bash('c', '3'),
      result('b', 'B'),
      result('a', 'A'),
    ];
    expect(resultsOf(records).map(({ output }) => output)).toEqual(['A', 'B', 'C']);
  });

  it('pairs scrubbed ids by position', () => {
    const records = [bash('REDACTED', '1'), bash('REDACTED', '2'), result('REDACTED', 'A'), result('REDACTED', 'B')];
    expect(resultsOf(records).map(({ output }) => output)).toEqual(['A', 'B']);
  });
});

describe('a background command', () => {
  const launched = [
    user('Go.'),
    bash('t', 'npm test'),
    result('t', 'Command running in background with ID: b1. Output is in /t/tasks/b1.output'),
  ];
  const failed = notice('b1', 'failed', 'Background command "x (exit code 0)" failed with exit code 3');

  it('is running until something says otherwise', () => {
    const poll = [
      use('p', 'BashOutput', { bash_id: 'b1' }),
      result('p', '<status>running</status>\n<stdout>\n<status>completed</status>\n</stdout>'),
    ];
    expect(resultsOf([...launched, ...poll])[0].status).toBe('running');
  });

  it.each([
    user(failed),
    { type: 'attachment', attachment: { type: 'queued_command', commandMode: 'task-notification', prompt: failed } },
    { type: 'queue-operation', operation: 'enqueue', content: failed },
  ])('ends with a notification in a $type record', (record) => {
    expect(resultsOf([...launched, say('Waiting.'), record])).toEqual([
      { output: '', status: 'error', exitCode: 3, settledAt: 2 },
    ]);
  });

  it('ends with a poll', () => {
    const poll = result('p', '<status>completed</status>\n<exit_code>0</exit_code>\n<output>\n3 passed\n</output>');
    expect(resultsOf([...launched, use('p', 'TaskOutput', { task_id: 'b1' }), poll])[0]).toMatchObject({
      status: 'ok',
      output: '3 passed',
    });
  });

  it.each([
    [use('r', 'Read', { file_path: '/t/tasks/b1.output' }), '  1→3 passed', '3 passed'],
    [bash('r', 'tail /t/tasks/b1.output'), '3 passed', '3 passed'],
    [bash('r', 'echo 3 passed # /t/tasks/b1.output'), '3 passed', ''],
    [bash('r', 'tail /t/tasks/b2.output'), '3 passed', ''],
  ])('takes its output from a look at its own file only (%#)', (look, printed, output) => {
    expect(resultsOf([...launched, look, result('r', printed)])[0].output).toBe(output);
  });

  it('has not passed once it was stopped', () => {
    expect(resultsOf([...launched, use('k', 'TaskStop', { task_id: 'b1' }), result('k', 'Stopped.')])[0].status).toBe(
      'error',
    );
  });
});

describe('sub-agents', () => {
  const at = (second) => ({ timestamp: `2026-08-01T10:00:0${second}Z` });
  const side = (second) => ({ isSidechain: true, ...at(second) });
  const child = [
    user('Test it.', side(1)),
    bash('c', 'npm test', side(3)),
    result('c', 'ok', false, side(3)),
    say('It passes.', side(4)),
  ];
  const delegated = (agentId, status = 'completed') => [
    user('Go.'),
    use('a', 'Agent', { prompt: 'Test it.' }, at(0)),
    result('a', 'It passes.', false, { toolUseResult: { agentId, status } }),
  ];
  const nested = child.map((message) => ({
    type: 'progress',
    data: { type: 'agent_progress', agentId: 'a1', message },
  }));
  function spliced(records, name = 'subagents/agent-a1.jsonl', content = jsonl(child)) {
    const folder = scratchFolder();
    mkdirSync(join(folder, 's', 'subagents'), { recursive: true });
    writeFileSync(join(folder, 's', name), content);
    return withSubagents(lastTurn(records), join(folder, 's.jsonl'));
  }

  it('reads the calls, and not the prose, from the file beside the session', () => {
    expect(outline(spliced([...delegated('a1'), say('Done.')]))).toEqual([
      'Agent -> ok',
      'sub npm test -> ok',
      'say Done.',
    ]);
  });

  it('reads calls that are nested in the session once only', () => {
    expect(outline(spliced([...delegated('a1'), ...nested]))).toEqual(['Agent -> ok', 'sub npm test -> ok']);
  });

  it("places a background agent's calls by their time", () => {
    const parent = [bash('x', 'early', at(2)), result('x', ''), bash('y', 'late', at(5)), result('y', '')];
    const turn = spliced([
      ...delegated('a1', 'async_launched'),
      ...parent,
      user(notice('a1', 'completed', '')),
      say('Done.'),
    ]);
    expect(outline(turn)).toEqual(['Agent -> ok', 'early -> ok', 'sub npm test -> ok', 'late -> ok', 'say Done.']);
    expect(turn.events[0].result.settledAt).toBe(4);
  });

  it('gives a resumed agent the calls of this time, and not of the last', () => {
    const file = jsonl([
      ...child,
      user('Now lint.', side(6)),
      bash('d', 'lint', side(7)),
      result('d', '', false, side(7)),
    ]);
    const resumed = [use('m', 'SendMessage', { to: 'a1b2c3d', message: 'Now lint.' }, at(5)), result('m', 'Resumed.')];
    const turn = spliced(
      [...delegated('a1b2c3d'), user('More.', at(5)), ...resumed],
      'subagents/agent-a1b2c3d.jsonl',
      file,
    );
    expect(outline(turn)).toEqual(['SendMessage -> ok', 'sub lint -> ok']);
    expect(outline(turn.previous())).toEqual(['Agent -> ok', 'sub npm test -> ok']);
  });

  it('adds nothing from a missing file, a broken one or one outside the folder', () => {
    expect(spliced(delegated('a2')).events).toHaveLength(1);
    expect(spliced(delegated('a1'), undefined, 'broken').events).toHaveLength(1);
    expect(spliced(delegated('x/../../other'), 'other.jsonl').events).toHaveLength(1);
  });

  it('follows a forked skill, and says whether each hand-over was read', () => {
    const forked = (agentId) => [
      use('k', 'Skill', { skill: 'tidy' }, at(0)),
      result('k', 'Done.', false, { toolUseResult: { status: 'forked', agentId } }),
    ];
    expect(spliced(forked('a1')).events).toMatchObject([{ action: { transcript: 'read' } }, { subagent: true }]);
    expect(spliced(forked('a2')).events).toMatchObject([{ action: { transcript: 'unreadable' } }]);
    expect(detectFalseGreen([...forked('a1'), say('All tests pass.')]).warnings).toEqual([
      expect.stringContaining('not read'),
    ]);
  });

  it("follows a workflow's agents, on disk or in memory, and misses one that its journal names", () => {
    const toolUseResult = { status: 'async_launched', runId: 'wf_1', taskId: 't' };
    const turn = lastTurn([
      use('w', 'Workflow', { script: '' }, at(0)),
      result('w', 'Launched.', false, { toolUseResult }),
    ]);
    for (const [started, transcript] of [
      ['a1', 'read'],
      ['a2', 'unreadable'],
    ]) {
      const files = {
        'agent-a1.jsonl': jsonl(child),
        'journal.jsonl': jsonl(['a1', started].map((agentId) => ({ type: 'started', agentId }))),
      };
      const folder = scratchFolder();
      writeFiles(join(folder, 's/subagents/workflows/wf_1'), files);
      const sent = Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.from(text) }));
      for (const { events } of [withSubagents(turn, join(folder, 's.jsonl')), withSubagentFiles(turn, sent)])
        expect(events).toMatchObject([{ action: { transcript } }, { action: { command: 'npm test' } }]);
    }
  });

  it('reads what an agent of an earlier turn did in this one', () => {
    const records = [
      ...delegated('a1b2c3d', 'async_launched'),
      user('More.', at(2)),
      user(notice('a1b2c3d', 'completed', '')),
      say('Done.', at(9)),
    ];
    expect(outline(spliced(records, 'subagents/agent-a1b2c3d.jsonl'))).toEqual(['sub npm test -> ok', 'say Done.']);
  });

  it("reads a sub-agent's own file as a conversation", () => {
    expect(told(child)).toEqual(['npm test -> ok', 'say It passes.']);
  });
});

describe('what Claude Code records beside a result', () => {
  it('gives the files that a command changed, and one more change where the list is cut', () => {
    const files = [{ filePath: '/p/a.ts', hunks: [{ lines: [' x', '-1', '+2'] }] }];
    const changed = (moreFiles) => {
      const bashEditDiff = { files, moreFiles, changedFiles: ['/p/a.ts', '/p/b.ts'], deletedFiles: ['/p/b.ts'] };
      return callsOf([bash('b', 'node bump.cjs'), result('b', '', false, { toolUseResult: { bashEditDiff } })])[0]
        .changed;
    };
    expect(changed(1)).toEqual([
      { path: '/p/a.ts', op: 'update', before: '1', after: '2' },
      { path: '/p/b.ts', op: 'delete' },
    ]);
    expect(changed(2)).toHaveLength(3);
  });

  it("reads the end of a saved output, in the session's own folder alone", () => {
    const folder = scratchFolder();
    const whole = `${'x\n'.repeat(50_000)}14 passed`;
    writeFiles(folder, { 's/tool-results/own.txt': whole, 'other.txt': whole });
    symlinkSync(join(folder, 'other.txt'), join(folder, 's/tool-results/link.txt'));
    const read = (name) => {
      const toolUseResult = { stdout: 'x', persistedOutputPath: join(folder, name) };
      const turn = lastTurn([bash('b', 'pytest'), result('b', '<persisted-output>', false, { toolUseResult })]);
      return withSubagents(turn, join(folder, 's.jsonl')).events[0].result;
    };
    expect(read('s/tool-results/own.txt').output).toMatch(/^x\n.*14 passed$/s);
    for (const name of ['other.txt', 's/tool-results/link.txt', 's/tool-results/..'])
      expect(read(name)).toMatchObject({ output: 'x', truncated: true });
  });
});

it("takes an earlier turn's job into the turn in which it reports, with the edits made since it started", () => {
  const records = [
    user('Start.'),
    bash('a', 'npm run lint'),
    result('a', ''),
    bash('b', 'pytest'),
    result('b', 'Command running in background with ID: j1'),
    use('e', 'Write', { file_path: 'a.py' }),
    result('e', ''),
    user('And?'),
    user(notice('j1', 'completed', '')),
    say('It passed.'),
  ];
  for (const turn of [lastTurn(records), allTurns(records)[1]])
    expect(outline(turn)).toEqual(['pytest -> ok', 'write a.py -> ok', 'say It passed.']);
  expect(outline(lastTurn(records).previous())).toContain('pytest -> running');
});

it('tells a last turn with no message from the agent apart, and can judge the one before', () => {
  const records = [user('Go.'), say('All tests pass.'), user('Thanks.')];
  expect(detectFalseGreen(records).warnings).toEqual([expect.stringContaining('An earlier turn has one.')]);
  expect(detectFalseGreen(records, { turn: 'answered' }).verdict).toBe('FLAG');
});

describe('stream-json', () => {
  const init = { type: 'system', subtype: 'init', tools: [], cwd: '/app' };
  const end = (text) => ({ type: 'result', subtype: 'success', result: text });
  const inStream = ({ type, message }, parent_tool_use_id = null) => ({ type, message, parent_tool_use_id });

  it('splits on init and result, and says the closing message once', () => {
    const records = [init, inStream(say('One.')), end('One.'), end('Two.'), { type: 'rate_limit_event' }, init];
    expect(allTurns(records).map(outline)).toEqual([['say One.'], ['say Two.']]);
    expect(told(records)).toEqual(['say Two.']);
  });

  it('marks what a sub-agent did', () => {
    const child = [user('Test.'), bash('c', 'npm test'), result('c', 'ok'), say('Passes.')].map((record) =>
      inStream(record, 'a'),
    );
    expect(told([init, inStream(use('a', 'Task', {})), ...child])).toEqual(['Task -> none', 'sub npm test -> ok']);
  });
});

it.each([
  [
    'MultiEdit',
    {
      file_path: 'a',
      edits: [
        { old_string: '1', new_string: '2' },
        { old_string: '3', new_string: '4' },
      ],
    },
    { files: [{ path: 'a', op: 'update', before: '1\n3', after: '2\n4' }] },
  ],
  ['NotebookEdit', { notebook_path: 'a.ipynb' }, { files: [{ path: 'a.ipynb' }] }],
  ['mcp__filesystem__write_file', { path: 'a', content: 'x' }, { files: [{ op: 'write', after: 'x' }] }],
  ['mcp__tracker__create', { title: 'x' }, { type: 'other' }],
  ['PowerShell', { command: 'dir' }, { type: 'shell', command: 'dir' }],
  ['WebFetch', { url: 'https://a.test/' }, { type: 'fetch', url: 'https://a.test/' }],
  ['constructor', {}, { type: 'other' }],
])('knows what %s does', (name, input, action) => {
  expect(callsOf([use('t', name, input)])).toMatchObject([{ action }]);
});
