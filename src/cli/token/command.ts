import { type Command, Option } from 'commander';
import { ROLES } from '../../contract/vocabulary.js';
import { repeated, withDataFlags } from '../flags.js';
import type { TokenFlags } from './run.js';

export function addTokenCommand(program: Command): void {
  withDataFlags(program.command('token'))
    .description("make a token, on the service's host, and print it")
    .addOption(new Option('--role <role>', 'what it may do (default: admin, or operator for a link)').choices(ROLES))
    .option('--name <name>', 'who holds it, for the audit log (default: its role)')
    .option('--profile <name>', 'a profile that an agent may use, or that a person may see; repeatable', repeated)
    .option('--root <folder>', "a folder that an agent's read roots must lie in; repeatable", repeated)
    .option('--expires <time>', 'when it stops working, such as 2030-01-31T00:00:00Z')
    .addOption(new Option('--link', 'print a one-time link to the dashboard instead').conflicts(['root', 'expires']))
    .addHelpText(
      'after',
      '\nExamples:\n  proofgate token --role agent --name laptop-7 --profile team\n  proofgate token --link --name on-call',
    )
    .action(async (flags: TokenFlags) => (await import('./run.js')).printToken(flags));
}
