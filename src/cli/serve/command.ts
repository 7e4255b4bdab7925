import type { Command } from 'commander';
import type { Flags } from '../../config/load.js';
import { repeated, withDataFlags } from '../flags.js';

export function addServeCommand(program: Command): void {
  withDataFlags(program.command('serve'))
    .description('run the service')
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <port>', 'the port to listen on (default: 7433)')
    .option(
      '--root <folder>',
      "a folder that sessions' read roots may lie in; repeatable (default: this one)",
      repeated,
    )
    .addHelpText('after', '\nExample:\n  proofgate serve --root ~/projects')
    .action(async (flags: Flags) => (await import('./run.js')).serve(flags));
}
