import { homedir } from 'node:os';
import { join } from 'node:path';

/** In the user's state folder, so that it is never inside a workspace by accident. */
export function defaultDataFolder(env: NodeJS.ProcessEnv = process.env): string {
  return join(env.XDG_STATE_HOME || env.LOCALAPPDATA || join(homedir(), '.local', 'state'), 'proofgate');
}

export const DATA_FILES = {
  database: 'proofgate.db',
  adminToken: 'admin-token',
  lock: 'serve.lock',
  /** Where the running service can be reached from this machine. */
  serviceUrl: 'service-url',
  /** Names the running service's private socket. */
  serviceSocket: 'service-socket',
};
