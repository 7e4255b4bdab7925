import { type Command, Option } from 'commander';
import { POLICIES } from '../contract/vocabulary.js';

export const DATA_HELP = "the data folder (default: proofgate in the user's state folder)";

/** The flags that say which service's data a command on the host works on. */
export function withDataFlags(command: Command): Command {
  return command.option('--data <folder>', DATA_HELP).option('--config <file>', 'a YAML config file');
}

/** Collects a repeatable flag. `earlier` is false after the flag's `--no-` form. */
export function repeated(value: string, earlier: string[] | false | undefined): string[] {
  return [...(earlier || []), value];
}

export function policyOption(): Option {
  const help = 'how much a claim needs (default: the project settings, else strict)';
  return new Option('--policy <policy>', help).choices(POLICIES);
}
