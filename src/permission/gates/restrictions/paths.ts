import type { GateRequest } from '../../../contract/gates.js';
import { matchesPath } from '../../../lib/glob.js';
import { resolvePath, type ShellCommand } from '../../../shell/index.js';

/** Their operands are text, though it may spell a path. */
const PRINTERS = new Set(['echo', 'printf']);
const HOME = /^(?:~|\$HOME|\$\{HOME\}|\/root|\/(?:home|Users)\/[^/]+)(?=\/|$)/;

/** Whether a call names a file that fits the glob, or deletes a folder that the glob lies in. Links are not followed. */
export function touchesPath(
  glob: string,
  request: GateRequest,
  commands: ShellCommand[],
  readRoot: string | null,
): boolean {
  const root = readRoot === null ? undefined : resolvePath('/', readRoot);
  const folder = resolvePath(root ?? '.', request.workingDirectory ?? '.');
  const required = request.requirements.filter(({ kind }) => kind.startsWith('file.')).map(({ match }) => match);
  const named = [...required, ...commands.flatMap(pathsNamedBy)].map((path) => resolvePath(folder, path));
  const deleted = commands
    .flatMap(({ writes }) => writes.filter(({ action, kind }) => action === 'delete' && kind !== 'glob'))
    .map(({ path }) => resolvePath(folder, path));
  const whole = resolvePath(root ?? folder, glob);
  return (
    [...new Set(named)].some((path) => fits(glob, path, root)) ||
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
