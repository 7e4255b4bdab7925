import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Api, ProofgateError } from '../client/api.js';
import { httpApi } from '../client/node-transport.js';
import { type Config, loadConfig } from '../config/load.js';
import { DATA_FILES } from '../contract/data-folder.js';
import { isAnnounced, localApi } from '../hosts/core/local-service.js';
import { readIfPresent } from '../hosts/core/places.js';
import { isLoopback } from '../lib/outbound/address.js';

export interface RemoteFlags {
  url?: string;
  data?: string;
  config?: string;
}

const TIMEOUT_MS = 30_000;

function readDataFile({ data }: Config, name: string): string | undefined {
  return readIfPresent(join(data, name))?.trim();
}

export function localServiceUrl(config: Config): string {
  return readDataFile(config, DATA_FILES.serviceUrl) ?? `http://127.0.0.1:${config.port}`;
}

/** The service that the flags and variables name, or else the one that runs from this user's data folder. */
export function connect(flags: RemoteFlags): Api {
  const { env } = process;
  const config = loadConfig({ data: flags.data, config: flags.config });
  const local = localServiceUrl(config);
  const url = (flags.url || env.PROOFGATE_URL || local).replace(/\/+$/, '');
  if (!/^https?:/.test(url) || !URL.canParse(url)) throw new Error(`${url} is not an http or https URL.`);
  const given = env.PROOFGATE_TOKEN || config.adminToken;
  // The data folder's token goes only to the service that proves to run from there, whatever holds its port.
  const hasRunHere = url === local && !env.PROOFGATE_TOKEN && existsSync(join(config.data, DATA_FILES.lock));
  const isLocal = isAnnounced(config.data, url) || hasRunHere || (!given && isLoopback(new URL(url).hostname));
  const token = given || (isLocal ? readDataFile(config, DATA_FILES.adminToken) : undefined);
  if (!token)
    throw new Error(
      'There is no token to call the service with. Set PROOFGATE_TOKEN, or name its data folder with --data.',
    );
  if (url !== local && isLocal && !isAnnounced(config.data, url))
    throw new Error(`${url} is not the service of ${config.data}. Set PROOFGATE_TOKEN to a token of that service.`);

  const reach = async (): Promise<Api> => (isLocal ? localApi(config.data, token) : httpApi(url, token));
  return (method, path, options) =>
    reach()
      .then((api) => api<never>(method, path, { timeoutMs: TIMEOUT_MS, ...options }))
      .catch((error: Error) => {
        if (error instanceof ProofgateError) throw error;
        throw new Error(`${error.message} Start it with \`proofgate serve\`, or name another with --url.`);
      });
}
