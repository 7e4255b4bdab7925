import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { writeFiles } from '../../support/folders.js';
import { CLAIM, claudeSession, machine, SESSION } from '../host.js';

/** A project with the hooks installed, and a Claude Code session in it whose calls really run. */
export async function observedProject(files = {}, init = []) {
  const user = machine(files);
  await user.cli(['init', 'claude-code', ...init]);
  const session = claudeSession(user.home, user.project);
  const common = { session_id: SESSION, transcript_path: session.path, cwd: user.project };
  const fire = (hook_event_name, more = {}) => user.fire('claude-code', { ...common, hook_event_name, ...more });
  return {
    ...user,
    session,
    fire,
    edit(path = 'src/cart.js', content = 'export const total = 1;\n') {
      writeFiles(user.project, { [path]: content });
      session.call('Write', { file_path: join(user.project, path), content })('Written.');
    },
    prompt(text = 'Fix the cart total.') {
      session.prompt(text);
      return fire('UserPromptSubmit', { prompt: text });
    },
    /** Gives what the hooks around it replied. `output` stands in for running it. */
    async shell(command, output?) {
      const call = { tool_name: 'Bash', tool_input: { command } };
      const answer = session.shell(command);
      const before = await fire('PreToolUse', call);
      answer(output ?? execSync(`${command} || true`, { cwd: user.project, env: user.env, encoding: 'utf8' }));
      return [before, await fire('PostToolUse', call)];
    },
    stop: (said = CLAIM) => user.fire('claude-code', session.stop(said)),
    last: async (...flags) => JSON.parse((await user.cli(['check', '--last', '--json', ...flags])).stdout),
  };
}
