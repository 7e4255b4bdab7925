import { join } from 'node:path';
import { isInProject } from '../core/connections.js';
import { nearestFirst, placeOf, readIfPresent, repositoryOf } from '../core/places.js';

/** What `init --verify` chose. It is kept in the data folder alone, because the agent can write to its project. */
export interface VerifyList {
  /** The project's folder; null for all the user's projects. */
  root: string | null;
  commands: string[];
  timeoutSeconds: number;
  /** The PATH that `init` had. */
  path: string;
}

export interface Verification extends VerifyList {
  /** Where the commands run. */
  cwd: string;
}

export function verifyFile(data: string): string {
  return join(data, 'hooks', 'verify.json');
}

export function readVerifyLists(data: string): VerifyList[] {
  const file = verifyFile(data);
  try {
    return (JSON.parse(readIfPresent(file) ?? '[]') as VerifyList[]).filter(({ commands }) => commands.length > 0);
  } catch {
    throw new Error(`${file} cannot be read. Remove it, and run proofgate init --verify again.`);
  }
}

/** The nearest list that covers a session's folder. A project's commands run in its folder in this worktree. */
export function verificationFor(data: string, folder: string): Verification | undefined {
  const [list] = isInProject(data, folder) ? [] : nearestFirst(readVerifyLists(data), folder);
  return list && { ...list, cwd: (list.root === null ? repositoryOf(folder) : placeOf(list.root, folder)) ?? folder };
}
