import { rmSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { DestinationStream } from 'pino';
import { ensureAdminToken } from './access/first-admin.js';
import type { Config } from './config/load.js';
import { DATA_FILES } from './contract/data-folder.js';
import { buildApp } from './http/app.js';
import { startChores } from './operations/chores.js';
import { lockData, openData, requireDatabase } from './operations/data.js';
import { createLog } from './operations/log.js';
import { Outbox } from './operations/outbox.js';
import { serveOnSocket } from './operations/socket.js';
import { endIdleSessions, expireGates } from './permission/gates/timers.js';
import { applyDeclarations } from './permission/registry/declared.js';
import { endReviews, timeOutReviews } from './permission/review/settle.js';
import { assembleService, type Service } from './service.js';
import { prune } from './store/retention.js';
import { runningReviewIds } from './store/reviews.js';

export interface Server {
  /** Where it listens, as seen from this machine. */
  url: string;
  service: Service;
  /** The first admin token, when this start had to make one. */
  madeAdminToken?: string;
  close(): Promise<void>;
}

export interface ServerOptions {
  clock?: () => number;
  logTo?: DestinationStream;
}

const INTERRUPTED = { status: 'cancelled', reason: 'The service stopped during the review.' } as const;

/** Starts the service. What was started is stopped in the reverse order, on a failed start as on `close`. */
export async function startServer(config: Config, { clock, logTo }: ServerOptions = {}): Promise<Server> {
  const log = createLog(config.logLevel, logTo);
  const undo: (() => unknown)[] = [];
  let closing: Promise<void> | undefined;
  async function unwind(): Promise<void> {
    for (const step of undo.toReversed()) {
      await Promise.resolve()
        .then(step)
        .catch((error: unknown) => log.error({ err: error }, 'A part did not stop cleanly'));
    }
  }

  try {
    // Replicas share a PostgreSQL database on purpose; a SQLite one has a single service.
    const isAlone = config.databaseUrl === undefined;
    if (isAlone) {
      requireDatabase(config.data);
      undo.push(lockData(config.data));
    }
    const urlFile = join(config.data, DATA_FILES.serviceUrl);
    // A killed service leaves its URL behind, and another program may have that port by now.
    rmSync(urlFile, { force: true });
    const store = await openData(config, clock);
    undo.push(() => store.close());
    await applyDeclarations(store, config.declarations);
    const madeAdminToken = await ensureAdminToken(store, config.adminToken, join(config.data, DATA_FILES.adminToken));

    let url = '';
    const service = await assembleService(config, store, log, () => config.publicUrl ?? url);
    undo.push(() => service.close());
    for (const { definition } of config.declarations) {
      if ('module' in definition) await service.reviews.modules.check(definition.module);
    }
    if (isAlone) await endReviews(service.reviews, await runningReviewIds(store.read), INTERRUPTED);

    const app = await buildApp(service);
    undo.push(() => app.close());
    await app.listen({ host: config.host, port: config.port });
    url = localUrl(app.server.address() as AddressInfo);
    undo.push(await serveOnSocket(app.server, config.data));
    writeFileSync(urlFile, `${url}\n`);
    undo.push(() => rmSync(urlFile, { force: true }));

    undo.push(() => cancelOwnReviews(service), startUpkeep(service));
    return { url, service, madeAdminToken, close: () => (closing ??= unwind()) };
  } catch (error) {
    await unwind();
    throw error;
  }
}

function localUrl({ address, family, port }: AddressInfo): string {
  const host = { '0.0.0.0': '127.0.0.1', '::': '::1' }[address] ?? address;
  return `http://${family === 'IPv6' ? `[${host}]` : host}:${port}`;
}

async function cancelOwnReviews({ reviews }: Service): Promise<void> {
  await endReviews(reviews, reviews.tasks.reviewIds(), INTERRUPTED);
}

function startUpkeep({ config, store, gates, reviews, outbound, log }: Service): () => Promise<void> {
  const outbox = new Outbox(store, outbound, log, () => reviews.serviceUrl());
  const stop = startChores(
    [
      { name: 'the database', everyMs: 1000, run: async () => store.check() },
      { name: 'gate timers', everyMs: 100, run: () => expireGates(gates) },
      { name: 'review timers', everyMs: 200, run: () => timeOutReviews(reviews) },
      {
        name: 'idle sessions',
        everyMs: Math.min(60_000, config.limits.sessionIdleMs),
        run: () => endIdleSessions(gates),
      },
      { name: 'notifications', everyMs: 200, run: (signal) => outbox.startDue(signal) },
      { name: 'retention', everyMs: 600_000, run: (signal) => prune(store, config.retention, signal) },
    ],
    log,
  );
  return async () => {
    await stop();
    await outbox.idle();
  };
}
