import { LimitError, type Syntax } from './syntax.js';
import type { Concealment, Feature, Redirect, ShellCommand, Variable, Wrapper } from './types.js';

/** What is collected over the whole line. */
export interface Reading {
  commands: ShellCommand[];
  features: Set<Feature>;
  problem: string | undefined;
  /** The operator that the next command follows. */
  after: ShellCommand['after'];
  /** Variables, functions and second parses can multiply a line's size, so all of them draw on this. */
  budget: number;
}

/** What one shell process remembers. A subshell starts with a copy, so the maps are replaced and never changed. */
export interface Shell {
  cwd: string;
  cwdKnown: boolean;
  previousCwd: string | undefined;
  /** The folders that `pushd` left, the latest last. */
  folders: readonly string[];
  variables: ReadonlyMap<string, string>;
  /** The command whose status `$?`, or a variable set from it, holds. */
  statuses: ReadonlyMap<string, ShellCommand>;
  functions: ReadonlyMap<string, { body: Syntax.Function['body']; source: string }>;
  errexit: boolean;
  pipefail: boolean;
}

/** Where in the line a piece of syntax stands. */
export interface Place {
  reading: Reading;
  shell: Shell;
  source: string;
  depth: number;
  /** Why a failing status that is returned from here does not reach the line's. */
  hiddenBy: Concealment | undefined;
  /** The same, for this shell process exiting with a failure. */
  exitHiddenBy: Concealment | undefined;
  /** The status is tested, so `set -e` does not act on it. */
  tested: boolean;
  conditional: boolean;
  background: boolean;
  captured: boolean;
  wrappers: Wrapper[];
  env: Variable[];
  redirects: Redirect[];
  /** The text that the previous stage pipes in. */
  input: string | undefined;
  /** Reads nested syntax. It is passed along so that words and commands need not import the walk that calls them. */
  walk: (node: Syntax.SyntaxNode, place: Place) => void;
}

const MAX_REMEMBERED = 128;

export function newShell(cwd = '.', cwdKnown = true): Shell {
  return {
    cwd,
    cwdKnown,
    previousCwd: undefined,
    folders: [],
    variables: new Map(),
    statuses: new Map(),
    functions: new Map(),
    errexit: false,
    pipefail: false,
  };
}

/** A copy of the map with one entry set, or forgotten. */
export function remember<T>(map: ReadonlyMap<string, T>, name: string, value: T | undefined): ReadonlyMap<string, T> {
  if (value === undefined && !map.has(name)) return map;
  const copy = new Map(map);
  copy.delete(name);
  if (value !== undefined && copy.size < MAX_REMEMBERED) copy.set(name, value);
  return copy;
}

export function spend(reading: Reading, amount: number): void {
  reading.budget -= amount;
  if (reading.budget < 0) throw new LimitError('it expands to too much text');
}

/** Why a failure here is not the line's, given that `set -e` turns it into an exit. */
export function concealment({ shell, tested, hiddenBy, exitHiddenBy }: Place): Concealment | undefined {
  return shell.errexit && !tested && exitHiddenBy === undefined ? undefined : hiddenBy;
}

/** Field by field, since Node 20 gives each spread of a spread a shape of its own, which slows all code that reads it. */
export function within(place: Place, changes?: Partial<Place>): Place {
  const { reading, shell, source, depth, hiddenBy, exitHiddenBy, tested, conditional, background, captured } = place;
  const { wrappers, env, redirects, input, walk } = place;
  // biome-ignore format: a list of names
  const copy = {
    reading, shell, source, depth, hiddenBy, exitHiddenBy, tested, conditional, background, captured,
    wrappers, env, redirects, input, walk,
  };
  return Object.assign(copy, changes);
}

export function inSubshell(place: Place, hiddenBy = concealment(place)): Place {
  const { cwd, cwdKnown, previousCwd, folders, variables, statuses, functions, errexit, pipefail } = place.shell;
  const shell = { cwd, cwdKnown, previousCwd, folders, variables, statuses, functions, errexit, pipefail };
  return within(place, { shell, hiddenBy, exitHiddenBy: hiddenBy });
}
