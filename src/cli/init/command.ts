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
    .option('--verify-timeout <seconds>', 'how long each verify command may run (default: 300)', wholeNumber(1, 3600))
    .option('--auto-approve', 'also approve the tool calls that evidence shows to be harmless')
    .option('--trust <command>', 'add a command to approve while its manifest matches HEAD; repeatable', repeated)
    .option('--no-trust', 'empty the list of trusted commands')
    .option('--ordinary <glob>', 'add paths that the reviewer may approve writes to; repeatable', repeated)
    .option('--no-ordinary', 'empty that list')
    .option('--protect <glob>', 'add paths that it never approves writes to; repeatable', repeated)
    .option('--no-protect', 'empty that list')
    .option('--model <protocol:name>', 'ask this model where the reviewer abstains: anthropic:NAME or openai:NAME')
    .option('--no-model', 'stop asking a model')
    .option('--model-url <url>', "the model's endpoint, in place of its provider's")
    .option('--model-key-env <variable>', "the variable that holds the model's key")
    .option('--model-daily-tokens <count>', "the model's budget for a day", wholeNumber(1, 1e12))
    .option('--enforce', "apply the profile's deny and hold rules to every call, also in bypass mode")
    .option('--no-enforce', 'stop that')
    .option(
      '--wait <seconds>',
      "how long a request waits for an operator before the agent's own prompt",
      wholeNumber(0, LONGEST_WAIT_SECONDS),
    )
    .option('--url <url>', 'use this service, with the token in PROOFGATE_TOKEN, in place of a local one')
    .option('--relay', 'the service is on another machine, although its URL is loopback')
    .option('--no-relay', 'it is on this machine')
    .option('--project <name>', "report under this name, in place of the repository's")
    .option('--profile <name>', "use this profile of the service's, in place of the built-in reviewer's")
    .option('--data <dir>', DATA_HELP)
    .option('--dry-run', 'show the changes and make none')
    .option('--undo', 'remove what init installed')
    .addHelpText(
      'after',
      `
Examples:
  proofgate init claude-code --verify "npm test"
  proofgate init codex --auto-approve --trust "npm test"
  PROOFGATE_TOKEN=… proofgate init claude-code --user --url https://proofgate.example.com --auto-approve --enforce`,
    )
    .action(async (host: string, flags: InitFlags) => (await import('./run.js')).runInit(host, flags));
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}
