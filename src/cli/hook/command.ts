import type { Command } from 'commander';
import { DATA_HELP } from '../flags.js';

export function addHookCommand(program: Command): void {
  program
    .command('hook')
    .description('answer a Claude Code or Codex hook payload on standard input')
    .option('--data <dir>', DATA_HELP)
    .action(async (flags: { data?: string }) => (await import('./run.js')).runHook(flags));
}
