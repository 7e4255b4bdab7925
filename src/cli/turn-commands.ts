// The commands that run at the end of every turn. The build makes one script of them, for `precompiled.ts`.
import { POLICIES } from '../contract/vocabulary.js';
import { HOST_NAMES } from '../hosts/index.js';
import type { CheckFlags } from './check/run.js';
import { isTyped } from './hook/input.js';
import { runHook } from './hook/run.js';

async function parseAndRun(): Promise<void> {
  const [{ runProgram }, { addCheckCommand }, { addHookCommand }] = await Promise.all([
    import('./program.js'),
    import('./check/command.js'),
    import('./hook/command.js'),
  ]);
  await runProgram([addCheckCommand, addHookCommand]);
}

async function checkFile(file: string, flags: CheckFlags): Promise<void> {
  const [{ runReporting }, { check }] = await Promise.all([import('./faults.js'), import('./check/run.js')]);
  await runReporting(async () => (process.exitCode = await check(file, flags)));
}

// The line that `init` installs needs no parser, and nor does the plain check of a file.
const [command, ...args] = process.argv.slice(2);
const isInstalledLine =
  command === 'hook' && args.length % 2 === 0 && args.every((arg, at) => at % 2 || /^--(?:data|host|event)$/.test(arg));
const flag = (name: string): string | undefined => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const [file = '-', ...options] = args;
const policy = POLICIES.find((name) => options.length === 2 && options[0] === '--policy' && options[1] === name);
if (command === 'check' && !file.startsWith('-') && (policy || options.length === 0)) void checkFile(file, { policy });
else if (isInstalledLine && !isTyped() && HOST_NAMES.includes(flag('--host') ?? 'claude-code'))
  void runHook({ data: flag('--data'), host: flag('--host'), event: flag('--event') });
else void parseAndRun();
