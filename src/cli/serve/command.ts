import { type Command, Option } from 'commander';
import type { Flags } from '../../config/load.js';
import type { TokenFlags } from '../token/run.js';

/** The flags that say which service's data a command on the host works on. */
export function withDataFlags(command: Command): Command {
  return command
    .option('--data <folder>', "the data folder (default: proofgate in the user's state folder)")
    .option('--config <file>', 'a YAML config file');
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addServiceCommands(program: Command): void {
  withDataFlags(program.command('serve'))
    .description('run the service')
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <port>', 'the port to listen on (default: 7433)')
    .option(
      '--root <folder>',
      "a folder that sessions' read roots may lie in; repeatable (default: this one)",
      repeated,
    )
    .action(async (flags: Flags) => (await import('./run.js')).serve(flags));

  withDataFlags(program.command('token'))
    .description("make a token, on the service's host, and print it")
    .addOption(
      new Option('--role <role>', 'what it may do').choices(['admin', 'operator', 'agent', 'viewer']).default('admin'),
    )
    .option('--name <name>', 'who holds it, for the audit log (default: its role)')
    .option('--profile <name>', "a profile that an agent's sessions may choose; repeatable", repeated)
    .option('--root <folder>', "a folder that an agent's read roots must lie in; repeatable", repeated)
    .option('--expires <time>', 'when it stops working, such as 2030-01-31T00:00:00Z')
    .addOption(
      new Option('--link', 'print a one-time link to the dashboard instead').conflicts([
        'name',
        'profile',
        'root',
        'expires',
      ]),
    )
    .action(async (flags: TokenFlags) => (await import('../token/run.js')).printToken(flags));

  withDataFlags(program.command('backup'))
    .description('copy the SQLite database to a new file, even while it is served')
    .argument('<file>')
    .action(async (file: string, flags: Flags) => {
      (await import('../../operations/backup.js')).backup(await sqliteFolder(flags), file);
      console.log(`Backed up to ${file}.`);
    });

  withDataFlags(program.command('restore'))
    .description('put a backup into a data folder that has no database')
    .argument('<file>')
    .action(async (file: string, flags: Flags) => {
      const data = await sqliteFolder(flags);
      (await import('../../operations/backup.js')).restore(file, data);
      console.log(`Restored into ${data}. Its tokens work as before; \`proofgate token\` makes another.`);
    });
}

async function sqliteFolder(flags: Flags): Promise<string> {
  const { data, databaseUrl } = (await import('../../config/load.js')).loadConfig(flags);
  if (databaseUrl !== undefined)
    throw new Error('This service keeps its data in PostgreSQL. Use pg_dump and pg_restore.');
  return data;
}
