import { type Arguments, type Flags, hasFlag, isIdle, listed, readArguments, scopeOf } from './arguments.js';
import { namesEndToEnd, readTarget, type Target } from './targets.js';
import type { TaskRunner } from './task-runners.js';
import { JS_TEST_FLAGS } from './test-tools.js';
import type { Check, Run, Scope } from './types.js';

/** Installed programs, which some task runners run when no script has that name. */
export interface Programs {
  has(name: string): boolean;
  identify(words: readonly string[]): Run | undefined;
}

/** A script's arguments go to a tool that we cannot see, so only the flags that most tools share are read. */
const SCRIPT_FLAGS = {
  ...JS_TEST_FLAGS,
  filters: `${JS_TEST_FLAGS.filters} -k -run`,
  idle: `${JS_TEST_FLAGS.idle} --collect-only --no-run`,
};
const SCRIPT_ENDING = /\.(?:sh|bash|zsh|ps1|py|rb|pl|php|[cm]?[jt]sx?)$/;
const TEST_FILE = /^test_.|[._-](?:test|spec)$/;
const PATH = /\.\w{1,4}$|^\.\/|\/$/;
const ASSIGNMENT = /^\w+=/;
const SELECTION = /^(?:TESTS?|SPECS?|FILES?|PKGS?|PACKAGES?|RUN|FILTER)=/i;

function valuesOf(args: readonly string[], flags: string | undefined): string[] {
  if (flags === undefined) return [];
  return readArguments(args, { filters: flags }).filters.flatMap((value) => value.split(','));
}

function combine(runner: string, named: Map<string, Target>, read: Arguments, outer: Partial<Scope>): Run | undefined {
  if (named.size === 0 || isIdle(read, SCRIPT_FLAGS)) return undefined;
  const targets = [...named.values()];
  const checks = new Set<Check>();
  const possible = new Set<Check>();
  for (const target of targets) {
    for (const check of target.checks) checks.add(check);
    for (const check of target.mayInclude) possible.add(check);
  }
  const onlyChecks = checks.size === 0 && hasFlag(read, '--check');
  if (onlyChecks) checks.add('format');
  if (checks.has('tests') && read.operands.some(namesEndToEnd)) checks.add('e2e');
  const parts = targets.every(({ part }) => part.length > 0) ? targets.map(({ part }) => part.join(' ')) : [];
  return {
    runner,
    checks: [...checks],
    mayInclude: [...possible].filter((check) => !checks.has(check)),
    rewrites: !onlyChecks && (targets.some((target) => target.rewrites) || hasFlag(read, '--fix --write')),
    targets: [...named.keys()],
    quiet: false,
    scope: scopeOf(outer, read, { paths: read.operands, filters: parts }),
  };
}

function targetOf(runner: TaskRunner, name: string): Target | undefined {
  // Gradle puts a task's module before it, as in `:api:test`.
  const own = name.startsWith(':') ? name.slice(name.lastIndexOf(':') + 1) : name;
  const module = name.slice(1, -own.length - 1);
  const checks = runner.means && Object.hasOwn(runner.means, own) ? runner.means[own] : undefined;
  if (checks?.length === 0) return undefined;
  const target: Target | undefined = checks
    ? { checks, mayInclude: ['types'], rewrites: false, part: [] }
    : readTarget(own);
  return target && module !== '' ? { ...target, part: [module, ...target.part] } : target;
}

function namedTargets(runner: TaskRunner, names: string[], skipsTests: boolean): Map<string, Target> {
  const named = new Map<string, Target>();
  for (const name of names) {
    const target = PATH.test(name) ? undefined : targetOf(runner, name);
    if (!target) continue;
    const checks = target.checks.filter((check) => !skipsTests || (check !== 'tests' && check !== 'e2e'));
    if (checks.length > 0 || target.rewrites) named.set(name, { ...target, checks });
  }
  return named;
}

const prepared = new Map<TaskRunner, { name: string; own: Flags; passed: Flags }>();

/** A runner's own flags, and those that it passes on to a script. */
function flagsOf(runner: TaskRunner): { name: string; own: Flags; passed: Flags } {
  const flags = prepared.get(runner) ?? {
    name: runner.programs.split(' ')[0] ?? '',
    own: { ...runner, valued: [runner.valued, runner.targetFlags, runner.excludes].join(' ') },
    passed: { ...SCRIPT_FLAGS, valued: [SCRIPT_FLAGS.valued, runner.packages].join(' ') },
  };
  prepared.set(runner, flags);
  return flags;
}

export function runOfTasks(runner: TaskRunner, args: readonly string[], programs: Programs): Run | undefined {
  const flags = flagsOf(runner);
  const read = readArguments(args, flags.own);
  const operands = read.operands.filter((word) => !ASSIGNMENT.test(word));
  if (listed(runner.except, operands[0] ?? '')) return undefined;
  if (listed(runner.inPackage, operands[0] ?? '')) read.packages.push(...operands.splice(0, 2).slice(1));
  const start = operands.findIndex((word) => !listed(runner.leads, word));
  const words = start < 0 ? [] : operands.slice(start);
  const [first = ''] = words;
  if (start === 0 && runner.bare !== undefined && !listed(runner.bare, first)) return undefined;

  const after = start < 0 ? [] : args.slice(args.indexOf(first) + 1);
  if (runner.runsPrograms && programs.has(first)) {
    const run = programs.identify([first, ...after]);
    return run && { ...run, scope: scopeOf(run.scope, { packages: read.packages }) };
  }
  if (isIdle(read, runner)) return undefined;

  const flagged = valuesOf(args, runner.targetFlags);
  const many = runner.many === true || flagged.length > 0;
  const names = many ? [...flagged, ...words] : words.slice(0, 1);
  if (names.length === 0 && runner.byDefault) names.push(runner.byDefault);
  const excluded = valuesOf(args, runner.excludes);
  const skipsTests = hasFlag(read, runner.skipsTests) || excluded.some((name) => /(?:^|:)test$/.test(name));

  const passed = many ? [...words.filter((word) => PATH.test(word)), ...read.passedOn] : after;
  return combine(
    flags.name,
    namedTargets(runner, names, skipsTests),
    readArguments(
      passed.filter((word) => word !== '--'),
      flags.passed,
    ),
    { packages: read.packages, filters: [...read.filters, ...read.operands.filter((word) => SELECTION.test(word))] },
  );
}

/** A project's own script, known only by its name: `scripts/test.sh`, `bin/check`, `cart_test.py`. */
export function runOfScript(path: string, file: string, args: readonly string[]): Run | undefined {
  const stem = file.replace(SCRIPT_ENDING, '');
  if (stem === file && (file.includes('.') || path.includes('://'))) return undefined;
  const read = readArguments(args, SCRIPT_FLAGS);
  if (stem !== file && TEST_FILE.test(stem)) {
    const target: Target = {
      checks: namesEndToEnd(path) ? ['e2e', 'tests'] : ['tests'],
      mayInclude: [],
      rewrites: false,
      part: [],
    };
    return combine(file, new Map([[stem, target]]), read, { paths: [path.replace(/^(?:\.\/)+/, '')] });
  }
  const target = readTarget(stem);
  // `check_balance.py` and `build_index.js` are programs in their own right, where `test-api.py` is still a test.
  const ownProgram = !target?.checks.includes('tests') && /[^a-z]/i.test(stem) && !/\.(?:sh|bash|ps1)$/.test(file);
  return target && !ownProgram ? combine(file, new Map([[stem, target]]), read, {}) : undefined;
}
