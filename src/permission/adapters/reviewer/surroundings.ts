/** What stands around a program: variables, wrappers and redirects. */
import type { Redirect, ShellCommand, Variable, Wrapper } from '../../../shell/index.js';
import { type Finding, human, type Objection, quoted, unknown } from './findings.js';
import { forPaths, reads } from './programs/arguments.js';

const HARMLESS_VARIABLE =
  /^(?:(?:CI|NO_COLOR|FORCE_COLOR|LANG|LC_ALL|TZ|COLUMNS|TERM|RUST_BACKTRACE|CGO_ENABLED|PYTHONUNBUFFERED|PYTHONDONTWRITEBYTECODE)=[\w.-]*|(?:GIT_)?PAGER=cat|GOCACHE=\/tmp\/\w[\w-]*)$/;
const LOADS_CODE =
  /^(?:PATH|HOME|ENV|BASH_ENV|ZDOTDIR|IFS|CDPATH|PAGER|NODE_OPTIONS|(?:LD|DYLD|GIT|RIPGREP|NPM_CONFIG)_.*)$/i;

/** Wrappers that change nothing about what runs, with the form of their own arguments. */
const TRANSPARENT = new Map([
  ['bash', /^(?:-l?c|-l -c)$/],
  ['zsh', /^(?:-l?c|-l -c)$/],
  ['sh', /^-l?c$/],
  ['env', /^$/],
  ['time', /^$/],
  ['rtk', /^$/],
  ['timeout', /^\d+[sm]?$/],
]);

/** rtk shortens what these print. For other names it has commands of its own. */
const SHORTENED_BY_RTK = ['git', 'go', 'cargo', 'npm', 'pnpm', 'bun', 'pytest'];

/** `./ls` is whatever the repository put there. */
export function isSystemProgram(path: string, name: string): boolean {
  return path === name || path === `/bin/${name}` || path === `/usr/bin/${name}`;
}

export function isHarmlessVariable({ name, value }: Variable): boolean {
  return value.kind === 'literal' && HARMLESS_VARIABLE.test(`${name}=${value.value}`);
}

export function isTransparent({ name, args, call }: Wrapper): boolean {
  const [first, second] = call;
  if (name === 'rtk' && !SHORTENED_BY_RTK.includes(second?.value ?? '')) return false;
  // A glob in a shell's script would put a file's name into the script.
  const isLiteral = !name.endsWith('sh') || call.every(({ kind }) => kind === 'literal');
  return (
    isLiteral && (!first || isSystemProgram(first.value, name)) && TRANSPARENT.get(name)?.test(args.join(' ')) === true
  );
}

export function surroundingObjections({ env, wrappers }: ShellCommand): Objection[] {
  return [
    ...env
      .filter((variable) => !isHarmlessVariable(variable))
      .map(({ name }) =>
        LOADS_CODE.test(name)
          ? human('untrusted_code_execution', `${quoted(name)} changes what a program loads or runs.`)
          : unknown(`It does not know the variable ${quoted(name)}.`),
      ),
    ...wrappers
      .filter((wrapper) => !isTransparent(wrapper))
      .map(({ name }) => unknown(`It does not know this use of ${name}.`)),
  ];
}

export function redirectFindings(command: ShellCommand): Finding[] {
  return command.redirects.flatMap((redirect) => judgeRedirect(redirect, command));
}

function judgeRedirect(
  { operator, descriptor = 0, target }: Redirect,
  { cwd, text, wrappers }: ShellCommand,
): Finding[] {
  if (operator === '<<' || operator === '<<<') return [];
  // To a POSIX shell `&>` ends the command, and the words after its target are another.
  if (operator.startsWith('&') && !text.endsWith(target.text)) return [unknown('Words follow the target of &>.')];
  if (descriptor > 2 || operator === '<>' || operator === '<&') return [unknown('It does not know this redirect.')];
  if (operator === '>&') return /^[12]$/.test(target.value) ? [] : [unknown('It does not know this redirect.')];
  if (target.value === '/dev/null') return [];
  if (/^\/dev\/(?:tcp|udp)\//.test(target.value)) return [human('mutable_network', 'A redirect opens a connection.')];

  const change = operator.endsWith('>>') ? 'edit' : 'replace';
  const needs =
    operator === '<' ? reads([target], cwd) : forPaths([target], cwd, (at) => ({ type: 'change', at, change }));
  // Outside a wrapper or inside it, the redirect may be opened in another folder than the command's.
  const isUnsure =
    target.kind === 'glob' ||
    (wrappers.length > 0 && cwd !== '.') ||
    wrappers.some((wrapper) => !isTransparent(wrapper));
  return isUnsure ? [...needs, unknown('It cannot tell which file a redirect opens.')] : needs;
}
