import { randomUUID } from 'node:crypto';
import { type Api, ProofgateError } from '../../client/api.js';
import { checkoutOf } from '../../lib/checkouts.js';
import { type Approving, type Connection, isApproving, isEnforcing, sessionOf } from '../core/connections.js';
import { announcedUrl, connect, startedPid } from '../core/local-service.js';
import { fetchRules } from '../core/rules.js';
import { sessionFor } from '../core/sessions.js';
import { messageOf } from '../core/text.js';

export type Diagnosis = [level: 'ok' | 'note' | 'wrong', text: string];

export async function attempt(look: () => Diagnosis[] | Promise<Diagnosis[]>): Promise<Diagnosis[]> {
  try {
    return await look();
  } catch (error) {
    return [['wrong', messageOf(error)]];
  }
}

/**
 * Uses a connection as the hook would in this folder, starting the local service if need be.
 * `idleLevel` is for a profile that can approve nothing, which does not make `init` fail.
 */
export function checkService(
  data: string,
  folder: string,
  connection: Connection,
  idleLevel: Diagnosis[0] = 'wrong',
): Promise<Diagnosis[]> {
  return attempt(async () => {
    const api = await connect(data, connection);
    await api('GET', '/v1/me').catch((error: unknown) => {
      const isRefused = error instanceof ProofgateError && error.status === 401;
      throw new Error(`${messageOf(error)}${isRefused ? ' Then run init again.' : ''}`);
    });
    const pid = connection.url === null ? startedPid(data) : undefined;
    const place = `${connection.url ?? announcedUrl(data)}${pid ? ` (pid ${pid})` : ''}`;
    const findings: Diagnosis[] = [['ok', `The service at ${place} accepts the agent token.`]];
    if (isEnforcing(connection) || isApproving(connection)) {
      findings.push(...(await attempt(() => tryProfile(data, connection, idleLevel))));
      findings.push(...(await attempt(() => trySession(api, connection, folder, idleLevel))));
    }
    return findings;
  });
}

/** This also stores the rules that `--enforce` starts with. */
async function tryProfile(data: string, connection: Approving, idleLevel: Diagnosis[0]): Promise<Diagnosis[]> {
  const { profile, enforce, enforceOnly, waitSeconds, keyVariable } = connection.approvals;
  const rules = await fetchRules(data, connection).catch((error: unknown) => {
    const isOld = error instanceof ProofgateError && error.status === 404 && !error.message.includes('profile');
    if (!isOld) throw error;
    if (enforce) throw new Error('The service is too old for --enforce. Upgrade it.');
  });
  if (!rules) return [['note', 'The service is older than these hooks. Upgrade it, or restart it if you have.']];
  const { deny, hold, cannotApprove } = rules;
  const count = `${deny.length} deny and ${hold.length} hold rules`;
  const findings: [holds: unknown, ...Diagnosis][] = [
    [enforce && deny.length + hold.length > 0, 'ok', `Profile ${profile} has ${count}.`],
    [enforce && deny.length + hold.length === 0, 'note', `Profile ${profile} has no deny or hold rule to enforce.`],
    [
      !enforce && deny.length + hold.length > 0,
      'note',
      `The profile's ${count} apply only to calls that the agent asks about. For all calls, run init with --enforce.`,
    ],
    [
      !enforceOnly && cannotApprove && waitSeconds > 0,
      'note',
      `Only an operator can approve under profile ${profile}. ${cannotApprove}`,
    ],
    [
      !enforceOnly && cannotApprove && waitSeconds === 0,
      idleLevel,
      `Nothing will be approved under profile ${profile}. ${cannotApprove} To wait for an operator, run init with --wait.`,
    ],
    [
      keyVariable && connection.url === null && !process.env[keyVariable],
      'note',
      `${keyVariable} is not set here. The local service takes the model's key from the shell or agent that starts it.`,
    ],
  ];
  return findings.filter(([holds]) => holds).map(([, ...finding]) => finding);
}

/** Opening a session tests the profile and the read root. */
async function trySession(
  api: Api,
  connection: Approving,
  folder: string,
  idleLevel: Diagnosis[0],
): Promise<Diagnosis[]> {
  const wanted = sessionOf(connection, folder);
  const { id, readRoot } = await sessionFor(api, { ...wanted, host: 'doctor', id: randomUUID() });
  await api('DELETE', `/v1/sessions/${id}`);
  if (connection.approvals.enforceOnly) return [];
  if (wanted.readRoot === undefined)
    return [['note', 'Evidence is read only inside a git repository, so nothing is approved here.']];
  if (readRoot === null) {
    const cure = wanted.relay
      ? "The token's roots must hold it, and the service must be newer than 0.1.0."
      : 'Start it with a --root that holds it. If it runs on another machine, run init with --relay.';
    return [
      [
        connection.approvals.trusted ? 'wrong' : idleLevel,
        `The service may not read ${wanted.readRoot}, so it approves nothing on evidence. ${cure}`,
      ],
    ];
  }
  return checkoutOf(readRoot) ? [] : [['note', 'This is no git repository, so only reads can be approved.']];
}
