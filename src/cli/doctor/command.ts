import type { Command } from 'commander';
import { DATA_HELP } from '../flags.js';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('say which hooks are wired here, and what is wrong')
    .option('--data <dir>', DATA_HELP)
    .addHelpText('after', '\nExample:\n  cd my-project && proofgate doctor')
    .action(async (flags: { data?: string }) => (await import('./run.js')).runDoctor(flags));
}
