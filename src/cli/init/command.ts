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
    .option('--auto-approve', 'also approve the tool calls that evidence shows to be harmless')
    .option('--trust <command>', 'add a command to approve while its manifest matches HEAD; repeatable', repeated)
    .option('--no-trust', 'empty the list of trusted commands')
    .option('--wait <seconds>', "how long a request waits for an operator before the agent's own prompt", seconds)
    .option('--url <url>', 'use this service, with the token in PROOFGATE_TOKEN, in place of a local one')
    .option('--profile <name>', "use this profile of the service's, in place of the built-in reviewer's")
    .option('--data <dir>', DATA_HELP)
    .option('--dry-run', 'show the changes and make none')
    .option('--undo', 'remove what init installed')
    .action(async (host: string, flags: InitFlags) => (await import('./run.js')).runInit(host, flags));
}

function seconds(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= LONGEST_WAIT_SECONDS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${LONGEST_WAIT_SECONDS}.`);
}
