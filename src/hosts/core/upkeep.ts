// What the hooks do for a service between decisions. None of it may fail a turn.
import { inBackground } from './background.js';
import { connectionsFor, isEnforcing, readConnections } from './connections.js';
import type { Hooked } from './host.js';
import { connect, localApi } from './local-service.js';
import { queuedReports, sendQueued } from './reports.js';
import { fetchRules } from './rules.js';
import { endSessions } from './sessions.js';

const RULES_MS = 1000;

/** A turn starts with the service's current rules, if it answers at once. */
export async function beforeTurn({ data, folder }: Hooked): Promise<void> {
  if (queuedReports(data).length > 0) await inBackground(data);
  const enforcing = connectionsFor(data, folder).filter(isEnforcing);
  await Promise.allSettled(enforcing.map((connection) => fetchRules(data, connection, RULES_MS)));
}

export async function afterSession(session: string, { data, folder }: Hooked): Promise<void> {
  if (queuedReports(data).length > 0) await inBackground(data);
  const asking = connectionsFor(data, folder).filter(({ approvals }) => approvals);
  await Promise.allSettled(
    asking.map(async (connection) => {
      // The local service is not started for this. It ends an idle session by itself.
      const api = await (connection.url === null ? localApi(data, connection.token) : connect(data, connection));
      await endSessions(api, session);
    }),
  );
}

/** `proofgate hook --catch-up`. */
export async function catchUp(data: string): Promise<void> {
  const enforcing = readConnections(data).filter(isEnforcing);
  await Promise.allSettled([sendQueued(data), ...enforcing.map((connection) => fetchRules(data, connection))]);
}
