import { join } from 'node:path';
import type { ModelSettings } from '../../contract/registrations.js';
import { checkoutOf } from '../../lib/checkouts.js';
import { isInside } from '../../workspace/evidence/secrets.js';
import { nearestFirst, placeOf, readIfPresent } from './places.js';
import type { HostSession } from './sessions.js';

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
  /** The PATH that evidence is read with, by the local service or the hook. */
  path: string;
  /** The service is on another machine although its URL is loopback, as through a tunnel. */
  relay?: boolean;
  /** In place of the repository's name. */
  project?: string;
  approvals?: Approvals;
}

export interface Approvals {
  profile: string;
  waitSeconds: number;
  /** The profile's `deny` and `hold` apply to every call. */
  enforce?: boolean;
  /** `--enforce` without `--auto-approve`: the host's own prompts open no gate. */
  enforceOnly?: boolean;
  /** Set when `init` made the profile and its built-in reviewer. The rest are set only then. */
  trusted?: string[];
  ordinaryPaths?: string[];
  protectedPaths?: string[];
  model?: ModelSettings;
  /** The variable that holds the model's key, which is never stored. */
  keyVariable?: string;
}

export type Approving = Connection & { approvals: Approvals };

export function isApproving(connection: Connection): connection is Approving {
  return connection.approvals !== undefined && !connection.approvals.enforceOnly;
}

export function isEnforcing(connection: Connection): connection is Approving {
  return connection.approvals?.enforce === true;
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
  return isInside(checkoutOf(folder) ?? folder, data);
}

/** The connections that cover a folder, the nearest first. Both paths are resolved. */
export function connectionsFor(data: string, folder: string): Connection[] {
  if (isInProject(data, folder)) return [];
  return nearestFirst(readConnections(data), folder);
}

export function isLoopback(url: string): boolean {
  return /^(?:localhost|\[::1\]|127(?:\.\d+){3})$/.test(new URL(url).hostname);
}

/** The folder that evidence is read from. */
export function readRootOf({ root }: Connection, folder: string): string | undefined {
  return root === null ? checkoutOf(folder) : placeOf(root, folder);
}

/** A service on another machine would read another folder of the same name, so there the hook serves the evidence. */
export function sessionOf(connection: Approving, folder: string): Pick<HostSession, 'profile' | 'readRoot' | 'relay'> {
  const { url, relay, approvals } = connection;
  return {
    profile: approvals.profile,
    readRoot: readRootOf(connection, folder),
    relay: url !== null && (relay || !isLoopback(url)),
  };
}

/** A held call has no prompt to fall back to, so it waits for an operator even where a request would not. */
export function heldSeconds({ waitSeconds }: Approvals): number {
  return waitSeconds || 60;
}
