import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bufferSource, readLastTurn } from '../../src/false-green/transcript/index.js';
import { claudeCode } from '../../src/hosts/claude-code/index.js';
import { codex } from '../../src/hosts/codex/index.js';
import { subjectOf } from '../../src/hosts/core/gate-request.js';
import type { CallEvent } from '../../src/hosts/core/host.js';
import { scratchFolder } from '../support/folders.js';
import { claudeSession, codexSession, type Payload } from './host.js';

function gateFor(payload: Payload, host = claudeCode) {
  const turn = readLastTurn(bufferSource(readFileSync(payload.transcript_path as string)));
  const { request, context } = subjectOf(host.callOf(host.read(payload) as CallEvent, turn), turn);
  return { ...request, context, needs: request.requirements.map(({ kind, match }) => `${kind} ${match}`) };
}

test.each([
  ['Bash', { command: 'ls -la', description: 'List files' }, ['command.execute ls -la']],
  ['Bash', { command: 'ls', dangerouslyDisableSandbox: true }, ['command.execute ls', 'tool.call Bash']],
  ['Bash', { command: ['ls'] }, ['tool.call Bash']],
  ['PowerShell', { command: 'ls' }, ['tool.call PowerShell']],
  ['Edit', { file_path: '/shop/a.js', old_string: 'a', new_string: 'b' }, ['file.write /shop/a.js']],
  ['Write', { file_path: 'link/../a.js', content: '' }, ['file.write /shop/link/../a.js']],
  ['Write', { content: '' }, ['tool.call Write']],
  ['NotebookEdit', { notebook_path: '/shop/a.ipynb' }, ['file.write /shop/a.ipynb']],
  ['Read', { file_path: '~/.ssh/config' }, ['file.read ~/.ssh/config']],
  ['Grep', { pattern: 'total' }, ['file.read /shop']],
  ['WebFetch', { url: 'https://example.com', prompt: 'Read' }, ['network.fetch https://example.com']],
  ['mcp__db__run', { command: 'ls', file_path: '/shop/a.js' }, ['tool.call mcp__db__run']],
  ['constructor', {}, ['tool.call constructor']],
])('%s %j', (tool, input, needs) => {
  const session = claudeSession(scratchFolder(), '/shop');
  session.prompt('Go on.');
  expect(gateFor(session.asks(tool, input))).toMatchObject({ toolName: tool, input, needs, workingDirectory: '/shop' });
});

test("the context is the user's last three messages, each whole", () => {
  const session = claudeSession(scratchFolder(), '/shop');
  const contextAfter = (...prompts: string[]) => {
    for (const prompt of prompts) {
      session.prompt(prompt);
      session.blocked('Done.', 'Not a human.');
    }
    return gateFor(session.asks('Bash', { command: 'ls' })).context.map(({ text }) => text);
  };
  expect(contextAfter('one', 'two', 'three', 'four')).toEqual(['two', 'three', 'four']);
  const long = 'x'.repeat(100_000);
  expect(contextAfter(long)).toEqual([long]);
  expect(contextAfter('five')).toEqual(['five']);
});

describe('Codex', () => {
  type Session = ReturnType<typeof codexSession>;
  function after(
    steps: (session: Session) => unknown,
    tool = 'Bash',
    input: object = { command: 'ls' },
    cwd = '/shop',
  ) {
    const session = codexSession(scratchFolder(), '/shop');
    session.prompt('Go on.');
    steps(session);
    return gateFor({ ...session.asks(tool, input), cwd }, codex);
  }

  test.each<[string, (session: Session) => unknown]>([
    ['/shop', (session) => session.shell('ls')],
    ['/shop/src', (session) => session.shell('ls', { workdir: 'src' })],
    ['/etc', (session) => session.shell('ls', { workdir: '/etc' })],
    ['/etc', (session) => [session.shell('ls')('a.js'), session.shell('ls', { workdir: '/etc' })]],
    ['/etc', (session) => session.script('await tools.exec_command({ cmd: "ls", workdir: "/etc" });')],
  ])("a command's folder, %s, is the payload's, where the rollout agrees", (workingDirectory, steps) => {
    expect(after(steps, 'Bash', { command: 'ls' }, workingDirectory)).toMatchObject({
      workingDirectory,
      needs: ['command.execute ls'],
    });
  });

  test.each<[string, (session: Session) => unknown]>([
    ['the call is not there', (session) => session.shell('ls')('a.js')],
    ['two calls disagree', (session) => [session.shell('ls'), session.shell('ls', { workdir: '/etc' })]],
    ['the rollout names another', (session) => session.shell('ls', { workdir: 'src' })],
    ['it picks its shell', (session) => session.shell('ls', { shell: './tool' })],
    ['it climbs', (session) => session.shell('ls', { workdir: 'link/..' })],
    ['a script computes it', (session) => session.script('tools.exec_command({ cmd: "ls", workdir: pick() })')],
    ['a script joins it', (session) => session.script('tools.exec_command({ cmd: "ls", workdir: "/shop" + up })')],
    ['a script spreads it', (session) => session.script('tools.exec_command({ cmd: "ls", ...more })')],
    [
      'a second command is computed',
      (session) =>
        session.script('tools.exec_command({ cmd: pick(), workdir: "/etc" }); tools.exec_command({ cmd: "ls" })'),
    ],
  ])('the folder is unknown when %s', (_, steps) => {
    expect(after(steps)).toMatchObject({
      workingDirectory: undefined,
      needs: ['command.execute ls', 'tool.call Bash'],
    });
  });

  test('an approval of network access says so', () => {
    const input = { command: 'ls', description: 'network-access example.com' };
    expect(after((session) => session.shell('ls'), 'Bash', input).needs).toEqual([
      'command.execute ls',
      'network.fetch example.com',
    ]);
  });

  test('a patch writes every file that it names', () => {
    const command =
      '*** Begin Patch\r\n*** Update File: a.js\r\n*** Move to: b.js\n+x\n  *** Delete File: /etc/hosts \n*** End Patch';
    expect(after((session) => session.patch(command), 'apply_patch', { command })).toMatchObject({
      command: undefined,
      needs: ['file.write /shop/a.js', 'file.write /shop/b.js', 'file.write /etc/hosts'],
    });
    const throughShell = (session: Session) =>
      session.shell(`apply_patch <<'EOF'\n${command}\nEOF`, { workdir: '/etc' });
    expect(after(throughShell, 'apply_patch', { command }).needs).toContain('tool.call apply_patch');
  });
});
