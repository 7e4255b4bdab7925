import { listOptions } from '../../src/config/load.js';
import { PROBLEMS } from '../../src/contract/errors.js';
import { runProofgate } from '../support/process.js';

/** The names that programs rely on outside the HTTP API: commands, flags, settings, error codes and exports. */
export async function publicNames(home: string) {
  const help = async (...command: string[]) => (await runProofgate(home, [...command, '--help'])).stdout;
  const commands = [...(await help()).split('Commands:')[1]!.matchAll(/^ {2}([a-z]+)/gm)].map(([, name]) => name!);
  const names = [
    ...listOptions().map(({ path }) => `setting ${path.join('.')}`),
    ...Object.entries(PROBLEMS).map(([code, [status]]) => `error ${code} ${status}`),
    ...Object.keys(await import('../../src/index.js')).map((name) => `export ${name}`),
    ...Object.keys(await import('../../src/client/index.js')).map((name) => `export client ${name}`),
  ];
  for (const command of commands.filter((name) => name !== 'help')) {
    const flags = [...(await help(command)).matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)];
    names.push(...flags.map(([, flag]) => `command ${command} ${flag}`));
  }
  return names.sort();
}
