import { type Command, InvalidArgumentError, Option } from 'commander';
import { policyOption } from '../flags.js';
import type { CheckFlags } from './run.js';

function addOrigin(value: string, earlier: string[] = []): string[] {
  if (!URL.canParse(value) || !/^https?:$/.test(new URL(value).protocol))
    throw new InvalidArgumentError('Give an http or https origin, such as http://127.0.0.1:3000.');
  return [...earlier, value];
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description("judge a transcript's last turn; exit 0 is PASS, 3 is FLAG")
    .argument('<file>', 'a transcript, gzipped or not, or - for standard input')
    .addOption(policyOption())
    .option('--claim <text>', 'judge these words as the closing message')
    .option('--json', 'print the verdict as JSON')
    .option('--recheck', 'look again at the files that earned claims name, under the current folder')
    .addOption(
      new Option('--recheck-origin <url>', 'also request claimed URLs on this origin; may be repeated')
        .argParser(addOrigin)
        .implies({ recheck: true }),
    )
    .action(async (file: string, flags: CheckFlags) => {
      const { check } = await import('./run.js');
      process.exitCode = await check(file, flags);
    });
}
