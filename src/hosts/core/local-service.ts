// The data folder's own service. Another program can take the port of one that was killed, so no token goes to a
// port on the strength of a file that names it.
import { closeSync, existsSync, mkdirSync, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { homedir } from 'node:os';
import { join, parse, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '../../client/api.js';
import { httpApi } from '../../client/node-transport.js';
import { DATA_FILES } from '../../contract/data-folder.js';
import { packagePath } from '../../lib/package.js';
import { type Connection, isLoopback, readConnections } from './connections.js';
import { readIfPresent } from './places.js';

const START_MS = 20_000;
const POLL_MS = 25;

export interface LocalService {
  url: string;
  /** Absent for a 0.1.0 service, which has none. */
  socket?: string;
}

/** Starts the local service if the connection needs it. */
export async function connect(data: string, { url, isOwn, token, path }: Omit<Connection, 'root'>): Promise<Api> {
  if (url !== null) return isOwn || isAnnounced(data, url) ? localApi(data, token) : httpApi(url, token);
  const service = await ensureLocalService(data, path);
  return httpApi(service.url, token, service.socket);
}

/** The local service, if it runs. */
export async function localApi(data: string, token: string): Promise<Api> {
  const service = await runningService(data);
  if (!service) throw new Error(`No service is running from ${data}.`);
  return httpApi(service.url, token, service.socket);
}

function fileOf(data: string, name: 'service.log' | 'service.pid' | 'starting'): string {
  return join(data, 'hooks', name);
}

/** Where the service last said that it listens. A killed one leaves this behind. */
export function announcedUrl(data: string): string | undefined {
  return readIfPresent(join(data, DATA_FILES.serviceUrl))?.trim() || undefined;
}

/** Whether a URL is the local service's, by any name for this machine. */
export function isAnnounced(data: string, url: string): boolean {
  const announced = announcedUrl(data);
  if (announced === undefined) return false;
  return (
    url === announced || (isLoopback(url) && url.startsWith('http:') && new URL(url).port === new URL(announced).port)
  );
}

/** The process that we started, if it is the one that announced the URL. */
export function startedPid(data: string): number | undefined {
  const [pid, url] = readIfPresent(fileOf(data, 'service.pid'))?.trim().split(' ') ?? [];
  return url !== undefined && url === announcedUrl(data) ? Number(pid) : undefined;
}

/** The service that is proven to run from the data folder: by its socket, or for 0.1.0 by its lock. */
export async function runningService(data: string): Promise<LocalService | undefined> {
  const url = announcedUrl(data);
  if (url === undefined) return undefined;
  const pointer = join(data, DATA_FILES.serviceSocket);
  const name = readIfPresent(pointer)?.trim();
  if (!name) {
    const isAlive = (await import('./data-lock.js')).isLocked(data);
    return isAlive && announcedUrl(data) === url ? { url } : undefined;
  }
  const socket = resolve(data, name);
  // In the temporary folder, another user could make a socket of that name after a restart.
  const ownerOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.uid;
  const isOurs = process.platform === 'win32' || ownerOf(socket) === ownerOf(pointer);
  return isOurs && (await accepts(socket)) ? { url, socket } : undefined;
}

function accepts(socket: string): Promise<boolean> {
  return new Promise((done) => {
    const probe = createConnection(socket).on('error', () => done(false));
    probe.on('connect', () => done(Boolean(probe.destroy())));
  });
}

/** A 0.1.0 service that a hook or `init` started is replaced. One that the user runs is left alone. */
export async function ensureLocalService(data: string, path: string): Promise<LocalService> {
  const running = await runningService(data);
  if (running?.socket) return running;
  // Parallel tool calls ask at the same moment. One hook starts the service, and the others wait for it. Only that one
  // may ask whose service runs, since one that is being replaced looks like the user's for a moment.
  const marker = fileOf(data, 'starting');
  if (claim(marker)) {
    try {
      const found = await runningService(data);
      if (found && (found.socket || startedPid(data) === undefined)) return found;
      await stopLocalService(data);
      await start(data, path);
    } finally {
      rmSync(marker, { recursive: true, force: true });
    }
  } else await until(() => !existsSync(marker));
  const started = await runningService(data);
  if (!started) throw new Error(`The local service did not start. See ${fileOf(data, 'service.log')}.`);
  return started;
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

function modelKeys(data: string): NodeJS.ProcessEnv {
  const names = readConnections(data).flatMap(({ url, approvals }) => (url === null && approvals?.keyVariable) || []);
  return Object.fromEntries(names.map((name) => [name, process.env[name]]));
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
    // None of the host's variables but the models' keys, since a project can set those.
    env: { ...modelKeys(data), PATH: path, HOME: homedir(), PROOFGATE_LOG_LEVEL: 'warn' },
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
  if (pid === undefined || !(await runningService(data))) return false;
  process.kill(pid);
  const { isLocked } = await import('./data-lock.js');
  await until(() => !isLocked(data));
  rmSync(fileOf(data, 'service.pid'), { force: true });
  return true;
}
