import { createHash } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { type Api, ProofgateError } from '../../client/api.js';
import { DATA_FILES } from '../../contract/data-folder.js';
import { BUILTIN, BUILTIN_MODEL_URL, BUILTIN_REVIEWER_URL, DEFAULT_PROFILE } from '../../contract/registrations.js';
import type { IssuedToken, Token } from '../../contract/tokens.js';
import { EVIDENCE_KINDS } from '../../contract/vocabulary.js';
import { REVIEWER_EVIDENCE_KINDS } from '../../permission/adapters/reviewer/index.js';
import { type Approvals, type Connection, connectionsFile, readConnections } from '../core/connections.js';
import { connect, ensureLocalService, isAnnounced } from '../core/local-service.js';
import { readIfPresent } from '../core/places.js';
import { writeWhole } from './files.js';

export type Wanted = Pick<Connection, 'root' | 'url' | 'relay' | 'project' | 'approvals'>;

/** Each project has a profile and a reviewer of its own, so that what one trusts never holds in another. */
export function profileNameFor(root: string | null): string {
  const label = root === null ? 'user' : basename(root).replace(/[^\w.-]+/g, '-');
  return `hooks-${label.slice(0, 40)}-${createHash('sha256').update(`${hostname()}\n${root}`).digest('hex').slice(0, 8)}`;
}

/** Registers what is wanted and stores the connection. A token that still fits is kept. */
export async function provision(
  data: string,
  wanted: Wanted,
  old: Connection | undefined,
  offered: string | undefined,
): Promise<Connection> {
  const { root, approvals } = wanted;
  const path = process.env.PATH ?? '';
  const { url } = wanted.url === null ? await ensureLocalService(data, path) : { url: wanted.url };
  const isOwn = (wanted.url !== null && (isAnnounced(data, url) || (old?.url === url && old.isOwn))) || undefined;
  const apiFor = (token: string): Promise<Api> => connect(data, { url: wanted.url, isOwn, token, path });
  const given = givenToken(data, wanted.url, offered) ?? (old?.url === wanted.url ? old.token : undefined);
  if (given === undefined) throw new Error(`Set PROOFGATE_TOKEN to an admin or agent token of ${url}.`);
  const api = await apiFor(given);
  const { role } = await api<Token>('GET', '/v1/me');
  const isSameReviewer = old?.url === wanted.url && reviewerOf(old.approvals) === reviewerOf(approvals);
  if (role === 'agent' && (approvals?.trusted === undefined || isSameReviewer)) {
    return save(data, root, {
      ...wanted,
      isOwn,
      path,
      token: given,
      tokenId: given === old?.token ? old.tokenId : undefined,
    });
  }
  if (role !== 'admin') {
    throw new Error(
      `This needs an admin token, and the one given has the role ${role}. An agent token is enough with --profile, or without --auto-approve.`,
    );
  }
  if (approvals?.trusted) await registerReviewer(api, approvals);
  else if (approvals) await api('GET', `/v1/profiles/${encodeURIComponent(approvals.profile)}`);

  const isSameScope = old?.url === wanted.url && old.approvals?.profile === approvals?.profile;
  if (isSameScope && (await isAccepted(await apiFor(old.token))))
    return save(data, root, { ...old, ...wanted, isOwn, path });
  const { id, token } = await api<IssuedToken>('POST', '/v1/tokens', {
    body: {
      role: 'agent',
      name: profileNameFor(root),
      profiles: [approvals?.profile ?? DEFAULT_PROFILE],
      roots: root === null ? undefined : [root],
    },
  });
  const connection = save(data, root, { ...wanted, isOwn, path, token, tokenId: id });
  if (old?.url === wanted.url) await unregister(api, old, approvals?.profile);
  return connection;
}

/** The one profile that an agent token is bound to, so that a team's `init` need not name it. */
export async function onlyProfileOf(data: string, url: string, token: string): Promise<string | undefined> {
  const { role, profiles } = await (await connect(data, { url, token, path: '' }))<Token>('GET', '/v1/me');
  return role === 'agent' && profiles?.length === 1 ? profiles[0] : undefined;
}

