import { changedLines, parsePatch } from '../../lib/patch.js';
import type { Action, FileEdit, ToolNames } from './turn.js';
import { type Fields, fields, firstString, items, string } from './values.js';

type Describe = (input: Fields, raw: unknown) => Action | undefined;

const PATH = ['file_path', 'filePath', 'path', 'notebook_path', 'absolute_path', 'target_file', 'filename', 'file'];
const BEFORE = ['old_string', 'oldString', 'old_str', 'oldText', 'old_text'];
const AFTER = [
  'new_string',
  'newString',
  'new_str',
  'newText',
  'new_text',
  'new_source',
  'insert_text',
  'streamContent',
];
const CONTENT = ['content', 'contents', 'file_text', 'fileText', 'text'];
const FOLDER = ['workdir', 'cwd', 'working_directory', 'workingDirectory', 'dir_path', 'directory'];

/** Tools by what they do. A name is matched without its case, punctuation or MCP server. */
const TOOLS: [Describe, string][] = [
  [
    shell,
    `bash sh shell powershell terminal monitor exec shell_command exec_command local_shell container.exec bash_command
     run run_command run_bash run_shell run_shell_command run_terminal_cmd run_terminal_command run_in_terminal
     execute execute_bash execute_command execute_shell`,
  ],
  [write, 'write write_file write_to_file create create_file save_file'],
  [
    update,
    `edit multi_edit notebook_edit edit_notebook edit_file replace str_replace search_replace replace_in_file
     replace_string_in_file insert apply_diff`,
  ],
  [remove, 'delete delete_file remove_file'],
  [patch, 'apply_patch patch'],
  [editor, 'str_replace_editor str_replace_based_edit_tool file_editor text_editor'],
  [read, 'read read_file read_text_file view view_file view_image notebook_read open_file'],
  [search, 'grep glob ls rg list list_dir list_directory list_files read_many_files search_file_content grep_search'],
  [fetchPage, 'web_fetch fetch fetch_url'],
  [delegate, 'task agent subagent spawn_agent send_input delegate delegate_to_agent sessions_spawn'],
];

const DESCRIBERS = new Map(
  TOOLS.flatMap(([describe, names]) => names.split(/\s+/).map((name) => [plain(name), describe] as const)),
);

const FINISH_TOOLS = new Set(['finish', 'submit', 'attempt_completion', 'task_complete', 'mark_task_complete']);

function plain(tool: string): string {
  const name = tool.includes('__') ? (tool.split('__').at(-1) ?? tool) : tool;
  return name.replace(/^functions\.|[^a-z]/gi, '').toLowerCase();
}

export function actionOf(tool: string, input: unknown): Action {
  return DESCRIBERS.get(plain(tool))?.(fields(input), input) ?? { type: 'other' };
}

/** What a tool does that a team has named as one of its own. Its input may use any names for its fields. */
export function ownActionOf(kind: keyof ToolNames, tool: string, raw: unknown): Action {
  const input = fields(raw);
  const texts = Object.values(input).filter((value) => typeof value === 'string');
  if (kind === 'read') return { type: 'read', path: firstString(input, PATH) ?? texts.find(isPathLike) };
  if (kind === 'shell') return shell(input, raw) ?? shell({}, texts.length === 1 && texts[0]) ?? { type: 'other' };
  const known = firstString(input, CONTENT) === undefined ? patch(input, raw) : write(input);
  // An edit whose file cannot be told is still a change.
  return known ?? { type: 'edit', files: [{ path: texts.find(isPathLike) ?? `what ${tool} edited`, op: 'update' }] };
}

function isPathLike(text: string): boolean {
  return /^[\w@~./\\:-]{1,400}\.\w{1,12}$/.test(text);
}

