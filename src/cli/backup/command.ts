import type { Command } from 'commander';
import type { Flags } from '../../config/load.js';
import { withDataFlags } from '../flags.js';

export function addBackupCommands(program: Command): void {
  withDataFlags(program.command('backup'))
    .description('copy the SQLite database to a new file, even while it is served')
    .addHelpText('after', '\nExample:\n  proofgate backup proofgate-backup.db')
    .argument('<file>')
    .action(async (file: string, flags: Flags) => {
      (await import('../../operations/backup.js')).backup(await sqliteFolder(flags), file);
      console.log(`Backed up to ${file}.`);
    });

  withDataFlags(program.command('restore'))
    .description('put a backup into a data folder that has no database')
    .addHelpText('after', '\nExample:\n  proofgate restore proofgate-backup.db --data /var/lib/proofgate')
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
