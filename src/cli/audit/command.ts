import type { Command } from 'commander';
import { formatOption } from '../check/command.js';
import { policyOption } from '../flags.js';
import type { AuditFlags } from './run.js';

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('judge every turn of many transcripts, and sum up')
    .argument('<paths...>', 'transcripts, or folders to search for them')
    .addOption(policyOption())
    .addOption(formatOption())
    .option('--json', 'the same as --format json: one line for each turn')
    .addHelpText('after', '\nExample:\n  proofgate audit ~/.claude/projects --policy coding')
    .action(async (paths: string[], flags: AuditFlags) => {
      const { audit } = await import('./run.js');
      process.exitCode = await audit(paths, flags);
    });
}