/** What a call that ends the task says, and whether it says that the task is complete. */
export function finishOf(tool: string, input: unknown): { text: string; complete: boolean } | undefined {
  if (!FINISH_TOOLS.has(tool)) return undefined;
  const args = fields(input);
  const outcome = args.task_completed ?? args.success;
  return {
    text: firstString(args, ['final_thought', 'message', 'result', 'summary', 'answer', 'text']) ?? '',
    complete: outcome !== false && outcome !== 'false' && outcome !== 'partial',
  };
}

/** A command given as a list of words, as the line that a shell would have been given. */
export function commandLine(command: unknown): string | undefined {
  if (!Array.isArray(command)) return string(command);
  const words = command.filter((word) => typeof word === 'string');
  const [program = '', flag = '', script] = words;
  if (words.length === 3 && /(?:^|\/)(?:ba|z|da)?sh$/.test(program) && /^-l?c$/.test(flag)) return script;
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

function shell(input: Fields, raw: unknown): Action | undefined {
  const given = input.command ?? input.cmd ?? input.keystrokes ?? input.script ?? raw;
  if (Array.isArray(given) && given[0] === 'apply_patch') return patch({}, given[1]);
  const command = commandLine(given);
  if (command === undefined) return undefined;
  const cwd = firstString(input, FOLDER);
  return (isPatchAlone(command) && patch({}, command)) || { type: 'shell', command, ...(cwd && { cwd }) };
}

/** Codex applies such a command itself, and no shell sees it. */
function isPatchAlone(command: string): boolean {
  const end = command.lastIndexOf('*** End Patch');
  return /^\s*apply_?patch\s/.test(command) && /^\*\*\* End Patch\s*(?:(?:\w+|['"])\s*)?$/.test(command.slice(end));
}

function edit(input: Fields, change: Omit<FileEdit, 'path'>): Action | undefined {
  const path = firstString(input, PATH);
  return path === undefined ? undefined : { type: 'edit', files: [{ path, ...change }] };
}

function write(input: Fields): Action | undefined {
  return edit(input, { op: 'write', after: firstString(input, CONTENT) });
}

function update(input: Fields): Action | undefined {
  const parts = Array.isArray(input.edits) ? items(input.edits) : [input];
  const gather = (keys: string[]): string | undefined => {
    const texts = parts.map((part) => firstString(part, keys)).filter((text) => text !== undefined);
    return texts.length > 0 ? texts.join('\n') : undefined;
  };
  return edit(input, { op: 'update', before: gather(BEFORE), after: gather(AFTER) });
}

function remove(input: Fields): Action | undefined {
  return edit(input, { op: 'delete' });
}

function patch(input: Fields, raw: unknown): Action | undefined {
  const files = patchEdits(string(raw) ?? firstString(input, ['patchText', 'patch', 'input', 'command']) ?? '');
  return files.length > 0 ? { type: 'edit', files } : update(input);
}

function editor(input: Fields): Action | undefined {
  if (input.command === 'view') return read(input);
  return input.command === 'create' ? write(input) : update(input);
}

function read(input: Fields): Action {
  return { type: 'read', path: firstString(input, PATH) };
}

function search(): Action {
  return { type: 'read' };
}

function fetchPage(input: Fields): Action | undefined {
  const url = string(input.url) ?? /https?:\/\/\S+/.exec(string(input.prompt) ?? '')?.[0];
  return url === undefined ? undefined : { type: 'fetch', url };
}

function delegate(input: Fields): Action {
  return { type: 'delegate', prompt: firstString(input, ['prompt', 'message', 'task', 'description']) ?? '' };
}

function patchEdits(patch: string): FileEdit[] {
  return parsePatch(patch).flatMap(({ path, action, movedTo, body }): FileEdit[] => {
    if (action === 'delete') return [{ path, op: 'delete' }];
    const op = action === 'edit' ? 'update' : 'write';
    const edit = { path: movedTo ?? path, op, ...changedLines(body.join('\n')) } as const;
    return movedTo === undefined ? [edit] : [{ path, op: 'delete' }, edit];
  });
}
