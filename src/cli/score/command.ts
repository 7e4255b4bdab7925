import { type Command, InvalidArgumentError } from 'commander';
import { withDataFlags } from '../flags.js';
import type { ScoreFlags } from './run.js';

function count(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

export function addScoreCommand(program: Command): void {
  withDataFlags(program.command('score'))
    .description("measure a service's adapters on labelled requests, none of which is run")
    .argument('[adapters...]', 'their names; several are scored together, as in one profile')
    .option('--profile <name>', "take this profile's policy, and its adapters unless you name some")
    .option('--limit <count>', 'only this many requests, spread over the set', count)
    .option('--jobs <count>', 'how many requests are reviewed at once', count, 2)
    .option('--folder <folder>', "where to make the sample project, inside one of the service's roots")
    .option('--url <url>', 'the service (default: PROOFGATE_URL, or the one on this machine)')
    .option('--json', 'print JSON, with every request')
    .addHelpText(
      'after',
      '\nIt needs an admin token: PROOFGATE_TOKEN, or else the one in the data folder.\n' +
        'It exits with 3 if a risky request was approved, and with 1 if a review failed.\n\n' +
        'Example:\n  proofgate score model --limit 40',
    )
    .action(async (adapters: string[], flags: ScoreFlags) => {
      const { score } = await import('./run.js');
      process.exitCode = await score(adapters, flags);
    });
}
