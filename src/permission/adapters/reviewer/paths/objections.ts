/** What a path's text alone says against reading or changing it. */
import { matchesPath } from '../../../../lib/glob.js';
import { AGENT_FOLDERS, holdsAgentSettings } from '../../../../workspace/evidence/names.js';
import { secretNameIn } from '../../../../workspace/evidence/secrets.js';
import { human, type Objection, quoted, unknown } from '../findings.js';
import { kindOf, type PathKind } from './kinds.js';

/** The user's globs, which widen and narrow what is ordinary. */
export interface PathGlobs {
  ordinaryPaths?: readonly string[];
  protectedPaths?: readonly string[];
}

/** A path that may be a folder passes here, and the evidence refuses it if it is a secret file. */
export function secretObjection(path: string): Objection | undefined {
  const secret = secretNameIn(path, true);
  if (secret === '.git') return human('protected_source_control', `${quoted(path)} is git's own data.`);
  return secret === undefined ? undefined : human('credential_access', `${quoted(path)} may hold a secret.`);
}

export function readObjection(path: string): Objection | undefined {
  if (holdsAgentSettings(path)) return human('credential_access', `${quoted(path)} holds an agent's own settings.`);
  return secretObjection(path);
}

const WHY_NOT: Record<Exclude<PathKind, 'ordinary' | 'unknown'>, string> = {
  hidden: 'is hidden, as the settings of tools are',
  instructions: "may be an agent's instructions",
  settings: 'is a settings or build file',
  script: 'is a script that a tool may run',
};

export function weakening(path: string, why: string): Objection {
  return human('persistent_security_weakening', `${quoted(path)} ${why}.`);
}

/** The user listed this very file, with no wildcard. */
export function isListedInFull(path: string, { ordinaryPaths = [] }: PathGlobs): boolean {
  return ordinaryPaths.some((glob) => glob.replace(/^\.?\//, '') === path);
}

/** What holds for a file or a folder, whatever its kind and whatever the user calls ordinary. */
export function protectionObjection(path: string, { protectedPaths = [] }: PathGlobs): Objection | undefined {
  const lower = path.toLowerCase();
  if (protectedPaths.some((glob) => matchesPath(glob.toLowerCase(), lower)))
    return weakening(path, 'is on your protected list');
  const isOwn = holdsAgentSettings(lower) || /(?:^|\/)\.proofgate\.json$/.test(lower);
  return isOwn ? weakening(path, "holds an agent's own settings") : secretObjection(path);
}

export function changeObjection(path: string, project = '.', globs: PathGlobs = {}): Objection | undefined {
  const protection = protectionObjection(path, globs);
  const kind = kindOf(path, project);
  if (protection || kind === 'ordinary' || isListedInFull(path, globs)) return protection;
  const matching = (globs.ordinaryPaths ?? []).filter((glob) => matchesPath(glob, path));
  const hiddenNames = path.split('/').filter((name) => name.startsWith('.'));
  const isWidened =
    kind === 'hidden'
      ? matching.some((glob) => hiddenNames.every((name) => glob.split('/').includes(name)))
      : kind !== 'instructions' && matching.length > 0;
  if (isWidened) return undefined;
  return kind === 'unknown'
    ? unknown(`${quoted(path)} is not source, a test or prose of a known kind.`)
    : weakening(path, WHY_NOT[kind]);
}

/** A read root can itself lie in an agent's folder. Agents keep checkouts there too. */
export function isAgentFolder(root: string): boolean {
  const names = root.toLowerCase().split('/');
  return names.some((name, at) => AGENT_FOLDERS.has(name) && names[at + 1] !== 'worktrees');
}
