const ROOTED = /^(?:[/~$]|[A-Za-z]:[/\\])/;
const UNTIDY = /^\.{0,2}(?:$|(?<=\.)\/)|\/\.{0,2}(?:\/|$)/;
const LAUNCHER_SUFFIX = /\.(?:exe|cmd|bat)$/i;

/** Joins a path to a folder and removes `.` and `..`, by text alone. `~` and `$VAR` at the start count as roots. */
export function resolvePath(folder: string, path: string): string {
  if (path === '.' && !UNTIDY.test(folder)) return folder;
  const joined = ROOTED.test(path) ? path : folder === '.' ? path : `${folder}/${path}`;
  if (joined === '.' || !UNTIDY.test(joined)) return joined;
  const isAbsolute = joined.startsWith('/');
  const kept: string[] = [];
  for (const segment of joined.split('/')) {
    if (segment === '' || segment === '.') continue;
    const last = kept.at(-1);
    if (segment !== '..') kept.push(segment);
    else if (last !== undefined && last !== '..' && !ROOTED.test(last)) kept.pop();
    else if (last !== undefined || !isAbsolute) kept.push(segment);
  }
  return isAbsolute ? `/${kept.join('/')}` : kept.join('/') || '.';
}

export function baseName(path: string): string {
  return /[/\\]/.test(path) ? (path.split(/[/\\]/).findLast((segment) => segment !== '') ?? '') : path;
}

/** `C:\tools\Node.exe` is `node`, and `@playwright/test@1.50` is `test`. */
export function programName(path: string): string {
  const base = baseName(path);
  if (LAUNCHER_SUFFIX.test(base)) return base.slice(0, -4).toLowerCase();
  const version = base.indexOf('@', 1);
  return version === -1 ? base : base.slice(0, version);
}
