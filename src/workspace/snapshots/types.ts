/**
 * Names the content of every file that git does not ignore. Git already holds the committed files, so a snapshot
 * lists only its commits and the files that may differ from them.
 */
export interface Snapshot {
  /** The work tree's top folder. */
  root: string;
  /** The repository's own, and one for each submodule or repository inside it. */
  bases: Base[];
  /** By path from the root, with `/`. */
  files: Map<string, FileState>;
}

export interface Base {
  /** Empty, or a nested repository's folder and a `/`. */
  prefix: string;
  gitDir: string;
  /** HEAD's commit, or the empty tree before the first one. */
  tree: string;
  /** False where git is told that the executable bit means nothing. */
  hasModes: boolean;
}

export interface FileState {
  /** `<mode> <object id>`, as git would name the file's bytes. Null when there is no such file. */
  id: string | null;
  /** Its inode, size and times. While these stay the same, so does its content. */
  stamp?: string;
  /** Its ctime, in milliseconds. */
  changedAt?: number;
  /** It changed so shortly before it was read that a further change could leave the stamp as it is. */
  isRecent?: boolean;
  /** Why its content was not read. The id is then made from the stamp. */
  unread?: string;
}

/** How long a look may still take. */
export interface Budget {
  /** In milliseconds since the epoch. */
  endsAt: number;
  seconds: number;
}

/** A look that cannot be finished. The message is a clause for a warning. */
export class LookError extends Error {}

export function budgetOf(seconds: number): Budget {
  return { endsAt: Date.now() + seconds * 1000, seconds };
}

export function overBudget({ seconds }: Budget): LookError {
  return new LookError(`a look took more than ${seconds} s`);
}

/** The milliseconds that are left. Throws when there are none. */
export function timeLeft(budget: Budget): number {
  const left = budget.endsAt - Date.now();
  if (left <= 0) throw overBudget(budget);
  return left;
}
