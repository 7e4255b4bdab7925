import { Command, CommanderError } from 'commander';
import { packageVersion } from '../lib/package.js';
import { printable } from '../lib/printable.js';

const BAD_USAGE = 2;

/** Runs the command line as one of these commands, and sets the exit code. */
export async function runProgram(groups: ((program: Command) => void)[]): Promise<void> {
  const program = new Command('proofgate')
    .description('Lets a coding agent through only on evidence.')
    .version(packageVersion())
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  for (const addCommands of groups) addCommands(program);

  // A reader such as `head` may stop early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = report(error as Error);
  }
}

function report(error: Error): number {
  if (error instanceof CommanderError)
    return error.code === 'commander.error' || error.exitCode === 0 ? error.exitCode : BAD_USAGE;
  console.error(`proofgate: ${error.message.split('\n').map(printable).join('\n')}`);
  return error.name === 'ConfigError' ? BAD_USAGE : 1;
}
