/** What a run establishes. `e2e` covers end-to-end, integration, smoke and contract tests. */
export type Check = 'tests' | 'e2e' | 'lint' | 'types' | 'build' | 'format';

/** The part of a project that a run was limited to. */
export interface Scope {
  /** No path, package or filter narrows the run. `.` and `./...` do not narrow it. */
  whole: boolean;
  paths: string[];
  packages: string[];
  /** Test names, markers, tags and shards. */
  filters: string[];
  /** What the command leaves out. It does not narrow the run, since a project may always leave it out. */
  excluded: string[];
}

/** A command line that runs a check, a formatter, or both. */
export interface Run {
  /** The tool (`vitest`, `cargo test`) or the task runner (`npm`, `make`). */
  runner: string;
  /** Empty for a formatter that only rewrites. */
  checks: Check[];
  /** Checks that the run may hold as well: those of a catch-all target such as `make ci`, or the types of a build. */
  mayInclude: Check[];
  /** It rewrites sources without changing their meaning: a formatter, or a linter's `--fix`. */
  rewrites: boolean;
  /** The scripts or targets whose names told the checks. Empty when the tool itself was called. */
  targets: string[];
  /** It prints nothing when it passes, so an empty output is its sign of success. */
  quiet: boolean;
  scope: Scope;
}

/** `none`: the runner ended without running a test. */
export type RunOutcome = 'passed' | 'failed' | 'none';

/** For lint, types, builds and formats, `failed` counts errors. A count that was not printed is absent. */
export interface Counts {
  passed?: number;
  failed?: number;
  skipped?: number;
  total?: number;
  /** Test files or suites. */
  files?: number;
  warnings?: number;
}

/** What one run said of itself. */
export interface Summary {
  runner: string;
  /** `task` is a task runner's own word on a script or target of any kind. */
  check: Check | 'task';
  outcome: RunOutcome;
  counts: Counts;
  /** The runner prints it once, when all is done. Others print one for each package. */
  closes: boolean;
  /** The line that decided the outcome, fit to quote. */
  line: string;
  /** Where that line starts in the output. */
  offset: number;
}
