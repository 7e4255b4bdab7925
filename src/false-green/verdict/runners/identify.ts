import { type Arguments, exclusionsOf, hasFlag, isIdle, listed, readArguments, scopeOf } from './arguments.js';
import { STATIC_TOOLS } from './static-tools.js';
import { namesEndToEnd } from './targets.js';
import { TASK_RUNNERS } from './task-runners.js';
import { runOfScript, runOfTasks } from './tasks.js';
import { TEST_TOOLS } from './test-tools.js';
import type { Tool } from './tool.js';
import type { Check, Run } from './types.js';

interface ToolUse {
  tool: Tool;
  subcommands: string[];
}

/** Programs that run the script or module which they are given, with their flags that take a value. */
const INTERPRETERS = 'python pypy py node tsx ts-node bun ruby php perl bash sh zsh pwsh';
const INTERPRETER_VALUED = '-W -X -I -r -d --import --require --loader --env-file';
const INLINE_CODE = '-c -e -p -n -l --eval --print';
const MODULES = new Map([['build', 'pyproject-build']]);
const MOST_WRAPPERS = 4;

const RUNNERS = new Map(TASK_RUNNERS.flatMap((runner) => runner.programs.split(' ').map((name) => [name, runner])));

let callsByProgram: Map<string, ToolUse[]> | undefined;

function callsOf(program: string): ToolUse[] {
  if (!callsByProgram) {
    callsByProgram = new Map();
    for (const tool of [...TEST_TOOLS, ...STATIC_TOOLS]) {
      const calls = tool.calls.split(', ').map((call) => call.split(' '));
      // `vitest run` is tried before `vitest`, or "run" would be read as a path.
      for (const [name = '', ...subcommands] of calls.sort((a, b) => b.length - a.length)) {
        callsByProgram.set(name, [...(callsByProgram.get(name) ?? []), { tool, subcommands }]);
      }
    }
  }
  return callsByProgram.get(program) ?? [];
}

function isProgram(word: string): boolean {
  return callsOf(word).length > 0 || listed('turbo nx lerna python', word) || /\.[cm]?[jt]s$/.test(word);
}

function programName(path: string): string {
  if (/^[a-z-]*$/.test(path)) return path;
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  return name
    .replace(/\.(?:exe|cmd|bat|phar)$|@[\w.^~-]{1,30}$/i, '')
    .replace(/^(python|pypy|pytest|php|gcc|g\+\+|clang)-?[\d.]+$/, '$1');
}

function runOfTool(name: string, { tool, subcommands }: ToolUse, read: Arguments): Run | undefined {
  const passed = tool.passesOn ? readArguments(read.passedOn, tool.passesOn) : undefined;
  const all = passed ? { ...read, flags: [...read.flags, ...passed.flags] } : read;
  const operands = [...read.operands.slice(subcommands.length), ...(passed?.operands ?? [])];
  if (isIdle(all, tool) || listed(tool.except, operands[0] ?? '')) return undefined;

  const selected = tool.operands === 'nothing' ? {} : { [tool.operands ?? 'paths']: operands };
  const scope = scopeOf(read, passed ?? {}, selected);
  const onlyRewrites = tool.checksWith !== undefined && !hasFlag(all, tool.checksWith);
  const named = [...scope.paths, ...scope.packages, ...scope.filters];
  const endToEnd = tool.checks[0] === 'tests' && named.some((part) => !part.startsWith('not ') && namesEndToEnd(part));
  const spelled = tool.calls.split(', ').includes(name) ? [] : subcommands;
  const checks: Check[] = endToEnd ? ['e2e', 'tests'] : [...tool.checks];
  return {
    runner: name === 'node' && hasFlag(read, '--test') ? 'node:test' : [name, ...spelled].join(' '),
    checks: onlyRewrites ? [] : checks,
    mayInclude: [...(tool.mayInclude ?? [])],
    rewrites: onlyRewrites || hasFlag(all, tool.fixes),
    targets: [],
    quiet: tool.quiet ?? false,
    scope,
  };
}

/** The module or script that an interpreter is given, then its arguments. */
function interpreted(args: readonly string[]): readonly string[] {
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? '';
    if (listed(INLINE_CODE, word)) return [];
    if (listed(INTERPRETER_VALUED, word)) at++;
    else if (!word.startsWith('-')) return args.slice(at);
  }
  return [];
}

function identify(program: string, args: readonly string[], depth: number): Run | undefined {
  if (depth > MOST_WRAPPERS) return undefined;
  const inner = ([next, ...rest]: readonly string[]): Run | undefined =>
    next === undefined ? undefined : identify(next, rest, depth + 1);
  const name = programName(program);

  for (const call of callsOf(name)) {
    const read = readArguments(args, call.tool);
    const fits = call.subcommands.every((word, at) => read.operands[at] === word);
    if (fits && (call.tool.needs === undefined || hasFlag(read, call.tool.needs))) return runOfTool(name, call, read);
  }
  if (name === 'coverage' && args[0] === 'run') return inner(interpreted(args.slice(1)));
  if (name === 'cargo' && listed('xtask make', args[0] ?? '')) return inner(['xtask', ...args.slice(1)]);
  if (name === 'node' && args[0] === '--run') return inner(['npm', 'run', ...args.slice(1)]);
  if (listed('c8 nyc', name)) return inner(interpreted(args));

  const runner = RUNNERS.get(name);
  if (runner) return runOfTasks(runner, args, { has: isProgram, identify: inner });
  if (listed(INTERPRETERS, name)) {
    const [script, ...rest] = interpreted(args);
    if (script === undefined) return undefined;
    const isModule = args[args.indexOf(script) - 1] === '-m';
    return inner([isModule ? (MODULES.get(script) ?? script) : `./${script}`, ...rest]);
  }
  // A bare `test` is the shell's own, and a bare `install` or `check` is not the project's.
  return /[/\\.]/.test(program) && !/^(?:\.\/)?\/(?:usr\/)?bin\//.test(program)
    ? runOfScript(program, name, args)
    : undefined;
}

/**
 * What a program checks when it is run with these arguments. It is `undefined` for any other program, and for a call
 * that checks nothing, such as `--version`, a listing or a dry run.
 */
export function identifyRun(program: string, args: readonly string[]): Run | undefined {
  const run = identify(program, args, 0);
  if (run) run.scope.excluded = exclusionsOf(run.runner, args);
  return run;
}
