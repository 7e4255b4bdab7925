import { type Caller, maySee, requireAllowed } from '../../access/callers.js';
import { notFound, Problem } from '../../contract/errors.js';
import type { ContextRevision, NewSession, Session } from '../../contract/sessions.js';
import { maskSecrets } from '../../lib/mask.js';
import { openGatesOf } from '../../store/gates.js';
import { newId } from '../../store/ids.js';
import { findRegistration } from '../../store/registrations.js';
import {
  changeContext,
  countLiveSessions,
  findLiveSessionByKey,
  findSession,
  hostInLabels,
  insertSession,
  liveSessionsOf,
  markSessionEnded,
  type SessionRecord,
  setBreaker,
} from '../../store/sessions.js';
import type { Sql } from '../../store/sql.js';
import type { Transaction } from '../../store/store.js';
import type { GatesContext, ResolveContext } from './context.js';
import { resolveWithin } from './resolve.js';
import { digestOf } from './subject.js';
import { sessionView } from './views.js';

export async function requireSession(sql: Sql, caller: Caller, id: string): Promise<SessionRecord> {
  const session = await findSession(sql, id);
  if (!session || !maySee(caller, session)) throw notFound('session');
  return session;
}

export function requireLive(session: SessionRecord): void {
  if (session.endedAt !== null) throw new Problem('session_ended', 'This session has ended. Create a new one.');
}

/** `created` is false when the body's key led to a live session. */
export async function openSession(
  gates: GatesContext,
  caller: Caller,
  body: NewSession,
): Promise<{ session: Session; created: boolean }> {
  const { profile, sidecar = null, relay = false, key, project, contextRevision = '0', labels = {} } = body;
  requireAllowed('profile', profile, caller.bounds.profiles);
  const readRoot = await readRootOf(gates, caller, body);
  const keyDigest = key === undefined ? null : digestOf([caller.id, key, profile, readRoot, sidecar, relay]);
  return gates.store.write(async (tx) => {
    const [registered, liveSessions, known] = await Promise.all([
      findRegistration(tx, 'profile', profile),
      countLiveSessions(tx, caller.id),
      keyDigest === null ? undefined : findLiveSessionByKey(tx, keyDigest),
    ]);
    if (!registered) {
      throw new Problem(
        'unknown_reference',
        `There is no profile named "${profile}". Use "default", or have an admin add it.`,
      );
    }
    if (known) return { session: sessionView(known, tx.now), created: false };
    if (liveSessions >= gates.limits.sessionsPerToken) {
      throw new Problem(
        'too_many_sessions',
        `This token has ${gates.limits.sessionsPerToken} live sessions, which is the limit. End some with DELETE.`,
      );
    }
    const session: SessionRecord = {
      id: newId('session', tx.now),
      tokenId: caller.id,
      profile,
      readRoot,
      sidecar,
      relay,
      keyDigest,
      project: project === undefined ? null : maskSecrets(project),
      host: body.host ?? hostInLabels(labels),
      reporter: caller.name,
      contextRevision,
      contextEpoch: 0,
      labels,
      openGates: 0,
      unapprovedReviews: 0,
      pausedUntil: null,
      createdAt: tx.now,
      lastActiveAt: tx.now,
      endedAt: null,
    };
    insertSession(tx, session);
    tx.record({
      type: 'session.created',
      actor: caller.name,
      sessionId: session.id,
      data: {
        profile,
        readRoot,
        sidecar: body.sidecar,
        relay: body.relay,
        project: session.project,
        host: session.host,
      },
    });
    return { session: sessionView(session, tx.now), created: true };
  }, caller.id);
}

async function readRootOf(gates: GatesContext, { bounds }: Caller, body: NewSession): Promise<string | null> {
  const { readRoot, sidecar, relay } = body;
  if (sidecar !== undefined) requireAllowed('sidecar', sidecar, bounds.sidecars);
  if (sidecar !== undefined && relay) throw new Problem('invalid_request', 'Give sidecar or relay, not both.');
  if (readRoot !== undefined) return gates.resolveRoot(readRoot, body, bounds.roots);
  if (sidecar === undefined && !relay) return null;
  const machine = relay ? "the caller's" : "the sidecar's";
  throw new Problem('invalid_read_root', `This session needs a readRoot: a folder on ${machine} machine.`);
}

export function reviseContext(
  gates: ResolveContext,
  caller: Caller,
  id: string,
  revision: ContextRevision,
): Promise<Session> {
  return changeSession(gates, caller, id, async (tx) => {
    changeContext(tx, id, revision, tx.now);
    tx.record({ type: 'session.updated', actor: caller.name, sessionId: id, data: {} });
  });
}

export function resumeSession(gates: ResolveContext, caller: Caller, id: string): Promise<Session> {
  return changeSession(gates, caller, id, async (tx) => {
    setBreaker(tx, id, 0, null);
    tx.record({ type: 'session.resumed', actor: caller.name, sessionId: id, data: {} });
  });
}

function changeSession(
  { store, locks }: ResolveContext,
  caller: Caller,
  id: string,
  change: (tx: Transaction) => Promise<void>,
): Promise<Session> {
  return locks.run(id, () =>
    store.write(async (tx) => {
      requireLive(await requireSession(tx, caller, id));
      await change(tx);
      return sessionView(await requireSession(tx, caller, id), tx.now);
    }, id),
  );
}

export interface Ending {
  by: string;
  reason: string;
  /** Ends it only if it has not been used since this time. */
  idleSince?: number;
}

/** Ends a session and cancels its open gates. Ending it again does nothing. */
export function endSession(
  { store, locks }: ResolveContext,
  id: string,
  { by, reason, idleSince = Infinity }: Ending,
): Promise<void> {
  return locks.run(id, () =>
    store.write(async (tx) => {
      const session = await findSession(tx, id);
      if (session?.endedAt !== null || session.lastActiveAt > idleSince) return;
      for (const gate of await openGatesOf(tx, id)) await resolveWithin(tx, gate.id, { source: 'owner', by, reason });
      markSessionEnded(tx, id, tx.now);
      tx.record({ type: 'session.ended', actor: by, sessionId: id, data: { reason } });
    }, id),
  );
}

export async function endSessionsOfToken(gates: ResolveContext, tokenId: string, ending: Ending): Promise<void> {
  const sessions = await liveSessionsOf(gates.store.read, tokenId);
  await Promise.all(sessions.map(({ id }) => endSession(gates, id, ending)));
}
