// Verdicts on their way to a service. One that cannot be sent waits in the data folder, and a process of its own
// sends it later, so that the agent does not wait for a service that is out of reach.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Api, ProofgateError } from '../../client/api.js';
import type { Verdict } from '../../contract/verdicts.js';
import { maskDeep } from '../../shell/mask.js';
import { fileNameOf } from '../../workspace/snapshots/shelf.js';
import { inBackground } from './background.js';
import { type Connection, readConnections } from './connections.js';
import type { Hooked } from './host.js';
import { connect } from './local-service.js';
import { projectOf } from './project.js';
import { isRefusedAs } from './sessions.js';
import { messageOf } from './text.js';

export const MOST_QUEUED = 500;
const FIRST_TRY_MS = { local: 2000, remote: 1000 };

interface Report {
  /** The service stores one verdict for a key, so a report whose reply was lost is not stored twice. */
  key: string;
  at: string;
  session?: string;
  project: string;
  host: string;
  profile?: string;
  verdict: Verdict;
}

/** It names its connection, and holds no token. */
type Queued = Pick<Connection, 'root' | 'url'> & { report: Report };

const folderOf = (data: string): string => join(data, 'hooks', 'reports');

/** The oldest first. */
export function queuedReports(data: string): string[] {
  try {
    return readdirSync(folderOf(data))
      .filter((name) => name.endsWith('.json'))
      .sort();
  } catch {
    return [];
  }
}

/** Only the verdict leaves the machine, with its secrets masked. Throws what the user should hear of. */
export async function reportVerdict(
  verdict: Verdict,
  session: string,
  connection: Connection,
  hooked: Hooked,
): Promise<void> {
  const { host, data, folder } = hooked;
  const report: Report = {
    key: randomUUID(),
    at: new Date().toISOString(),
    session: session || undefined,
    project: projectOf(connection, folder),
    host: host.name,
    profile: connection.approvals?.profile,
    verdict: maskDeep(verdict),
  };
  const queued = { root: connection.root, url: connection.url, report };
  if (queuedReports(data).some((name) => name.includes(tagOf(connection)))) {
    enqueue(data, queued);
    await inBackground(data);
    trimQueue(data);
    return;
  }
  try {
    await send(await connect(data, connection), report, FIRST_TRY_MS[connection.url === null ? 'local' : 'remote']);
  } catch (error) {
    if (isHopeless(error)) throw error;
    enqueue(data, queued);
    trimQueue(data);
    throw new Error(`It is kept, and will be sent later. ${messageOf(error)}`);
  }
}

/** Tells one service's backlog from another's, by the file's name. */
function tagOf({ url }: Pick<Connection, 'url'>): string {
  return `-${fileNameOf(url ?? '')}-`;
}

function enqueue(data: string, queued: Queued): void {
  const { key, verdict } = queued.report;
  const file = join(folderOf(data), `${Date.now()}${tagOf(queued)}${key}.${verdict.verdict}.json`);
  mkdirSync(folderOf(data), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.tmp`, JSON.stringify(queued), { mode: 0o600 });
  renameSync(`${file}.tmp`, file);
}

/** Past the bound the oldest PASS goes first. Throws if a FLAG had to go. */
function trimQueue(data: string): void {
  const isFlag = (name: string): boolean => name.endsWith('.FLAG.json');
  const dropped = queuedReports(data)
    .sort((a, b) => Number(isFlag(a)) - Number(isFlag(b)))
    .slice(0, -MOST_QUEUED);
  for (const name of dropped) rmSync(join(folderOf(data), name), { force: true });
  if (dropped.some(isFlag))
    throw new Error(`${MOST_QUEUED} reports are waiting, so the oldest FLAG was dropped. Run proofgate doctor.`);
}

async function send(api: Api, report: Report, timeoutMs?: number): Promise<void> {
  const post = (body: object): Promise<unknown> => api('POST', '/v1/hooks/verdicts', { body, timeoutMs });
  await post(report).catch((error: unknown) => {
    if (!isRefusedAs(error, 'invalid_request')) throw error;
    // A 0.1.0 service knows only these fields.
    return post({ session: report.session, verdict: report.verdict });
  });
}

/** The service refuses this report itself. A refused token, by contrast, can be renewed. */
function isHopeless(error: unknown): boolean {
  return (
    error instanceof ProofgateError && error.code !== 'unexpected_reply' && [400, 404, 413, 422].includes(error.status)
  );
}

/** Sends what waits, in order, and leaves a service's reports from the first that fails. */
export async function sendQueued(data: string): Promise<void> {
  const connections = readConnections(data);
  const failed = new Set<Connection>();
  for (const name of queuedReports(data)) {
    const file = join(folderOf(data), name);
    const queued = readQueued(file);
    const same = connections.filter(({ url }) => url === queued?.url);
    const connection = same.find(({ root }) => root === queued?.root);
    if (connection && failed.has(connection)) continue;
    try {
      // After `init --undo` there is no token to send it with.
      if (connection && queued) await send(await connect(data, connection), queued.report);
    } catch (error) {
      if (connection && !isHopeless(error)) failed.add(connection);
    }
    if (!connection || !failed.has(connection)) rmSync(file, { force: true });
  }
}

function readQueued(file: string): Queued | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) as Queued;
  } catch {
    return undefined;
  }
}
