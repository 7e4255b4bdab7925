import type { Command } from 'commander';
import { DATA_HELP, repeated } from '../flags.js';
import type { ReplayFlags } from './run.js';

export function addReplayCommand(program: Command): void {
  program
    .command('replay')
    .description('show what the built-in reviewer would answer to your past tool calls; runs and stores nothing')
    .argument('<paths...>', 'transcripts, or folders to search for them')
    .option('--trust <command>', 'a command to trust, beside those that init installed; repeatable', repeated)
    .option('--ordinary <glob>', 'further paths that it may approve writes to; repeatable', repeated)
    .option('--protect <glob>', 'paths that it never approves writes to; repeatable', repeated)
    .option('--root <folder>', "the workspace (default: each session's own repository, or else this one)")
    .option('--data <folder>', DATA_HELP)
    .option('--calls', 'also list each call with its answer')
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExample:\n  proofgate replay ~/.claude/projects/-home-me-app --trust "npm test"')
    .action(async (paths: string[], flags: ReplayFlags) => {
      const { replay } = await import('./run.js');
      process.exitCode = await replay(paths, flags);
    });
}
