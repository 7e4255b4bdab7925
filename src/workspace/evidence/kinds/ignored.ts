/** What git ignores. These commands read no file's content, so they need no sealed git folder. */
import { basename, join } from 'node:path';
import { GENERATED_FOLDERS, withFolders } from '../names.js';
import { EvidenceError } from '../types.js';
import { fields, type Git, gitIn, literally, required } from './git.js';
import type { Scene } from './kind.js';
import type { Repository } from './repository.js';

/** The repository's git, with the one setting of the user's that says what is private: the global ignore file. */
export async function ignoringGit(scene: Scene, { git, config }: Repository): Promise<Git> {
  const { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = process.env;
  if (config.has('core.excludesfile') && !config.get('core.excludesfile')?.startsWith('~')) return git;
  const own = gitIn(scene, { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL }, []);
  const set = await own('config', '--includes', '--type=path', '--get', 'core.excludesFile');
  const file = set.text.trim() || join(XDG_CONFIG_HOME || join(HOME ?? '/', '.config'), 'git', 'ignore');
  return (...args) => git('-c', `core.excludesFile=${file}`, ...args);
}

async function listed(git: Git, ...args: string[]): Promise<string[]> {
  const output = await required(git('ls-files', '-z', ...args));
  if (output.isCut) throw new EvidenceError('evidence_failed', 'The repository has too many files to list.');
  return fields(output);
}

export async function trackedAmong(git: Git, paths: string[]): Promise<Set<string>> {
  return new Set(paths.length > 0 ? await listed(git, '--', ...paths.map(literally)) : []);
}

/** All that git ignores and that exists. A folder stands for all that is in it, and `.` for the whole root. */
export async function allIgnored(git: Git): Promise<Set<string>> {
  const paths = await listed(git, '--others', '--ignored', '--exclude-standard', '--directory');
  return new Set(paths.map((path) => path.replace(/\/$/, '')));
}

export function isGeneratedFolder(path: string): boolean {
  return GENERATED_FOLDERS.has(basename(path).toLowerCase());
}

export interface IgnoreRule {
  /** The file that holds it, relative to the repository's top. */
  source: string;
  pattern: string;
}

/** The rule that ignores each of these paths, whether they exist or not. A path that none ignores is left out. */
export async function rulesFor(git: Git, paths: string[]): Promise<Map<string, IgnoreRule>> {
  const asked = [...new Set(paths)].filter((path) => path !== '.');
  if (asked.length === 0) return new Map();
  const input = Buffer.from(asked.map((path) => `./${path}\0`).join(''));
  const answers = fields(
    await git('check-ignore', '--no-index', '--verbose', '--non-matching', '-z', '--stdin', input),
  );
  if (answers.length !== asked.length * 4)
    throw new EvidenceError('evidence_failed', 'git could not read its ignore rules.');
  const rules = asked.map((path, index): [string, IgnoreRule] => {
    const [source = '', , pattern = ''] = answers.slice(index * 4, index * 4 + 4);
    return [path, { source, pattern }];
  });
  return new Map(rules.filter(([, { pattern }]) => /^[^!]/.test(pattern)));
}

/** Those of these paths that the ignore rules match, and whether that is as part of a dependency or build folder. */
export async function ignoredAmong(git: Git, paths: string[]): Promise<Map<string, { isGenerated: boolean }>> {
  // A folder is ignored as a whole, by `dist` or by `dist/*`, when any name in it would be.
  const anyIn = (folder: string): string => `${folder}/any-name`;
  const foldersOf = (path: string): string[] => withFolders(path).slice(0, -1);
  const samples = paths.flatMap(foldersOf).filter(isGeneratedFolder).flatMap(foldersOf).map(anyIn);
  const rules = await rulesFor(git, [...paths, ...samples]);
  return new Map(
    paths
      .filter((path) => rules.has(path))
      .map((path) => {
        const outermost = foldersOf(path).findLast((folder) => rules.has(anyIn(folder)));
        return [path, { isGenerated: outermost !== undefined && isGeneratedFolder(outermost) }];
      }),
  );
}
