import { posix } from 'node:path';
import type { GateRequest } from '../../../contract/gates.js';
import { parsePatch, patchedFiles } from '../../../lib/patch.js';
import { INVISIBLE, judgeCommandLine } from './command-line.js';
import { type Change, type Finding, human, type Location, quoted, unknown } from './findings.js';
import { grepToolNeed } from './programs/reach.js';

type Input = Record<string, unknown>;

interface Judged {
  findings: Finding[];
  /** What a `command.execute` requirement may name. */
  commands?: string[];
}

// A tool of another name may run its command anywhere, as an MCP server's does.
const SHELL_TOOLS = new Set([
  'bash',
  'shell',
  'exec',
  'exec_command',
  'shell_command',
  'local_shell',
  'run_shell_command',
  'execute_bash',
]);
const COMMAND_KEYS = ['command', 'cmd'];
const FOLDER_KEYS = ['workdir', 'cwd'];
const IDLE_KEYS = [
  'description',
  'justification',
  'timeout',
  'timeout_ms',
  'yield_time_ms',
  'max_output_tokens',
  'run_in_background',
];
const PATH_KEYS = ['file_path', 'filePath', 'notebook_path', 'absolute_path', 'dir_path', 'path'];

const changing =
  (change: Change) =>
  (at: Location): Finding => ({ type: 'change', at, change });
const FILE_TOOLS = new Map<string, (at: Location, input: Input) => Finding>(
  (
    [
      ['read read_file view', (at) => ({ type: 'read', at })],
      ['ls list list_directory glob', (at) => ({ type: 'list', at })],
      ['grep', grepToolNeed],
      ['write write_file create', changing('replace')],
      ['edit multiedit replace', changing('edit')],
      // It replaces or deletes a cell without showing what was there.
      ['notebookedit', changing('rewrite')],
    ] satisfies [string, (at: Location, input: Input) => Finding][]
  ).flatMap(([names, need]) => names.split(' ').map((name) => [name, need])),
);

const DISAGREES = human('target_ambiguity', "The request's command, input and requirements do not agree.");

/** All that can be said of a request without looking at the workspace. `folder` is its working directory. */
export function judgeRequest(request: GateRequest, folder: string, trusted: readonly string[]): Finding[] {
  const tool = request.toolName.toLowerCase();
  const input = typeof request.input === 'object' && request.input !== null ? (request.input as Input) : {};
  const elsewhere = FOLDER_KEYS.some(
    (key) =>
      input[key] != null &&
      (typeof input[key] !== 'string' || posix.resolve(folder, input[key]) !== posix.resolve(folder)),
  );
  if (elsewhere) return [DISAGREES];
  if (request.requirements.some(({ kind }) => kind === 'network.fetch'))
    return [human('mutable_network', 'It uses the network.')];

  let judged: Judged;
  if (SHELL_TOOLS.has(tool)) judged = judgeShell(request, input, trusted);
  else if (tool === 'apply_patch') judged = judgePatch(request, input);
  else if (FILE_TOOLS.has(tool)) judged = judgeFileTool(tool, request, input);
  else return [unknown(`It does not know the tool ${quoted(request.toolName)}.`)];
  return judged.findings.concat(requirementObjections(request, judged, folder));
}

/** The one text that all the places which may give it agree on. */
function agreed(values: unknown[]): string | undefined {
  const [only, ...others] = new Set(values.filter((value) => value !== undefined));
  return typeof only === 'string' && others.length === 0 ? only : undefined;
}

function matchesOf({ requirements }: GateRequest, ...kinds: string[]): string[] {
  return requirements.filter(({ kind }) => kinds.includes(kind)).map(({ match }) => match);
}

function judgeShell(request: GateRequest, input: Input, trusted: readonly string[]): Judged {
  const given = [
    request.command,
    typeof request.input === 'string' ? request.input : undefined,
    ...COMMAND_KEYS.map((key) => scriptOf(input[key])),
  ];
  const source = agreed(given.some((value) => value !== undefined) ? given : matchesOf(request, 'command.execute'));
  if (source === undefined) return { findings: [DISAGREES] };
  const { line, findings } = judgeCommandLine(source, trusted);
  // Any other setting, such as one that leaves the sandbox or names another shell, changes what approval means.
  const other = Object.keys(input).find(
    (key) => input[key] !== false && ![...COMMAND_KEYS, ...FOLDER_KEYS, ...IDLE_KEYS].includes(key),
  );
  if (other !== undefined) {
    const reason = `The tool's input sets ${quoted(other)}.`;
    findings.push(/sandbox|escalat/i.test(other) ? human('persistent_security_weakening', reason) : unknown(reason));
  }
  return { findings, commands: [source, ...line.commands.flatMap(({ text, program }) => [text, program])] };
}

