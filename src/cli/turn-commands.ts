// The commands that run at the end of every turn. The build makes one script of them, for `precompiled.ts`.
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
const [command, flag, data, ...rest] = process.argv.slice(2);
const isInstalledLine = command === 'hook' && flag === '--data' && data && rest.length === 0 && !process.stdin.isTTY;
void (isInstalledLine ? runHook({ data }) : parseAndRun());
