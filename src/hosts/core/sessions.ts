import { createHash } from 'node:crypto';
import { type Api, ProofgateError } from '../../client/api.js';
import type { Session } from '../../contract/sessions.js';

/** A conversation of a host or an SDK. `id` is its own name for it. */
export interface HostSession {
  host: string;
  id: string;
  profile: string;
  readRoot: string | undefined;
  /** The read root is on this machine and the service is not, so this process serves the evidence. */
  relay?: boolean;
  project?: string;
}

const LABEL_LENGTH = 256;
const END_MS = 1200;

export function isRefusedAs(error: unknown, code: string): boolean {
  return error instanceof ProofgateError && error.code === code;
}

/** One session of ours for each of the host's. The service finds it again by its key, so the hook keeps no state. */
export async function sessionFor(api: Api, wanted: HostSession): Promise<Session> {
  const { host, id, profile, readRoot, project } = wanted;
  const key = createHash('sha256').update(`${id}\n${profile}\n${readRoot}`).digest('hex').slice(0, 24);
  const labels = { host, session: id.slice(0, LABEL_LENGTH), hook: key };
  const relay = (wanted.relay && readRoot !== undefined) || undefined;
  try {
    return (await api('POST', '/v1/sessions', { body: { profile, readRoot, relay, key, host, project, labels } }).catch(
      async (error: unknown) => {
        if (!isRefusedAs(error, 'invalid_request')) throw error;
        // A 0.1.0 service knows no key and no relay.
        const { items } = await api<{ items: Session[] }>('GET', `/v1/sessions?state=live&limit=1&label=hook%3D${key}`);
        return (
          items[0] ?? api('POST', '/v1/sessions', { body: { profile, readRoot: relay ? undefined : readRoot, labels } })
        );
      },
    )) as Session;
  } catch (error) {
    if (readRoot === undefined || !isRefusedAs(error, 'invalid_read_root')) throw error;
    // A service that may not read the folder can still put the question to an operator.
    return sessionFor(api, { ...wanted, readRoot: undefined });
  }
}

/** Ends ours for a host's session, which cancels their open gates. A host waits only a moment for this. */
export async function endSessions(api: Api, id: string): Promise<void> {
  const query = new URLSearchParams({ state: 'live', label: `session=${id.slice(0, LABEL_LENGTH)}` }).toString();
  const { items } = await api<{ items: Session[] }>('GET', `/v1/sessions?${query}`, { timeoutMs: END_MS });
  await Promise.all(items.map((session) => api('DELETE', `/v1/sessions/${session.id}`, { timeoutMs: END_MS })));
}
