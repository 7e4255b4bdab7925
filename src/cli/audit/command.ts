import type { Command } from 'commander';
import { policyOption } from '../flags.js';
import type { AuditFlags } from './run.js';

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('judge every turn of many transcripts, and sum up')
    .argument('<paths...>', 'transcripts, or folders to search for them')
    .addOption(policyOption())
    .option('--json', 'print one line of JSON for each turn')
    .action(async (paths: string[], flags: AuditFlags) => {
      const { audit } = await import('./run.js');
      process.exitCode = await audit(paths, flags);
    });
}