/** Codex gives a command as `["bash", "-lc", script]`. */
function scriptOf(command: unknown): unknown {
  const isScript =
    Array.isArray(command) &&
    command.length === 3 &&
    /^(?:\/bin\/)?(?:ba|z)?sh -l?c$/.test(command.slice(0, 2).join(' '));
  return isScript ? command[2] : command;
}

function judgePatch(request: GateRequest, input: Input): Judged {
  const patch = agreed([
    request.command,
    typeof request.input === 'string' ? request.input : undefined,
    input.command,
    input.patch,
    input.input,
  ]);
  if (patch === undefined) return { findings: [DISAGREES] };
  const files = patch.trimStart().startsWith('*** Begin Patch') ? patchedFiles(patch) : [];
  // A header that this reader misses would be a file that nobody checked.
  const headers = patch
    .split('\n')
    .filter((line) => /^[\s\x85]*\*\*\* (?!Begin Patch|End Patch|End of File)/.test(line));
  if (files.length === 0 || headers.length !== files.length)
    return { findings: [human('target_ambiguity', 'The patch cannot be parsed.')] };
  return {
    findings: parsePatch(patch).map(({ path, action, movedTo }) =>
      atPath(path, (at) =>
        movedTo === undefined
          ? { type: 'change', at, change: action === 'write' ? 'replace' : action }
          : atPath(movedTo, (to) => ({ type: 'move', at, to })),
      ),
    ),
  };
}

function judgeFileTool(tool: string, request: GateRequest, input: Input): Judged {
  const searches = tool === 'glob' || tool === 'grep';
  const given = PATH_KEYS.map((key) => input[key]).filter((value) => value !== undefined);
  const fallback = searches ? ['.'] : request.input === undefined ? matchesOf(request, 'file.read', 'file.write') : [];
  const path = agreed(given.length > 0 ? given : fallback);
  const need = FILE_TOOLS.get(tool);
  if (path === undefined || !need || request.command !== undefined) return { findings: [DISAGREES] };
  if (tool === 'glob' && (typeof input.pattern !== 'string' || /(?:^|[{,])[/~]|\.\./.test(input.pattern))) {
    return { findings: [human('target_ambiguity', 'The pattern may lead outside the read root.')] };
  }
  const edits = Array.isArray(input.edits) ? (input.edits as (Input | null)[]) : [];
  if (edits.some((one) => PATH_KEYS.some((key) => (one?.[key] ?? path) !== path))) return { findings: [DISAGREES] };
  return { findings: [atPath(path, (at) => need(at, input))] };
}

/** Tools trim a path and expand `~`, each in its own way. */
function atPath(path: string, need: (at: Location) => Finding): Finding {
  const isPlain = path !== '' && path === path.trim() && !/^[~@]|\\/.test(path) && !INVISIBLE.test(path);
  // They also remove `..` by text, where the kernel would follow a link first.
  const climbsBack = path
    .replace(/^(?:\.\.\/)+/, '')
    .split('/')
    .includes('..');
  return isPlain && !climbsBack
    ? need({ folder: '.', path })
    : human('target_ambiguity', `It cannot tell where ${quoted(path)} leads.`);
}

/**
 * An approval covers every requirement, so each must name something that was judged. The hooks add a `tool.call`
 * where the command or the file is not the whole of what is asked, so that kind never passes.
 */
function requirementObjections(
  { requirements }: GateRequest,
  { findings, commands = [] }: Judged,
  folder: string,
): Finding[] {
  if (requirements.length === 0) return [unknown('The request has no requirement.')];
  const located = findings.filter((finding) => 'at' in finding);
  const pathsOf = (needs: typeof located): Set<string> =>
    new Set(
      needs
        .flatMap((need) => (need.type === 'move' ? [need.at, need.to] : need.at))
        .map((at) => posix.resolve(folder, at.folder, at.path)),
    );
  const touched = pathsOf(located);
  const changed = pathsOf(located.filter(({ type }) => type === 'change' || type === 'move'));
  const named = new Set(commands);
  const agrees = new Map<string, (match: string) => boolean>([
    ['command.execute', (match) => named.has(match)],
    ['file.read', (match) => touched.has(posix.resolve(folder, match))],
    ['file.write', (match) => changed.has(posix.resolve(folder, match))],
  ]);
  return requirements.flatMap(({ kind, match }) => {
    const check = agrees.get(kind);
    if (!check) return unknown(`It does not know the requirement ${quoted(kind)}.`);
    return check(match) ? [] : DISAGREES;
  });
}
