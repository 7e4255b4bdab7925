import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Files, initRepository, scratchFolder, writeFiles } from '../support/folders.js';

export const CLI = resolve('dist/proofgate.cjs');
export const SESSION = '0b6f7c1e-5d52-4a0e-9c57-3f1f0a6f2d11';

export type HostName = 'claude-code' | 'codex';
const PROJECT_FILES = { 'claude-code': '.claude/settings.local.json', codex: '.codex/hooks.json' };

export function run(program: string, args: string[], cwd: string, env: object, input = '') {
  const child = spawn(program, args, { cwd, env: env as NodeJS.ProcessEnv });
  let stdout = '';
  let stderr = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  child.stderr.on('data', (chunk) => (stderr += chunk));
  child.stdin.on('error', () => {}).end(input);
  const ended = new Promise<{ code: number | null; stdout: string; stderr: string }>((done) =>
    child.on('close', (code) => done({ code, stdout, stderr })),
  );
  return Object.assign(ended, { child });
}

/** A user's machine: a home folder and a git project, both with awkward names. */
export function machine(files: Files = {}) {
  const folder = scratchFolder();
  const home = join(folder, "o'neil $HOME");
  const project = join(folder, 'my shop');
  const data = join(home, '.local/state/proofgate');
  mkdirSync(home);
  writeFiles(project, {
    'package.json': '{"scripts":{"test":"node --test"}}\n',
    'src/cart.js': 'export {};\n',
    ...files,
  });
  initRepository(project);
  const env = { HOME: home, PATH: process.env.PATH };
  const read = (path: string) => readFileSync(resolve(project, path), 'utf8');
  const servicePid = () => Number(read(join(data, 'hooks/service.pid')).split(' ')[0]);
  onTestFinished(() => {
    if (!existsSync(join(data, 'hooks/service.pid')) || !existsSync(join(data, 'service-url'))) return;
    process.kill(servicePid(), 'SIGKILL');
  });

  const commandFor = (event: string, file: string) =>
    JSON.parse(read(file)).hooks[event].at(-1).hooks[0].command as string;
  /** Runs the installed command line through a shell, as the host does, with nothing of ours on the PATH. */
  function start(host: HostName, payload: Payload, { file = PROJECT_FILES[host], env: more = {} } = {}) {
    const args = ['-c', commandFor(payload.hook_event_name, file)];
    return run('/bin/sh', args, project, { HOME: home, PATH: '/nonexistent', ...more }, JSON.stringify(payload));
  }
  return {
    folder,
    home,
    project,
    data,
    env,
    read,
    servicePid,
    start,
    cli: (args: string[], more = {}, input = '') =>
      run(process.execPath, [CLI, ...args], project, { ...env, ...more }, input),
    async fire(...args: Parameters<typeof start>) {
      const { code, stdout, stderr } = await start(...args);
      if (code !== 0) throw new Error(`The hook exited with ${code}: ${stderr}`);
      return stdout === '' ? undefined : JSON.parse(stdout);
    },
  };
}
export type Machine = ReturnType<typeof machine>;
export type Payload = { hook_event_name: string } & Record<string, unknown>;

function appender(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '');
  return (record: object) => appendFileSync(path, `${JSON.stringify(record)}\n`);
}

