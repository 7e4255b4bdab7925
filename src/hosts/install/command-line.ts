import { packagePath } from '../../lib/package.js';

// Whatever exits with 2 blocks the agent, so a command that cannot start must end in a message and exit 0.
const FALLBACK = JSON.stringify({
  systemMessage: 'Proofgate could not start, so nothing was checked. Run proofgate init again, or remove its hooks.',
});

const WORD = String.raw`('[^']*'(?:\\''[^']*')*|"[^"]*")`;
const INSTALLED = new RegExp(
  `^(?:NODE_OPTIONS= )?${WORD} ${WORD} hook --data ${WORD}(?: --(?:host|event) [\\w-]+)*(?: \\|\\| echo '\\{"systemMessage":"Proofgate [^']*')?$`,
);

export interface Installed {
  node: string;
  program: string;
  data: string;
  host?: string;
  /** For a host whose payload does not name its event. */
  event?: string;
}

export function thisInstallation(data: string, host: string): Installed {
  return { node: process.execPath, program: packagePath('dist', 'proofgate.cjs'), data, host };
}

/**
 * The line that a host hands to its shell. Every path is absolute, because the host's PATH is not the user's and
 * a project can set variables, NODE_OPTIONS among them.
 * On Windows the shell is Git Bash or cmd, which share only double quotes.
 */
export function commandLine({ node, program, data, host, event }: Installed, platform = process.platform): string {
  const quote = (path: string): string =>
    platform === 'win32' ? `"${path.replaceAll('\\', '/')}"` : `'${path.replaceAll("'", String.raw`'\''`)}'`;
  const names = `${host ? ` --host ${host}` : ''}${event ? ` --event ${event}` : ''}`;
  const command = `${quote(node)} ${quote(program)} hook --data ${quote(data)}${names}`;
  return platform === 'win32' ? command : `NODE_OPTIONS= ${command} || echo '${FALLBACK}'`;
}

export function readCommandLine(command: string): Installed | undefined {
  const words = INSTALLED.exec(command)?.slice(1) ?? [];
  const [node, program, data] = words.map((word) => word.slice(1, -1).replaceAll(String.raw`'\''`, "'"));
  return node && program?.endsWith('proofgate.cjs') && data ? { node, program, data } : undefined;
}

/** One that `init` wrote, or the plain command typed by hand. A user's own wrapper around it is theirs. */
export function isOurCommand(command: unknown): command is string {
  return (
    typeof command === 'string' &&
    (/^proofgate hook(?: --host [\w-]+)?$/.test(command) || readCommandLine(command) !== undefined)
  );
}
