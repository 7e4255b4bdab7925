/** What the hooks saw of the workspace during one turn. It is plain data, so that a verdict can be replayed. */
export interface Observed {
  /** The top of the work tree, absolute. The paths below are relative to it, and parted by `/`. */
  root?: string;
  /** In order of time, from the turn's start to its stop. Empty when nothing was seen, and the transcript then decides. */
  looks: Sighting[];
  /** The text of files by content id. Secret, large and binary files have none. */
  texts: Record<string, string>;
  /** Files, and folders ending in `/`, that the looks do not cover. There and outside `root`, the transcript decides. */
  unseen: string[];
  runs: OwnRun[];
  /** What went wrong in looking, as whole sentences for the verdict. */
  warnings: string[];
}

/** One snapshot, as its difference from the one before. */
export interface Sighting {
  at: 'start' | 'before' | 'after' | 'stop';
  /** Milliseconds since the epoch. */
  time: number;
  /** The shell call that it was taken before or after. `id` is the one that the transcript gives the call. */
  call?: { id?: string; command: string };
  changed: ChangedFile[];
}

export interface ChangedFile {
  path: string;
  /** Content ids: equal ones name the same content and mode. `null` is a file that is not there. */
  before: string | null;
  after: string | null;
  /** When the file system says that it last changed. */
  time?: number;
}

/** A check that Proofgate itself ran on the tree of the last look. */
export interface OwnRun {
  command: string;
  /** Absolute. */
  cwd: string;
  exitCode: number;
  output: string;
  time: number;
}