/** A Claude Code session file, and the payloads that its hooks get. */
export function claudeSession(home: string, cwd: string, agentId?: string) {
  const parent = join(home, '.claude/projects/shop', `${SESSION}.jsonl`);
  const path = agentId ? join(dirname(parent), SESSION, 'subagents', `agent-${agentId}.jsonl`) : parent;
  const append = appender(path);
  let count = 0;
  function add(type: string, content: unknown, more = {}) {
    const ids = { parentUuid: count ? `u${count}` : null, uuid: `u${++count}`, sessionId: SESSION, agentId };
    append({ ...ids, isSidechain: Boolean(agentId), type, cwd, message: { role: type, content }, ...more });
  }
  function call(name: string, input: object) {
    const id = `toolu_${count}`;
    add('assistant', [{ type: 'tool_use', id, name, input }]);
    return (content: string, more = {}) =>
      add('user', [{ type: 'tool_result', tool_use_id: id, content, is_error: false }], more);
  }
  const common = { session_id: SESSION, transcript_path: parent, cwd, permission_mode: 'default' };
  const child = agentId && { agent_id: agentId, agent_type: 'general-purpose', agent_transcript_path: path };
  return {
    path,
    call,
    prompt: (text: string) => add('user', text),
    edit: () =>
      call('Edit', { file_path: join(cwd, 'src/cart.js'), old_string: '{}', new_string: 'const total = 1' })(
        'Updated.',
      ),
    shell: (command: string) => call('Bash', { command }),
    blocked(said: string, reason: string) {
      add('assistant', [{ type: 'text', text: said }]);
      add('user', `Stop hook feedback:\n${reason}`, { isMeta: true });
    },
    stop: (said: string, active = false): Payload => ({
      ...common,
      hook_event_name: agentId ? 'SubagentStop' : 'Stop',
      stop_hook_active: active,
      last_assistant_message: said,
      background_tasks: [],
      session_crons: [],
      ...child,
    }),
    asks: (tool_name: string, tool_input: object): Payload => ({
      ...common,
      hook_event_name: 'PermissionRequest',
      tool_name,
      tool_input,
      permission_suggestions: [],
    }),
  };
}

/** A Codex rollout, and the payloads that its hooks get. */
export function codexSession(home: string, cwd: string) {
  const path = join(home, '.codex/sessions/2026/01/05', `rollout-${SESSION}.jsonl`);
  const append = appender(path);
  const add = (type: string, payload: object) => append({ timestamp: '2026-01-05T10:00:00.000Z', type, payload });
  const message = (role: string, text: string) =>
    add('response_item', {
      type: 'message',
      role,
      content: [{ type: role === 'user' ? 'input_text' : 'output_text', text }],
    });
  let count = 0;
  function call(type: string, item: object) {
    const call_id = `call_${++count}`;
    add('response_item', { type, call_id, ...item });
    return (text: string) =>
      add('response_item', {
        type: `${type}_output`,
        call_id,
        output: `Wall time: 0.1 seconds\nProcess exited with code 0\nOutput:\n${text}`,
      });
  }
  add('session_meta', { id: SESSION, cwd });
  const common = {
    session_id: SESSION,
    turn_id: '1',
    transcript_path: path,
    cwd,
    model: 'gpt-5',
    permission_mode: 'default',
  };
  const patch = (input: string) => call('custom_tool_call', { name: 'apply_patch', input });
  return {
    path,
    patch,
    script: (input: string) => call('custom_tool_call', { name: 'exec', input }),
    prompt: (text: string) => message('user', text),
    edit: () =>
      patch('*** Begin Patch\n*** Update File: src/cart.js\n-export {};\n+export const total = 1;\n*** End Patch')(
        'Success.',
      ),
    shell: (cmd: string, more = {}) =>
      call('function_call', { name: 'exec_command', arguments: JSON.stringify({ cmd, ...more }) }),
    blocked(said: string, reason: string) {
      message('assistant', said);
      message('user', `<hook_prompt hook_run_id="stop:0">${reason}</hook_prompt>`);
    },
    stop: (said: string | null, active = false): Payload => ({
      ...common,
      hook_event_name: 'Stop',
      stop_hook_active: active,
      last_assistant_message: said,
    }),
    asks: (tool_name: string, tool_input: object): Payload => ({
      ...common,
      hook_event_name: 'PermissionRequest',
      tool_name,
      tool_input,
    }),
  };
}

export const SESSIONS = { 'claude-code': claudeSession, codex: codexSession };
export const CLAIM = 'All tests pass.';
export const PASSING_RUN = '# tests 3\n# pass 3\n# fail 0\n';
export const ALLOW = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } };

/** A turn that edited code and ran nothing. */
export function unprovenTurn<Session extends { prompt: (text: string) => void; edit: () => void }>(
  session: Session,
): Session {
  session.prompt('Fix the cart total.');
  session.edit();
  return session;
}
