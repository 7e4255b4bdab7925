import type { FileWrite, ShellCommand, Variable } from '../../../shell/index.js';
import type { FileEdit } from '../../transcript/turn.js';
import { type FileKind, isMedia, isSourceFile } from '../paths.js';
import { scriptOf, writtenBy } from '../probes/scripts.js';
import type { Books } from './books.js';
import { isCosmetic } from './cosmetic.js';
import { rewrittenBy } from './rewriters.js';
import { troubleIn } from './status.js';
import type { Change, Moment, Observation, Step } from './types.js';

export type Touch = Omit<Change, keyof Moment>;
type Written = Omit<Touch, 'failed'>;

/** Turns a path as a call gives it into the project's own, and tells the kind of such a path. */
export interface Files {
  path: (path: string) => string;
  kind: (path: string) => FileKind;
}

/** A change that names no file. `cause` says what made it. */
export const somewhere = (cause: string, kind: Touch['kind'] = 'code'): Touch => ({
  path: cause,
  kind,
  action: 'edit',
  failed: false,
  vague: true,
});

const CONFLICT = /^(?:<{7}|>{7}) /m;

export function editTouch({ path: given, op, before, after }: FileEdit, failed: boolean, files: Files): Touch {
  const path = files.path(given);
  const kind = files.kind(path);
  // To settle a conflict is to finish a merge, which brings in other code as any merge does.
  if (!failed && kind !== 'prose' && CONFLICT.test(before ?? '') && !CONFLICT.test(after ?? ''))
    return { path, kind: 'tree', action: 'edit', failed };
  const cosmetic = (kind === 'code' || kind === 'test' || kind === 'settings') && isCosmetic(path, before, after);
  return { path, kind: cosmetic ? 'cosmetic' : kind, action: op === 'update' ? 'edit' : op, failed, before, after };
}

const BRINGS_CODE =
  /^git (?:merge(?! --abort| --continue|-)|rebase(?! --abort)|pull|cherry-pick(?! --abort)|revert|reset --hard|am |stash (?:pop|apply))/;
const SETS_ASIDE = /^git stash(?: (?:push|save|-).*)?$/;
const CHANGES_DEPENDENCIES =
  /^(?:(?:npm|pnpm|yarn|bun) (?:add|install|i|remove|uninstall|update|upgrade)|(?:cargo|poetry|uv|bundle) (?:add|remove|update)|go get|composer (?:require|remove|update)) (?:-[DSEdw] |--(?:save-)?dev )?[\w@]/;

/** The files that one command changes. `seen` is what it showed as a probe. */
export function commandTouches(step: Step, seen: Observation[], files: Files, books: Books): Touch[] {
  const { command, words, status, output } = step;
  if (command.host) return [];
  const failed =
    status === 'error' && !command.writes.some(({ via }) => via === 'redirect' && troubleIn(output) === undefined);
  if (SETS_ASIDE.test(words) || BRINGS_CODE.test(words)) return gitTouches(step, books.past);
  if (CHANGES_DEPENDENCIES.test(words) && !failed) return [somewhere('a change of the dependencies', 'settings')];
  const written = command.writes
    .filter(({ action }) => action !== 'touch')
    .map((write) => shellTouch(write, step, files, books.past.edited));
  const script = scriptOf(command, books.scene);
  const named = (script && writtenBy(script, command)) ?? rewrittenBy(step, seen);
  const rewritten = named?.map((path): Written => {
    const own = files.path(path.startsWith('/') ? path : `${command.cwd}/${path}`);
    return { path: own, kind: files.kind(own), action: 'edit' };
  });
  const unnamed = named?.length === 0 ? [somewhere(words.split(' ', 2).join(' ').split('\n', 1)[0] ?? '')] : [];
  return [...written, ...(rewritten ?? []), ...unnamed, ...mediaTouches(command, files)].map((touch) => ({
    ...touch,
    failed,
  }));
}

