// The commands that run at the end of every turn. The build makes one script of them, for `precompiled.ts`.
import { HOST_NAMES } from '../hosts/index.js';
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

// The line that `init` installs needs no parser.
const [command, ...args] = process.argv.slice(2);
const isInstalledLine =
  command === 'hook' && args.length % 2 === 0 && args.every((arg, at) => at % 2 || /^--(?:data|host|event)$/.test(arg));
const flag = (name: string): string | undefined => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
if (isInstalledLine && !isTyped() && HOST_NAMES.includes(flag('--host') ?? 'claude-code'))
  void runHook({ data: flag('--data'), host: flag('--host'), event: flag('--event') });
else void parseAndRun();
