import { basename, join } from 'node:path';
import { checkoutOf, mainCheckoutOf } from '../../lib/checkouts.js';
import type { Connection } from './connections.js';
import { readIfPresent } from './places.js';

/** The repository's name at `origin`, which is the same on every laptop, or else its folder's. */
export function projectOf({ project }: Pick<Connection, 'project'>, folder: string): string {
  if (project) return project;
  const top = mainCheckoutOf(checkoutOf(folder) ?? folder);
  const origin = /^\[remote "origin"][^[]*?^\s*url\s*=\s*"?([^\s"]+)/m.exec(
    readIfPresent(join(top, '.git', 'config')) ?? '',
  );
  // Only the last part of a plain path is taken, since the rest of a URL can hold a credential.
  const path = /^(?:\w+:\/\/(?:[^/?#]*@)?[^/?#@]*|[^/:]+:(?!\/\/))?([^?#@:]*)(?:[?#][^@]*)?$/.exec(
    origin?.[1] ?? '',
  )?.[1];
  const name = /([^/]+?)(?:\.git)?\/*$/.exec(path ?? '')?.[1];
  return (name ?? (basename(top) || 'unnamed')).slice(0, 100).toWellFormed();
}