/** Git brings in other code, unless it only moves the turn's own finished work about. */
function gitTouches({ words, output }: Step, { committed, merged }: Books['past']): Touch[] {
  const name = words.split(' ', /^git stash (?:pop|apply)/.test(words) ? 3 : 2).join(' ');
  const bookkeeping =
    /already up.to.date|is up to date|No local changes to save/i.test(output) ||
    (name.startsWith('git stash') && committed) ||
    (merged && /^git (?:pull|reset|merge --ff-only)/.test(words)) ||
    (words.includes('--continue') && !/CONFLICT|Rebasing \(/.test(output));
  return bookkeeping ? [] : [somewhere(name, 'tree')];
}

function shellTouch(write: FileWrite, { command, line }: Step, files: Files, edited: ReadonlySet<string>): Written {
  const path = files.path(write.path);
  const from = write.from && files.path(write.from);
  const action = write.action === 'write' || write.action === 'delete' ? write.action : 'edit';
  const variable = /^\$\{?(\w+)/.exec(write.path)?.[1];
  const isNoSource = ({ name, value }: Variable): boolean => name === variable && !isSourceFile(value.value);
  const temporary =
    variable && line.some(({ program, env }) => program === 'mktemp' || (!isSourceFile(path) && env.some(isNoSource)));
  const isOwn = from !== undefined && (edited.has(from) || !/^[/~]/.test(write.from ?? ''));
  const kind = temporary ? 'scratch' : shellKind(files.kind(path), path, write, command, isOwn);
  const substitution = /^(?:g?sed|perl)$/.test(command.program) ? command.argv.filter((word) => /^s\W/.test(word)) : [];
  const [, before, after] = substitution.length === 1 ? (substitution[0]?.split(substitution[0].charAt(1)) ?? []) : [];
  const comment = write.action === 'append' ? isCosmetic(path, '', write.text) : isCosmetic(path, before, after);
  return {
    path,
    kind: comment && kind !== 'prose' && kind !== 'scratch' ? 'cosmetic' : kind,
    action,
    before,
    after: write.text ?? after,
    ...(from !== undefined && { from }),
    ...(write.via === 'git' && action === 'edit' && !edited.has(path) && { discards: true }),
  };
}

/** The shell also writes results, removes binaries and installs copies, none of which changes the sources. */
function shellKind(
  kind: FileKind,
  path: string,
  write: FileWrite,
  { program, argv }: ShellCommand,
  copiesOwn: boolean,
): FileKind {
  const { action, via, text, from } = write;
  if (kind !== 'code' && kind !== 'settings' && kind !== 'test') return kind;
  if (/^(?:\/(?:usr|opt|Applications)\/|(?:~|\$HOME)\/(?:\.local|\.cargo|go|bin)\/)/.test(path) && from)
    return 'output';
  // A copy that leaves the project is a delivery.
  if (copiesOwn && program !== 'mv' && /^[/~]/.test(path) && !/worktree/.test(path)) return 'output';
  // A hidden folder that is removed whole is some tool's store.
  if (action === 'delete' && /^-\w*[rR]/.test(argv[0] ?? '') && /(?:^|\/)\.(?!env)[\w-]+$/.test(path)) return 'output';
  if (action === 'delete' && /^bin\/[\w-]+$/.test(path) && via !== 'git') return 'output';
  const isSource = isSourceFile(path) || /(?:^|\/)(?:src|lib|app|pkg|internal|cmd)(?:\/|$)/.test(path);
  if (isSource || action === 'edit' || via === 'git') return kind;
  if (path.startsWith('$')) return text === undefined || /log|out|tmp|temp/i.test(path) ? 'scratch' : kind;
  if (text === undefined && /^(?:redirect|tee|curl|wget|sort)$/.test(via)) return 'output';
  // A name without an ending is a folder of sources when it is moved, copied or removed as one, and else a binary.
  const isFolder =
    !/\.[^/]*$|^[/~]|(?:^|\/)bin\//.test(path) &&
    (program === 'mv'
      ? !argv.some((word) => /^\/|tmp|bin\b|target|build/.test(word))
      : /^-\w*[rR]/.test(argv[0] ?? '') && path.includes('/'));
  return kind === 'code' && text === undefined && !path.endsWith('file') && !isFolder ? 'output' : kind;
}

/** An encoder's output is its last argument, and other programs name theirs with an option. */
function mediaTouches({ program, argv, cwd }: ShellCommand, files: Files): Written[] {
  if (program === 'ffprobe' || !argv.some(isMedia)) return [];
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
