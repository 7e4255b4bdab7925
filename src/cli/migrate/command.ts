import type { Command } from 'commander';
import { withDataFlags } from '../flags.js';
import type { MigrateFlags } from './run.js';

export function addMigrateCommand(program: Command): void {
  withDataFlags(program.command('migrate'))
    .description("copy a stopped service's SQLite store into an empty PostgreSQL database, and check the copy")
    .requiredOption(
      '--to <url>',
      'such as postgres://proofgate@db.internal/proofgate; PGPASSWORD can hold the password',
    )
    .addHelpText('after', '\nExample:\n  proofgate migrate --to postgres://proofgate@db.internal/proofgate')
    .action(async (flags: MigrateFlags, command: Command) => {
      if (!/^postgres(ql)?:\/\//.test(flags.to)) {
        command.error('error: --to must be a URL that starts with postgres://', { exitCode: 2 });
      }
      await (await import('./run.js')).migrateToPostgres(flags);
    });
}
