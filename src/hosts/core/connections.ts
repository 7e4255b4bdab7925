import { join } from 'node:path';
import { isInside } from '../../workspace/evidence/secrets.js';
import { nearestFirst, placeOf, readIfPresent, repositoryOf } from './places.js';

/**
 * How the hooks of one project, or of the user, reach a service. Only `init` writes one, and only in the data folder:
 * a repository can commit settings and, through them, variables, so neither has any say in approvals.
 */
export interface Connection {
  /** The project's folder; null for all the user's projects. */
  root: string | null;
  /** Null for the data folder's own service, which starts on demand. */
  url: string | null;
  /** The URL is that of a service which the user runs from this data folder, and which must prove it. */
  isOwn?: boolean;
  /** An agent token. It is sent to that service and nowhere else. */
  token: string;
  /** Set when `init` made the token, and so may revoke it. */
  tokenId?: string;
  /** The PATH to start the local service with. */
  path: string;
  approvals?: Approvals;
}

export interface Approvals {
  profile: string;
  waitSeconds: number;
  /** Set when `init` made the profile and its built-in reviewer. */
  trusted?: string[];
}

export function connectionsFile(data: string): string {
  return join(data, 'hooks', 'connections.json');
}

export function readConnections(data: string): Connection[] {
  const file = connectionsFile(data);
  try {
    return (JSON.parse(readIfPresent(file) ?? '[]') as Connection[]).filter(({ token }) => token);
  } catch {
    // A parser's message quotes the file, which holds tokens.
    throw new Error(`${file} cannot be read. Remove it, and run proofgate init again.`);
  }
}

/** A repository could have committed such a folder, or could come to commit its tokens. */
export function isInProject(data: string, folder: string): boolean {
  return isInside(repositoryOf(folder) ?? folder, data);
}

/** The connections that cover a folder, the nearest first. Both paths are resolved. */
export function connectionsFor(data: string, folder: string): Connection[] {
  if (isInProject(data, folder)) return [];
  return nearestFirst(readConnections(data), folder);
}

export function isLoopback(url: string): boolean {
  return /^(?:localhost|\[::1\]|127(?:\.\d+){3})$/.test(new URL(url).hostname);
}

/** The folder that evidence is read from. A service on another machine would read another folder of the same name. */
export function readRootOf({ root, url }: Connection, folder: string): string | undefined {
  return url === null || isLoopback(url) ? (root === null ? repositoryOf(folder) : placeOf(root, folder)) : undefined;
}
