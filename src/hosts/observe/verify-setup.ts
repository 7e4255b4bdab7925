// What `init` does for `--verify`, `--verify-timeout` and `--no-verify`.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { parseCommandLine } from '../../shell/index.js';
import { longestSeconds } from '../../workspace/verify/once.js';
import { isInProject } from '../core/connections.js';
import { nearestFirst } from '../core/places.js';
import type { Change } from '../install/files.js';
import { packageScripts, textOf } from './definition.js';
import { readVerifyLists, type VerifyList, verifyFile } from './verify-commands.js';

export interface VerifyChoices {
  /** Commands to add to the list. False empties it. */
  verify?: string[] | false;
  verifyTimeout?: number;
}

const DEFAULT_TIMEOUT_SECONDS = 300;

/** The time that a Stop hook has when it runs nothing. */
const PLAIN_STOP_SECONDS = 60;

export const VERIFY_CAUTION =
  "A verify command runs the work tree's code, which the agent can edit, as you and outside the host's sandbox.";

/** The timeout that a Stop hook needs to outlast every run of a list. */
export function stopSecondsFor({ commands, timeoutSeconds }: VerifyList): number {
  return PLAIN_STOP_SECONDS + commands.length * longestSeconds(timeoutSeconds);
}

/** What is not chosen anew stays as it was. `stopSeconds` is for the list that will then be in force at `root`. */
export function planVerify(
  data: string,
  root: string | null,
  { verify, verifyTimeout }: VerifyChoices,
): { stopSeconds: number | undefined; change?: Change } {
  const lists = readVerifyLists(data);
  const old = lists.find((list) => list.root === root);
  const others = lists.filter((other) => other !== old);
  // The user's hooks serve every project, and a project without a list has the user's.
  const secondsFor = (own: VerifyList | undefined): number | undefined => {
    const served = root === null ? [own, ...others] : [own ?? nearestFirst(others, root)[0]];
    return Math.max(...served.map((list) => (list ? stopSecondsFor(list) : 0))) || undefined;
  };
  if (verify === undefined && verifyTimeout === undefined) return { stopSeconds: secondsFor(old) };
  const had = old?.commands ?? [];
  const commands = verify === false ? [] : [...new Set([...had, ...(verify ?? []).map(checkedCommand)])];
  if (commands.length === 0 && verifyTimeout !== undefined)
    throw new Error('--verify-timeout is about verify commands. Add one with --verify "npm test".');
  if (commands.length > 0 && root !== null && isInProject(data, root))
    throw new Error(
      `The data folder ${data} is inside the project, where the agent could add commands. Choose another with --data.`,
    );
  const timeoutSeconds = verifyTimeout ?? old?.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  const list = commands.length > 0 ? { root, commands, timeoutSeconds, path: process.env.PATH ?? '' } : undefined;
  const lines = [
    ...had.filter((command) => !commands.includes(command)).map((command) => `- verify: ${command}`),
    ...commands.filter((command) => !had.includes(command)).map((command) => `+ verify: ${command}`),
    ...(list && timeoutSeconds !== old?.timeoutSeconds ? [`${old ? '~' : '+'} each may take ${timeoutSeconds} s`] : []),
    ...(list && old && list.path !== old.path ? ['~ the PATH that they run with'] : []),
  ];
  if (lines.length === 0) return { stopSeconds: secondsFor(list) };
  const all = [...others, ...(list ? [list] : [])];
  const text = all.length > 0 ? `${JSON.stringify(all, null, 2)}\n` : undefined;
  return { stopSeconds: secondsFor(list), change: { path: verifyFile(data), text, lines } };
}

/** With a variable or a substitution, what it runs could not be told from its definition. */
function checkedCommand(line: string): string {
  const { parsed, commands } = parseCommandLine(line, 'bash');
  if (parsed && commands.length > 0 && !/[$`]/.test(line)) return line.trim();
  throw new Error(
    `--verify takes a plain command, such as "npm test", with no variable or substitution. This is not one: "${line}"`,
  );
}

const CHECK_NAMES = ['test', 'lint', 'typecheck', 'type-check', 'check', 'build'];
const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };

/** A manifest, what it must hold, and the check that it then stands for. */
const TOOL_CHECKS: [file: string, holds: RegExp, command: string][] = [
  ['Cargo.toml', /\[(?:package|workspace)]/, 'cargo test'],
  ['go.mod', /^module /m, 'go test ./...'],
  ['pyproject.toml', /pytest/, 'pytest'],
  ['pytest.ini', /\[pytest]/, 'pytest'],
  ['pyproject.toml', /\[tool\.ruff/, 'ruff check'],
  ['pyproject.toml', /\[tool\.mypy/, 'mypy .'],
  ['pom.xml', /<project/, 'mvn test'],
  ['gradlew', /\S/, './gradlew test'],
  ['Gemfile', /rspec/, 'bundle exec rspec'],
  ['mix.exs', /\S/, 'mix test'],
  ['composer.json', /"test"\s*:/, 'composer test'],
];

/** The checks that a project's manifests name. */
export function checksNamedIn(root: string): string[] {
  const text = (file: string): string => textOf(join(root, file));
  const scripts = packageScripts(join(root, 'package.json'));
  const manager = Object.entries(LOCK_FILES).find(([file]) => existsSync(join(root, file)))?.[1] ?? 'npm';
  const targets = (tool: string, file: string): string[] =>
    CHECK_NAMES.filter((name) => new RegExp(`^${name}:`, 'm').test(text(file))).map((name) => `${tool} ${name}`);
  return [
    ...new Set([
      ...CHECK_NAMES.filter((name) => name in scripts && !/no test specified/.test(String(scripts[name]))).map(
        (name) => (name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`),
      ),
      ...targets('make', 'Makefile'),
      ...targets('just', 'justfile'),
      ...TOOL_CHECKS.filter(([file, holds]) => holds.test(text(file))).map(([, , command]) => command),
    ]),
  ];
}

/** On a terminal, asks about each check of a project that has no list yet. Only a yes adds one. */
export async function offerChecks(data: string, root: string): Promise<string[] | undefined> {
  const isAsked = process.stdin.isTTY && process.stdout.isTTY && !isInProject(data, root);
  const checks = isAsked && readVerifyLists(data).every((list) => list.root !== root) ? checksNamedIn(root) : [];
  if (checks.length === 0) return undefined;
  console.log(
    `When the agent claims a check that it did not run, Proofgate can run it instead of blocking.\n${VERIFY_CAUTION}`,
  );
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const chosen: string[] = [];
  try {
    for (const check of checks)
      if (/^y(?:es)?$/i.test((await terminal.question(`Verify with "${check}"? [y/N] `)).trim())) chosen.push(check);
  } finally {
    terminal.close();
  }
  return chosen.length > 0 ? chosen : undefined;
}
