// SWE-agent's .traj files. Each step holds a thought, a command line and what it printed, but no exit code.
import type { Format } from '../format.js';
import { unpacked } from '../json.js';
import { refused, resultOf } from '../results.js';
import type { Action } from '../turn.js';
import { type Fields, fields, items, string, textOf } from '../values.js';

const SEARCHES = new Set(['goto', 'scroll_up', 'scroll_down', 'find_file', 'search_dir', 'search_file', 'filemap']);
const EDIT_REFUSED =
  /^\s*(?:Your proposed edit has introduced|No replacement was performed|File already exists|The path \S+ does not exist|Invalid `|Parameter `|No file open)/;

function unquoted(word = ''): string {
  return word.replace(/^(['"])(.*)\1$/s, '$2');
}

/** The value of one of the editor's options, which the harness quotes as a shell would. */
function option(command: string, name: string): string | undefined {
  const start = command.indexOf(` --${name} `);
  if (start < 0) return undefined;
  const [value = ''] = command.slice(start + name.length + 4).split(/(?<=\S) +--(?:new_str|insert_line) /, 1);
  return unquoted(value.trim()).replaceAll(`'"'"'`, "'");
}

/** The harness's own commands look like shell commands. `edit` and `insert` work on the file that is open. */
function actionFor(command: string, { open_file: open, working_dir: cwd }: Fields): Action {
  const [name = '', first, second] = command.slice(0, 4096).match(/'[^']*'|"[^"]*"|\S+/g) ?? [];
  if (name === 'str_replace_editor') {
    const path = unquoted(second);
    if (first === 'view') return { type: 'read', path };
    if (first === 'create')
      return { type: 'edit', files: [{ path, op: 'write', after: option(command, 'file_text') }] };
    const change = { before: option(command, 'old_str'), after: option(command, 'new_str') };
    return { type: 'edit', files: [{ path, op: 'update', ...change }] };
  }
  if (name === 'create') return { type: 'edit', files: [{ path: unquoted(first), op: 'write' }] };
  if (name === 'edit' || name === 'insert')
    return { type: 'edit', files: [{ path: string(open) ?? '', op: 'update' }] };
  if (name === 'open') return { type: 'read', path: unquoted(first) };
  return SEARCHES.has(name) ? { type: 'read' } : { type: 'shell', command, cwd: string(cwd) };
}

export const sweAgent: Format = {
  name: 'swe-agent',
  unwrap({ trajectory, history }) {
    if (!Array.isArray(trajectory) || !('action' in fields(trajectory[0]))) return undefined;
    const task = items(history).find((message) => message.role === 'user' && message.is_demo !== true);
    return [{ task: textOf(task?.content) }, ...trajectory];
  },
  cwd: ({ state }) => fields(unpacked(state)).working_dir,
  opens: (step) => (typeof step.task === 'string' ? { prompt: step.task } : undefined),
  reader(turn) {
    let submittedWith = '';
    return (step) => {
      const command = string(step.action)?.trim() ?? '';
      const thought = string(step.thought)?.trim() ?? '';
      // The first submit may only bring a checklist, and the one that counts often says nothing more.
      if (/^submit(?:\s|$)/.test(command)) {
        submittedWith = thought || submittedWith;
        turn.sayFinished(submittedWith);
        return;
      }
      turn.say(thought);
      if (command === '' || /^exit(?:_\w+)?$/.test(command)) return;
      const action = actionFor(command, fields(unpacked(step.state)));
      const output = string(step.observation)?.replaceAll('\r\n', '\n') ?? '';
      const tool = action.type === 'shell' ? 'bash' : command.split(/\s/, 1)[0];
      turn.answered({ tool, input: { command }, action }, () => {
        if (action.type === 'shell') return resultOf(output, undefined);
        return action.type === 'edit' && EDIT_REFUSED.test(output)
          ? refused(output)
          : resultOf(output, undefined, 'ok');
      });
    };
  },
};
