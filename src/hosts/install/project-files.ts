import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { SETTINGS_FILE } from '../../false-green/settings/settings.js';
import { childEnvironment } from '../../lib/environment.js';
import { readIfPresent } from '../core/places.js';
import { DEFAULT_POLICY } from '../core/stop.js';
import { type Change, jsonLike, readJsonFile } from './files.js';

const FIRST_SETTINGS = { policy: DEFAULT_POLICY };
const EXCLUDE_MARK = "# proofgate init: it holds this machine's paths";

/** What git printed, or undefined when it said no or is not there. */
function git(root: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: root,
    env: childEnvironment(),
    encoding: 'utf8',
  });
  return status === 0 ? stdout.replace(/\n$/, '') : undefined;
}

export function isTracked(root: string, path: string): boolean {
  return git(root, 'ls-files', '--error-unmatch', '--', `:(literal)${path}`) !== undefined;
}

/** `check` is strict unless the project says otherwise, so the hook's own default is written down. */
export function planPolicy(root: string, inForce: string | undefined): Change | undefined {
  const file = readJsonFile(inForce ?? join(root, SETTINGS_FILE));
  if (file.value.policy !== undefined) return undefined;
  return {
    path: file.path,
    text: jsonLike(file, { ...FIRST_SETTINGS, ...file.value }),
    lines: [`+ policy: ${DEFAULT_POLICY}`],
  };
}

/** Once the file is edited or committed it is the project's own, and stays. */
export function planPolicyRemoval(root: string): Change | undefined {
  const path = join(root, SETTINGS_FILE);
  const isUntouched = readIfPresent(path) === `${JSON.stringify(FIRST_SETTINGS, null, 2)}\n`;
  return isUntouched && !isTracked(root, path)
    ? { path, text: undefined, lines: [`- policy: ${DEFAULT_POLICY}`] }
    : undefined;
}

/** A note in git's folder for a linked worktree, which says that the repository's hooks were installed from there. */
export function worktreeNote(folder: string, host: string): string {
  return resolve(folder, git(folder, 'rev-parse', '--git-path', `proofgate-${host}`) ?? '');
}

/** Keeps a settings file that `init` makes out of commits, without touching the project's `.gitignore`. */
export function planExclusion(root: string, file: string, excluded: boolean): Change | undefined {
  const place = git(root, 'rev-parse', '--git-path', 'info/exclude');
  if (place === undefined) return undefined;
  const path = resolve(root, place);
  const pattern = `/${git(root, 'rev-parse', '--show-prefix') ?? ''}${file}`.replace(/[*?[\\]/g, '\\$&');
  const entry = `${EXCLUDE_MARK}\n${pattern}\n`;
  const text = readIfPresent(path) ?? '';
  if (!excluded)
    return text.includes(entry) ? { path, text: text.replace(entry, ''), lines: [`- ${pattern}`] } : undefined;
  if (text.includes(entry) || git(root, 'check-ignore', '--quiet', '--', file) !== undefined) return undefined;
  return { path, text: `${text}${text === '' || text.endsWith('\n') ? '' : '\n'}${entry}`, lines: [`+ ${pattern}`] };
}
