import type { Api } from '../../client/api.js';
import { type Connection, readRootOf } from '../core/connections.js';
import { announcedUrl, connect, startedPid } from '../core/local-service.js';
import { openSession } from '../core/permission.js';
import { repositoryOf } from '../core/places.js';
import { messageOf } from '../core/text.js';

export type Diagnosis = [level: 'ok' | 'note' | 'wrong', text: string];

export async function attempt(look: () => Diagnosis[] | Promise<Diagnosis[]>): Promise<Diagnosis[]> {
  try {
    return await look();
  } catch (error) {
    return [['wrong', messageOf(error)]];
  }
}

/** Uses a connection as the hook would in this folder, starting the local service if need be. */
export function checkService(data: string, folder: string, connection: Connection): Promise<Diagnosis[]> {
  return attempt(async () => {
    const api = await connect(data, connection);
    await api('GET', '/v1/me').catch((error: unknown) => {
      throw new Error(`${messageOf(error)} If the token was revoked, run init again.`);
    });
    const pid = connection.url === null ? startedPid(data) : undefined;
    const place = `${connection.url ?? announcedUrl(data)}${pid ? ` (pid ${pid})` : ''}`;
    const reached: Diagnosis = ['ok', `The service at ${place} accepts the agent token.`];
    return [reached, ...(await attempt(() => trySession(api, connection, folder)))];
  });
}

/** Opening a session tests the profile and the read root. */
async function trySession(api: Api, connection: Connection, folder: string): Promise<Diagnosis[]> {
  if (!connection.approvals) return [];
  const wanted = readRootOf(connection, folder);
  const { id, readRoot } = await openSession(api, { profile: connection.approvals.profile, readRoot: wanted });
  await api('DELETE', `/v1/sessions/${id}`);
  if (!connection.approvals.trusted) return [];
  if (wanted === undefined) return [['note', 'The reviewer approves only inside a git repository.']];
  if (readRoot === null) {
    return [
      ['wrong', `The service may not read ${wanted}, so it approves nothing. Start it with a --root that holds it.`],
    ];
  }
  return repositoryOf(readRoot) ? [] : [['note', 'This is no git repository, so only reads can be approved.']];
}
