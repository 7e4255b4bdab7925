// Real `proofgate serve` processes, from the build in dist.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../src/lib/package.js';
import { startHeld } from '../support/held.js';
import { ADMIN_TOKEN, callerAt } from '../support/service.js';

const CLI = packagePath('dist', 'proofgate.cjs');

export async function until(what: string, isTrue: () => unknown): Promise<void> {
  const deadline = Date.now() + 60_000;
  while (!(await isTrue())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(20);
  }
}

export class Replica {
  url = '';
  log = '';
  process: ChildProcess | undefined;
  readonly admin = this.as(ADMIN_TOKEN);

  constructor(
    readonly data: string,
    readonly root: string,
    readonly env: Record<string, string> = {},
  ) {}

  as(token: string) {
    return callerAt(() => this.url, token);
  }

  async start(): Promise<this> {
    const env = {
      HOME: this.data,
      PROOFGATE_ADMIN_TOKEN: ADMIN_TOKEN,
      PROOFGATE_LIMITS_EVENT_LOOP_DELAY_MS: '0',
      ...this.env,
    };
    const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', '--data', this.data, '--root', this.root], {
      env,
    });
    const kill = () => child.kill('SIGKILL');
    process.once('exit', kill);
    child.once('exit', () => process.off('exit', kill));
    this.process = child;
    this.log = '';
    for (const output of [child.stdout, child.stderr]) output.on('data', (chunk) => (this.log += chunk));
    await until('a replica listens', () => {
      if (child.exitCode !== null) throw new Error(`A replica did not start:\n${this.log}`);
      this.url = /listening on (http:[^"\s]+)/.exec(this.log)?.[1] ?? '';
      return this.url;
    });
    return this;
  }

  async stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    // Its port may go to another program now, so nothing more is sent there.
    this.url = '';
    if (this.process?.kill(signal)) await once(this.process, 'exit');
  }
}

/** Two replicas that start together on one empty database, with an agent and the profile `reviewed`. */
export async function startFleet(databaseUrl: string, env: Record<string, string> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'proofgate-fleet-')));
  const root = join(folder, 'workspace');
  mkdirSync(root);
  const settings = { PROOFGATE_DATABASE_URL: databaseUrl, PROOFGATE_LIMITS_BREAKER_REVIEWS: '1000000', ...env };
  const replicas = ['a', 'b'].map((name) => new Replica(join(folder, name), root, settings)) as [Replica, Replica];
  await Promise.all(replicas.map((replica) => replica.start()));
  const held = await startHeld();
  const { admin } = replicas[0];
  await admin.put('/v1/adapters/judge', held.adapter);
  await admin.put('/v1/profiles/reviewed', { adapters: ['judge'], securityCeiling: 'workspace' });
  const agent: string = (await admin.post('/v1/tokens', { role: 'agent', name: 'agent' })).body.token;
  return {
    replicas,
    root,
    held,
    agent,
    session: async (body = {}, token = agent): Promise<string> =>
      (await replicas[0].as(token).post('/v1/sessions', { profile: 'reviewed', ...body })).body.id,
    async close() {
      await Promise.all(replicas.map((replica) => replica.stop()));
      held.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
export type Fleet = Awaited<ReturnType<typeof startFleet>>;

/** Every item of a list, oldest first. */
export async function listAll({ admin }: Replica, path: string) {
  const items = [];
  let cursor = null;
  do {
    const { body } = await admin.get(
      `${path}${path.includes('?') ? '&' : '?'}limit=1000${cursor ? `&cursor=${cursor}` : ''}`,
    );
    items.push(...body.items);
    cursor = body.nextCursor;
  } while (cursor);
  return items.toReversed();
}
