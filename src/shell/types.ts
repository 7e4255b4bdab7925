export interface Word {
  /** Without quotes, and with known variables filled in. What is not known stays as written: `$OUT/a.log`, `~/x`. */
  value: string;
  /** A word with both a glob and an expansion is an `expansion`. So is one that starts with `~`. */
  kind: 'literal' | 'glob' | 'expansion';
  /** As written. */
  text: string;
}

export interface Variable {
  name: string;
  value: Word;
}

export interface Redirect {
  operator: '>' | '>>' | '>|' | '&>' | '&>>' | '>&' | '<' | '<>' | '<&' | '<<' | '<<<';
  /** The number before the operator, where there is one. */
  descriptor: number | undefined;
  /** A file or a descriptor; for `<<` and `<<<`, the text. */
  target: Word;
}

export interface FileWrite {
  /** Joined to the command's `cwd`. It can be a folder, and is `.` with the kind `expansion` when no file is named. */
  path: string;
  kind: Word['kind'];
  /** `write` creates or replaces. `touch` changes no content: `touch`, `mkdir`, `chmod`. */
  action: 'write' | 'append' | 'edit' | 'delete' | 'touch';
  /** `redirect`, or the program that writes. */
  via: string;
  /** What is written, where the line holds it: a here-document, or the words of `echo`. */
  text?: string;
  /** The source of a copy, move or link. */
  from?: string;
}

/** A program that only runs another: `sudo`, `timeout`, `npx`, `uv run`, `docker exec`, `ssh`, `bash`. */
export interface Wrapper {
  name: string;
  /** Its own options and operands. */
  args: string[];
  /** The host, container, service or pod, when the command runs somewhere else. */
  host?: string;
  /** All the words of its call, from its name as given to the end of the command that it runs. */
  call: readonly Word[];
}

/** Why a command could fail while the line exits with 0. */
export type Concealment =
  'pipe' | 'or' | 'sequence' | 'negation' | 'background' | 'condition' | 'loop' | 'substitution' | 'unparsed';

export interface ShellCommand {
  /** The bare name behind all wrappers: `jest` for `npx jest@29` and for `./bin/jest.cmd`. Empty for `A=1` or `> file`. */
  program: string;
  /** The program as it was named, with its path. */
  name: Word;
  args: Word[];
  /** The `value` of each of `args`. */
  argv: string[];
  /** The source of the simple command, with its wrappers. Inside `bash -c` or `ssh`, the inner command alone. */
  text: string;
  /** Assignments in front of it or of its wrappers. */
  env: Variable[];
  /** Outermost first. */
  wrappers: Wrapper[];
  /** The innermost wrapper's host. When it is set, `cwd` and the program's own writes are over there. */
  host: string | undefined;
  /** Its own, after those of the groups around it. */
  redirects: Redirect[];
  /** The text on its standard input: a here-document, a here-string, or one that `cat` or `echo` pipes in. */
  input: string | undefined;
  writes: FileWrite[];
  /** Where earlier `cd`s put it: `.` at first, else relative to where the line starts, absolute, or like `~/x`. */
  cwd: string;
  /** False when a `cd` went to an unknown place or may have been skipped, so that `cwd` is a best guess. */
  cwdKnown: boolean;
  /** If it failed, the line would exit with a failure. */
  statusVisible: boolean;
  hiddenBy: Concealment | undefined;
  /** What joins it to the command before it. A new line and `&` count as `;`. */
  after: '&&' | '||' | '|' | ';' | undefined;
  /** It is in a branch or a loop, or follows `||`, so it may not have run even though nothing failed. */
  conditional: boolean;
  background: boolean;
  /** It is inside `$(…)` or `<(…)`, so its output is captured. It is listed before the command that holds it. */
  captured: boolean;
  /** The next stage of its pipeline. */
  pipedInto: ShellCommand | undefined;
}

/** Syntax beyond plain words, assignments, `$?`, redirects, pipes and lists. */
export type Feature =
  | 'substitution'
  | 'variable'
  | 'arithmetic'
  | 'braces'
  | 'escapes'
  | 'extended-glob'
  | 'control'
  | 'function'
  | 'group'
  | 'background'
  | 'powershell';

export interface CommandLine {
  /** In the order in which they start. A loop's body is listed once, and a function's at each call. */
  commands: ShellCommand[];
  /** When false, `commands` is a best effort that may lack some, and no status is visible. Unknown is never safe. */
  parsed: boolean;
  /** Why it was not parsed. */
  problem: string | undefined;
  /** It was not parsed because it is past a limit, though a shell would run it. */
  cut: boolean;
  features: ReadonlySet<Feature>;
}
