import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Config, loadConfig } from '../config/load.js';
import { DATA_FILES } from '../contract/data-folder.js';
import { isLoopback } from '../lib/outbound/address.js';

export interface RemoteFlags {
  url?: string;
  data?: string;
  config?: string;
}

export type Remote = <Reply>(method: string, path: string, body?: object) => Promise<Reply>;

const TIMEOUT_MS = 30_000;

function readDataFile({ data }: Config, name: string): string | undefined {
  const file = join(data, name);
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

export function localServiceUrl(config: Config): string {
  return readDataFile(config, DATA_FILES.serviceUrl) ?? `http://127.0.0.1:${config.port}`;
}

/** The service that the flags and variables name, or else the one that runs from this user's data folder. */
export function connect(flags: RemoteFlags): Remote {
  const { env } = process;
  const config = loadConfig({ data: flags.data, config: flags.config });
  const local = localServiceUrl(config);
  const url = (flags.url || env.PROOFGATE_URL || local).replace(/\/+$/, '');
  if (!/^https?:/.test(url) || !URL.canParse(url)) throw new Error(`${url} is not an http or https URL.`);
  // This machine's admin token is never sent to another.
  const isHere = url === local || isLoopback(new URL(url).hostname);
  const token =
    env.PROOFGATE_TOKEN || config.adminToken || (isHere ? readDataFile(config, DATA_FILES.adminToken) : undefined);
  if (!token)
    throw new Error(
      'There is no token to call the service with. Set PROOFGATE_TOKEN, or name its data folder with --data.',
    );

  return async <Reply>(method: string, path: string, body?: object) => {
    const init = { method, headers: { authorization: `Bearer ${token.trim()}` }, body: body && JSON.stringify(body) };
    const reply = await fetch(url + path, {
      ...init,
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      throw new Error(
        `The service at ${url} does not answer. Start it with \`proofgate serve\`, or name another with --url.`,
      );
    });
    const json = (await reply.json().catch(() => undefined)) as (Reply & { detail?: string }) | undefined;
    if (!reply.ok || !json)
      throw new Error(json?.detail ?? `${url} answered ${reply.status}, and not as Proofgate would.`);
    return json;
  };
}
