import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export function copilotHome(): string {
  return resolve(process.env.COPILOT_HOME || join(homedir(), '.copilot'));
}
