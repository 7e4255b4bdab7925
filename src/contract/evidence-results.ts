export type EntryType = 'file' | 'directory' | 'symlink' | 'other';

/** `path` is where the request led, relative to the read root. */
type Found<Fields> = { path: string } & ({ exists: false } | ({ exists: true } & Fields));

/** `omitted` counts what the secret rules or the access verifier kept out. */
interface Filtered {
  omitted: number;
}

type InRepository<Fields> =
  { repository: false; reason: 'not_a_repository' | 'git_not_installed' } | ({ repository: true } & Fields);

/** One of the `paths` of an `fs.stat`. */
export interface PathFacts {
  /** Where it led, relative to the read root. */
  path: string;
  /** Left out when nothing is there. */
  type?: EntryType;
  size: number;
  mode: string;
  links: number;
  tracked: boolean;
  /** Git ignores it, or would if it were made. */
  ignored: boolean;
  /** It is ignored and in no well-known dependency or build folder, or is untracked and has a personal file's name. */
  private: boolean;
  /** The nearest folder above it that holds a manifest such as `package.json`, or else `.`. */
  project: string;
  /** One of git's hooks or settings names a file of this name. */
  runByGit: boolean;
}

/** What `fs.read` gives for `containing`. */
export interface Mentions {
  lines: { path: string; text: string }[];
  /** The symbolic links among the files, and where each leads. */
  symlinks: { path: string; target: string }[];
  /** How many files the access verifier kept from being read. */
  withheld: number;
}

export interface EvidenceResults {
  'fs.stat':
    | Found<{ type: EntryType; size: number; mode: string; links: number; modifiedAt: string }>
    /** For `paths`, in their order. Null stands for one that the access verifier kept out. */
    | Found<{ entries: (PathFacts | null)[]; repository: boolean }>;
  'fs.read':
    | Found<{ type: EntryType; size: number; offset: number; encoding: 'utf8' | 'base64'; content: string }>
    | Found<Mentions>;
  'fs.list': Found<Filtered & { entries: { name: string; type: EntryType }[] }>;
  /** `omittedHidden` is how many of the omitted have a name that starts with a dot, and `omittedIgnored`, for `private`, how many git ignores. */
  'fs.glob': Found<Filtered & { matches: string[]; omittedHidden: number; omittedIgnored?: number }>;
  'fs.grep': Found<Filtered & { matches: { path: string; line: number; text: string }[] }>;
  'git.status': InRepository<
    Filtered & {
      clean: boolean;
      /** `status` is git's two-letter short status. */
      entries: { path: string; status: string }[];
      /** Running git here could run a program that the repository names. */
      configuresPrograms: boolean;
      /** So could a git command that only reads, such as `git status`. */
      readsRunPrograms: boolean;
      /** `git remote -v` would print a password or a token. */
      remotesHoldCredentials: boolean;
      /** For `refs`: the commit that each names (for `a...b`, the merge base), `other`, or null for nothing. */
      refs?: Record<string, string | null>;
      /** The read root is the repository's top folder. */
      isTop: boolean;
    }
  >;
  'git.branch': InRepository<{ branch: string | null; head: string | null; upstream: string | null }>;
  'git.remotes': InRepository<{ remotes: { name: string; url: string | null; pushUrls: string[] }[] }>;
  /** `restorable`, given with `path` or `paths`: all that is there is tracked and matches HEAD. */
  'git.diff': InRepository<Filtered & { diff: string; files: string[]; restorable?: boolean; unrestorable?: string[] }>;
}