/** The local service takes its own file's token, since PROOFGATE_TOKEN may be that of another service. */
function givenToken(data: string, url: string | null, offered: string | undefined): string | undefined {
  const token = url === null ? readIfPresent(join(data, DATA_FILES.adminToken)) : undefined;
  return (token ?? offered)?.trim() || undefined;
}

function isAccepted(api: Api): Promise<boolean> {
  return api('GET', '/v1/me').then(
    () => true,
    () => false,
  );
}

function reviewerOf(approvals: Approvals | undefined): string {
  return JSON.stringify([approvals?.trusted, approvals?.ordinaryPaths, approvals?.protectedPaths, approvals?.model]);
}

const modelAdapterOf = (profile: string): string => `${profile}-model`;

async function registerReviewer(admin: Api, approvals: Approvals): Promise<void> {
  const { profile: name, trusted, ordinaryPaths, protectedPaths, model } = approvals;
  await admin('PUT', `/v1/adapters/${name}`, {
    body: {
      revision: 1,
      url: BUILTIN_REVIEWER_URL,
      evidenceKinds: REVIEWER_EVIDENCE_KINDS,
      trusted,
      ordinaryPaths,
      protectedPaths,
    },
  });
  if (model) {
    await admin('PUT', `/v1/adapters/${modelAdapterOf(name)}`, {
      body: { revision: 1, url: BUILTIN_MODEL_URL, evidenceKinds: EVIDENCE_KINDS, model },
    });
  }
  // An admin may have given the profile rules since.
  const { deny, hold } =
    (await admin<{ deny?: unknown; hold?: unknown }>('GET', `/v1/profiles/${name}`).catch(ifMissing)) ?? {};
  await admin('PUT', `/v1/profiles/${name}`, {
    body: {
      adapters: model ? [name, modelAdapterOf(name)] : [name],
      securityCeiling: 'workspace',
      evidence: {
        access: BUILTIN,
        containment: BUILTIN,
        allowedKinds: model ? EVIDENCE_KINDS : REVIEWER_EVIDENCE_KINDS,
      },
      observations: BUILTIN,
      deny,
      hold,
    },
  });
  if (!model) await admin('DELETE', `/v1/adapters/${modelAdapterOf(name)}`).catch(ifMissing);
}

function ifMissing(error: unknown): undefined {
  if (error instanceof ProofgateError && error.status === 404) return undefined;
  throw error;
}

async function unregister(admin: Api, { tokenId, approvals }: Connection, keptProfile?: string): Promise<void> {
  const made = approvals?.trusted && approvals.profile !== keptProfile ? approvals.profile : undefined;
  const registered = made ? [`profiles/${made}`, `adapters/${made}`, `adapters/${modelAdapterOf(made)}`] : [];
  for (const path of [...(tokenId ? [`tokens/${tokenId}`] : []), ...registered]) {
    await admin('DELETE', `/v1/${path}`).catch(ifMissing);
  }
}

/** Forgets the connection first, so that approvals stop even when the service cannot be told. */
export async function withdraw(data: string, connection: Connection, offered: string | undefined): Promise<void> {
  save(data, connection.root, undefined);
  if (connection.tokenId === undefined) return;
  const admin = givenToken(data, connection.url, offered);
  if (admin === undefined) throw new Error('PROOFGATE_TOKEN holds no admin token.');
  await unregister(await connect(data, { ...connection, token: admin }), connection);
}

function save<Saved extends Connection | undefined>(data: string, root: string | null, connection: Saved): Saved {
  const file = connectionsFile(data);
  const all = [...readConnections(data).filter((other) => other.root !== root), ...(connection ? [connection] : [])];
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  if (all.length > 0) writeWhole(file, `${JSON.stringify(all, null, 2)}\n`, 0o600);
  else rmSync(file, { force: true });
  return connection;
}
