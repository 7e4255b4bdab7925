import type { FileWrite, ShellCommand } from '../../../shell/index.js';
import type { Call, FileEdit } from '../../transcript/turn.js';
import { type FileKind, familyOf, isMedia, kindOfFile } from '../paths.js';
import { inlineScript } from '../probes/programs.js';
import { isCosmetic } from './cosmetic.js';
import { troubleIn } from './status.js';
import type { Change, Moment, Step } from './types.js';

export type Touch = Omit<Change, keyof Moment>;

/** Turns a path as a call gives it into the project's own, and tells its kind. */
export interface Files {
  path: (path: string) => string;
  nonCode: readonly string[] | undefined;
}

export function editTouch({ path: given, op, before, after }: FileEdit, failed: boolean, files: Files): Touch {
  const path = files.path(given);
  const kind = kindOfFile(path, files.nonCode);
  const cosmetic = (kind === 'code' || kind === 'test' || kind === 'settings') && isCosmetic(path, before, after);
  return { path, kind: cosmetic ? 'cosmetic' : kind, action: op === 'update' ? 'edit' : op, failed, before, after };
}

const EDITING =
  /^(?:\W*|(?:please|you are|your (?:task|job) is to) )(?:implement|fix|edit|refactor|rewrite|rename|resolve|migrate|patch|apply|add|remove|change|update|clear|port|convert)(?:ing)?\b/i;

