import { nextTick } from 'node:process';
import pg from 'pg';
import { StoreUnavailableError } from '../sql.js';
import {
  type Driver,
  type Exclusion,
  type Link,
  type Outcome,
  readerOn,
  type Statement,
  wroteThroughReader,
} from './driver.js';
import { Pipeline } from './pipeline.js';
import { joinChannel } from './postgres-channel.js';

const READERS = 4;
const SCANNERS = 2;
const WRITERS = 3;
const READS_IN_A_TRIP = 128;
const QUERY_MS = 30_000;
const PATIENT_QUERY_MS = 24 * 60 * 60 * 1000;

// Advisory locks, each held until its transaction ends. A write with a key shares the first, and one without takes it whole.
const WRITER_LOCK = 0x70726f6f66;
// Shared by all that are taking event ids and have not committed. Whoever gets it whole knows that no id is in doubt.
const LOG_LOCK = WRITER_LOCK + 1;
const KEY_LOCKS = 0x7067;
const LANE_LOCKS = KEY_LOCKS + 1;

// Every query here is written to walk an index in order. A prepared plan outlives the statistics it was made from,
// so one that was made for a small table must not scan or sort when the table has grown. Starting parallel workers
// takes longer than any of these queries does.
// The two timeouts bound how long a replica that froze, while holding locks, can hold up the others.
const SETTINGS = `
  SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off; SET jit = off;
  SET max_parallel_workers_per_gather = 0; SET default_transaction_isolation = 'read committed';
  SET idle_in_transaction_session_timeout = '5s'; SET lock_timeout = '10s';
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';`;

const READ_ONLY = 'SET default_transaction_read_only = on;';
const SCANNING = `SET jit = off; SET statement_timeout = ${QUERY_MS}; SET plan_cache_mode = force_custom_plan;`;

const PATIENCE = [
  'idle_in_transaction_session_timeout = 0',
  'lock_timeout = 0',
  'statement_timeout = 0',
  'enable_seqscan = on',
  'enable_sort = on',
].map((setting): Statement => [`SET LOCAL ${setting}`, []]);

export function postgresDriver(url: string): Driver {
  const options: pg.PoolConfig = {
    connectionString: url,
    application_name: 'proofgate',
    connectionTimeoutMillis: 5000,
    query_timeout: QUERY_MS,
    idleTimeoutMillis: 60_000,
    keepAlive: true,
  };
  const readers = poolOf({ ...options, max: READERS }, SETTINGS + READ_ONLY);
  const scanners = poolOf({ ...options, max: SCANNERS, connectionTimeoutMillis: QUERY_MS }, SCANNING + READ_ONLY);
  const writers = poolOf({ ...options, max: WRITERS }, SETTINGS);
  const reader = readerOn(gatherReads(readers));
  let channel: ReturnType<typeof joinChannel> | undefined;
  return {
    dialect: 'postgres',
    reader,
    scan: readerOn(async (statement) => (await runPooled(scanners, new Pipeline([statement], QUERY_MS)))[0] as Outcome),
    lanes: WRITERS,
    hasOneWriter: false,
    freeLane: `(SELECT lane FROM (SELECT generate_series(0, 9999) AS lane) AS lanes
      WHERE pg_try_advisory_xact_lock(${LANE_LOCKS}, lane) LIMIT 1)`,
    begin: async (exclusion) => linkOn(await writers.connect().catch(rethrow), exclusion, () => channel?.announce()),
    async settledEventId() {
      const barrier: Statement[] = [
        [`SELECT pg_advisory_xact_lock(${LOG_LOCK})`, []],
        ['SELECT COALESCE(MAX(id), 0) AS id FROM events', []],
      ];
      const [, last] = await runPooled(readers, new Pipeline(barrier, QUERY_MS));
      return ((last as Outcome).rows[0] as { id: number }).id;
    },
    // The server finds its own damage, and every statement then reports it.
    check() {},
    async start(onChange) {
      const found = await reader.get<{ encoding: string }>("SELECT current_setting('server_encoding') AS encoding");
      if (found?.encoding !== 'UTF8') {
        throw new Error(`The database's encoding is ${found?.encoding}. Create one with ENCODING 'UTF8'.`);
      }
      channel = joinChannel(options, onChange);
    },
    async close() {
      channel?.leave();
      await Promise.all([readers.end(), scanners.end(), writers.end()]);
    },
  };
}

