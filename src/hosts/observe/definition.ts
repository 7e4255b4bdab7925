// A verify command runs outside the host's sandbox, so the agent must not be the one who says what it runs.

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { matchesWord } from '../../lib/glob.js';
import { isRecord } from '../../lib/record.js';
import { ANY_MANIFEST, MANIFESTS } from '../../permission/adapters/reviewer/inspections/manifests.js';
import { parseCommandLine, type ShellCommand } from '../../shell/index.js';
import { isInside } from '../../workspace/evidence/secrets.js';
import { covers, type Seen } from './observed.js';

interface Definition {
  /** The project's top folder. What lies above it is the user's own. */
  top: string;
  /** Globs of the names of its tools' manifests. */
  manifests: Set<string>;
  /** The manifests and scripts that it reads, whether or not they exist. */
  files: Set<string>;
  /** The lines that were followed, each with its folder. */
  followed: Set<string>;
}

const INTERPRETER = /^(?:(?:ba|da|z)?sh|source|\.|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|pwsh)$/;
/** With one of these an interpreter is a runner, and its operands are the tests. */
const RUNNER_WORDS = new Set(['-m', '--test', 'test']);
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun|run-s|run-p|npm-run-all)$/;
const RECIPES = /^(?:(?:GNU)?makefile|\.?justfile)$/i;

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_LINES = 1000;

/** A file that defines the command and has changed since the turn began, as a path from `cwd`. */
export function redefinedBy(
  { command, cwd }: { command: string; cwd: string },
  { top, seen, turnStart }: { top: string; seen: Seen; turnStart: number },
): string | undefined {
  const definition: Definition = { top, manifests: new Set(), files: new Set(), followed: new Set() };
  follow(definition, command, cwd);
  const { manifests, files } = definition;
  // A workspace's or an included manifest can be anywhere under the command's folder.
  const defines = (file: string): boolean =>
    [...files].some((own) => isInside(own, file)) || (isInside(cwd, file) && isNamed(manifests, basename(file)));
  const changed =
    netChanges(seen)
      .map((path) => join(top, path))
      .find(defines) ??
    [...files].find(
      (file) => !covers(seen, file) && (statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0) >= turnStart,
    );
  return changed && relative(cwd, changed);
}

function netChanges({ looks }: Seen): string[] {
  const changes = looks.flatMap(({ changed }) => changed);
  const last = new Map(changes.map(({ path, after }) => [path, after]));
  const first = new Map(changes.toReversed().map(({ path, before }) => [path, before]));
  return [...last].filter(([path, id]) => id !== first.get(path)).map(([path]) => path);
}

function isNamed(globs: Set<string>, name: string): boolean {
  return [...globs].some((glob) => matchesWord(glob, name));
}

function follow(definition: Definition, line: string, cwd: string): void {
  const key = `${cwd}\n${line}`;
  if (definition.followed.has(key) || definition.followed.size > MAX_LINES) return;
  const isOutermost = definition.followed.size === 0;
  definition.followed.add(key);
  for (const command of parseCommandLine(line, 'bash').commands) {
    const folder = resolve(cwd, command.cwd);
    addManifests(definition, command, folder, isOutermost);
    for (const script of scriptsOf(command)) {
      const file = resolve(folder, script);
      if (!isInside(definition.top, file) || statSync(file, { throwIfNoEntry: false })?.isDirectory()) continue;
      definition.files.add(file);
      const text = textOf(file);
      if (file.endsWith('.sh') || /^#!.*sh\b/.test(text)) follow(definition, text, folder);
    }
  }
}

/** The program, if it is named by its path, and the files that an interpreter is given. */
function scriptsOf({ name, program, argv }: ShellCommand): string[] {
  const isInterpreting = INTERPRETER.test(program) && !argv.some((word) => RUNNER_WORDS.has(word));
  const given = isInterpreting ? argv.find((word) => /^[^-].*\.\w+$|^[^-].*\//.test(word)) : undefined;
  const options = argv.filter((_, at) => /^(?:-f|--file|--config|--import|--require)$/.test(argv[at - 1] ?? ''));
  return [...(name.value.includes('/') ? [name.value] : []), ...(given ? [given] : []), ...options];
}

function addManifests(definition: Definition, command: ShellCommand, folder: string, isOutermost: boolean): void {
  const tools = [command.program, ...command.wrappers.map(({ name }) => name.replace(/ .*/, ''))];
  const known = MANIFESTS.filter((table) => table.tools.split(' ').some((tool) => tools.includes(tool)));
  const tables = known.length === 0 && isOutermost ? [ANY_MANIFEST] : known;
  const globs = new Set(tables.flatMap(({ defining, others = '' }) => `${defining} ${others}`.split(' ')));
  for (const glob of globs) definition.manifests.add(glob);
  for (let here = folder; globs.size > 0 && isInside(definition.top, here); here = dirname(here)) {
    for (const name of existsSync(here) ? readdirSync(here) : []) {
      if (!isNamed(globs, name)) continue;
      definition.files.add(join(here, name));
      for (const line of linesRun(join(here, name), command)) follow(definition, line, here);
    }
    if (here === definition.top) break;
  }
}

/** The shell lines in a manifest that this command may run. */
function linesRun(manifest: string, { program, argv }: ShellCommand): string[] {
  if (RECIPES.test(basename(manifest)))
    return [...textOf(manifest).matchAll(/^[\t ]+[@+-]*(\S.*)$/gm)].map(([, line = '']) => line);
  if (basename(manifest) !== 'package.json' || !PACKAGE_MANAGER.test(program)) return [];
  const words = argv.map((word) => (word === 't' ? 'test' : word));
  return Object.entries(packageScripts(manifest))
    .filter(([name]) => words.some((word) => ['', 'pre', 'post'].some((stage) => matchesWord(stage + word, name))))
    .map(([, line]) => String(line));
}

export function packageScripts(manifest: string): Record<string, unknown> {
  try {
    const { scripts } = JSON.parse(textOf(manifest)) as { scripts?: unknown };
    return isRecord(scripts) ? scripts : {};
  } catch {
    return {};
  }
}

export function textOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? new TextDecoder().decode(readFileSync(file)) : '';
}
