import { closeSync, existsSync, mkdirSync, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, parse } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '../../client/api.js';
import { httpApi } from '../../client/node-transport.js';
import { DATA_FILES } from '../../contract/data-folder.js';
import { packagePath } from '../../lib/package.js';
import type { Connection } from './connections.js';
import { readIfPresent } from './places.js';

const START_MS = 20_000;
const POLL_MS = 25;

export async function connect(data: string, { url, token, path }: Connection): Promise<Api> {
  return httpApi(url ?? (await ensureLocalService(data, path)), token);
}

function fileOf(data: string, name: 'service.log' | 'service.pid' | 'starting'): string {
  return join(data, 'hooks', name);
}

function announcedUrl(data: string): string | undefined {
  return readIfPresent(join(data, DATA_FILES.serviceUrl))?.trim() || undefined;
}

/** The process that we started, if it is the one that announced the URL. */
export function startedPid(data: string): number | undefined {
  const [pid, url] = readIfPresent(fileOf(data, 'service.pid'))?.trim().split(' ') ?? [];
  return url !== undefined && url === announcedUrl(data) ? Number(pid) : undefined;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A killed service leaves its URL behind, and another program may have that port by now. No token goes there. */
export async function localServiceUrl(data: string): Promise<string | undefined> {
  const url = announcedUrl(data);
  const pid = startedPid(data);
  if (url === undefined || (pid !== undefined && !isAlive(pid))) return undefined;
  return httpApi(url)('GET', '/healthz').then(
    () => url,
    () => undefined,
  );
}

export async function ensureLocalService(data: string, path: string): Promise<string> {
  const running = await localServiceUrl(data);
  if (running !== undefined) return running;
  // Parallel tool calls ask at the same moment. One hook starts the service, and the others wait for it.
  const marker = fileOf(data, 'starting');
  if (claim(marker)) await start(data, path).finally(() => rmSync(marker, { recursive: true, force: true }));
  else await until(() => !existsSync(marker));
  const url = await localServiceUrl(data);
  if (url === undefined) throw new Error(`The local service did not start. See ${fileOf(data, 'service.log')}.`);
  return url;
}

function claim(marker: string): boolean {
  const made = statSync(marker, { throwIfNoEntry: false })?.mtimeMs;
  if (made !== undefined && made < Date.now() - START_MS) rmSync(marker, { recursive: true, force: true });
  // It gives a path only when it made a folder.
  return mkdirSync(marker, { recursive: true, mode: 0o700 }) !== undefined;
}

async function until(holds: () => boolean): Promise<void> {
  for (const deadline = Date.now() + START_MS; !holds() && Date.now() < deadline; ) await sleep(POLL_MS);
}

async function start(data: string, path: string): Promise<void> {
  const { spawn } = await import('node:child_process');
  const urlFile = join(data, DATA_FILES.serviceUrl);
  const writtenAt = (): number | undefined => statSync(urlFile, { throwIfNoEntry: false })?.mtimeMs;
  const leftOver = writtenAt();
  const output = openSync(fileOf(data, 'service.log'), 'w', 0o600);
  // It serves every project, so the bound on folders is each token's own.
  const args = ['serve', '--host', '127.0.0.1', '--port', '0', '--data', data, '--root', parse(data).root];
  const child = spawn(process.execPath, [packagePath('dist', 'proofgate.cjs'), ...args], {
    cwd: data,
    // None of the host's variables, since a project can set those.
    env: { PATH: path, HOME: homedir(), PROOFGATE_LOG_LEVEL: 'warn' },
    detached: true,
    windowsHide: true,
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  let hasEnded = false;
  const end = (): boolean => (hasEnded = true);
  child.on('error', end).on('exit', end).unref();
  await until(() => hasEnded || (writtenAt() !== leftOver && announcedUrl(data) !== undefined));
  if (!hasEnded) writeFileSync(fileOf(data, 'service.pid'), `${child.pid} ${announcedUrl(data)}\n`);
}

/** Stops the service if a hook or `init` started it, and never one that the user runs. */
export async function stopLocalService(data: string): Promise<boolean> {
  const pid = startedPid(data);
  if (pid === undefined || (await localServiceUrl(data)) === undefined) return false;
  process.kill(pid);
  await until(() => announcedUrl(data) === undefined);
  rmSync(fileOf(data, 'service.pid'));
  return true;
}
