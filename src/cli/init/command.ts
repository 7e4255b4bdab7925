import { Argument, type Command, InvalidArgumentError } from 'commander';
import { LONGEST_WAIT_SECONDS } from '../../hosts/core/host.js';
import { HOST_NAMES } from '../../hosts/index.js';
import { DATA_HELP, repeated } from '../flags.js';
import type { InitFlags } from './run.js';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description("install the hooks in an agent's settings")
    .addArgument(new Argument('<host>', 'the agent').choices(HOST_NAMES))
    .option('--user', 'install for all your projects, not only the current folder')
    .option(
      '--verify <command>',
      'add a check to run, as you and unsandboxed, when a claim lacks it; repeatable',
      repeated,
    )
    .option('--no-verify', 'empty the list of verify commands')
    .option('--verify-timeout <seconds>', 'how long each verify command may run (default: 300)', seconds(1, 3600))
    .option('--auto-approve', 'also approve the tool calls that evidence shows to be harmless')
    .option('--trust <command>', 'add a command to approve while its manifest matches HEAD; repeatable', repeated)
    .option('--no-trust', 'empty the list of trusted commands')
    .option(
      '--wait <seconds>',
      "how long a request waits for an operator before the agent's own prompt",
      seconds(0, LONGEST_WAIT_SECONDS),
    )
    .option('--url <url>', 'use this service, with the token in PROOFGATE_TOKEN, in place of a local one')
    .option('--profile <name>', "use this profile of the service's, in place of the built-in reviewer's")
    .option('--data <dir>', DATA_HELP)
    .option('--dry-run', 'show the changes and make none')
    .option('--undo', 'remove what init installed')
    .addHelpText('after', '\nExample:\n  proofgate init claude-code --verify "npm test"')
    .action(async (host: string, flags: InitFlags) => (await import('./run.js')).runInit(host, flags));
}

function seconds(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}
