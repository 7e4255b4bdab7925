import { printable } from '../lib/printable.js';

export const BAD_USAGE = 2;

/** Runs a command, and turns what it throws into a message and an exit code. */
export async function runReporting(command: () => Promise<unknown>): Promise<void> {
  // A reader such as `head` may stop early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  await command().catch((error: Error) => {
    console.error(`proofgate: ${error.message.split('\n').map(printable).join('\n')}`);
    process.exitCode = error.name === 'ConfigError' ? BAD_USAGE : 1;
  });
}
