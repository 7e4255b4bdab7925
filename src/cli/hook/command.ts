import { type Command, Option } from 'commander';
import { HOST_NAMES } from '../../hosts/index.js';
import { DATA_HELP } from '../flags.js';
import type { HookFlags } from './run.js';

export function addHookCommand(program: Command): void {
  program
    .command('hook')
    .description("answer an agent's hook payload on standard input")
    .option('--data <dir>', DATA_HELP)
    .addOption(new Option('--host <name>', 'the agent; without it, Claude Code or Codex').choices(HOST_NAMES))
    .option('--event <name>', 'the event, for a host whose payload does not name it')
    .option('--catch-up', 'read no payload: send the verdicts that wait, and fetch the enforced rules')
    .addHelpText('after', '\nExample:\n  proofgate hook --host codex < payload.json')
    .action(async (flags: HookFlags) => (await import('./run.js')).runHook(flags));
}
