import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { defaultDataFolder } from '../../contract/data-folder.js';

export function dataFolderOf(flag: string | undefined): string {
  return realPath(flag ?? (process.env.PROOFGATE_DATA || defaultDataFolder()));
}

/** Resolves the links in as much of a path as exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync(absolute);
  return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
}

export function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

export function readIfPresent(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}