function poolOf(options: pg.PoolConfig, settings: string): pg.Pool {
  // A dropped connection fails its query, which is where it is reported; unheard, the event would end the process.
  const verify: pg.PoolConfig['verify'] = (client, done) => client.on('error', () => {}).query(settings, done);
  return new pg.Pool({ ...options, verify }).on('error', () => {});
}

function opening(exclusion: Exclusion): Statement[] {
  const begin: Statement = ['BEGIN', []];
  if (typeof exclusion === 'string') {
    return [begin, ...(exclusion === 'patient' ? PATIENCE : []), [`SELECT pg_advisory_xact_lock(${WRITER_LOCK})`, []]];
  }
  // Every replica takes its locks in the same order, so no two can wait for each other.
  const numbers = [...new Set(exclusion.map(lockNumber))].sort((a, b) => a - b);
  return [
    begin,
    [`SELECT pg_advisory_xact_lock_shared(${WRITER_LOCK})`, []],
    [`SELECT COUNT(pg_advisory_xact_lock(${KEY_LOCKS}, key)) FROM unnest(?::int[]) AS key`, [`{${numbers.join()}}`]],
  ];
}

/** FNV-1a. Two keys with one number only take turns. Replicas of different releases must agree on it. */
function lockNumber(key: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return hash;
}

function linkOn(client: pg.PoolClient, exclusion: Exclusion, announce: () => void): Link {
  const timeoutMs = exclusion === 'patient' ? PATIENT_QUERY_MS : QUERY_MS;
  const unsent = opening(exclusion);
  let state: 'open' | 'committed' | 'lost' = 'open';

  function failed(error: Error): never {
    if (isOutage(error)) state = 'lost';
    return rethrow(error);
  }

  async function send(statements: Statement[]): Promise<Outcome[]> {
    const first = unsent.splice(0);
    const outcomes = await new Pipeline(first.concat(statements), timeoutMs).runOn(client).catch(failed);
    return outcomes.slice(first.length);
  }

  return {
    send,
    async script(text) {
      await send([]);
      await client.query({ text, query_timeout: timeoutMs } as pg.QueryConfig).catch(failed);
    },
    async commit(statements, log) {
      // In a transaction that has failed, COMMIT alone would roll back and report no error. Taking this lock reports one.
      await send([...statements, [`SELECT pg_advisory_xact_lock_shared(${LOG_LOCK})`, []], ...log, ['COMMIT', []]]);
      state = 'committed';
      if (log.length > 0) announce();
    },
    async end() {
      if (state === 'open') await client.query('ROLLBACK').catch(() => (state = 'lost'));
      client.release(state === 'lost');
    },
  };
}

interface Read {
  statement: Statement;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** Reads that are asked for together share a round trip. Each still sees all that was committed before it was asked for. */
function gatherReads(pool: pg.Pool): (statement: Statement) => Promise<Outcome> {
  const gathered: Read[] = [];

  async function send(reads: Read[]): Promise<void> {
    const statements = reads.map(({ statement }) => statement);
    const pipeline = new Pipeline(statements, QUERY_MS);
    const error = await runPooled(pool, pipeline).then(
      () => undefined,
      (cause: unknown) => cause,
    );
    for (const [at, outcome] of pipeline.outcomes.entries()) reads[at]?.resolve(outcome);
    const rest = reads.slice(pipeline.outcomes.length);
    // One statement's own fault is no reason to fail those after it.
    for (const read of rest.splice(0, error instanceof StoreUnavailableError ? Infinity : 1)) read.reject(error);
    if (rest.length > 0) await send(rest);
  }

  function flush(): void {
    while (gathered.length > 0) void send(gathered.splice(0, READS_IN_A_TRIP));
  }

  return (statement) =>
    new Promise((resolve, reject) => {
      if (gathered.push({ statement, resolve, reject }) === 1) nextTick(flush);
    });
}

async function runPooled(readers: pg.Pool, pipeline: Pipeline): Promise<Outcome[]> {
  const client = await readers.connect().catch(rethrow);
  try {
    const outcomes = await pipeline.runOn(client);
    client.release();
    return outcomes;
  } catch (error) {
    client.release(isOutage(error));
    if (error instanceof pg.DatabaseError && error.code === '25006') throw wroteThroughReader();
    return rethrow(error as Error);
  }
}

/** Classes 22, 23, 42 and 54 and a deadlock are faults of the statement; anything else is the server or the way to it. */
function isOutage(error: unknown): boolean {
  return !(error instanceof pg.DatabaseError && /^(22|23|42|54|40P01)/.test(error.code ?? ''));
}

function rethrow(error: Error): never {
  throw isOutage(error) ? new StoreUnavailableError(error) : error;
}
