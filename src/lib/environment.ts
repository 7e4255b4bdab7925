/** The environment for a child process or a plugin's worker: ours, without our tokens and settings. */
export function childEnvironment(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).filter((entry): entry is [string, string] => !entry[0].startsWith('PROOFGATE_')),
  );
}