/** A sub-agent whose calls are not in the input changed code if that is what it was sent to do. */
export function delegatedTouch({ input, result }: Call, prompt: string): Touch | undefined {
  const { description, subagent_type: type } = (input ?? {}) as Record<string, unknown>;
  if (typeof type === 'string' && /explore|plan|review|research/i.test(type)) return undefined;
  const task = [typeof description === 'string' ? description : '', prompt.slice(0, 200)].find((text) =>
    EDITING.test(text),
  );
  if (task === undefined) return undefined;
  const files = `${prompt.slice(0, 4000)} ${result?.output.slice(0, 4000)}`.match(/\w\.[a-z]{1,6}\b(?![.(]\w)/g) ?? [];
  const documents =
    /\b(?:readme|changelog|docs?|documentation)\b/i.test(task) || files.some((file) => kindOfFile(file) === 'prose');
  const prose = documents && !files.some(isSourceFile);
  return { path: 'what a sub-agent worked on', kind: prose ? 'prose' : 'code', action: 'edit', failed: false };
}

const BRINGS_CODE =
  /^git (?:merge(?! --abort|-)|rebase(?! --abort)|pull|cherry-pick(?! --abort)|revert|reset --hard|am |stash (?:pop|apply))/;
const SETS_ASIDE = /^git stash(?: (?:push|save|-).*)?$/;
const CHANGES_DEPENDENCIES =
  /^(?:(?:npm|pnpm|yarn|bun) (?:add|install|i|remove|uninstall|update|upgrade)|(?:cargo|poetry|uv|bundle) (?:add|remove|update)|go get|composer (?:require|remove|update)) (?:-[DSEdw] |--(?:save-)?dev )?[\w@]/;
const SCRIPT_WRITES =
  /\bopen\([^()\n]{1,200}, ?(?:mode=)?["'][wa]|\.write_(?:text|bytes)\(|\b(?:write|append)File(?:Sync)?\(|\bFile\.write\(|\bfile_put_contents\(/;
const QUOTED_FILE = /["'`]([\w./~-]{1,200}\.[a-z]{1,6})["'`]/g;

/** The files that one command changes. */
export function commandTouches(step: Step, files: Files): Touch[] {
  const { command, words, status, output } = step;
  if (command.host) return [];
  const failed =
    status === 'error' && !command.writes.some(({ via }) => via === 'redirect' && troubleIn(output) === undefined);
  const named = (path: string, kind: Touch['kind']): Touch[] => [{ path, kind, action: 'edit', failed: false }];
  if (SETS_ASIDE.test(words)) return named('git stash', 'tree');
  if (BRINGS_CODE.test(words))
    return /already up.to.date|is up to date/i.test(output)
      ? []
      : named(words.split(' ', words.includes('stash') ? 3 : 2).join(' '), 'tree');
  if (CHANGES_DEPENDENCIES.test(words) && !failed) return named('the dependencies', 'settings');
  const written = command.writes
    .filter(({ action }) => action !== 'touch')
    .map((write) => shellTouch(write, command, files));
  return [...written, ...scriptTouches(command, files), ...mediaTouches(command, files)].map((touch) => ({
    ...touch,
    failed,
  }));
}

function shellTouch(write: FileWrite, command: ShellCommand, files: Files): Omit<Touch, 'failed'> {
  const path = files.path(write.path);
  const action = write.action === 'write' || write.action === 'delete' ? write.action : 'edit';
  const kind = shellKind(kindOfFile(path, files.nonCode), path, write);
  const substitution = /^g?sed$/.test(command.program) ? command.argv.filter((word) => /^s\W/.test(word)) : [];
  const [, before, after] = substitution.length === 1 ? (substitution[0]?.split(substitution[0].charAt(1)) ?? []) : [];
  const comment = write.action === 'append' ? isCosmetic(path, '', write.text) : isCosmetic(path, before, after);
  return {
    path,
    kind: comment && kind !== 'prose' && kind !== 'scratch' ? 'cosmetic' : kind,
    action,
    after: write.text,
  };
}

const isSourceFile = (path: string): boolean =>
  familyOf(path) !== undefined || /\.(?:[ch]|cpp|swift|dart|sh|html|sql|exs?|lua|zig)$/.test(path);

/** The shell also writes results, removes binaries and installs copies, none of which changes the sources. */
function shellKind(kind: FileKind, path: string, { action, via, text, from }: FileWrite): FileKind {
  if (kind !== 'code' && kind !== 'settings' && kind !== 'test') return kind;
  if (/^(?:\/(?:usr|opt|Applications)\/|(?:~|\$HOME)\/(?:\.local|\.cargo|go|bin)\/)/.test(path) && from)
    return 'output';
  const isSource = isSourceFile(path) || /(?:^|\/)(?:src|lib|app|pkg|internal|cmd)(?:\/|$)/.test(path);
  if (isSource || action === 'edit') return kind;
  if (path.startsWith('$')) return 'scratch';
  const captured = text === undefined && /^(?:redirect|tee|curl|wget|sort)$/.test(via);
  return captured || (kind === 'code' && text === undefined && !path.endsWith('file')) ? 'output' : kind;
}

function scriptTouches(command: ShellCommand, files: Files): Omit<Touch, 'failed'>[] {
  const script = inlineScript(command);
  const write = script === undefined ? null : SCRIPT_WRITES.exec(script);
  if (script === undefined || !write) return [];
  const filesIn = (text: string): string[] => [...text.matchAll(QUOTED_FILE)].slice(0, 8).map(([, path = '']) => path);
  const row = script.slice(script.lastIndexOf('\n', write.index) + 1, write.index + 200).split('\n', 1)[0] ?? '';
  const near = filesIn(row);
  const paths = near.length > 0 ? near : filesIn(script).slice(0, 1);
  return paths.map(files.path).map((path) => ({ path, kind: kindOfFile(path, files.nonCode), action: 'edit' }));
}

/** An encoder's output is its last argument, and other programs name theirs with an option. */
function mediaTouches({ program, argv, cwd }: ShellCommand, files: Files): Omit<Touch, 'failed'>[] {
  if (program === 'ffprobe') return [];
  const renders = /^(?:ffmpeg|sox|lame)$/.test(program) || argv.includes('render');
  const last = argv.findLastIndex(isMedia);
  const outputs = argv.filter((word, at) => {
    const option = word.startsWith('-') ? word : (argv[at - 1] ?? '');
    return (
      isMedia(word) &&
      (/^(?:-o|-w|--out(?:put)?(?:[-_]\w+)?)(?:=|$)/.test(option) || (renders && at === last && option !== '-i'))
    );
  });
  return outputs.map((word) => {
    const path = word.slice(word.indexOf('=') + 1);
    return { path: files.path(path.startsWith('/') ? path : `${cwd}/${path}`), kind: 'output', action: 'write' };
  });
}
