import { Command, CommanderError } from 'commander';
import { packageVersion } from '../lib/package.js';
import { BAD_USAGE, runReporting } from './faults.js';

/** Runs the command line as one of these commands, and sets the exit code. */
export async function runProgram(groups: ((program: Command) => void)[]): Promise<void> {
  const program = new Command('proofgate')
    .description('Lets a coding agent through only on evidence.')
    .version(packageVersion())
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  for (const addCommands of groups) addCommands(program);

  await runReporting(() =>
    program.parseAsync().catch((error: unknown) => {
      if (!(error instanceof CommanderError)) throw error;
      process.exitCode = error.code === 'commander.error' || error.exitCode === 0 ? error.exitCode : BAD_USAGE;
    }),
  );
}
