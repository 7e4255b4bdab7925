import { type Caller, maySee } from '../../access/callers.js';
import { notFound, Problem } from '../../contract/errors.js';
import type { ContextRevision, NewSession, Session } from '../../contract/sessions.js';
import { openGatesOf } from '../../store/gates.js';
import { newId } from '../../store/ids.js';
import { findRegistration } from '../../store/registrations.js';
import {
  changeContext,
  countLiveSessions,
  findSession,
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
import { sessionView } from './views.js';

export async function requireSession(sql: Sql, caller: Caller, id: string): Promise<SessionRecord> {
  const session = await findSession(sql, id);
  if (!session || !maySee(caller, session)) throw notFound('session');
  return session;
}

export function requireLive(session: SessionRecord): void {
  if (session.endedAt !== null) throw new Problem('session_ended', 'This session has ended. Create a new one.');
}

export async function createSession(gates: GatesContext, caller: Caller, body: NewSession): Promise<Session> {
  const { profile, sidecar, contextRevision = '0', labels = {} } = body;
  requireAllowed('profile', profile, caller.bounds.profiles);
  if (sidecar !== undefined) requireAllowed('sidecar', sidecar, caller.bounds.sidecars);
  if (sidecar !== undefined && body.readRoot === undefined) {
    throw new Problem(
      'invalid_read_root',
      "A session on a sidecar needs a readRoot: a folder on the sidecar's machine.",
    );
  }
  const readRoot =
    body.readRoot === undefined ? null : await gates.resolveRoot(body.readRoot, sidecar, caller.bounds.roots);
  return gates.store.write(async (tx) => {
    if (!(await findRegistration(tx, 'profile', profile))) {
      throw new Problem(
        'unknown_reference',
        `There is no profile named "${profile}". Use "default", or have an admin add it.`,
      );
    }
    if ((await countLiveSessions(tx, caller.id)) >= gates.limits.sessionsPerToken) {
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
      sidecar: sidecar ?? null,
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
    await insertSession(tx, session);
    tx.record({
      type: 'session.created',
      actor: caller.name,
      sessionId: session.id,
      data: { profile, readRoot, sidecar },
    });
    return sessionView(session, tx.now);
  });
}

function requireAllowed(thing: string, name: string, allowed: string[] | undefined): void {
  if (!allowed || allowed.includes(name)) return;
  throw new Problem(
    'forbidden',
    `This token may not choose ${thing} "${name}". It may choose: ${allowed.join(', ') || 'none'}.`,
  );
}

export function reviseContext(
  gates: ResolveContext,
  caller: Caller,
  id: string,
  revision: ContextRevision,
): Promise<Session> {
  return changeSession(gates, caller, id, async (tx) => {
    await changeContext(tx, id, revision, tx.now);
    tx.record({ type: 'session.updated', actor: caller.name, sessionId: id, data: {} });
  });
}

export function resumeSession(gates: ResolveContext, caller: Caller, id: string): Promise<Session> {
  return changeSession(gates, caller, id, async (tx) => {
    await setBreaker(tx, id, 0, null);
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
    }),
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
      await markSessionEnded(tx, id, tx.now);
      tx.record({ type: 'session.ended', actor: by, sessionId: id, data: { reason } });
    }),
  );
}

export async function endSessionsOfToken(gates: ResolveContext, tokenId: string, ending: Ending): Promise<void> {
  const sessions = await liveSessionsOf(gates.store.read, tokenId);
  await Promise.all(sessions.map(({ id }) => endSession(gates, id, ending)));
}
