export type EntryType = 'file' | 'directory' | 'symlink' | 'other';

/** `path` is where the request led, relative to the read root. */
type Found<Fields> = { path: string } & ({ exists: false } | ({ exists: true } & Fields));

/** `omitted` counts what the secret rules or the access verifier kept out. */
interface Filtered {
  omitted: number;
}

type InRepository<Fields> =
  { repository: false; reason: 'not_a_repository' | 'git_not_installed' } | ({ repository: true } & Fields);

export interface EvidenceResults {
  'fs.stat': Found<{ type: EntryType; size: number; mode: string; links: number; modifiedAt: string }>;
  'fs.read': Found<{ type: EntryType; size: number; offset: number; encoding: 'utf8' | 'base64'; content: string }>;
  'fs.list': Found<Filtered & { entries: { name: string; type: EntryType }[] }>;
  /** `omittedHidden` is how many of the omitted have a name that starts with a dot. */
  'fs.glob': Found<Filtered & { matches: string[]; omittedHidden: number }>;
  'fs.grep': Found<Filtered & { matches: { path: string; line: number; text: string }[] }>;
  'git.status': InRepository<
    Filtered & {
      clean: boolean;
      /** `status` is git's two-letter short status. */
      entries: { path: string; status: string }[];
      /** Running git here could run a program that the repository names. */
      configuresPrograms: boolean;
      /** The read root is the repository's top folder. */
      isTop: boolean;
    }
  >;
  'git.branch': InRepository<{ branch: string | null; head: string | null; upstream: string | null }>;
  'git.remotes': InRepository<{ remotes: { name: string; url: string | null; pushUrls: string[] }[] }>;
  /** `restorable`, given with `path`: all that is there is tracked and matches HEAD. */
  'git.diff': InRepository<Filtered & { diff: string; files: string[]; restorable?: boolean }>;
}
