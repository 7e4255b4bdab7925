// A throw-away PostgreSQL server. Scripts load this file too, so it imports nothing from vitest.
import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';

function findPrograms(): string | undefined {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  return [
    ...versions.map((version) => join(DEBIAN, version, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
  ].find((folder) => existsSync(join(folder, 'initdb')) && existsSync(join(folder, 'postgres')));
}

const programs = findPrograms();
export const hasPostgres = programs !== undefined;
export const NO_POSTGRES = `PostgreSQL is not installed (no initdb in ${DEBIAN}/*/bin or on PATH), so its tests are skipped.`;

export interface Postgres {
  port: number;
  /** Makes an empty database, and gives its URL. */
  createDatabase(options?: string): Promise<string>;
  /** Runs one statement as the superuser, on a connection of its own. */
  query(text: string, url?: string): Promise<Record<string, unknown>[]>;
  /** Ends the server with no checkpoint, as a crash would. */
  crash(): Promise<void>;
  /** Starts it again, on the same port and data. */
  start(): Promise<void>;
  /** Ends the server and removes its data. */
  stop(): Promise<void>;
}

/** PostgreSQL refuses to run as root. */
function account(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await promisify(probe.close.bind(probe))();
  return port;
}

/** A server that runs already. */
export function connectPostgres(port: number): Pick<Postgres, 'port' | 'createDatabase' | 'query'> {
  const urlOf = (database: string) => `postgres://proofgate@127.0.0.1:${port}/${database}`;

  async function query(text: string, url = urlOf('postgres')) {
    const client = new pg.Client(url).on('error', () => {});
    await client.connect();
    try {
      return (await client.query(text)).rows;
    } finally {
      await client.end();
    }
  }

  async function createDatabase(clauses = '') {
    const name = `test_${randomBytes(8).toString('hex')}`;
    await query(`CREATE DATABASE ${name} ${clauses}`);
    return urlOf(name);
  }
  return { port, createDatabase, query };
}

/** `durable` leaves fsync on, for measuring. Without it a crash of the server alone still loses nothing. */
export async function startPostgres({ durable = false } = {}): Promise<Postgres> {
  if (!programs) throw new Error(NO_POSTGRES);
  const folder = mkdtempSync(join(tmpdir(), 'proofgate-postgres-'));
  const user = account();
  if (user.uid !== undefined && user.gid !== undefined) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { LC_ALL: 'C' } };
  const setup = ['--pgdata=.', '--username=proofgate', '--auth=trust', '--encoding=UTF8', '--no-sync'];
  await promisify(execFile)(join(programs, 'initdb'), setup, options);

  const port = await freePort();
  const settings = { port, listen_addresses: '127.0.0.1', unix_socket_directories: '', fsync: durable };
  const flags = ['-D', folder, ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`)];
  let server: ChildProcess;
  const quit = () => server.kill('SIGQUIT');

  async function start() {
    server = spawn(join(programs as string, 'postgres'), flags, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    process.once('exit', quit);
    let log = '';
    let isReady = false;
    server.stderr?.on('data', (chunk) => {
      if (isReady) return;
      log += chunk;
      isReady = log.includes('ready to accept connections');
    });
    while (!isReady) {
      if (server.exitCode !== null) throw new Error(`PostgreSQL did not start:\n${log}`);
      await sleep(20);
    }
  }

  async function crash() {
    process.off('exit', quit);
    if (quit()) await once(server, 'exit');
  }

  await start();
  return {
    ...connectPostgres(port),
    crash,
    start,
    async stop() {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
