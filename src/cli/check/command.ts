import { type Command, InvalidArgumentError, Option } from 'commander';
import { DATA_HELP, policyOption } from '../flags.js';
import { FORMATS } from './formats/report.js';
import type { CheckFlags } from './run.js';

function addOrigin(value: string, earlier: string[] = []): string[] {
  if (!URL.canParse(value) || !/^https?:$/.test(new URL(value).protocol))
    throw new InvalidArgumentError('Give an http or https origin, such as http://127.0.0.1:3000.');
  return [...earlier, value];
}

const EXAMPLES = `
Examples:
  proofgate check session.jsonl --policy coding
  claude -p "Fix the cart total" && proofgate check --last --format github`;

export function formatOption(): Option {
  return new Option('--format <format>', 'how to print the result (default: text)').choices(FORMATS).conflicts('json');
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description("judge a transcript's last turn; exit 0 is PASS, 3 is FLAG")
    .argument('[file]', 'a transcript, gzipped or not, or - for standard input')
    .option('--last', "judge this project's latest turn, with what the hooks observed")
    .addOption(
      new Option('--turn <turn>', '`answered` judges the last turn in which the agent said something')
        .choices(['last', 'answered'])
        .conflicts('last'),
    )
    .addOption(policyOption())
    .option('--claim <text>', 'judge these words as the closing message')
    .addOption(formatOption())
    .option('--json', 'the same as --format json')
    .option('--recheck', 'look again at the files that earned claims name, under the current folder')
    .addOption(
      new Option('--recheck-origin <url>', 'also request claimed URLs on this origin; may be repeated')
        .argParser(addOrigin)
        .implies({ recheck: true }),
    )
    .option('--data <dir>', `with --last: ${DATA_HELP}`)
    .addHelpText('after', EXAMPLES)
    .action(async (file: string | undefined, flags: CheckFlags) => {
      const { check } = await import('./run.js');
      process.exitCode = await check(file, flags);
    });
}
