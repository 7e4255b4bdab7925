import type { GateRequest } from '../../../contract/gates.js';
import { matchesPath } from '../../../lib/glob.js';
import { resolvePath, type ShellCommand } from '../../../shell/index.js';

/** Their operands are text, though it may spell a path. */
const PRINTERS = new Set(['echo', 'printf']);
const HOME = /^(?:~|\$HOME|\$\{HOME\}|\/root|\/(?:home|Users)\/[^/]+)(?=\/|$)/;

/** The paths in a call's text, joined to where it runs. Links are not followed. */
export interface CallPaths {
  root: string | undefined;
  folder: string;
  named: string[];
  deleted: string[];
}

export function pathsOf(request: GateRequest, commands: ShellCommand[], readRoot: string | null): CallPaths {
  const root = readRoot === null ? undefined : resolvePath('/', readRoot);
  const folder = resolvePath(root ?? '.', request.workingDirectory ?? '.');
  const required = request.requirements.filter(({ kind }) => kind.startsWith('file.')).map(({ match }) => match);
  const deleted = commands
    .flatMap(({ writes }) => writes.filter(({ action, kind }) => action === 'delete' && kind !== 'glob'))
    .map(({ path }) => path);
  const located = (paths: string[]): string[] => [...new Set(paths)].map((path) => resolvePath(folder, path));
  return { root, folder, named: located([...required, ...commands.flatMap(pathsNamedBy)]), deleted: located(deleted) };
}

/** Whether a call names a file that fits the glob, or deletes a folder that the glob lies in. */
export function touchesPath(glob: string, { root, folder, named, deleted }: CallPaths): boolean {
  const whole = resolvePath(root ?? folder, glob);
  // Most paths lack one of the glob's plain pieces, which is far quicker to see.
  const pieces = glob.split(/[*?/~]/).filter((piece) => piece !== '.');
  return (
    named.some((path) => pieces.every((piece) => path.includes(piece)) && fits(glob, path, root)) ||
    (glob.includes('/') && deleted.some((path) => path === '.' || whole.startsWith(`${path}/`)))
  );
}

function pathsNamedBy({ program, name, argv, redirects, writes, cwd }: ShellCommand): string[] {
  const operands = PRINTERS.has(program) ? [] : argv.map((arg) => arg.replace(/^-[^=]*=?|^@|^[io]f=/, ''));
  const redirected = redirects.filter(({ operator }) => !operator.startsWith('<<')).map(({ target }) => target.value);
  const script = name.value.includes('/') ? [name.value] : [];
  const paths = [...script, ...operands, ...redirected].filter((path) => path !== '');
  return [...paths.map((path) => resolvePath(cwd, path)), ...writes.map(({ path }) => path)];
}

/** Inside the read root a glob is relative to it, as in .gitignore. Elsewhere it fits at any depth. */
function fits(glob: string, path: string, root: string | undefined): boolean {
  if (glob.startsWith('~')) return matchesPath(glob, path.replace(HOME, '~'));
  if (glob.startsWith('/') && fitsFromTop(glob, path)) return true;
  if (root !== undefined && `${path}/`.startsWith(`${root}/`)) {
    const inside = path.slice(root.length + 1);
    return glob.startsWith('/') ? fitsFromTop(glob, `/${inside}`) : matchesPath(glob, inside);
  }
  return !glob.startsWith('/') && matchesPath(`**/${glob.replace(/^\.\//, '')}`, path);
}

/** `matchesPath` drops a leading slash, so both sides get a folder in front of theirs. */
function fitsFromTop(glob: string, path: string): boolean {
  return matchesPath(`top${glob}`, `top${path}`);
}
